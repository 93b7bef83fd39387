"""Which list items and reminders the user's words name."""

from datetime import UTC, datetime

import pytest
import time_machine

from assistant.features.reminders.matching import items_named
from assistant.features.reminders.naming import reminders_named
from assistant.features.reminders.planning import plan_reminder
from assistant.features.reminders.tables import ListItem, Reminder

ON_THE_LIST = ["Cookies", "battery", "tomatoes", "oat milk", "goat milk", "milk powder", "The"]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("cookie", ["Cookies"]),
        ("the batteries", ["battery"]),
        ("a tomato", ["tomatoes"]),
        ("milk", ["oat milk", "goat milk", "milk powder"]),
        ("milk of oats", ["oat milk"]),
        ("the", ["The"]),
        ("some", []),
    ],
)
def test_an_item_is_named_by_its_words_in_any_form(said, meant):
    matches = items_named([said], [ListItem(text=text) for text in ON_THE_LIST])
    assert [item.text for item in matches[said]] == meant


@pytest.mark.parametrize(("said", "seconds"), [("10 minutes", 600), ("2 hours", 7200), ("boiling", 600)])
def test_a_timer_is_named_by_its_length_or_its_label(said, seconds):
    timers = [Reminder(text="Boil eggs", timer_seconds=600), Reminder(text="", timer_seconds=7200)]
    assert [found.reminder.timer_seconds for found in reminders_named(said, timers)] == [seconds]


@pytest.mark.parametrize(
    ("said", "meant"),
    [
        ("7 am", ["Alarm"]),
        ("for 7", ["Alarm"]),
        ("vet on Friday", ["the vet"]),
        ("vet on Saturday", []),
        ("the Friday report", ["send the Friday report"]),
        ("tomorrow's", ["Alarm", "send the Friday report"]),
        ("tomorrow afternoon", ["send the Friday report"]),
        ("after 5 pm", ["the vet"]),
        ("until Friday", ["Alarm", "send the Friday report"]),
        ("on weekdays", ["Alarm"]),
        ("next", ["Alarm"]),
        ("except the vet", []),
    ],
)
def test_a_reminder_is_named_by_its_words_and_its_time(zone, said, meant):
    zone("UTC")
    with time_machine.travel(datetime(2026, 3, 4, 10, tzinfo=UTC).timestamp()):  # a Wednesday
        reminders = [
            plan_reminder("", "2026-03-05T07:00", "every weekday"),
            plan_reminder("send the Friday report", "2026-03-05T15:00", ""),
            plan_reminder("the vet", "2026-03-06T18:00", ""),
        ]
        assert [found.reminder.text for found in reminders_named(said, reminders)] == meant
