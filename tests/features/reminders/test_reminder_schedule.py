"""A repeat holds through moves, wrong clocks and restarts."""

import json
import os
import time
from datetime import UTC, datetime, timedelta
from itertools import islice
from zoneinfo import ZoneInfo

import pytest
import time_machine
from dateutil.relativedelta import relativedelta
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from assistant.core.popups import Popup
from assistant.features.reminders.alarm_clock import AlarmClock
from assistant.features.reminders.planning import plan_reminder
from assistant.features.reminders.schedule import Schedule, answer, bring_up_to_date, coming_times
from assistant.features.reminders.tables import Reminder

ZONES = ["America/New_York", "Asia/Tokyo", "Europe/Berlin", "Pacific/Kiritimati", "Pacific/Pago_Pago"]
START = datetime(2026, 3, 1, 17, tzinfo=UTC)
STEPS = {"daily": {"days": 1}, "weekly": {"weeks": 1}, "monthly": {"months": 1}, "yearly": {"years": 1}}
EVENTS = st.one_of(
    st.tuples(st.just("wait"), st.integers(1, 60) | st.integers(1, 24 * 400)),
    st.tuples(st.just("move"), st.sampled_from(ZONES)),
    st.tuples(st.just("wrong clock"), st.tuples(st.sampled_from([-12_000, -30, 12_000]), st.booleans())),
    st.tuples(st.sampled_from(["answer", "restart"]), st.none()),
)


def planned(at, repeat, moment=START):
    with time_machine.travel(moment.timestamp(), tick=False):
        reminder = plan_reminder("Pills", at, repeat)
    reminder.created_at = moment
    return reminder


def restarted(reminder):
    return Reminder(**{each.name: getattr(reminder, each.name) for each in Reminder.__table__.c})


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    st.sampled_from(list(STEPS)), st.sampled_from(["02:30", "09:00", "23:00"]), st.lists(EVENTS, max_size=12)
)
def test_no_time_is_skipped_and_none_that_was_answered_is_due_again(zone, repeat, clock, events):
    zone(ZONES[0])
    reminder, moment = planned(f"2026-03-08T{clock}", repeat), START
    first, answered = datetime.fromisoformat(f"2026-03-08T{clock}"), -1

    def instant(number):
        on_clock = first + relativedelta(**STEPS[repeat]) * number
        return on_clock.replace(tzinfo=ZoneInfo(os.environ["TZ"])).astimezone(UTC)

    def latest():
        number = max((moment - START).days // {"daily": 1, "weekly": 7}.get(repeat, 10**6) - 10, -1)
        while instant(number + 1) <= moment:
            number += 1
        return number

    # One that rang before a move west stays up. A clock that is behind makes the last answer look wrong.
    may_ring_again = any(kind == "move" or (kind == "wrong clock" and it[0] < 0) for kind, it in events)
    for kind, value in events:
        if kind == "wait":
            moment += timedelta(hours=value)
        elif kind == "move":
            zone(value)
        elif kind == "restart":
            reminder = restarted(reminder)
        elif kind == "answer" and reminder.rang_at:
            answer(reminder, moment)
            answered = max(answered, latest())
        elif kind == "wrong clock":
            hours, is_answered = value
            bring_up_to_date(reminder, wrong := moment + timedelta(hours=hours))
            if is_answered and hours > 0 and reminder.rang_at:
                answer(reminder, wrong)
        bring_up_to_date(reminder, moment)
        assert reminder.due_at == instant(max(latest(), answered) + 1)
        if latest() > answered:
            assert reminder.rang_at == instant(latest())
        elif not may_ring_again:
            assert reminder.rang_at is None


def test_a_yearly_one_moves_east_with_the_user(zone):
    zone("America/New_York")
    reminder = planned("2026-03-10T09:00", "yearly")
    zone("Asia/Tokyo")
    bring_up_to_date(reminder, START)
    assert reminder.due_at.astimezone().isoformat() == "2026-03-10T09:00:00+09:00"


def test_an_interval_counts_elapsed_time_in_any_zone_and_by_any_clock(zone):
    zone("Asia/Tokyo")
    reminder = planned((START + timedelta(hours=5)).isoformat(), "every 5 hours")
    zone("America/New_York")
    bring_up_to_date(reminder, wrong := START + timedelta(days=30))
    answer(reminder, wrong)
    bring_up_to_date(reminder, START + timedelta(hours=1))
    assert (reminder.rang_at, reminder.due_at) == (None, START + timedelta(hours=5))


@pytest.mark.parametrize("how", ["unanswered", "done", "snoozed"])
async def test_a_single_one_that_a_wrong_clock_rang_waits_again(core, call, how):
    due = datetime.now(UTC) + timedelta(days=2)
    await call("add_reminder", text="Pills", at=due.isoformat())
    clock = AlarmClock(core.database, core.settings, core.events, core.errors)
    with time_machine.travel(time.time() + 30 * 86_400):
        await clock._ring_due()
        if how != "unanswered":
            await call("dismiss_reminder" if how == "done" else "snooze_reminder")
    assert await clock._ring_due() == due


def test_a_clock_that_is_set_back_takes_no_true_answer_away(zone):
    zone("UTC")
    reminder = planned("2026-03-02T09:00", "monthly")
    bring_up_to_date(reminder, afternoon := START + timedelta(days=1))
    answer(reminder, afternoon, snoozed_until=(until := afternoon + timedelta(days=3)))
    for back in (timedelta(days=2000), timedelta()):
        bring_up_to_date(reminder, afternoon - back)
    assert (reminder.rang_at, reminder.snoozed_until) == (None, until)
    bring_up_to_date(reminder, afternoon - timedelta(hours=1))
    assert (reminder.rang_at, reminder.snoozed_until) == (None, until - timedelta(hours=1))


@pytest.mark.parametrize(
    ("stored", "expected"), [(1, 1), (2, 2), (31, 1)], ids=["plain", "skipped", "silenced"]
)
def test_one_from_an_earlier_version_goes_on(zone, stored, expected):
    zone("UTC")
    first = datetime.fromisoformat("2026-01-01T09:00")
    nine = START.replace(hour=9)
    reminder = Reminder(repeat="every day", first_on_clock=first, due_at=nine + timedelta(days=stored))
    bring_up_to_date(reminder, START)
    assert (reminder.rang_at, reminder.due_at) == (None, nine + timedelta(days=expected))


@pytest.mark.parametrize("words", ["every day at 2:30 am", "tomorrow at 2:30 am"])
def test_a_time_that_daylight_saving_skips_is_kept_as_said(minilm, profile, zone, words):
    zone("Europe/Berlin")
    said = f"remind me to take the pills {words}"
    args = json.loads(profile.run("route", "--json", "--now", "2026-03-28T12:00", stdin=said))["args"]
    reminder = planned(args["at"], args.get("repeat", ""), datetime(2026, 3, 28, 11, tzinfo=UTC))
    assert reminder.due_at.astimezone().isoformat() == "2026-03-29T03:30:00+02:00"
    assert reminder.repeat is None or f"{reminder.first_on_clock:%H:%M}" == "02:30"


async def test_an_unanswered_popup_comes_back_after_a_restart(core, call):
    popups = []
    core.events.subscribe(lambda event: isinstance(event, Popup) and popups.append(event.title))
    await call("add_reminder", text="Pills", at="2020-01-01T09:00", repeat="daily")
    await call("start_timer", seconds=60, label="Tea")
    with time_machine.travel(time.time() + 86_400):
        for is_answered in (False, False, True):
            while is_answered and (await call("dismiss_reminder")).text == "Done.":
                pass
            clock = AlarmClock(core.database, core.settings, core.events, core.errors)
            await clock._ring_due()
            await clock._ring_due()
    assert sorted(popups) == ["Pills", "Pills", "Tea · 1 min", "Tea · 1 min"]


@pytest.mark.parametrize(
    ("repeat", "step"), [("every day", timedelta(days=1)), ("every 3 hours", timedelta(hours=3))]
)
def test_a_later_time_can_be_skipped_alone(zone, repeat, step):
    zone("UTC")
    first = START + timedelta(hours=1)
    reminder = planned(first.isoformat(), repeat)
    Schedule(reminder, START).skip([first + step])
    assert list(islice(coming_times(reminder, START, START), 2)) == [first, first + 2 * step]


@pytest.mark.parametrize(
    ("repeat", "times"),
    [("every day, 3 times", 3), ("every 2 hours, 4 times", 4), ("every day until 5 March 2026", 5)],
)
def test_a_repeat_with_an_end_rings_so_often_and_is_then_over(zone, repeat, times):
    zone("UTC")
    reminder = planned((START + timedelta(hours=1)).isoformat(), repeat)
    rung = 0
    for hour in range(24 * 10):
        moment = START + timedelta(hours=hour)
        bring_up_to_date(reminder, moment)
        if reminder.rang_at:
            rung += 1
            answer(reminder, moment)
    assert (rung, reminder.next_at) == (times, None)
