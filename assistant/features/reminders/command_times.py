"""When a reminder is meant for. A time that is only partly understood is refused, never guessed."""

import re
from datetime import datetime, timedelta, timezone

from dateutil.tz import datetime_exists

from assistant.base.clock import WEEKDAYS
from assistant.base.errors import InvalidInput
from assistant.core.commands.command import Arguments
from assistant.core.commands.quantities import DURATION, seconds_in
from assistant.core.commands.when import find_when
from assistant.core.commands.wording import cut, find, remove
from assistant.features.reminders.repeats import ALLOWED, REPEAT, Repeat

MAX_TIMES = 10
NIGHT_ENDS = 4  # until this hour, "wake me tomorrow" means the coming morning
_ODD_REPEAT = r"\b(?:every|each) (?:first|second|third|fourth|last)\b|\b(?:first|second|third|fourth|last) \w*day of (?:the|every|each)\b|\btwice an? (?:day|week|month)"
_LIMIT = r"\b(?:until|except|between|for (?:the next )?\w+ (?:day|week|month)s?)\b"
_SHIFT = rf"(?P<length>{DURATION}) (?P<side>before|ahead of|from(?! now| today)|after(?! tomorrow))\b"
_CLOCK = r"\d\d?(?::?\d\d)?(?: ?[ap]m)?"
# What stands before a series, one of its members, and what may stand between two of them.
_SERIES = (
    (
        r"\b(?:at|for|alarms?) ",
        rf"{_CLOCK}(?=,| and\b| to\b| on\b| every\b| tom| daily|$)",
        r"(?:(?:another|also|one|alarm|set|for|at|the next) )*",
    ),
    (r"(?<!every )(?<!each )\b", rf"(?:{'|'.join(WEEKDAYS)})\b", "(?:on )?"),
    (r"\bthe ", r"\d\d?(?:st|nd|rd|th)\b", "(?:the )?"),
)


def for_each_time(text: str) -> list[str]:
    """One sentence for each of "at 8 and 8 pm", "Monday and Friday" or "the 1st and 15th"."""
    for lead, member, between in _SERIES:
        series = find(rf"{lead}(?P<all>{member}(?:(?:,? and |, ){between}{member})+)", text)
        if series and not find(
            r"\b(?:every|each|other|week on) [\w, ]*day[, ]*$", text[: series.start("all")]
        ):
            members = re.findall(member, series["all"], re.IGNORECASE)[:MAX_TIMES]
            if (half := find("[ap]m", members[-1])) and not any(find("[ap]m", each) for each in members[:-1]):
                hours = [int(re.findall(r"1[012](?!\d$|\d[ap ])|\d", each)[0]) % 12 for each in members]
                members = [
                    f"{each} {half[0]}" if hour <= hours[-1] and not find("m", each) else each
                    for each, hour in zip(members, hours, strict=True)
                ]
            return [text[: series.start("all")] + each + text[series.end("all") :] for each in members]
    return [text]


def take_time(text: str, now: datetime, *, waking: bool = False) -> tuple[Arguments, str]:
    """The arguments `at` and `repeat`, as far as they are there, and the rest of the text."""
    if find(_ODD_REPEAT, text):
        raise InvalidInput(ALLOWED)
    rule, text = _take_repeat(text)
    if waking and now.hour < NIGHT_ENDS and not find("after tomorrow", text):
        text = remove(r"\b(?:for )?tom+or+ow\b", text)
    when = find_when(text, now, waking=waking)
    at = when.at
    rest = when.rest
    if at and (shift := find(_SHIFT, rest)) and not find(r"\b(?:to|that|about) ", rest[: shift.start()]):
        at += timedelta(
            seconds=seconds_in(shift["length"]) * (-1 if find("before|ahead", shift["side"]) else 1)
        )
        rest = cut(shift)
    if (
        at
        and (zone := find(r"(?:[ap]m|:\d\d|clock) ((?:[a-z]+ ){1,2}time)\b", text))
        and zone[1] in rest
        and not find(r"^(?:to|that|about|it|for)\b", zone[1])
    ):
        raise InvalidInput(
            f"I cannot set a reminder in “{zone[1]}”. Give your own time, or a zone such as UTC or EST."
        )
    if rule and rule.interval:
        at = at or now + rule.interval
    elif rule:
        if not when.has_day:  # read for a later day, "at 9" is the morning whatever the time is now
            at = find_when(f"tomorrow {text}", now, waking=waking).at
            at = at and at - timedelta(days=1)
        assert at
        while (at := rule.first_from(at)) <= now:
            at += timedelta(days=1)
    elif at and not when.has_clock and at.date() == now.date() and at <= now:
        at = None  # "today", and the morning is over
    args = {"at": _iso_time(at)} if at else {}
    return args | ({"repeat": str(rule)} if rule else {}), rest


def _iso_time(at: datetime) -> str:
    """A time that daylight saving skips gets the offset from before the change, and so falls after it."""
    if not datetime_exists(at):
        at = at.replace(tzinfo=timezone((at - timedelta(days=1)).utcoffset() or timedelta()))
    return at.replace(microsecond=0).isoformat()


def _take_repeat(text: str) -> tuple[Repeat | None, str]:
    """The repeat that the text states, if any, and the text without it."""
    if (match := next((each for each in REPEAT.finditer(text) if not _is_own_text(each)), None)) is None:
        return None, text
    if find(_LIMIT, text):
        raise InvalidInput(f"{ALLOWED} It goes on until you cancel it.")
    before = remove(r"\bof $", text[: match.start()])
    after = text[match.end() :].strip()
    parts = (before, _joint(match, after), after)
    return Repeat.of(match), " ".join(part for part in parts if part)


def _joint(repeat: re.Match[str], after: str) -> str:
    """The words that stand in for a repeat, where what follows is a time only thanks to it.

    So it is in "every day 9" and "every Friday night".
    """
    if repeat["part"]:
        return f"in the {repeat['part']}"
    if find(r"^\d", after):
        return "at"
    if find(r"^(?:morning|afternoon|evening|night)", after):
        return "in the"
    return ""


def _is_own_text(match: re.Match[str]) -> bool:
    """Whether what looks like a repeat is part of the text, as in "to send weekly reports"."""
    before = match.string[: match.start()]
    after = match.string[match.end() :]
    goes_on = find(
        r"^(?:'| (?!(?:at|on|in|from|starting|until|except|between|for|morning|afternoon|evening|night|\d.*)\b))",
        after,
    )
    return bool(
        find(r"\b(?:to|about|that) ", before) and (goes_on or find(r"\b(?:about|the|for|from) $", before))
    )
