import asyncio
from datetime import UTC, datetime, timedelta
from itertools import islice

import pytest
import time_machine

from assistant.base.clock import now
from assistant.base.values import ToolOutcome
from assistant.core.popups import Popup, PopupWithdrawn
from assistant.features.reminders import alarm_clock
from assistant.features.reminders.occurrences import occurrences, stored_rule


def times_of(words, first, count):
    start = datetime.fromisoformat(first)
    instant = start.astimezone()
    times = (
        each.at for each in occurrences(stored_rule(words), start, instant, instant) if each.at >= instant
    )
    return [f"{each.astimezone():%m-%d %H:%M%z}" for each in islice(times, count)]


@pytest.mark.parametrize(
    ("words", "first", "expected"),
    [
        ("weekdays", "2026-03-27T09:00", ["03-27 09:00+0100", "03-30 09:00+0200"]),
        ("daily", "2026-03-28T02:30", ["03-28 02:30+0100", "03-29 03:30+0200", "03-30 02:30+0200"]),
        ("daily", "2026-10-24T02:30", ["10-24 02:30+0200", "10-25 02:30+0200", "10-26 02:30+0100"]),
        ("hourly", "2026-10-25T01:30", ["10-25 01:30+0200", "10-25 02:30+0200", "10-25 02:30+0100"]),
        ("monthly", "2026-01-31T08:00", ["01-31 08:00+0100", "02-28 08:00+0100", "03-31 08:00+0200"]),
        ("the last Friday of every month", "2026-02-27T08:00", ["02-27 08:00+0100", "03-27 08:00+0100"]),
        ("FREQ=MONTHLY;BYDAY=1MO", "2026-03-02T08:00", ["03-02 08:00+0100", "04-06 08:00+0200"]),
        (
            "every other week on Mon and Thu",
            "2026-01-08T08:00",
            ["01-08 08:00+0100", "01-19 08:00+0100", "01-22 08:00+0100"],
        ),
    ],
)
def test_repeats_keep_the_wall_clock(zone, words, first, expected):
    zone("Europe/Berlin")
    assert times_of(words, first, len(expected)) == expected


@pytest.fixture
def popups(core):
    shown = []
    core.events.subscribe(lambda event: isinstance(event, Popup | PopupWithdrawn) and shown.append(event))
    return shown


async def test_a_timer_rings_and_can_be_snoozed_undone_and_finished(core, call, popups, eventually):
    core.start_watching()
    await call("start_timer", seconds=1, label="Tea")
    await eventually(lambda: popups)
    assert (popups[0].title, popups[0].text) == ("Tea · 1 s", "Time is up")
    (_, done), (_, snooze) = popups[0].choices
    await core.orchestrator.undo(await core.orchestrator.act(snooze))
    await eventually(lambda: isinstance(popups[-1], Popup))
    await call("snooze_reminder", seconds=1)
    await eventually(lambda: isinstance(popups[-1], PopupWithdrawn))
    await eventually(lambda: isinstance(popups[-1], Popup))
    await core.orchestrator.act(done)
    await eventually(lambda: isinstance(popups[-1], PopupWithdrawn))
    assert (await call("list_reminders")).text == "You have no reminders or timers."


async def test_many_missed_days_show_once_as_missed(profile, core, call, popups, eventually):
    first = now() - timedelta(days=9, hours=1)
    with time_machine.travel(first.timestamp() - 60):
        await call("add_reminder", text="Pills", at=first.isoformat(), repeat="daily")
    clock = alarm_clock.AlarmClock(core.database, core.settings, core.events, core.errors)
    assert now() < await clock._ring_due() < now() + timedelta(days=1)
    assert [(each.title, each.text.split()[0]) for each in popups] == [("Pills", "Missed")]
    assert "missed" in (await call("list_reminders")).text


async def test_it_rings_after_the_machine_slept(core, call, popups, eventually, monkeypatch):
    monkeypatch.setattr(alarm_clock, "LOOK_EVERY_SECONDS", 0.01)
    await call("start_timer", seconds=3600)
    core.start_watching()
    await call("list_reminders")
    monkeypatch.setattr(alarm_clock, "now", lambda: datetime.now(UTC) + timedelta(hours=8))
    await eventually(lambda: popups)
    assert popups[0].text.startswith("Missed")


async def test_a_repeat_follows_the_user_to_another_zone(core, call, zone):
    zone("Europe/Berlin")
    await call("add_reminder", text="Up", at="2020-01-01T09:00", repeat="daily")
    zone("America/New_York")
    clock = alarm_clock.AlarmClock(core.database, core.settings, core.events, core.errors)
    assert (await clock._ring_due()).astimezone().hour == 9


async def test_cancelling_never_guesses_and_can_be_undone(core, call):
    for text in ("call the dentist", "call mum"):
        await call("add_reminder", text=text, at="2099-01-01T07:00")
    await call("start_timer", seconds=600)
    assert "There are 2" in (await call("cancel_reminder", text="call")).text
    assert "No reminder matches" in (await call("cancel_reminder", text="dog")).text
    assert (await call("cancel_reminder", kind="timer")).text == "Cancelled “Timer · 10 min”."
    cancelled = await call("cancel_reminder", text="Dentists")
    assert "dentist" not in (await call("list_reminders")).text
    outcomes = await asyncio.gather(*[call("undo", step=cancelled.id) for _ in range(2)])
    assert sorted(step.outcome for step in outcomes) == ["FAILED", "SUCCESS"]
    assert "dentist" in (await call("list_reminders")).text


@pytest.mark.parametrize(
    ("at", "repeat", "why"),
    [
        ("2001-01-01T09:00", "", "has passed"),
        ("soon", "", "is not one time"),
        ("next week", "", "is not one time"),
        ("30 February", "", "no such date"),
        ("2099-01-01", "now and then", "can repeat"),
        ("9999-01-01", "", "years"),
    ],
)
async def test_a_bad_reminder_is_refused(profile, call, at, repeat, why):
    step = await call("add_reminder", text="x", at=at, repeat=repeat)
    assert (step.outcome, why in step.text, profile.sql("SELECT * FROM reminders")) == (
        ToolOutcome.FAILED,
        True,
        [],
    )


async def test_one_time_of_a_repeat_can_be_skipped(core, call):
    await call("add_reminder", text="", at="2099-01-01T07:00", repeat="daily")
    await call("cancel_reminder", text="1 January 2099", kind="alarm", only_next=True)
    assert "Friday 2 January 2099 at 07:00, every day" in (await call("list_reminders")).text
    await call("undo")
    assert "Thursday 1 January" in (await call("list_reminders")).text


async def test_lists(call):
    await call(
        "add_to_list", items=["Eggs", "oat milk", "goat milk", "salt and pepper"], list_name="Groceries"
    )
    assert (await call("add_to_list", items=["eggs", "rice"], list_name="my shopping list")).text.endswith(
        "Already on it: eggs."
    )
    assert "Which one?" in (await call("remove_from_list", items=["milk"])).text
    assert (
        await call("remove_from_list", items=["egg", "tea"])
    ).text == "Removed Eggs from your shopping list. Not on any list: tea."
    assert "Removed salt and pepper" in (await call("remove_from_list", items=["salt", "pepper"])).text
    before = (await call("show_list")).text
    assert before == "Your shopping list:\n• oat milk\n• goat milk\n• rice"
    await call("remove_from_list", list_name="shopping", all=True)
    assert (await call("show_list", list_name="shopping")).text == "Your shopping list is empty."
    await call("undo")
    assert (await call("show_list")).text == before


async def test_a_model_may_give_times_in_words_and_is_told_of_no_ids(core, call):
    step = await call("add_reminder", text="Pay", at="on 3 May 2098 at 4 pm", repeat="FREQ=YEARLY;COUNT=2")
    assert step.text == "I will remind you of “Pay” on Saturday 3 May 2098 at 16:00, every year, 2 times."
    step = await call("change_reminder", which="pay", at="5 pm")
    assert "3 May 2098 at 17:00, every year" in step.text
    assert not any("ids" in tool.schema["properties"] for tool in core.executor.for_models())


def test_a_new_list_takes_the_focus_and_keeps_its_box_as_items_come_and_go(user):
    user.shell.open_page("reminders")
    user.enter(user.shell.main_window)
    user.find("New list").setFocus()
    user.type("My packing list\nsocks\n")
    user.sees("Added socks to your packing list.")
    user.find("Tick off socks")
    user.press("Ctrl+Alt+Z")
    user.wait(lambda: not user.all_named("Tick off socks"))
    assert user.find("Add to the packing list").hasFocus()
