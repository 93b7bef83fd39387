"""Finds the moment that a sentence names, and takes its words out."""

import re
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta

from dateutil import parser
from dateutil.relativedelta import relativedelta

from assistant.base.clock import WEEKDAYS, dates_put_day_first, on_the_clock_of
from assistant.base.errors import InvalidInput
from assistant.core.commands.quantities import (
    AMOUNT,
    BELOW_100,
    DURATION,
    ONES,
    TEENS,
    TENS,
    amount,
    in_digits,
    seconds_in,
)
from assistant.core.commands.wording import cut, find
from assistant.core.commands.zones import ZONE, named_zone

DEFAULT_HOUR = 9
_PARTS_OF_DAY = {"morning": 9, "lunch": 12, "afternoon": 15, "evening": 18, "night": 20}
_ENDS = (
    r"(?=\s*(?:$|[,.;!?](?!\d))| (?:to|that|about|on|in|at|for|and|so|i|every|each|this|next|please|sharp"
    r"|called|named|by|around|starting|today|tonight|tom\w+|\w+days?|daily)\b)"
)

_MONTH = r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\b\.?"
_ORDINAL = r"(?:\d\d?(?:st|nd|rd|th)|(?:twenty[ -]|thirty[ -])?(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten|eleven|twelf|\w+teen|twentie|thirtie)th))\b"
_WEEKDAY = rf"(?:{'|'.join(WEEKDAYS)}|(?:(?<=on )|(?<=next )|(?<=this ))(?:mon|tues?|wed|thur?s?|fri|sat|sun)|tues?|thurs?|fri)\b"
_DAY = re.compile(
    r"(?:\b(?P<lead>on|for|by|until|till|starting|(?<!week )(?<!weeks )(?<!days )from) )?(?:"
    rf"(?:\b{_WEEKDAY},? )?(?P<date>\b\d{{4}}-\d\d-\d\d(?:\b|T)"
    rf"|\b{_MONTH} (?:the )?(?:{_ORDINAL}|\d\d?\b(?!:| ?[ap]m))(?:,? \d{{4}}\b)?"
    rf"|\b(?:the )?(?:{_ORDINAL}|(?<!:)(?<!at )\d\d?)(?: of)? {_MONTH}(?:,? \d{{4}}\b)?"
    r"|(?<=on )\d\d?[/.]\d\d?(?:[/.]\d{2,4})?\b|\b\d\d?[/.]\d\d?[/.]\d{4}\b)"
    rf"|(?:\b{_WEEKDAY},? )?\bthe (?P<nth>{_ORDINAL}){_ENDS}(?: of (?P<month>the|this|next) month)?"
    r"|\b(?P<near>(?:the )?day (?:after tomorrow|before yesterday)|tom+or+ow|tmrw?|today|yesterday)\b"
    r"|\b(?:the )?(?P<end>end of (?:the|this) month)"
    rf"|\b(?P<week>next week (?:on )?|this coming |this |next |last )?(?P<weekday>{_WEEKDAY}|(?<=this )weekend|(?<=next )weekend)(?P<later> next week)?"
    r"|\bnext (?P<next>week|month|year)\b)(?!')",
    re.IGNORECASE,
)
_SPAN = rf"(?:{DURATION}|{AMOUNT} (?:month|year)s?\b)"
_RELATIVE = re.compile(
    rf"\b(?:in|after) (?:about |another |exactly )?(?P<after>{_SPAN})(?: from (?:now|today)|'? time)?"
    rf"|(?:\bfor )?(?P<before>{_SPAN}) (?:from (?:now|today)|later|(?P<ago>ago))\b",
    re.IGNORECASE,
)
_HOUR = rf"(?:(?<![\d:.$/])\d\d?|\b(?:{ONES}|ten|eleven|twelve)\b)"
_MINUTE = rf"(?:[:. ]?[0-5]\d(?!\d)|[ -](?:oh (?:{ONES})|(?:{TENS})(?:[ -](?:{ONES}))?|{TEENS})\b)"
_CLOCK = re.compile(
    r"(?:(?P<lead>\b(?:at|by|for|around|until)|@) ?(?:about |around )?)?(?:\b(?:12 )?(?P<word>noon|midday|midnight)\b|"
    rf"(?:\b(?:a )?(?P<offset>half|quarter|\d\d?|{BELOW_100}) (?:minutes )?(?P<side>past|to|after) )?"
    rf"(?P<hour>{_HOUR})(?P<minute>{_MINUTE})?(?::00)?(?P<oclock> ?o'? ?clock)?"
    rf"(?: ?(?P<half>[ap])\.?m\b\.?|(?![\w:]))(?P<zone> {ZONE})?(?: sharp)?)",
    re.IGNORECASE,
)
_PART_OF_DAY = re.compile(
    r"\b(?:(?P<today>to(?=night)|this )|in the |at |(?<=day )|(?<=row )|(?<=days )|^)"
    rf"(?P<part>{'|'.join(_PARTS_OF_DAY)})(?: ?time)?\b(?!')",
    re.IGNORECASE,
)
# Where the user's own text begins, as in "remind me at 3 to book the 5 pm train".
_OWN_TEXT = re.compile(
    r"\b(?:remind\w*|forget|alarm)\b.*?(?:\b(?:to|that|about)\b(?! \d)|:\s)", re.IGNORECASE
)


@dataclass(frozen=True)
class When:
    """The moment that a sentence names, if any, the rest of the sentence, and how much of it was given."""

    at: datetime | None
    rest: str
    has_clock: bool = False
    has_day: bool = False


def _names_a_time(text: str) -> bool:
    if any(pattern.search(text) for pattern in (_RELATIVE, _DAY, _PART_OF_DAY)):
        return True
    return any(_is_clock(match) for match in _CLOCK.finditer(text))


class _Sentence:
    """A sentence from which the words for a time are taken out, one match after another."""

    def __init__(self, text: str) -> None:
        self.text = text
        own = _OWN_TEXT.search(text)
        self._led_by_time = own is not None and _names_a_time(own[0])

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Takes out the command's own match: the first before the user's own text, or else the last."""
        own = _OWN_TEXT.search(self.text)
        start = own.end() if own else len(self.text)
        matches = [
            match for match in pattern.finditer(self.text) if pattern is not _CLOCK or _is_clock(match)
        ]
        ahead = [match for match in matches if match.start() < start]
        within = [match for match in matches if match.start() >= start and not self._is_own(match)]
        if not (ahead or within):
            return None
        chosen = ahead[0] if ahead else within[-1]
        self.text = cut(chosen)
        return chosen

    def _is_own(self, match: re.Match[str]) -> bool:
        """Whether the match is part of the user's own text, and says nothing of when to act.

        So it is in "to watch Saturday Night Live", and in "at 5, to buy tickets for tomorrow".
        """
        lead = (match.groupdict().get("lead") or "").lower()
        follows = find(r"\b(?:the|my|our|a|about|of|is|are)\s*$", self.text[: match.start()])
        if self._led_by_time and (follows or lead in ("for", "from", "until", "till")):
            return True
        goes_on = not find(rf"^(?:{_ENDS}| \d)", self.text[match.end() :])
        is_word = match.re is _PART_OF_DAY or match.groupdict().get("weekday")
        return goes_on and bool(is_word or (follows and not lead))


def _is_clock(match: re.Match[str]) -> bool:
    if match["word"] or match["half"] or match["oclock"] or ":" in (match["minute"] or ""):
        return True
    after = match.string[match.end() :]
    if find(r"^ (?:in the (?:morning|afternoon|evening)|at night|tonight)", after):
        return True
    named = (match["offset"] or "").lower() in ("half", "quarter")
    return bool((match["lead"] or named) and re.match(_ENDS, after, re.IGNORECASE))


def find_when(text: str, now: datetime, *, waking: bool = False) -> When:
    """Finds the moment that the text names.

    An hour with no am or pm is taken as the likelier one; `waking` makes that the morning.
    """
    sentence = _Sentence(text)
    try:
        day = None
        if relative := sentence.take(_RELATIVE):
            span = _span(relative["after"] or relative["before"]) * (-1 if relative["ago"] else 1)
            if span.hours or span.minutes or span.seconds:
                return When((now + span).astimezone(on_the_clock_of(now)), sentence.text, has_clock=True)
            day = now.date() + span
        clock_text = sentence.text  # "7 in the morning" is a clock only with its last words
        part = sentence.take(_PART_OF_DAY)
        if part:
            bare = find(rf"(?<!at )(?<!for )\b({_HOUR}{_MINUTE}?) {re.escape(part[0])}", clock_text)
            if bare:
                sentence.text = sentence.text.replace(bare[1], f"at {bare[1]}", 1)
        if day is None:
            named = sentence.take(_DAY)
            day = _day(named, now.date()) if named else None
        clock = sentence.take(_CLOCK)
        if day is None and part and part["today"]:
            day = now.date()
        at = _moment(now, day, clock, part["part"].lower() if part else "", waking)
    except (ValueError, OverflowError) as cause:
        raise InvalidInput("There is no such date or time.") from cause
    return When(at, sentence.text, has_clock=bool(clock or part), has_day=day is not None)


def _span(text: str) -> relativedelta:
    if long := find(rf"^({AMOUNT}) (month|year)", text):
        return relativedelta(months=round(amount(long[1]) * (12 if long[2].lower() == "year" else 1)))
    return relativedelta(seconds=seconds_in(text))


def _day(match: re.Match[str], today: date) -> date:
    if match["date"]:
        words = re.sub(r"(?i)\b(?:the|of) |T$", "", in_digits(match["date"])).replace(
            ".", "/" if match["date"][0].isdigit() else ""
        )
        day_first = "-" not in words and ("." in match["date"] or dates_put_day_first())
        # A leap year, so that 29 February can be read; without a year, it is the next one that is meant.
        read = parser.parse(words, default=datetime(4, 1, 1), dayfirst=day_first).date()  # noqa: DTZ001
        if read.year != 4:
            return read
        years = (read + relativedelta(year=today.year + ahead) for ahead in range(9))
        return next(candidate for candidate in years if candidate >= today and candidate.day == read.day)
    if match["nth"] or match["end"]:
        number = int(re.sub(r"\D", "", in_digits(match["nth"]))) if match["nth"] else 31
        first = int((match["month"] or "").lower() == "next")
        months = (today + relativedelta(months=ahead, day=number) for ahead in range(first, 13))
        for candidate in months:
            if candidate >= today and (match["end"] or candidate.day == number):
                return candidate
        raise ValueError
    if near := (match["near"] or "").lower():
        if near == "today":
            return today
        distance = timedelta(days=2 if "day " in near else 1)
        return today - distance if "yesterday" in near else today + distance
    if match["next"]:
        return today + _span(f"1 {match['next']}")
    name = match["weekday"].lower().replace("weekend", "sat")
    week = (match["week"] or "").lower()
    ahead = (
        next(index for index, weekday in enumerate(WEEKDAYS) if weekday.lower()[:3] == name[:3])
        - today.weekday()
    )
    if week.startswith("last"):
        return today - timedelta(days=-ahead % 7 or 7)
    if week.startswith("next") or match["later"]:
        return today + timedelta(days=ahead + 7)
    return today + timedelta(days=ahead % 7 or (0 if week == "this " else 7))


def _moment(
    now: datetime, day: date | None, clock: re.Match[str] | None, part: str, waking: bool
) -> datetime | None:
    if clock is None and not part and day is None:
        return None
    own_zone = on_the_clock_of(now)
    zone = named_zone(clock["zone"]) if clock and clock["zone"] else own_zone
    offsets = _clock_readings(clock, part, waking, day is not None and day > now.date()) if clock else []
    offsets = offsets or [timedelta(hours=_PARTS_OF_DAY.get(part, DEFAULT_HOUR))]
    today = now.astimezone(zone).date()
    days = [day] if day else [today - timedelta(days=1), today, today + timedelta(days=1)]
    moments = [datetime.combine(candidate, time(), zone) + offset for candidate in days for offset in offsets]
    # Given its own zone, `astimezone` changes nothing, so a time that daylight saving skips stays as said.
    moments = sorted(moment.astimezone(own_zone) for moment in moments)
    return next((moment for moment in moments if moment > now), moments[-1])


def _clock_readings(match: re.Match[str], part: str, waking: bool, on_later_day: bool) -> list[timedelta]:
    """Returns the times after midnight that a match of `_CLOCK` may mean."""
    if word := (match["word"] or "").lower():
        return [timedelta(hours=24 if word == "midnight" else 12)]
    hour = int(amount(match["hour"]))
    minute = int(amount(re.sub(r"(?i)^[:. -]|oh ", "", match["minute"]))) if match["minute"] else 0
    half = (match["half"] or "").lower()
    if hour > 24 or (half == "a" and hour > 12):
        raise ValueError
    if offset := (match["offset"] or "").lower():
        minutes = {"half": 30, "quarter": 15}.get(offset) or int(amount(offset))
        minute += -minutes if match["side"].lower() == "to" else minutes
    if hour > 12 or (match["hour"].startswith("0") and half != "p"):
        hours = [hour]
    elif part == "night" and half != "p" and (hour == 12 or hour < 5):
        hours = [24 + hour % 12]
    elif half or part:
        hours = [hour % 12 + (0 if half == "a" or (not half and part == "morning") else 12)]
    elif hour == 12 or waking:
        hours = [hour]
    elif hour < 7:
        hours = [hour + 12]
    else:
        hours = [hour] if on_later_day else [hour, hour + 12]
    return [timedelta(hours=possible, minutes=minute) for possible in hours]
