"""Reads a sentence as the arguments of `show_health`. A word that is left over makes it no such question."""

import re
from datetime import datetime
from functools import partial
from typing import NamedTuple

from assistant.base import wordings
from assistant.core.commands.command import Arguments
from assistant.core.commands.wording import cut, find, only_uses
from assistant.core.language.times.periods import past_in
from assistant.core.language.times.values import When
from assistant.features.health.asked_periods import WEEK, days_named, period_before
from assistant.features.health.measures import MEASURES

_pattern = partial(wordings.any_of, "health_questions")
_table = partial(wordings.table, "health_questions")
_words = partial(wordings.words, "health_questions")
_OF_THE_DAY = ("strain", "calories", "heart_rate", "max_heart_rate", "weight", "blood_pressure", "pulse")
_PERIOD = ("start", "end")


class _Bound(NamedTuple):
    """As in "under 7 hours"."""

    side: str
    amount: float
    unit: str


class _Named(NamedTuple):
    """The parts of a query that a sentence names."""

    topic: str
    sport: str
    aggregate: str
    when: When | None
    weekdays: str
    bound: _Bound | None


def figure_asked(text: str, now: datetime) -> Arguments | None:
    """Reads a measure, an aggregate, a sport and a period, in any order."""
    named = _named_in(text, now, _words("filler_words"))
    if named is None:
        return _comparison_asked(text, now)
    if not (named.topic and (named.when or find(r"\b(?:i|my)\b", text))):
        return None
    if named.bound and not find(_pattern("counting"), text):
        return None
    is_bare = not (named.when or named.aggregate or named.bound or named.weekdays)
    if is_bare and find(_pattern("ongoing"), text):
        named = named._replace(when=When(since=now - WEEK))  # "how have I been sleeping?"
    return _arguments_of(named, now, {})


def follow_up_asked(text: str, now: datetime, asked: Arguments) -> Arguments | None:
    """Reads "and last month?" or "what about my HRV?" as what was `asked`, with those parts changed."""
    days = {name: asked[name] for name in _PERIOD if asked.get(name)}
    if before := find(_pattern("period_before"), text):
        days = period_before(days, before[0], now.date())
        text = cut(before)
    named = _named_in(text, now, _words("follow_up_words"))
    if named is None or not (before or any(named)) or (before and not days):
        return None
    if named.sport and not find(_table("measures")["workouts"], text) and named.topic == "workouts":
        named = named._replace(topic=asked.get("topic", "workouts"))  # "and cycling?" keeps the distance
    kept = named._replace(
        topic=named.topic or asked.get("topic", "all"),
        sport=named.sport or ("" if named.topic else asked.get("sport", "")),
        aggregate=named.aggregate or asked.get("aggregate", ""),
        weekdays=named.weekdays or asked.get("weekdays", ""),
    )
    args = _arguments_of(kept, now, days)
    if args is None or named.topic or named.aggregate or named.bound:
        return args
    if named.when or before or named.weekdays:
        args |= {side: asked[side] for side in _table("sides") if asked.get(side) is not None}
    return args


def _comparison_asked(text: str, now: datetime) -> Arguments | None:
    """Reads "was my HRV higher in May or June?" as a question on May, and a period to set against it."""
    fillers = _words("filler_words") | _words("comparing_words")
    for joint in re.finditer(_pattern("between_periods"), text, re.IGNORECASE):
        named = _named_in(text[: joint.start()], now, fillers)
        if named is None or named.topic in ("", "all") or named.when is None or named.bound:
            continue
        args = _arguments_of(named, now, {})
        if args is None or named.aggregate not in ("", "mean", "total"):
            continue
        other = follow_up_asked(text[joint.end() :], now, args)
        if other and other != args and other | {name: args[name] for name in _PERIOD} == args:
            return args | {f"other_{name}": other[name] for name in _PERIOD}
    return None


def _named_in(text: str, now: datetime, fillers: frozenset[str]) -> _Named | None:
    bound, rest = _take_bound(text)
    weekdays, rest = _take("weekdays", rest)
    topic, rest = _take("measures", rest)
    sport, rest = _take("sports", rest)
    if topic in ("", "workouts") and (sport or topic):
        of_workouts, rest = _take("of_workouts", rest)
        topic = of_workouts or (_topic_in(bound.unit) if bound else "workouts")
    when, rest = past_in(rest, now)
    aggregate, rest = _take("aggregates", rest)
    if topic == "workouts" and aggregate == "highest" and sport:  # "my longest run"
        topic = "distance"
    if aggregate == "why":
        fillers |= _words("after_why_words")
    return _Named(topic, sport, aggregate, when, weekdays, bound) if only_uses(rest, fillers) else None


def _arguments_of(named: _Named, now: datetime, days_unless_named: dict[str, str]) -> Arguments | None:
    measure = MEASURES.get(named.topic)
    is_of_workouts = measure is not None and measure.of_workout is not None
    if (named.sport and not is_of_workouts) or (named.aggregate == "why" and named.topic != "recovery"):
        return None
    if named.weekdays and measure is None:
        return None
    is_of_the_night = not is_of_workouts and named.topic not in _OF_THE_DAY
    days = days_named(named.when, now, is_of_the_night=is_of_the_night) if named.when else days_unless_named
    if days is None:
        return None
    parts = {"aggregate": named.aggregate, "sport": named.sport, "weekdays": named.weekdays}
    args: Arguments = {"topic": named.topic, **days} | {name: said for name, said in parts.items() if said}
    if named.bound is None:
        return args
    if measure is None or named.aggregate or named.bound.unit not in measure.said_in:
        return None
    return args | {named.bound.side: named.bound.amount * measure.said_in[named.bound.unit]}


def _topic_in(unit: str) -> str:
    """A workout "over 5 km" is measured by its distance, and one "over an hour" by its time."""
    return "distance" if unit in MEASURES["distance"].said_in else "workout_time"


def _take_bound(text: str) -> tuple[_Bound | None, str]:
    for side, wording in _table("sides").items():
        for unit, unit_wording in _table("units").items():
            if match := find(rf"\b(?:{wording}) (\d+(?:\.\d+)?) ?(?:{unit_wording})(?![\w%])", text):
                return _Bound(side, float(match[1]), unit), cut(match)
    return None, text


def _take(section: str, text: str) -> tuple[str, str]:
    """The name whose wording covers most of the text, and the text without that."""
    found = [(name, find(rf"\b(?:{pattern})\b", text)) for name, pattern in _table(section).items()]
    matches = [(name, match) for name, match in found if match]
    if not matches:
        return "", text
    name, match = max(matches, key=lambda each: len(each[1][0]))
    return name, cut(match)
