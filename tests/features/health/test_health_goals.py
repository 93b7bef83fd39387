from dataclasses import replace
from datetime import date, timedelta

import pytest
import time_machine

from assistant.base.clock import now
from assistant.core.nudges.situation import workday_of
from assistant.features.health.baseline import week_lines
from assistant.features.health.days import Exercise, HealthDay
from assistant.features.health.goal_advice import toward_goals
from assistant.features.health.goals import Goals, add_goals_of
from assistant.features.health.plan import plan_for, under_constraint
from assistant.features.memory.data import MEMORY_DATA
from tests.support.bodies import steady, write_exports
from tests.support.importing import import_path

DAY = timedelta(days=1)
THURSDAY = date(2026, 3, 19)
MONDAY = date(2026, 3, 16)


def days_with(**figures):
    dates = [THURSDAY - back * DAY for back in reversed(range(20))]
    return {day: HealthDay(day, **figures) for day in dates}


def plan_with(told, days):
    goals = Goals()
    add_goals_of(told, MONDAY, goals)
    if goals.weight:
        goals.weight = replace(goals.weight, start_kg=days[MONDAY].weight_kg)
    return toward_goals(plan_for(days, THURSDAY, sleep_goal=goals.sleep_minutes), goals, days)


@pytest.mark.parametrize(
    ("told", "minutes"),
    [
        ("I want to sleep eight and a half hours", 510),
        ("My goal is 7.5 hours of sleep", 450),
        ("I'm trying to sleep at least 9h", 540),
    ],
)
def test_a_goal_for_sleep_is_the_target(told, minutes):
    plan = plan_with(told, days_with(recovery=50, sleep_minutes=400))
    assert (plan.actions[-1].target.least, plan.also_draws_on) == (minutes, {MEMORY_DATA})


@pytest.mark.parametrize(
    ("recovery", "words"),
    [(80, "long or fast run"), (50, "an easy run"), (20, "leave the run for another day")],
)
def test_a_race_gets_the_session_that_fits_the_day(recovery, words):
    [line] = plan_with("I am training for a half marathon", days_with(recovery=recovery)).goal_lines
    assert words in line


def test_sessions_are_counted_since_monday_and_only_of_the_goals_sport():
    days = days_with(recovery=80)
    for day, sport in ((MONDAY - DAY, "Swimming"), (MONDAY, "Swimming"), (MONDAY + DAY, "Running")):
        days[day].workouts.append(Exercise(sport, 40))
    assert plan_with("I aim to swim twice a week", days).goal_lines[0].endswith("So far this week: 1 of 2.")
    assert "this week is done" in plan_with("I want to work out 2 days a week", days).goal_lines[0]


@pytest.mark.parametrize(
    ("told", "words"),
    [
        ("I want to lose 4 kg", "3.0 kg to go, from 79.0 kg"),
        ("I'd like to get down to 79.5 kg", "you are there"),
        ("My goal is to weigh 180 pounds", "5.8 lb to go"),
    ],
)
def test_a_weight_is_set_against_the_goal(told, words):
    days = days_with(weight_kg=80)
    days[THURSDAY].weight_kg = 79
    assert words in plan_with(told, days).goal_lines[0]


@pytest.mark.parametrize(
    "told",
    [
        "I want to watch the marathon",
        "I don't want to run a marathon",
        "I want my son to sleep ten hours",
        "I ran a marathon in May",
        "I want to get to 100 kg on the bench",
        "I want to run the tests twice a week",
        "I want to run a bakery",
    ],
)
def test_what_is_no_goal_of_the_body_changes_nothing(told):
    days = days_with(recovery=80, sleep_minutes=480, weight_kg=80)
    assert plan_with(told, days) == plan_for(days, THURSDAY)


def test_no_goal_urges_training_while_that_is_ruled_out():
    days = days_with(recovery=80)
    goals = Goals()
    add_goals_of("I want to run a marathon", MONDAY, goals)
    assert toward_goals(under_constraint(plan_for(days, THURSDAY), "Rest."), goals, days).goal_lines == ()


async def test_a_goal_shapes_the_plan_and_is_not_stored_with_the_advice(
    profile, core, health, call, tmp_path
):
    await import_path(core, write_exports(tmp_path / "exports", steady(workday_of(now().astimezone()), 10)))
    await call("remember", text="I am training for the Pomegranate marathon")
    plan = (await health.coach.standing()).plan
    await health.coach.mark_shown(plan)
    assert "Pomegranate" in plan.goal_lines[0]
    assert "Pomegranate" not in str(profile.sql("SELECT * FROM recommendations"))


async def test_a_goal_for_weight_counts_from_its_day_however_long_ago(profile, core, health, call, tmp_path):
    today = workday_of(now().astimezone())
    nights = steady(today, 130)
    nights[0].weight = 82
    nights[-1].weight = 79
    await import_path(core, write_exports(tmp_path / "exports", nights))
    with time_machine.travel(now() - 128 * DAY):
        await call("remember", text="I want to lose 4 kg")
    assert "1.0 kg to go" in (await health.coach.standing()).plan.goal_lines[0]


def test_a_week_is_set_against_the_weeks_before():
    days = days_with(recovery=60, sleep_minutes=450)
    for back in range(4):
        days[THURSDAY - back * DAY].sleep_minutes = 410
    assert week_lines(days, MONDAY) == [
        "You slept 6 h 50 min a night, 40 min less than usual.",
        "Recovery averaged 60%, as usual.",
    ]
