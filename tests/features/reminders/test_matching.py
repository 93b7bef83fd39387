"""Which list items and reminders the user's words name."""

import pytest

from assistant.features.reminders.matching import items_named, reminders_named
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
    assert [timer.timer_seconds for timer in reminders_named(said, "timer", timers)] == [seconds]
