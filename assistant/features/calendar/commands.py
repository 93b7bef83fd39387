"""Questions about what is on, and about free times. Each is sure of its wording, or leaves the sentence."""

from datetime import datetime, timedelta
from functools import partial

from assistant.base import wordings
from assistant.base.errors import InvalidInput
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import find, only_uses, remove, without_courtesy
from assistant.core.language.times.phrases import TimesIn, joined
from assistant.features.calendar.spans import span_of

_pattern = partial(wordings.any_of, "calendar")
_FILLERS = wordings.words("calendar", "filler_words")
READ_ONLY = "I only read calendars. Change it in your calendar's own app, or ask me for a reminder."
_FOLLOW_UP_FILLERS = frozenset("and what how about on for the".split())


def _read(sentence: Sentence) -> Reading | None:
    text = without_courtesy(sentence.text)
    show = next((name for name in ("next", "free") if find(_pattern(name), text)), "events")
    is_own = find(r"\b(?:i|my|me)\b", text) or not find(r"\b(?:an?|the)\b", text)
    names_it = show != "events" or (is_own and find(_pattern("on"), text))
    if not (names_it or find(_pattern("on_then"), text)):
        return None
    rest = remove(_pattern("on"), remove(_pattern(show), text) if show != "events" else text)
    span = _span_in(rest, sentence, _FILLERS)
    if span is None or not (span or names_it):
        return None
    return Reading("show_calendar", span | ({"show": show} if show != "events" else {}), sure=True)


def _read_follow_up(sentence: Sentence) -> Reading | None:
    """As in "and on Friday?"."""
    last = sentence.last
    if last is None or last.tool != "show_calendar":
        return None
    text = without_courtesy(sentence.text)
    if find(_pattern("day_after"), text):
        day = datetime.fromisoformat(last.args.get("start") or sentence.now.isoformat()).date()
        text = str(day + timedelta(days=1))
    span = _span_in(text, sentence, _FOLLOW_UP_FILLERS)
    return Reading("show_calendar", last.args | span, sure=True) if span else None


def _refuse_a_change(_: Sentence) -> Reading:
    raise InvalidInput(READ_ONLY)


def _span_in(text: str, sentence: Sentence, fillers: frozenset[str]) -> dict[str, str] | None:
    """Empty where it names no time, and None where a word is left over."""
    times = TimesIn(text, sentence.now, with_holidays=True)
    phrases = times.phrases()
    if not only_uses(times.without(phrases), fillers):
        return None
    if not phrases:
        return {}
    span = next(filter(None, (span_of(when, sentence.now) for when in joined(phrases))), None)
    return span and {"start": span.start.isoformat(), "end": span.end.isoformat()}


COMMANDS = (
    Command("show_calendar", ("show_calendar",), _read, (), opening=_pattern("opening")),
    Command("change_calendar", (), _refuse_a_change, (), opening=_pattern("change")),
    Command("more_of_calendar", ("show_calendar",), _read_follow_up, (), opening="^.{1,60}$"),
)
