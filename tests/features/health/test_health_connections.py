import random
from datetime import datetime, time, timedelta

import pytest

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.features.health.connections import connections
from assistant.features.health.data import HEALTH_DATA
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.timeline.tables import ActivitySpan
from tests.support import correlated
from tests.support.bodies import lively, whoop_tables, write_tables

DAY = timedelta(days=1)


@pytest.mark.no_cover  # tracing only slows it
def test_a_planted_link_is_found_and_chance_is_not():
    def share(run):
        chance = random.Random(8)
        return sum(run(chance) for _ in range(600)) / 600

    assert share(correlated.finds_planted) >= 0.8
    assert max(share(correlated.reports_shuffled), share(correlated.reports_weekends_and_runs)) <= 0.05


@pytest.mark.no_cover
def test_a_planted_habit_is_found_and_chance_is_not():
    chance = random.Random(8)
    assert sum(correlated.finds_a_habit(chance) for _ in range(50)) >= 40
    assert sum(correlated.reports_a_shuffled_habit(chance) for _ in range(200)) <= 10


def test_an_answer_is_set_against_the_recovery_of_its_own_cycle(profile, tmp_path):
    nights = lively(now().date() - 200 * DAY, 60)
    for number, night in enumerate(nights):
        night.said_yes = ("Have any alcoholic drinks?",) if number % 3 == 0 else ()
        night.recovery = 40 if night.said_yes else 60
    profile.run("import", str(write_tables(tmp_path / "export", whoop_tables(nights))))
    alcohol, *others = profile.json("health", "connections")
    assert (alcohol["pair"], alcohol["days"]) == (["Have any alcoholic drinks?", "recovery"], 60)
    assert alcohol["clear"] and alcohol["correlation"] == pytest.approx(-1)
    assert {each["pair"][0] for each in others if each["interval"]} == {"sleep", "bedtime", "strain"}
    said = profile.run("health", "connections")
    assert "recovery was 20 points lower (40% on 20 days with it, 60% on 40 without;" in said
    assert "mood" not in said


def test_too_few_days_or_a_flat_series_give_no_finding():
    rising = {day: number for number, day in enumerate(correlated.DAYS)}
    found = connections(
        {
            "sleep": rising,
            "recovery": {},
            "mood": dict(list(rising.items())[:19]),
            "focus": dict.fromkeys(rising, 0),
        }
    )
    assert not any(each.interval for each in found) and found[0].days == 19


async def test_a_link_with_the_timeline_shows_in_the_weekly_review_without_being_stored(
    core, profile, journal, live, bring_in, call
):
    last = now().astimezone().date() - DAY
    await live(nights := lively(last, 40))
    for each in nights:
        start = datetime.combine(each.day, time(9)).astimezone()
        span = ActivitySpan(
            app="Editor", title="", started_at=start, ended_at=start + timedelta(minutes=each.asleep - 200)
        )
        await core.database.write(lambda db, span=span: db.add(span))
    await bring_in("".join(f"[{each.day} 20:00] A day of work.\n" for each in nights))
    for job in journal.reviews.jobs:
        await job.run(await job.due(100))
    step = await call("show_review", day=str(last - 7 * DAY), week=True)
    assert (
        "Longer sleep went with more focus time (" in step.text
        and "does not show that one causes" in step.text
    )
    assert step.categories == {JOURNAL_DATA, HEALTH_DATA, Category.SCREEN}
    assert not profile.sql("SELECT 1 FROM weekly_reviews WHERE review_text LIKE '%sleep%'")
