from datetime import date, datetime, time, timedelta

import pytest

from assistant.core.chats.chat import Chat
from assistant.core.commands.router import Route
from assistant.core.nudges.replay import replay
from assistant.core.senses.activity import Sample
from assistant.features.health import coach as coach_module
from assistant.features.health.data import HEALTH_DATA
from tests.support.bodies import steady

WEDNESDAY = date(2026, 3, 18)


async def nudged(core, name, hour, minutes=12):
    """Work with a pause each minute, on the Wednesday."""
    start = datetime.combine(WEDNESDAY, time()).astimezone() + timedelta(hours=hour)
    samples = [Sample(start + timedelta(minutes=each), "Editor", "", 10) for each in range(minutes)]
    return await replay(samples, [core.nudges.trigger_named(name)], core.settings.get)


@pytest.mark.parametrize(
    ("strain", "workouts", "shows"),
    [(12.4, [("Walking", 38, 0)], True), (10.0, [], False), (12.4, [("Cycling", 38, 0)], False)],
)
async def test_strain_with_no_workout(core, live, strain, workouts, shows):
    await live(steady(WEDNESDAY, 1, strain=strain, workouts=workouts))
    found = await nudged(core, "hidden_strain", 17)
    assert ["12.4" in each.words.text for each in found] == [True] * shows
    assert not any("12.4" in str(vars(each.as_row())) for each in found)


@pytest.mark.parametrize(
    ("backs", "recovery", "shows"),
    [((7, 10, 14), 70, (1, 1)), ((6, 10, 14), 70, (0, 0)), ((9,), 70, (0, 0)), ((7, 10, 14), 20, (0, 1))],
)
async def test_a_lapse_counts_only_for_a_habit_and_no_run_is_asked_on_a_red_day(
    core, live, backs, recovery, shows
):
    nights = steady(WEDNESDAY, 20, recovery=recovery)
    for back in backs:
        nights[-1 - back].workouts, nights[-1 - back].weight = [("Running", 30, 0)], 70
    await live(nights)
    assert (len(await nudged(core, "no_run", 10)), len(await nudged(core, "no_weigh_in", 10))) == shows


@pytest.mark.parametrize(
    ("wakes", "asleep", "shown"),
    [(7, 400, [("22:15", "Past your bedtime")]), (8, 400, [("22:30", "Bedtime is coming")]), (7, 470, [])],
)
async def test_bedtime_comes_when_it_is_passed_or_just_before_quiet_hours(core, live, wakes, asleep, shown):
    await live(steady(WEDNESDAY, 7, asleep=asleep, wakes=time(wakes)))
    assert [(f"{it.time:%H:%M}", it.words.title) for it in await nudged(core, "bedtime", 21, 180)] == shown


async def test_the_briefing_has_the_plan_and_keeps_it_from_a_remote_model(core, live, monkeypatch):
    monkeypatch.setattr(coach_module, "now", lambda: datetime.combine(WEDNESDAY, time(9)).astimezone())
    await live(steady(WEDNESDAY, 3, recovery=81))
    (nudge,) = await nudged(core, "morning_briefing", 9)
    assert nudge.words.text == "Recovery is 81%, green. A day to train hard: aim for strain 14 to 18."
    assert nudge.as_row().text == "The day has a health plan."
    turn = await core.orchestrator.ask(
        "Show my day", Chat(), "PROACTIVE", route=Route(nudge.proposal.offer.calls)
    )
    assert "67 and up is green" in turn.answer and HEALTH_DATA in turn.categories
