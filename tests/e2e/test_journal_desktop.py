"""The real process, with real keys."""

from assistant.features.journal.views.capture import TITLE
from tests.support.profile import until
from tests.support.x11 import xdotool


def test_a_thought_typed_right_after_the_hotkey_is_saved_and_reviewed(minilm, profile, screen, editor):
    profile.configure({"setup.done": True, "llm.provider": "none"})
    profile.start_app("--background")
    thoughts = ["So relieved that the demo went well.", "Call the bank tomorrow."]
    for count, text in enumerate(thoughts, 1):
        xdotool("key", "super+alt+j", "type", text)
        xdotool("key", "Return")
        until(lambda count=count: profile.column("SELECT raw_text FROM journal_entries") == thoughts[:count])
        until(lambda: not screen.place_of(TITLE))
        assert editor.typed() == ""
    until(lambda: "Call the bank" in str(profile.column("SELECT review_text FROM daily_reviews")))
    profile.quit_app()
