"""Questions about the body. Each is sure of its wording, or leaves the sentence to the model."""

from datetime import date, datetime, timedelta
from functools import partial
from typing import NamedTuple

from assistant.base import wordings
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import cut, find, only_uses, without_courtesy
from assistant.core.language.times.periods import past_in, period_of
from assistant.core.language.times.values import When
from assistant.features.health.labs.markers import marker_of
from assistant.features.health.measures import MEASURES

_pattern = partial(wordings.any_of, "health_questions")
_table = partial(wordings.table, "health_questions")
_OF_THE_DAY = ("strain", "calories", "heart_rate", "max_heart_rate", "weight", "blood_pressure", "pulse")
DAY = timedelta(days=1)
WEEK = timedelta(days=7)


class _Named(NamedTuple):
    """The parts of a query that a sentence names."""

    topic: str
    sport: str
    aggregate: str
    when: When | None


def _read_days(sentence: Sentence) -> Reading | None:
    """Reads a measure, an aggregate, a sport and a period, in any order, and no other telling word."""
    text = without_courtesy(sentence.text)
    if not find(_pattern("opening"), text) or find(_pattern("for_advice"), text):
        return None
    named = _named_in(text, sentence.now, "filler_words")
    if named is None or not (named.topic and (named.when or find(r"\b(?:i|my)\b", text))):
        return None
    if named.when is None and not named.aggregate and find(_pattern("ongoing"), text):
        named = named._replace(when=When(since=sentence.now - WEEK))  # "how have I been sleeping?"
    return _reading_of(named, sentence.now, {})


def _read_follow_up(sentence: Sentence) -> Reading | None:
    """Reads "and last month?" or "what about my HRV?" as the last question, with those parts changed."""
    if not (sentence.last and sentence.last.tool == "show_health"):
        return None
    asked = sentence.last.args
    text = without_courtesy(sentence.text)
    days = {name: asked[name] for name in ("start", "end") if asked.get(name)}
    if before := find(_pattern("period_before"), text):
        days = _period_before(days, before[0], sentence.now.date())
        text = cut(before)
    named = _named_in(text, sentence.now, "follow_up_words")
    if named is None or not (before or any(named)) or (before and not days):
        return None
    if named.sport and not find(_table("measures")["workouts"], text) and named.topic == "workouts":
        named = named._replace(topic=asked.get("topic", "workouts"))  # "and cycling?" keeps the distance
    kept = _Named(
        named.topic or asked.get("topic", "all"),
        named.sport or ("" if named.topic else asked.get("sport", "")),
        named.aggregate or asked.get("aggregate", ""),
        named.when,
    )
    return _reading_of(kept, sentence.now, days)


def _named_in(text: str, now: datetime, fillers: str) -> _Named | None:
    """None where a word is left over that is not in the section `fillers`."""
    topic, rest = _take("measures", text)
    sport, rest = _take("sports", rest)
    if topic in ("", "workouts") and (sport or topic):
        of_workouts, rest = _take("of_workouts", rest)
        topic = of_workouts or "workouts"
    when, rest = past_in(rest, now)
    aggregate, rest = _take("aggregates", rest)
    if topic == "workouts" and aggregate == "highest" and sport:  # "my longest run"
        topic = "distance"
    return (
        _Named(topic, sport, aggregate, when) if only_uses(rest, _filler_words(fillers, aggregate)) else None
    )


def _reading_of(named: _Named, now: datetime, days_unless_named: dict[str, str]) -> Reading | None:
    topic, sport, aggregate, when = named
    is_of_workouts = topic in MEASURES and MEASURES[topic].of_workout is not None
    if (sport and not is_of_workouts) or (aggregate == "why" and topic != "recovery"):
        return None
    is_of_the_night = not is_of_workouts and topic not in _OF_THE_DAY
    days = _days_named(when, now, is_of_the_night=is_of_the_night) if when else days_unless_named
    if days is None:
        return None
    args = {"topic": topic, **days, "aggregate": aggregate, "sport": sport}
    return Reading("show_health", {name: value for name, value in args.items() if value}, sure=True)


def _period_before(days: dict[str, str], said: str, today: date) -> dict[str, str]:
    """The period that ends where this one begins. Empty where the unit that is `said` does not fit it."""
    first = date.fromisoformat(days.get("start", str(today)))
    last = date.fromisoformat(days.get("end", str(today)))
    is_monthly = first.day == 1 and (last == today or (last + DAY).day == 1)
    if "year" in said and is_monthly and first.month == 1:
        first, last = first.replace(year=first.year - 1), first - DAY
    elif "month" in said and is_monthly and first.month == last.month:
        first, last = (first - DAY).replace(day=1), first - DAY
    elif "week" in said and DAY <= last - first < WEEK:
        first, last = first - WEEK, first - DAY
    elif not find("week|month|year", said) and (first == last or not find("day|night", said)):
        first, last = first - (last - first + DAY), first - DAY
    else:
        return {}
    return {"start": str(first), "end": str(last)}


def _take(section: str, text: str) -> tuple[str, str]:
    """The name whose wording covers most of the text, and the text without that."""
    found = [(name, find(rf"\b(?:{pattern})\b", text)) for name, pattern in _table(section).items()]
    matches = [(name, match) for name, match in found if match]
    if not matches:
        return "", text
    name, match = max(matches, key=lambda each: len(each[1][0]))
    return name, cut(match)


def _filler_words(section: str, aggregate: str) -> frozenset[str]:
    words = wordings.words("health_questions", section)
    return words | wordings.words("health_questions", "after_why_words") if aggregate == "why" else words


def _days_named(when: When, now: datetime, *, is_of_the_night: bool) -> dict[str, str] | None:
    """None for days that are still to come."""
    first, last = _days_of(when, now)
    if when.part and is_of_the_night:
        first = last  # a night counts for the day of waking
    return {"start": str(first), "end": str(min(last, now.date()))} if first <= now.date() else None


def _days_of(when: When, now: datetime) -> tuple[date, date]:
    """The period's first and last day. The last 7 days are today and six more."""
    first, last = period_of(when, now).days
    if when.since and when.since.time() == now.time() and first < last:
        first += DAY
    return first, last


def _read_plan(sentence: Sentence) -> Reading | None:
    is_asked = find(_pattern("plan"), without_courtesy(sentence.text))
    return Reading("show_health_plan", sure=True) if is_asked else None


def _read_labs(sentence: Sentence) -> Reading | None:
    text = without_courtesy(sentence.text)
    if find(_pattern("labs"), text):
        return Reading("show_lab_results", sure=True)
    named = find(_pattern("marker"), text)
    if named and marker_of(named[1]):
        return Reading("show_lab_results", {"marker": named[1]}, sure=True)
    return None


COMMANDS = (
    Command("show_health_plan", ("show_health_plan",), _read_plan, (), opening=_pattern("plan")),
    Command("show_health", ("show_health",), _read_days, (), opening=_pattern("opening")),
    Command("more_of_health", ("show_health",), _read_follow_up, (), opening=_pattern("short")),
    Command("show_lab_results", ("show_lab_results",), _read_labs, (), opening=_pattern("my")),
)
