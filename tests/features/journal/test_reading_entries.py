import pytest

from assistant.features.journal.signals import ReadEntry, signals_of
from assistant.features.journal.tables import SignalType
from assistant.features.journal.wordlists import read_words


@pytest.mark.parametrize(
    "text",
    [
        "I didn't go for a run.",
        "Tomorrow I go for a run.",
        "I am not worried.",
        "She was angry.",
        "My boss yelled at me.",
        "Tom stayed up with the baby.",
        "Happy birthday, Al!",
    ],
)
def test_what_is_denied_planned_or_anothers_is_not_found(text):
    assert read_words(text).behaviors == read_words(text).emotions == []


@pytest.mark.parametrize(
    ("text", "is_plan"),
    [
        ("Don't forget the passport.", True),
        ("Don’t forget to call Al tomorrow.", True),
        ("Tomorrow I see Dr. Okafor.", True),
        ("I don't work tomorrow.", False),
        ("I won't go tomorrow.", False),
    ],
)
def test_a_plan_is_a_point_for_tomorrow_unless_it_is_denied(text, is_plan):
    signals = signals_of([ReadEntry(text, read_words(text), "word lists")])
    points = [signal.evidence for signal in signals if signal.signal_type is SignalType.TOMORROW_ATTENTION]
    assert points == ([text] if is_plan else [])
