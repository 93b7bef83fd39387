from datetime import date, datetime, time, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from assistant.base.clock import now
from assistant.core.chats.chat import Chat
from assistant.core.commands.router import Route
from assistant.core.nudges.situation import workday_of
from assistant.core.tools.step import Call
from assistant.features.health import coach as coach_module
from assistant.features.health.days import HealthDay, Sport, sport_of
from assistant.features.health.outcomes import tallies
from assistant.features.health.plan import AdviceTarget, Metric, optimum, plan_for
from tests.support.bodies import steady
from tests.support.server import calls, says

DAY = timedelta(days=1)
WEDNESDAY = date(2026, 3, 18)


def history(count=8, today=None, **usual):
    days = {
        day: HealthDay(day, **usual) for back in reversed(range(count)) for day in [WEDNESDAY - back * DAY]
    }
    return days | {WEDNESDAY: HealthDay(WEDNESDAY, **usual | (today or {}))}


def targets(days):
    return {each.kind: each.target for each in plan_for(days, WEDNESDAY).actions}


@pytest.mark.parametrize(
    ("recovery", "zone", "strain"),
    [(67, "green", (14, 18)), (66, "yellow", (8, 14)), (34, "yellow", (8, 14)), (33, "red", (None, 10))],
)
def test_the_zones_and_their_edges(recovery, zone, strain):
    plan = plan_for(history(recovery=recovery), WEDNESDAY)
    assert (plan.zone, [each.target for each in plan.actions]) == (
        zone,
        [AdviceTarget(Metric.STRAIN, *strain)],
    )
    assert f"{recovery}%" in plan.actions[0].why


@pytest.mark.parametrize(
    ("hrv", "metric"), [(66, None), (66.1, Metric.WORKOUT_MINUTES), (51, None), (50.9, Metric.HARD_MINUTES)]
)
def test_hrv_is_held_against_the_seven_days_before(hrv, metric):
    days = history(9, {"hrv_ms": hrv}, recovery=80, hrv_ms=60)
    days[WEDNESDAY - 8 * DAY].hrv_ms = 200
    found = targets(days)
    assert (found["hrv"].metric if "hrv" in found else None) == metric
    assert found["training"].most == (14 if metric is Metric.HARD_MINUTES else 18)


def test_the_sleep_target_is_eight_hours_and_then_the_own_optimum():
    assert "sleep" not in targets(history(recovery=50, sleep_minutes=450))
    assert targets(history(13, recovery=50, sleep_minutes=449))["sleep"].least == 480
    days = history(95, recovery=50, sleep_minutes=400)
    for back in range(10, 33):  # the best quarter of 90
        days[WEDNESDAY - back * DAY] = HealthDay(WEDNESDAY - back * DAY, 90, sleep_minutes=420 + back)
    days[WEDNESDAY - 92 * DAY] = HealthDay(WEDNESDAY - 92 * DAY, 99, sleep_minutes=700)
    assert optimum(days, WEDNESDAY) == targets(days)["sleep"].least == 441


def test_the_bedtime_counts_back_from_the_usual_waking():
    days = history(10, recovery=50, sleep_minutes=400, in_bed_minutes=420)
    for each in days.values():
        each.woke = datetime.combine(each.date, time(10 if each.date.weekday() > 4 else 7))
    assert plan_for(days, WEDNESDAY).bedtime == datetime.combine(WEDNESDAY, time(22, 25))


def test_stale_data_says_so_and_unknown_is_not_red():
    plan = plan_for(days := history(today={"recovery": None}, recovery=20), WEDNESDAY, days[WEDNESDAY - DAY])
    assert (plan.zone, plan.actions) == (None, ()) and "from yesterday. That is stale" in plan.notes[0]


maybe = lambda low, high: st.none() | st.floats(low, high)  # noqa: E731


@given(st.lists(st.tuples(maybe(0, 100), maybe(1, 200), maybe(0, 800)), min_size=1, max_size=20))
def test_actions_are_few_have_numbers_and_never_contradict(values):
    days = {
        (day := WEDNESDAY - back * DAY): HealthDay(day, it[0], it[1], sleep_minutes=it[2])
        for back, it in enumerate(values)
    }
    plan = plan_for(days, WEDNESDAY)
    by_metric = {each.target.metric: each.target for each in plan.actions}
    assert len(by_metric) == len(plan.actions) <= 5
    assert all(any(map(str.isdigit, text)) for each in plan.actions for text in (each.text, each.why))
    ceiling = by_metric[Metric.STRAIN].most if Metric.STRAIN in by_metric else 0
    assert Metric.WORKOUT_MINUTES not in by_metric or (ceiling > 10 and not plan.holds_back)
    assert Metric.HARD_MINUTES not in by_metric or ceiling <= 14


@pytest.mark.parametrize(
    ("sport", "names"),
    [
        (Sport.WALK, "Walking,Dog Walking,Gehen,Marche,Caminar,Caminhada"),
        (Sport.RUN, "Running,trail-running,Laufen,Course à pied,Correr,Corrida"),
        (Sport.OTHER, "Weightlifting,Skilanglauf,Obstacle Course Racing,Activity"),
        (Sport.REST, "Sauna,Méditation"),
    ],
)
def test_sports_are_told_in_each_language(sport, names):
    assert {sport_of(each) for each in names.split(",")} == {sport}


async def test_advice_is_scored_from_the_next_day_and_counted_only_if_seen(health, live, monkeypatch):
    nights = steady(WEDNESDAY + 3 * DAY, 9, asleep=400)
    green, red, unseen, last = nights[-4:]
    green.recovery, green.hrv, green.strain, green.workouts = (
        80,
        70,
        15,
        [("Walking", 60, 0), ("Running", 35, 20)],
    )
    red.recovery, red.hrv, red.strain, red.workouts, red.asleep = 20, 40, 13, [("Running", 40, 50)], 470
    for night in (green, red, unseen, last):
        monkeypatch.setattr(
            coach_module, "now", lambda night=night: datetime.combine(night.day, time(9)).astimezone()
        )
        await live(nights[: nights.index(night) + 1])
        if night is not unseen:
            await health.coach.mark_shown((await health.coach.standing()).plan)
    rows = await health.coach.history()
    assert [
        (it.kind, scored and (scored.actual, scored.followed, scored.recovery_after)) for it, scored in rows
    ] == [
        *[("training", (15, True, 20)), ("hrv", (35, True, 20)), ("sleep", (470, True, 20))],
        *[("training", (13, False, 50)), ("hrv", (20, False, 50)), ("sleep", (400, False, 50))],
        *[("training", (9, True, 50)), ("sleep", (400, False, 50))],
        *[("training", None), ("sleep", None)],
    ]
    assert [(it.followed, it.scored) for it in tallies(rows)] == [(1, 2)] * 3
    assert (
        "20% when you did (1 day), and 50% when you did not (1 day). That is too few"
        in tallies(rows)[0].result
    )


@pytest.mark.parametrize(
    ("text", "call"),
    [
        ("How did I sleep this week?", ("sleep", "2026-03-16", "2026-03-18")),
        ("how did i sleep last night", ("sleep", "2026-03-18", "2026-03-18")),
        ("How much sleep did I get in the last 7 days", ("sleep", "2026-03-12", "2026-03-18")),
        ("how have I been sleeping?", ("sleep", "2026-03-12", "2026-03-18")),
        ("What was my HRV last week?", ("hrv", "2026-03-09", "2026-03-15")),
        ("what was my strain yesterday", ("strain", "2026-03-17", "2026-03-17")),
        ("how did I sleep in February?", ("sleep", "2026-02-01", "2026-02-28")),
        ("What's my weight?", ("weight",)),
        ("How recovered am I?", Call("show_health_plan")),
        ("show my lab results", Call("show_lab_results")),
        ("what was my LDL?", Call("show_lab_results", {"marker": "LDL"})),
        ("How can I sleep better?", None),
        ("what's my weight on the moon", None),
        ("what is my recovery key", None),
    ],
)
async def test_instant_commands(commands, core, text, call):
    if isinstance(call, tuple):
        call = Call("show_health", dict(zip(("topic", "start", "end"), call, strict=False)))
    route = await core.router.route(text, at=datetime.combine(WEDNESDAY, time(9)).astimezone())
    assert route.calls == tuple(filter(None, [call]))


async def test_the_tool_sums_up_and_says_when_its_data_is_old(call, live):
    assert "no health data yet" in (await call("show_health")).text
    await live(steady(WEDNESDAY, 3, asleep=405))
    week = await call("show_health", topic="sleep", start="2026-03-16", end="2026-03-22")
    assert (
        week.text == "You slept 6 h 45 min a night on average, over 3 nights."
        and week.details.count("\n") == 2
    )
    lately = await call("show_health", topic="sleep", start=str(now().date() - 6 * DAY))
    assert lately.text.startswith(
        "No sleep is on record for that time. The latest is from Wednesday 18 March"
    )


@pytest.mark.parametrize("is_shared", [False, True])
async def test_health_data_reaches_a_remote_model_only_if_allowed(served, core, say, live, change, is_shared):
    await live(steady(workday_of(now().astimezone()), 3, asleep=405))
    await change(llm__is_remote=True, share__health=is_shared)
    await core.orchestrator.ask("My sleep", chat := Chat(), "VOICE", route=Route((Call("show_health"),)))
    served.will(calls("show_health", topic="sleep"), says("Done."))
    await say("Say more on how I slept", chat)
    assert ["6 h 45" in str(each.body) for each in served.requests] == [is_shared] * 2


async def test_retention_goes_by_the_day_measured(core, profile, health, live, change):
    await live(steady(now().date(), 30, weight=70))
    await change(retention__health_days=10)
    await core.data.do_upkeep()
    assert 9 <= len(await health.coach.days()) <= 11
    assert profile.column("SELECT count(*) FROM recovery") == profile.column("SELECT count(*) FROM cycles")


async def test_a_workout_target_is_not_scored_without_workouts_on_record(health, live, monkeypatch):
    nights = steady(WEDNESDAY + DAY, 9)
    nights[-2].recovery, nights[-2].hrv = 80, 70
    for night in nights[-2:]:
        monkeypatch.setattr(
            coach_module, "now", lambda it=night: datetime.combine(it.day, time(9)).astimezone()
        )
        await live(nights[: nights.index(night) + 1])
    assert [it.followed for advice, it in await health.coach.history() if advice.kind == "hrv"] == [None]


async def test_a_passed_target_is_said_and_rest_is_no_workout(health, live, call):
    nights = steady(coach_module.now().astimezone().date(), 20, workouts=[("Meditation", 10, 0)])
    nights[0].workouts, nights[-1].strain = [("Running", 30, 5)], 19.5
    await live(nights)
    assert "Running" in (await call("show_health", topic="workouts")).text
    assert "19.5 already, past today's target" in (await call("show_health_plan")).text
