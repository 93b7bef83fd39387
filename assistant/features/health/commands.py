"""Questions about the body. Each is sure of its wording, or leaves the sentence to the model."""

import re
from datetime import date, datetime, time, timedelta

from assistant.core.commands.command import Command, Reading
from assistant.core.commands.wording import cut, find, only_uses, without_courtesy
from assistant.core.search.dates import MONTHS, find_days
from assistant.features.health.labs.markers import marker_of
from assistant.features.timeline.periods import Period, find_period

_TELL = r"^(?:(?:what(?:'s|s| is| was| were| has| are)|how(?:'s|s| is| was| were| has| are)|show(?: me)?|tell me|check|give me) )?my (?:(?:average|latest|last|current|recent) )?"
_TOPICS = {
    "sleep": rf"^how (?:well |long |much |many hours )?(?:did i sleep|have i (?:slept|been sleeping)|am i sleeping)|^how (?:much|many hours of) sleep (?:did i (?:get|have)|have i (?:had|got(?:ten)?|been getting))|^did i (?:sleep (?:well|enough)|get enough sleep)|{_TELL}sleep\b",
    "recovery": rf"^how (?:well )?(?:did i recover|recovered was i)|{_TELL}recovery(?: scores?)?\b",
    "hrv": rf"{_TELL}(?:hrv|heart rate variability)\b",
    "resting_heart_rate": rf"{_TELL}(?:resting (?:heart rate|pulse|hr)|rhr)\b",
    "strain": rf"{_TELL}(?:day )?strain\b",
    "workouts": rf"^how (?:much|often|many times) (?:did|have) i (?:train(?:ed)?|exercised?|work(?:ed)? out)|^when did i last (?:train|exercise|work out)|{_TELL}workouts?\b",
    "weight": rf"^(?:how much|what) (?:do|did) i weigh\b|^(?:have|did) i (?:lost|lose|gain(?:ed)?|put on)(?: any)? weight\b|{_TELL}(?:weight|weigh-in)\b",
    "blood_pressure": rf"{_TELL}blood pressure\b",
    "all": rf"{_TELL}(?:health|whoop)(?: data| stats| summary)?\b",
}
_PLAN = rf"^(?:how (?:well )?recovered am i|am i (?:well )?recovered|(?:how hard )?should i (?:train|work out|exercise)(?: hard)?|when should i go to (?:bed|sleep))(?: today| tonight| this morning)?$|{_TELL}(?:recovery(?: score)?|(?:health|training|daily) plan)(?: for)?(?: today| this morning| now)?$"
_LABS = rf"{_TELL}(?:labs|(?:lab|blood(?: test)?) (?:results?|reports?|values|tests?)|blood ?work)$"
_MARKER = rf"{_TELL}([\w() -]{{2,40}}?)(?: levels?| results?| values?)?$"
_A_MONTH = rf"\b(?:in|during|for|last) (?:{'|'.join(MONTHS)})(?: \d{{4}})?$"
_FILLERS = (
    "on in the this last past during for of so far over from been like looking average today now trend data"
)
_NOT_OF_THE_NIGHT = ("strain", "workouts", "weight", "blood_pressure")


def _read_days(text: str, now: datetime) -> Reading | None:
    """Reads a question about one topic's measurements, and the days that it is about."""
    topic, opening = _find_topic(text)
    if opening is None:
        return None
    asked = _with_loose_period_named(cut(opening), text)
    period, rest = _find_days(asked, now)
    if not only_uses(rest, _FILLERS):
        return None
    if only_uses(asked, "been like looking now"):
        return Reading("show_health", {"topic": topic}, sure=True)
    first, last = _days_of(period, now)
    if find(r"\b(?:to)?night\b", asked) and topic not in _NOT_OF_THE_NIGHT:
        first = last  # a night counts for the day of waking
    if first > now.date():
        return None
    return Reading(
        "show_health", {"topic": topic, "start": str(first), "end": str(min(last, now.date()))}, sure=True
    )


def _find_topic(text: str) -> tuple[str, re.Match[str] | None]:
    for topic, pattern in _TOPICS.items():
        if opening := find(pattern, without_courtesy(text)):
            return topic, opening
    return "", None


def _with_loose_period_named(asked: str, text: str) -> str:
    """Takes "lately", or "how have I been sleeping?", to mean the last week."""
    if loose := find(r"\b(?:lately|recently|these days)\b", asked):
        return f"{cut(loose)} the last 7 days"
    is_ongoing = find(r"\b(?:been|sleeping|getting|average)\b", text)
    if is_ongoing and only_uses(asked, "been like looking on average"):
        return "the last 7 days"
    return asked


def _find_days(asked: str, now: datetime) -> tuple[Period, str]:
    """The period, and the words that are left. It knows years and months too, as the timeline does not."""
    if named_year := find(r"\b(this|last) year\b", asked):
        year = now.year - 1 if named_year[1].lower() == "last" else now.year
        start = datetime(year, 1, 1, tzinfo=now.tzinfo)
        return (start, start.replace(year=year + 1)), cut(named_year)
    days, rest = find_days(asked, now.date())
    if days and find(_A_MONTH, asked):
        first, last = days
        start = datetime.combine(first, time(), now.tzinfo)
        end = datetime.combine(last + timedelta(days=1), time(), now.tzinfo)
        return (start, end), rest
    return find_period(asked.replace(" nights", " days"), now)


def _days_of(period: Period, now: datetime) -> tuple[date, date]:
    """The period's first and last day. The last 7 days are today and six more."""
    start, end = period
    first = start.date()
    last = (end - timedelta(seconds=1)).date()
    is_counted_back = end == now and start.time() == now.time()
    if is_counted_back and first < last:
        first += timedelta(days=1)
    return first, last


def _read_plan(text: str, now: datetime) -> Reading | None:
    return Reading("show_health_plan", sure=True) if find(_PLAN, without_courtesy(text)) else None


def _read_labs(text: str, now: datetime) -> Reading | None:
    text = without_courtesy(text)
    if find(_LABS, text):
        return Reading("show_lab_results", sure=True)
    named = find(_MARKER, text)
    if named and marker_of(named[1]):
        return Reading("show_lab_results", {"marker": named[1]}, sure=True)
    return None


COMMANDS = (
    Command("show_health_plan", ("show_health_plan",), _read_plan, (), opening=_PLAN),
    Command("show_health", ("show_health",), _read_days, (), opening="|".join(_TOPICS.values())),
    Command("show_lab_results", ("show_lab_results",), _read_labs, (), opening=_TELL),
)
