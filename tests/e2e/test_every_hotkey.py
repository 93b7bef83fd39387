"""Every hotkey, three times over in one run of the real app, each time with fresh input."""

import sys

import pytest

from assistant.features.journal.views.capture import TITLE as JOURNAL_BOX
from assistant.ui.nudges.popup import TITLE as NUDGE
from tests.support.editors import editor_of
from tests.support.profile import ROOT, until
from tests.support.server import says
from tests.support.sound import microphone_is_open, say
from tests.support.x11 import OVERLAY, clipboard, xdotool

EDITOR, ACTIONS = "typed", "Selected text"
WORDS = ("elephant", "window", "garden")


class Someone:
    """In front of an editor, to which the focus comes back after each hotkey."""

    def __init__(self, profile, served, screen, clip, file, keys):
        self.profile, self.served, self.screen, self.clip = profile, served, screen, clip
        self.file = file
        self.keys = keys
        self.used = set()

    def press(self, action):
        self.used.add(action)
        xdotool("key", self.keys[action])

    def close(self, title):
        xdotool("key", "Escape")
        until(lambda: not self.screen.place_of(title), f"“{title}” closes")
        self.screen.wait_for_focus(EDITOR)

    def was_sent(self, text):
        until(lambda: text in str([each.body for each in self.served.requests]).lower(), f"“{text}” is sent")

    def turns(self):
        return len(self.profile.sql("SELECT 1 FROM interaction_sessions WHERE result_status IS NOT NULL"))

    def asks(self, word):
        before = self.turns()
        self.press("ASK")
        self.screen.wait_for_focus(OVERLAY)
        xdotool("type", f"Tell me of the {word}")
        xdotool("key", "Return")
        self.was_sent(f"tell me of the {word}")
        until(lambda: self.turns() > before)
        self.close(OVERLAY)

    def speaks(self, action, sentence):
        self.used.add(action)
        file = self.clip(sentence)
        xdotool("keydown", self.keys[action])
        say(file)
        xdotool("keyup", self.keys[action])
        until(lambda: not microphone_is_open())

    def asks_aloud(self, word):
        before = self.turns()
        self.speaks("PUSH_TO_TALK", f"Describe the {word}.")
        self.was_sent(f"describe the {word}")
        until(lambda: self.turns() > before)
        self.screen.wait_for_focus(OVERLAY)
        self.close(OVERLAY)

    def dictates(self, word):
        self.speaks("DICTATE", f"Look at the {word}.")
        until(lambda: f"at the {word}" in self.file.read_text().lower(), "the dictation arrives")

    def finds_nothing_to_swap(self):
        self.press("SWAP_DICTATION")
        until(lambda: self.screen.place_of("Assistant voice"), "the indicator says so")

    def writes_an_entry(self, word):
        self.press("JOURNAL")
        xdotool("type", f"Saw the {word}")
        xdotool("key", "Return")
        until(lambda: f"Saw the {word}" in self.profile.column("SELECT raw_text FROM journal_entries"))
        until(lambda: not self.screen.place_of(JOURNAL_BOX))
        self.screen.wait_for_focus(EDITOR)

    def selects(self, text):
        xdotool("key", "ctrl+a", "type", text)
        xdotool("key", "ctrl+a")
        until(lambda: clipboard("primary") == text)

    def replaces(self, word):
        self.selects(f"a faulty {word}")
        self.press("EDIT_SELECTION")
        self.screen.wait_for_focus(ACTIONS)
        xdotool("type", "fix")
        xdotool("key", "Return")
        self.was_sent(f"a faulty {word}")
        window = self.screen.window_titled(ACTIONS)
        until(lambda: not self.screen.place_of(ACTIONS) or self.screen.send_enter(window))
        until(lambda: self.file.read_text() == "Noted.", "the selection is replaced")
        self.screen.wait_for_focus(EDITOR)

    def uses_an_actions_own_key(self, action, word):
        self.selects(text := f"{action[6:].lower()} the {word}")
        self.press(action)
        self.screen.wait_for_focus(ACTIONS)
        if action in ("WRITE_TONE", "WRITE_TRANSLATE"):
            xdotool("key", "Return")  # the first choice
        self.was_sent(text)
        self.press("EDIT_SELECTION")  # which closes it, on whichever page
        until(lambda: not self.screen.place_of(ACTIONS))
        self.screen.wait_for_focus(EDITOR)

    def opens_the_main_window(self):
        self.press("OPEN_WINDOW")
        self.screen.wait_for_focus("Assistant")
        xdotool("key", "alt+F4")
        self.screen.wait_for_focus(EDITOR)

    def switches_privacy_mode(self):
        for is_on in (True, False):
            self.press("TOGGLE_PRIVACY_MODE")
            until(lambda is_on=is_on: self.profile.status()["privacy_mode"] == is_on)

    def declines_the_camera(self):
        self.press("TOGGLE_CAMERA")
        self.screen.wait_for_focus("Use the camera?")
        self.close("Use the camera?")

    def declines_meeting_notes(self):
        self.press("TAKE_MEETING_NOTES")
        self.screen.wait_for_focus("Take notes of this meeting?")
        self.close("Take notes of this meeting?")

    def answers_a_nudge(self, action, outcome):
        self.press("NUDGE_NOW")
        height = until(lambda: self.screen.place_of(NUDGE))[3]
        self.press("EXPLAIN_NUDGE")
        until(lambda: self.screen.place_of(NUDGE)[3] != height, "it shows why")
        before = self.turns()
        self.press(action)
        outcomes = "SELECT outcome FROM proactive_message_log ORDER BY nudge_id"
        until(lambda: self.profile.column(outcomes)[-1] == outcome and self.turns() > before)
        until(lambda: not self.screen.place_of(NUDGE))
        if outcome == "ACCEPTED":
            self.screen.wait_for_focus(OVERLAY)
            self.close(OVERLAY)


@pytest.fixture
def keys(profile, served, clip):
    served.routes["/completions"] = says("Noted.")
    profile.configure({"journal.use_model": False})
    profile.run("style", "learn", stdin="I got up late. We had no milk. So I went out and got some. " * 6)
    listed = profile.json("hotkeys", "list")
    for each in (each for each in listed if not each["enabled"]):
        profile.sql(
            "REPLACE INTO hotkeys VALUES (NULL, 1, ?, ?, 1, CURRENT_TIMESTAMP)", each["action"], each["combo"]
        )
    return {each["action"]: each["combo"].lower() for each in listed} | {"NUDGE_NOW": "super+alt+9"}


def test_every_hotkey_works_three_times_over(profile, served, screen, clip, keys, tmp_path, monkeypatch):
    monkeypatch.chdir(ROOT)
    profile.command = [sys.executable, "-m", "tests.support.nudging_app"]
    profile.start_app()
    with editor_of("Qt", tmp_path, screen) as file:
        for word in WORDS:
            someone = Someone(profile, served, screen, clip, file, keys)
            someone.asks(word)
            someone.replaces(word)
            someone.writes_an_entry(word)
            someone.dictates(word)
            someone.finds_nothing_to_swap()
            someone.asks_aloud(word)
            for action in (each for each in keys if each.startswith("WRITE_")):
                someone.uses_an_actions_own_key(action, word)
            someone.opens_the_main_window()
            someone.switches_privacy_mode()
            someone.declines_the_camera()
            someone.declines_meeting_notes()
            someone.answers_a_nudge("ACCEPT_NUDGE", "ACCEPTED")
            someone.answers_a_nudge("SNOOZE_NUDGE", "SNOOZED")
            someone.answers_a_nudge("DISMISS_NUDGE", "DISMISSED")
            assert someone.used == set(keys)
    profile.quit_app()
