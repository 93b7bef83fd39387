"""Questions about the body. Each is sure of its wording, or leaves the sentence to the model."""

import re
from datetime import date, datetime, timedelta
from functools import partial

from assistant.base import wordings
from assistant.core.commands.command import Command, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import cut, find, only_uses, without_courtesy
from assistant.core.language.times.periods import past_in, period_of
from assistant.core.language.times.values import When
from assistant.features.health.labs.markers import marker_of

_pattern = partial(wordings.any_of, "health_questions")
_OF_THE_NIGHT = ("sleep", "recovery", "hrv", "resting_heart_rate")
_TOPICS = (*_OF_THE_NIGHT, "strain", "workouts", "weight", "blood_pressure", "all")
WEEK = timedelta(days=7)


def _read_days(sentence: Sentence) -> Reading | None:
    """Reads a question about one topic's measurements, and the days that it is about."""
    now = sentence.now
    topic, opening = _find_topic(sentence.text)
    if opening is None:
        return None
    when, rest = past_in(cut(opening), now)
    if not only_uses(rest, wordings.words("health_questions", "filler_words")):
        return None
    if when is None and find(_pattern("ongoing"), sentence.text):  # "how have I been sleeping?"
        when = When(since=now - WEEK)
    if when is None:
        return Reading("show_health", {"topic": topic}, sure=True)
    first, last = _days_of(when, now)
    if when.part and topic in (*_OF_THE_NIGHT, "all"):
        first = last  # a night counts for the day of waking
    if first > now.date():
        return None
    days = {"start": str(first), "end": str(min(last, now.date()))}
    return Reading("show_health", {"topic": topic} | days, sure=True)


def _find_topic(text: str) -> tuple[str, re.Match[str] | None]:
    for topic in _TOPICS:
        if opening := find(_pattern(topic), without_courtesy(text)):
            return topic, opening
    return "", None


def _days_of(when: When, now: datetime) -> tuple[date, date]:
    """The period's first and last day. The last 7 days are today and six more."""
    first, last = period_of(when, now).days
    if when.since and when.since.time() == now.time() and first < last:
        first += timedelta(days=1)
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
    Command("show_health", ("show_health",), _read_days, (), opening="|".join(map(_pattern, _TOPICS))),
    Command("show_lab_results", ("show_lab_results",), _read_labs, (), opening=_pattern("my")),
)
