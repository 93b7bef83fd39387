"""Questions about what the user was doing. Times here lie in the past, unlike those of `when`."""

from datetime import date, datetime, time, timedelta

from assistant.base.clock import WEEKDAYS, on_the_clock_of
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.wording import cut, find, only_uses, without_courtesy

_OPENING = (
    r"^(?:(?:tell|show|remind) me )?(?:what (?:was i|were we|i was|have i been|had i been) (?:working on|doing|up to|busy with)"
    r"|what (?:did i|have i|i) (?:do|done|work(?:ed)? on)"
    r"|(?:how|where|what) (?:did|have) i spen[dt] (?:my|the|most of my) (?:time(?: on)?|day|week|(?=morning|afternoon|evening))"
    r"|where did (?:my|the) (?:time|day) go|(?:which|what) (?:apps|applications|programs) (?:did i use|have i used|was i using))"
    r"|^(?:(?:show|open)(?: me)? )?(?:my )?(?:activity timeline|timeline|screen time)\b"
)
_PARTS = {
    "morning|before (?:lunch|noon)": (5, 12),
    "afternoon|after lunch": (12, 18),
    "evening": (18, 24),
    "tonight|night": (18, 29),
    "(?:at |around |over )?lunch ?(?:time)?": (12, 14),
}
_COUNTS = {
    word: number
    for number, word in enumerate("zero one two three four five six seven eight nine ten".split())
}
_COUNT = rf"(\d{{1,3}}|an?|half an|(?:a )?(?:few|couple(?: of)?)|{'|'.join(_COUNTS)})"
_UNITS = {
    "min": timedelta(minutes=1),
    "hou": timedelta(hours=1),
    "day": timedelta(days=1),
    "wee": timedelta(weeks=1),
}
_CLOCK = r"(?:([01]?\d|2[0-3])(?:[:.]([0-5]\d))?(?!\d) ?([ap])?(?:\.?m\b\.?)?|noon)"
_AROUND = timedelta(minutes=15)
_FILLERS = "on in the this last past during for of at so far earlier all day over from about today"
Period = tuple[datetime, datetime]


def _length(count: str | None, unit: str) -> timedelta:
    count = (count or "a").lower()
    loose = 0.5 if "half" in count else 3 if "few" in count else 2 if "couple" in count else 1
    return _UNITS[unit[:3].lower()] * (int(count) if count.isdecimal() else _COUNTS.get(count, loose))


def _day(text: str, today: date) -> tuple[date | None, str]:
    if found := find(r"\b(day before )?yesterday\b|\blast (?=night)", text):
        return today - timedelta(days=2 if found[1] else 1), cut(found)
    if found := find(rf"\b{_COUNT} (days?|weeks?) ago\b", text):
        return today - _length(found[1], found[2]), cut(found)
    if found := find(rf"\b(last )?({'|'.join(WEEKDAYS)})\b", text):
        back = (today.weekday() - WEEKDAYS.index(found[2].capitalize())) % 7
        return today - timedelta(days=back or (7 if found[1] else 0)), cut(found)
    return None, text


def _hours(hour: str | None, minute: str | None, half: str | None, part: tuple[int, int] | None) -> float:
    value = int(hour or 12)
    if half:
        value = value % 12 + 12 * (half.lower() == "p")
    elif value < (part[0] if part else 7):  # "at 3" is in the afternoon
        value += 12
    return value + int(minute or 0) / 60


def _within_day(text: str) -> tuple[tuple[float, float] | None, str]:
    part = None
    for words, hours in _PARTS.items():
        if part is None and (found := find(rf"\b(?:{words})\b", text)):
            part, text = hours, cut(found)
    if found := find(rf"\b(?:between|from) {_CLOCK} ?(?:and|to|until|till|-) ?{_CLOCK}", text):
        start, end = _hours(found[1], found[2], found[3], part), _hours(found[4], found[5], found[6], part)
        return (start, end if end > start else end + (24 if found[6] else 12)), cut(found)
    if found := find(rf"\b(at|around|since|after|before) {_CLOCK}", text):
        at, word = _hours(found[2], found[3], found[4], part), found[1].lower()
        return {"since": (at, 24), "after": (at, 24), "before": (0, at)}.get(
            word, (at - 0.25, at + 0.25)
        ), cut(found)
    return part, text


def _period(text: str, now: datetime) -> tuple[Period, str]:
    """And the words that are left."""
    midnight = datetime.combine(now.date(), time(), on_the_clock_of(now))
    if found := find(r"\b(this|last) week\b(?<!the last week)", text):
        monday = midnight - timedelta(days=now.weekday() + 7 * (found[1].lower() == "last"))
        return (monday, monday + timedelta(weeks=1)), cut(found)
    if found := find(rf"\b(?:last|past) (?:{_COUNT} )?(min(?:ute)?|hour|day|week)s?\b", text):
        return (now - _length(found[1], found[2]), now), cut(found)
    if found := find(rf"\b{_COUNT} (min(?:ute)?|hour)s? ago\b", text):
        length = _length(found[1], found[2])
        return (now - length - min(_AROUND, length / 2), now - length + min(_AROUND, length / 2)), cut(found)
    if found := find(r"\bjust now\b", text):
        return (now - _AROUND, now), cut(found)
    day, text = _day(text, now.date())
    hours, text = _within_day(text)
    midnight -= now.date() - (day or now.date())
    start, end = (midnight + timedelta(hours=each) for each in hours or (0, 24))
    is_still_to_come = start > now and day is None  # "this evening", asked after midnight
    return (start - timedelta(days=is_still_to_come), end - timedelta(days=is_still_to_come)), text


def _read(text: str, now: datetime) -> Reading | None:
    if not (opening := find(_OPENING, without_courtesy(text))):
        return None
    asked = cut(opening)
    (start, end), rest = _period(asked, now)
    # "What did I do wrong?" is no question for the timeline, nor is a bare "what did I do?"
    if not only_uses(rest, _FILLERS) or (not asked.strip(" ?.") and find(r"\b(?:do|done)$", opening[0])):
        return None
    period = {"start": start.isoformat(timespec="seconds"), "end": end.isoformat(timespec="seconds")}
    return Reading("show_activity", period, sure=True)


COMMANDS = (Command("show_activity", ("show_activity",), _read, (), opening=_OPENING),)
