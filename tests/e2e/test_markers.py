"""The real process: a marker is planted in each sense, and looked for in every request and every file."""

import subprocess

import pytest

from tests.support.profile import until
from tests.support.server import calls, says
from tests.support.sound import microphone_is_open, play, say
from tests.support.terminals import ERROR
from tests.support.x11 import ASK_KEYS, OVERLAY, xdotool

MARKERS = {"title": "quarantine", "screen": "pomegranate", "clipboard": "harpsichord", "speech": "elephant"}
SENSES = ("context.window_title", "context.selected_text", "context.screen_capture", "timeline.enabled")
TALK, TITLE = "super+alt+v", "Notes on quarantine"


@pytest.fixture
def app(profile, served, clip):
    served.routes["/completions"] = says("Noted.")
    profile.configure(dict.fromkeys(SENSES, True))
    profile.run("config", "set", "context.screen_capture", "true")  # which is the consent
    profile.start_app()
    yield
    xdotool("keyup", TALK)
    profile.quit_app()


def turns_ended(profile):
    return len(profile.sql("SELECT * FROM interaction_sessions WHERE result_status IS NOT NULL"))


def ask_in_overlay(profile, screen, question):
    before = turns_ended(profile)
    xdotool("key", ASK_KEYS)
    screen.wait_for_focus(OVERLAY)
    xdotool("type", question)
    xdotool("key", "Return")
    until(lambda: turns_ended(profile) > before)
    close_overlay(screen)


def close_overlay(screen):
    xdotool("key", "Escape")
    until(lambda: OVERLAY not in screen.titles())


def found_in(profile, served):
    sent = str([request.body for request in served.requests]).lower()
    return {name for name, word in MARKERS.items() if word in sent}, {
        name for name, word in MARKERS.items() if profile.holds(word)
    }


def test_an_error_in_a_terminal_is_read_into_the_question(profile, served, app, screen, terminals):
    terminals.open("build", ERROR)
    ask_in_overlay(profile, screen, "What does this error mean?")
    role, asked = served.last_messages[-1]
    assert role == "user" and ERROR in asked and asked.endswith("What does this error mean?")
    screen.focus("build")
    assert ERROR in str(profile.json("ask", "And this?")[0]["attachments"])
    assert profile.json("ask", "--no-context", "And this?")[0]["attachments"] == []


@pytest.fixture
def use_every_sense(profile, served, app, screen, terminals, clip):
    """A function that asks in every way, in front of a window that holds the markers."""
    terminals.open("source", MARKERS["clipboard"], "Diary", "30x3+800+500")
    terminals.copy_first_line("source")
    terminals.open(TITLE, ERROR, "Diary")
    profile.run("config", "set", "tools.read_clipboard", "allow")

    def use(*, is_heard=True):
        screen.focus(TITLE)
        ask_in_overlay(profile, screen, "What is this?")
        screen.focus(TITLE)
        replies = iter([calls("read_clipboard"), says("Noted.")])
        served.routes["/completions"] = lambda _: next(replies, says("Noted."))
        ask_in_overlay(profile, screen, "read_clipboard")
        screen.focus(TITLE)
        before, words = turns_ended(profile), clip("Tell me about the elephant.")
        xdotool("keydown", TALK)
        (say if is_heard else play)(words)
        assert microphone_is_open() == is_heard
        xdotool("keyup", TALK)
        if is_heard:
            until(lambda: turns_ended(profile) > before)
            screen.wait_for_focus(OVERLAY)
            close_overlay(screen)

    return use


def test_in_privacy_mode_no_marker_is_sent_or_stored(profile, served, use_every_sense):
    xdotool("key", "super+alt+x")
    until(lambda: profile.status()["privacy_mode"])
    profile.run("erase", "--yes")  # the timeline saw the windows open
    use_every_sense(is_heard=False)
    assert served.requests and found_in(profile, served) == (set(), set())
    xdotool("key", "super+alt+x")
    until(lambda: not profile.status()["privacy_mode"])
    use_every_sense()
    assert found_in(profile, served) == (set(MARKERS), set(MARKERS))


def test_no_marker_of_an_excluded_app_is_sent_or_stored(profile, served, use_every_sense):
    profile.run("config", "set", "privacy.excluded_apps", '["diary"]')
    profile.run("erase", "--yes")
    use_every_sense()
    assert found_in(profile, served) == (
        {"speech"},
        {"speech"},
    )  # it is said to the assistant, not to the app
    profile.run("config", "set", "privacy.excluded_apps", "[]")
    use_every_sense()
    assert found_in(profile, served) == (set(MARKERS), set(MARKERS))


@pytest.mark.parametrize("how", [(), ("--last", "15m")], ids=["everything", "the last while"])
def test_after_erasure_no_marker_is_left_or_sent_again(profile, served, use_every_sense, terminals, how):
    use_every_sense()
    for each in profile.paths.backups.glob("daily-*"):
        each.unlink()
    profile.run("jobs", "run")
    assert found_in(profile, served) == (set(MARKERS), set(MARKERS))
    assert subprocess.run(["grep", "-rq", MARKERS["speech"], profile.paths.backups]).returncode == 0
    terminals.close()
    profile.run("erase", "--yes", *how)
    served.requests.clear()
    profile.run("ask", "--continue", "And then?")
    assert served.requests and found_in(profile, served) == (set(), set())
