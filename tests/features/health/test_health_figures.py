"""One query for every measure: how a question is read, and the figure that answers it."""

from datetime import datetime, timedelta
from typing import get_args

import pytest

from assistant.base.clock import date_text, now
from assistant.core.commands.last_result import LastResult
from assistant.core.commands.sentence import Sentence
from assistant.features.health.commands import COMMANDS
from assistant.features.health.measures import MEASURES
from assistant.features.health.tools import Aggregate, HealthSubject
from tests.support.bodies import lively, steady

DAY = timedelta(days=1)
WEDNESDAY = datetime(2026, 3, 18, 10).astimezone()


def today():
    return now().astimezone().date()


@pytest.mark.parametrize(
    ("question", "asked"),
    [
        ("How much deep sleep last night?", "deep_sleep 2026-03-18 2026-03-18"),
        ("How far did I run this month?", "distance 2026-03-01 2026-03-18 running"),
        ("My worst recovery?", "recovery worst"),
        ("What was my average SpO2 in February?", "spo2 2026-02-01 2026-02-28 mean"),
        ("Is my HRV improving?", "hrv trend"),
        ("Why is my recovery low?", "recovery why"),
        ("How do I improve my HRV?", None),
        ("What is deep sleep?", None),
        ("How far did I run with Teo?", None),
        ("How much will I sleep tomorrow?", None),
    ],
)
def test_a_question_is_read_whole_or_not_at_all(question, asked):
    [command] = [each for each in COMMANDS if each.name == "show_health"]
    reading = command.read(Sentence(question, WEDNESDAY))
    assert (reading and " ".join(reading.args.values())) == asked


FEBRUARY = {"topic": "distance", "start": "2026-02-01", "end": "2026-02-28", "sport": "running"}
LAST_WEEK = {"topic": "hrv", "start": "2026-03-09", "end": "2026-03-15", "aggregate": "mean"}


@pytest.mark.parametrize(
    ("before", "follow_up", "asked"),
    [
        (FEBRUARY, "and the month before?", "distance 2026-01-01 2026-01-31 running"),
        (FEBRUARY, "what about last week?", "distance 2026-03-09 2026-03-15 running"),
        (FEBRUARY, "and cycling?", "distance 2026-02-01 2026-02-28 cycling"),
        (FEBRUARY, "and my sleep?", "sleep 2026-02-01 2026-02-28"),
        (LAST_WEEK, "and the week before?", "hrv 2026-03-02 2026-03-08 mean"),
        (LAST_WEEK, "and before that?", "hrv 2026-03-02 2026-03-08 mean"),
        (LAST_WEEK, "and the best?", "hrv 2026-03-09 2026-03-15 best"),
        (LAST_WEEK, "and the month before?", None),
        (LAST_WEEK, "and what did I do yesterday?", None),
    ],
)
def test_a_follow_up_changes_only_what_it_names(before, follow_up, asked):
    [command] = [each for each in COMMANDS if each.name == "more_of_health"]
    reading = command.read(Sentence(follow_up, WEDNESDAY, LastResult("show_health", "figure", (), before)))
    assert (reading and " ".join(reading.args.values())) == asked


async def test_each_aggregate_gives_its_figure(live, call):
    nights = steady(today(), 40, asleep=420, recovery=60)
    nights[-3].recovery = 18
    nights[-1].asleep = 480
    nights[-1].workouts = [("Running", 30, 0), ("Cycling", 50, 0)]
    nights[-2].workouts = [("Running", 45, 0)]
    await live(nights)
    two_days = {"start": str(today() - DAY)}
    worst_day = date_text(nights[-3].day, with_year=False)
    for args, expected in (
        ({"topic": "sleep", "aggregate": "latest"}, "was 8 h last night. Your usual is 7 h."),
        ({"topic": "sleep", "aggregate": "mean", **two_days}, "7 h 30 min on average"),
        ({"topic": "deep_sleep", "aggregate": "total", **two_days}, "came to 3 h"),
        ({"topic": "recovery", "aggregate": "worst"}, f"was 18%, on {worst_day}"),
        ({"topic": "recovery", "aggregate": "trend"}, "below the 60% of the 30 days before"),
        ({"topic": "workout_time", "sport": "running", **two_days}, "came to 1 h 15 min"),
    ):
        step = await call("show_health", **args)
        assert expected in step.text and step.chart


async def test_a_low_recovery_is_set_against_the_usual_with_no_cause_claimed(live, call):
    nights = lively(today(), 40)
    nights[-1].recovery = 20
    nights[-1].asleep = 250
    await live(nights)
    text = (await call("show_health", topic="recovery", aggregate="why")).text
    assert "was 20% today" in text and "sleep was 4 h 10 min, below your usual" in text
    assert "need not be its cause" in text and "because" not in text


async def test_every_measure_takes_every_aggregate(live, call):
    assert set(get_args(HealthSubject)) == {"all", *MEASURES}
    await live(lively(today(), 12))
    for topic in MEASURES:
        for aggregate in get_args(Aggregate):
            step = await call("show_health", topic=topic, aggregate=aggregate)
            assert step.outcome == "SUCCESS" and "None" not in step.text, (topic, aggregate)


async def test_what_no_device_measured_is_looked_for_in_the_journal(commands, journal, say, change):
    await change(llm__provider="none")
    await journal.entries.add("Hiked 14 km to the lighthouse today.")
    assert "14 km to the lighthouse" in (await say("How far did I hike today?")).answer
