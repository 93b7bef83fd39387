"""Reading a period that lies in the past; `when` reads times that are to come."""

import contextlib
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
_COUNT = rf"(\d{{1,3}}|an?|half an|(?:a )?(?:few|couple(?: of)?)|{'|'.join(_NUMBERS)})"
_UNITS = {"m": timedelta(minutes=1), "h": timedelta(hours=1), "d": timedelta(days=1), "w": timedelta(weeks=1)}
_CLOCK = r"(?:([01]?\d|2[0-3])(?:[:.]([0-5]\d))?(?!\d) ?([ap])?(?:\.?m\b\.?)?|noon)"
_MONTH = (
    r"(?:(?:jan|febr?)(?:uary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|(?:sept?|nov|dec)(?:ember)?|oct(?:ober)?)"
)
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_WEEKDAY = f"({'|'.join(WEEKDAYS)})"
_AROUND = timedelta(minutes=15)


def find_period(text: str, now: datetime) -> tuple[Period, str]:
    """And the words that are left. With none named, it is today."""
    midnight = datetime.combine(now.date(), time(), on_the_clock_of(now))
    (start, end), text = _of_days(text, midnight) or _up_to(text, now) or _in_a_day(text, midnight, now)
    since = find(r"\bsince\b", text)
    return ((start, now), cut(since)) if since else ((start, end), text)


def _of_days(text: str, midnight: datetime) -> tuple[Period, str] | None:
    if found := find(r"(?<!the )(?<!day )(?<!day of )\b(this|last) (week|month)\b", text):
        is_week = found[2].lower() == "week"
        step = relativedelta(weeks=1) if is_week else relativedelta(months=1)
        start = midnight - timedelta(days=midnight.weekday() if is_week else midnight.day - 1)
        start -= step * (found[1].lower() == "last")
        return (start, start + step), cut(found)
    if found := find(r"\b(last )?weekend\b", text):
        back = (midnight.weekday() - WEEKDAYS.index("Saturday")) % 7
        saturday = midnight - timedelta(days=back + 7 * bool(found[1] and back < 2))
        return (saturday, saturday + timedelta(days=2)), cut(found)
    return None


def _up_to(text: str, now: datetime) -> tuple[Period, str] | None:
    if found := find(
        rf"\b(?:last|past) (?:{_COUNT} )?(min(?:ute)?|hour|day|(?<!day last )(?<!of last )week)s?\b", text
    ):
        return (now - _length(found[1], found[2]), now), cut(found)
    if found := find(rf"\b{_COUNT} (min(?:ute)?|hour)s? ago\b", text):
        length = _length(found[1], found[2])
        around = min(_AROUND, length / 2)
        return (now - length - around, now - length + around), cut(found)
    if found := find(r"\bjust now\b", text):
        return (now - _AROUND, now), cut(found)
    return None


def _in_a_day(text: str, midnight: datetime, now: datetime) -> tuple[Period, str]:
    day, text = _day(text, now.date())
    is_bare_clock = find(r"\b(?:at|around) (?:1[0-2]|\d)(?:[:.]\d\d)?$", text.strip())
    hours, text = _within_day(text)
    midnight -= now.date() - (day or now.date())
    start, end = (midnight + timedelta(hours=each) for each in hours or (0, 24))
    back = timedelta()
    if start > now and day is None:  # the last time that it was so
        back = timedelta(hours=12 if is_bare_clock and start - timedelta(hours=12) <= now else 24)
    return (start - back, end - back), text


def _length(count: str | None, unit: str) -> timedelta:
    count = (count or "a").lower()
    loose = 0.5 if "half" in count else 3 if "few" in count else 2 if "couple" in count else 1
    number = int(count) if count.isdecimal() else _NUMBERS.index(count) if count in _NUMBERS else loose
    return _UNITS[unit[0].lower()] * number


def _day(text: str, today: date) -> tuple[date | None, str]:
    if found := find(r"\b(day before )?yesterday\b|\blast (?=night)", text):
        return today - timedelta(days=2 if found[1] else 1), cut(found)
    if found := find(rf"\b{_COUNT} (days?|weeks?) ago\b", text):
        return today - _length(found[1], found[2]), cut(found)
    if found := find(rf"\b(?:{_MONTH} {_DAY}|{_DAY} (?:of )?{_MONTH})\b", text):
        with contextlib.suppress(ValueError):
            day = parse(f"{found[0]} {today.year}").date()
            return day if day <= today else day.replace(year=day.year - 1), cut(found)
    if found := find(rf"\b(last )?{_WEEKDAY}((?: of)? last week)?\b", text):
        back = today.weekday() - WEEKDAYS.index(found[2].capitalize())
        return today - timedelta(days=back + 7 if found[3] else back % 7 or 7 * bool(found[1])), cut(found)
    return None, text


def _hours(hour: str | None, minute: str | None, half: str | None, part: Hours | None) -> float:
    value = int(hour or 12)
    if half:
        value = value % 12 + 12 * (half.lower() == "p")
    elif value < (part[0] if part else 7):  # "at 3" is in the afternoon
        value += 12 if part is None or value + 12 >= part[0] else 0
    return value + 24 * bool(part and value + 24 <= part[1]) + int(minute or 0) / 60  # "last night at 1"


def _within_day(text: str) -> tuple[Hours | None, str]:
    part = None
    for words, hours in _PARTS.items():
        if part is None and (found := find(rf"\b(?:{words})\b", text)):
            part, text = hours, cut(found)
    if found := find(rf"\b(?:between|from) {_CLOCK} ?(?:and|to|until|till|-) ?{_CLOCK}", text):
        start, end = _hours(found[1], found[2], found[3], part), _hours(found[4], found[5], found[6], part)
        if found[6] and not found[3] and start + 12 < end:  # "from 8 to 10 pm"
            start += 12
        return (start, end if end > start else end + (24 if found[6] else 12)), cut(found)
    if found := find(rf"\b(at|around|since|after|before) {_CLOCK}", text):
        at = _hours(found[2], found[3], found[4], part)
        open_ended = {"since": (at, 24.0), "after": (at, 24.0), "before": (0.0, at)}
        return open_ended.get(found[1].lower(), (at - 0.25, at + 0.25)), cut(found)
    return part, text
