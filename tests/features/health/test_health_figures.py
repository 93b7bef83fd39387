"""One query for every measure: how a question is read, and the figure that answers it."""

from datetime import date, datetime, timedelta
from typing import get_args

import pytest

from assistant.base.clock import date_text, now
from assistant.core.commands.last_result import LastResult
from assistant.core.commands.sentence import Sentence
from assistant.features.health.commands import COMMANDS
from assistant.features.health.figures import Figures
from assistant.features.health.measures import MEASURES
from assistant.features.health.tools import Aggregate, HealthSubject
from assistant.features.health.units import Units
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
        ("How much weight have I lost since January?", "weight 2026-01-01 2026-03-18 change"),
        ("How many nights did I sleep under 6.5 hours in February?", "sleep 2026-02-01 2026-02-28 390.0"),
        ("How many runs over 5k did I do?", "distance running 5000.0"),
        ("What is my average HRV on weekends?", "hrv mean weekends"),
        ("Was my HRV higher in January or February?", "hrv 2026-01-01 2026-01-31 2026-02-01 2026-02-28"),
        (
            "Did I sleep more last week than the week before?",
            "sleep 2026-03-09 2026-03-15 2026-03-02 2026-03-08",
        ),
        ("Was my HRV higher in January or my recovery?", None),
        ("How often was my weight over 80?", None),
        ("Did I lose my keys?", None),
        ("How do I improve my HRV?", None),
        ("What is deep sleep?", None),
        ("How far did I run with Teo?", None),
        ("How much will I sleep tomorrow?", None),
    ],
)
def test_a_question_is_read_whole_or_not_at_all(question, asked):
    [command] = [each for each in COMMANDS if each.name == "show_health"]
    reading = command.read(Sentence(question, WEDNESDAY))
    assert (reading and " ".join(map(str, reading.args.values()))) == asked


FEBRUARY = {"topic": "distance", "start": "2026-02-01", "end": "2026-02-28", "sport": "running"}
SHORT_NIGHTS = {"topic": "sleep", "start": "2026-02-01", "end": "2026-02-28", "below": 420}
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
        (SHORT_NIGHTS, "and in January?", "sleep 2026-01-01 2026-01-31 420"),
        (SHORT_NIGHTS, "and my HRV?", "hrv 2026-02-01 2026-02-28"),
        (LAST_WEEK, "and the month before?", None),
        (LAST_WEEK, "and what did I do yesterday?", None),
    ],
)
def test_a_follow_up_changes_only_what_it_names(before, follow_up, asked):
    [command] = [each for each in COMMANDS if each.name == "more_of_health"]
    reading = command.read(Sentence(follow_up, WEDNESDAY, LastResult("show_health", "figure", (), before)))
    assert (reading and " ".join(map(str, reading.args.values()))) == asked


async def test_each_aggregate_gives_its_figure(live, call):
    nights = steady(today(), 40, asleep=420, recovery=60)
    nights[-3].recovery = 18
    nights[-1].asleep = 480
    nights[-1].workouts = [("Running", 30, 0), ("Cycling", 50, 0)]
    nights[-2].workouts = [("Running", 45, 0)]
    await live(nights)
    two_days = {"start": str(today() - DAY)}
    two_days_before = {"other_start": str(today() - 3 * DAY), "other_end": str(today() - 2 * DAY)}
    worst_day = date_text(nights[-3].day, with_year=False)
    for args, expected in (
        ({"topic": "sleep", "aggregate": "latest"}, "was 8 h last night. Your usual is 7 h."),
        ({"topic": "sleep", "aggregate": "mean", **two_days}, "7 h 30 min on average"),
        ({"topic": "deep_sleep", "aggregate": "total", **two_days}, "came to 3 h"),
        ({"topic": "recovery", "aggregate": "worst"}, f"was 18%, on {worst_day}"),
        ({"topic": "recovery", "aggregate": "trend"}, "below the 60% of the 30 days before"),
        ({"topic": "sleep", "aggregate": "lowest"}, "and on 38 earlier days"),
        ({"topic": "sleep", "above": 420}, "over 7 h on 1 of the 30 nights"),
        ({"topic": "workout_time", "above": 48}, "over 48 min on 1 of the"),
        (
            {"topic": "recovery", "weekdays": f"{worst_day.split()[0].lower()}s", "below": 50},
            "1 of the 5 days",
        ),
        ({"topic": "sleep", **two_days, **two_days_before}, "over 2 days. That is above the 7 h"),
        ({"topic": "workout_time", "sport": "running", **two_days}, "came to 1 h 15 min"),
    ):
        step = await call("show_health", **args)
        assert expected in step.text and step.chart


def test_a_change_of_weight_goes_from_the_first_weigh_in_to_the_last():
    weights = {date(2026, 1, 30): 90, date(2026, 2, 3): 82.5, date(2026, 2, 9): 85, date(2026, 2, 27): 80}
    february = (date(2026, 2, 1), date(2026, 2, 28))
    figures = Figures(MEASURES["weight"], "weight", weights, *february, Units(), WEDNESDAY.date())
    assert figures.sentence("change") == (
        "Your weight fell by 2.5 kg, from 82.5 kg on Tuesday 3 February to 80.0 kg on Friday 27 February."
    )
    assert "82.5 kg on average in February" in figures.sentence("mean")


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
