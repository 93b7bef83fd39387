"""Questions about what the user was doing."""

from datetime import datetime

from assistant.core.commands.command import Command, Reading
from assistant.core.commands.wording import cut, find, only_uses, without_courtesy
from assistant.features.timeline.periods import Period, find_period

_OPENING = (
    r"^(?:(?:tell|show|remind) me )?(?:what (?:was i|were we|i was|have i been|had i been) (?:working on|doing|up to|busy with)"
    r"|what (?:did i|have i|i) (?:do|done|work(?:ed)? on)"
    r"|(?:how|where|what) (?:did|have) i spen[dt] (?:my|the|most of my) (?:time(?: on)?|day|week|(?=morning|afternoon|evening))"
    r"|where did (?:my|the) (?:time|day) go|(?:which|what) (?:apps|applications|programs) (?:did i use|have i used|was i using))"
    r"|^(?:(?:show|open)(?: me)? )?(?:my )?(?:activity timeline|timeline|screen time)\b"
)
_HOW_LONG = (
    r"^how (?:long|much time) (?:was i|have i been|did i spend|have i spent|did i work) (?:in|on|using)\b"
)
_FILLERS = "on in the this last past during for of at so far earlier all day over from about today"


def _reading(period: Period, **more: str) -> Reading:
    start, end = (moment.isoformat(timespec="seconds") for moment in period)
    return Reading("show_activity", {"start": start, "end": end, **more}, sure=True)


def _read_how_long(asked: str, now: datetime) -> Reading | None:
    """Needs a time and a short name: "how long was I in hospital?" is for the model."""
    period, rest = find_period(asked, now)
    name = [word for word in rest.split() if word.lower() not in _FILLERS.split()]
    has_time = rest.split() != asked.split() or find(r"\btoday\b", asked)
    return _reading(period, only=" ".join(name)) if has_time and 1 <= len(name) <= 3 else None


def _read(text: str, now: datetime) -> Reading | None:
    if how_long := find(_HOW_LONG, without_courtesy(text)):
        return _read_how_long(cut(how_long), now)
    opening = find(_OPENING, without_courtesy(text))
    if opening is None:
        return None
    asked = cut(opening)
    period, rest = find_period(asked, now)
    # "What did I do wrong?" is no question for the timeline, nor is a bare "what did I do?"
    is_bare = not asked.strip(" ?.") and find(r"\b(?:do|done)$", opening[0])
    return _reading(period) if only_uses(rest, _FILLERS) and not is_bare else None


COMMANDS = (Command("show_activity", ("show_activity",), _read, (), opening=f"{_OPENING}|{_HOW_LONG}"),)
