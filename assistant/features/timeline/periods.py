"""Reads a period that lies in the past, such as "yesterday afternoon"; `when` reads times to come."""

import contextlib
import re
from datetime import date, datetime, time, timedelta

from dateutil.parser import parse
from dateutil.relativedelta import relativedelta

from assistant.base.clock import WEEKDAYS, on_the_clock_of
from assistant.core.commands.wording import cut, find

Period = tuple[datetime, datetime]
Hours = tuple[float, float]  # from a day's midnight; a night runs past 24
_PARTS = {
    "morning|before (?:lunch|noon)": (5, 12),
    "afternoon|after lunch": (12, 18),
    "evening": (18, 24),
    "tonight|night": (18, 29),
    "(?:at |around |over )?lunch ?(?:time)?": (12, 14),
}
_NUMBERS = "zero one two three four five six seven eight nine ten".split()
_LOOSE_COUNTS = {"half": 0.5, "few": 3, "couple": 2}
_COUNT = rf"(\d{{1,3}}|an?|half an|(?:a )?(?:few|couple(?: of)?)|{'|'.join(_NUMBERS)})"
_UNITS = {"m": timedelta(minutes=1), "h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
# Its groups are the hour, the minute, and the "a" or "p" of "am" or "pm".
_CLOCK = r"(?:([01]?\d|2[0-3])(?:[:.]([0-5]\d))?(?!\d) ?([ap])?(?:\.?m\b\.?)?|noon)"
_MONTH = (
    r"(?:(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_WEEKDAY = f"({'|'.join(WEEKDAYS)})"
_AROUND = timedelta(minutes=15)
_EARLIEST_BARE_HOUR = 7  # "at 3" is in the afternoon


def find_period(text: str, now: datetime) -> tuple[Period, str]:
    """The period that the text names, and the words that are left. With none named, it is today."""
    midnight = datetime.combine(now.date(), time(), on_the_clock_of(now))
    (start, end), text = _of_days(text, midnight) or _up_to(text, now) or _in_a_day(text, midnight, now)
    if since := find(r"\bsince\b", text):
        return (start, now), cut(since)
    return (start, end), text


def _of_days(text: str, midnight: datetime) -> tuple[Period, str] | None:
    """Reads this or last week, month or weekend."""
    if match := find(r"(?<!the )(?<!day )(?<!day of )\b(this|last) (week|month)\b", text):
        if match[2].lower() == "week":
            length = relativedelta(weeks=1)
            start = midnight - timedelta(days=midnight.weekday())
        else:
            length = relativedelta(months=1)
            start = midnight - timedelta(days=midnight.day - 1)
        if match[1].lower() == "last":
            start -= length
        return (start, start + length), cut(match)
    if match := find(r"\b(last )?weekend\b", text):
        days_back = (midnight.weekday() - WEEKDAYS.index("Saturday")) % 7
        if match[1] and days_back < 2:  # at a weekend, the last one is the one before
            days_back += 7
        saturday = midnight - timedelta(days=days_back)
        return (saturday, saturday + timedelta(days=2)), cut(match)
    return None


def _up_to(text: str, now: datetime) -> tuple[Period, str] | None:
    """Reads a period that is counted back from now, such as "the last two hours"."""
    if match := find(
        rf"\b(?:last|past) (?:{_COUNT} )?(min(?:ute)?|hour|day|(?<!day last )(?<!of last )week)s?\b", text
    ):
        return (now - _length(match[1], match[2]), now), cut(match)
    if match := find(rf"\b{_COUNT} (min(?:ute)?|hour)s? ago\b", text):
        length = _length(match[1], match[2])
        around = min(_AROUND, length / 2)
        return (now - length - around, now - length + around), cut(match)
    if match := find(r"\bjust now\b", text):
        return (now - _AROUND, now), cut(match)
    return None


def _in_a_day(text: str, midnight: datetime, now: datetime) -> tuple[Period, str]:
    """Reads a day, a time within it, both or neither."""
    day, text = _day(text, now.date())
    is_bare_clock = find(r"\b(?:at|around) (?:1[0-2]|\d)(?:[:.]\d\d)?$", text.strip())
    hours, text = _within_day(text)
    if day:
        midnight -= now.date() - day
    first_hour, last_hour = hours or (0, 24)
    start = midnight + timedelta(hours=first_hour)
    end = midnight + timedelta(hours=last_hour)
    if day or start <= now:
        return (start, end), text
    # It is still to come today, so it means the last time that it was so.
    half_a_day = timedelta(hours=12)
    back = half_a_day if is_bare_clock and start - half_a_day <= now else 2 * half_a_day
    return (start - back, end - back), text


def _length(count: str | None, unit: str) -> timedelta:
    return _UNITS[unit[0].lower()] * _number((count or "a").lower())


def _number(count: str) -> float:
    if count.isdecimal():
        return int(count)
    if count in _NUMBERS:
        return _NUMBERS.index(count)
    for word, number in _LOOSE_COUNTS.items():
        if word in count:
            return number
    return 1  # as in "an hour"


def _day(text: str, today: date) -> tuple[date | None, str]:
    if match := find(r"\b(day before )?yesterday\b|\blast (?=night)", text):
        return today - timedelta(days=2 if match[1] else 1), cut(match)
    if match := find(rf"\b{_COUNT} (days?|weeks?) ago\b", text):
        return today - _length(match[1], match[2]), cut(match)
    if match := find(rf"\b(?:{_MONTH} {_DAY}|{_DAY} (?:of )?{_MONTH})\b", text):
        with contextlib.suppress(ValueError):
            day = parse(f"{match[0]} {today.year}").date()
            if day > today:
                day = day.replace(year=day.year - 1)
            return day, cut(match)
    if match := find(rf"\b(last )?{_WEEKDAY}((?: of)? last week)?\b", text):
        return today - timedelta(days=_days_since_weekday(match, today)), cut(match)
    return None, text


def _days_since_weekday(match: re.Match[str], today: date) -> int:
    last, weekday, of_last_week = match.groups()
    days = today.weekday() - WEEKDAYS.index(weekday.capitalize())
    if of_last_week or (last and days == 0):
        return days + 7
    return days % 7


def _within_day(text: str) -> tuple[Hours | None, str]:
    part, text = _part_of_day(text)
    if match := find(rf"\b(?:between|from) {_CLOCK} ?(?:and|to|until|till|-) ?{_CLOCK}", text):
        start = _hours(match[1], match[2], match[3], part)
        end = _hours(match[4], match[5], match[6], part)
        if match[6] and not match[3] and start + 12 < end:  # "from 8 to 10 pm"
            start += 12
        if end <= start:
            end += 24 if match[6] else 12
        return (start, end), cut(match)
    if match := find(rf"\b(at|around|since|after|before) {_CLOCK}", text):
        hour = _hours(match[2], match[3], match[4], part)
        around = _AROUND / timedelta(hours=1)
        open_ended = {"since": (hour, 24.0), "after": (hour, 24.0), "before": (0.0, hour)}
        return open_ended.get(match[1].lower(), (hour - around, hour + around)), cut(match)
    return part, text


def _part_of_day(text: str) -> tuple[Hours | None, str]:
    for words, hours in _PARTS.items():
        if match := find(rf"\b(?:{words})\b", text):
            return hours, cut(match)
    return None, text


def _hours(hour: str | None, minute: str | None, half: str | None, part: Hours | None) -> float:
    """A time on the clock as hours from midnight. The `part` of the day stands in for "am" or "pm"."""
    hours = int(hour or 12)
    if half:
        hours %= 12
        if half.lower() == "p":
            hours += 12
    elif _is_after_noon(hours, part):
        hours += 12
    if part and hours + 24 <= part[1]:  # "last night at 1"
        hours += 24
    return hours + int(minute or 0) / 60


def _is_after_noon(hour: int, part: Hours | None) -> bool:
    if part is None:
        return hour < _EARLIEST_BARE_HOUR
    begins, _ = part
    return hour < begins <= hour + 12
