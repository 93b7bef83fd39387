"""The real process: keys are held, and speech is played into the desktop's microphone."""

import subprocess

import psutil
import pytest

from tests.support.profile import has_ended, until
from tests.support.server import says
from tests.support.sound import microphone_is_open, pactl, play, say
from tests.support.x11 import OVERLAY, clipboard, xdotool

TALK, DICTATE, INDICATOR = "super+alt+v", "super+alt+c", "Assistant voice"
REMINDER = "Remind me to call the dentist tomorrow at three."
FRANCE = "What is the capital of France?"
IN_A_TERMINAL = "what is the capital of France?"


@pytest.fixture
def app(profile, commands, clip):
    yield profile.start_app()
    xdotool("keyup", TALK, DICTATE)
    profile.quit_app()


def hold(keys, file):
    xdotool("keydown", keys)
    say(file)
    xdotool("keyup", keys)


def speech_worker(app):
    def has_whisper(child):
        try:
            return any("ctranslate2" in each.path for each in child.memory_maps())
        except psutil.Error:
            return False

    return next(filter(has_whisper, app.children()), None)


def test_holding_the_key_and_speaking_sets_the_reminder(profile, app, clip, screen, editor):
    assert not microphone_is_open() and not app.children()
    files = set(profile.paths.home.iterdir()) | {profile.paths.backups}
    hold(TALK, clip(REMINDER))
    assert until(lambda: profile.column("SELECT text FROM reminders")) == ["call the dentist"]
    assert profile.column("SELECT trigger_type FROM interaction_sessions") == ["VOICE"]
    assert profile.column("SELECT status FROM permission_states WHERE permission_type = 'MIC'") == ["GRANTED"]
    until(lambda: not microphone_is_open())
    until(lambda: screen.place_of(INDICATOR))
    assert editor.typed() == ""  # it kept the focus, and got no key
    assert set(profile.paths.home.iterdir()) <= files


def test_dictating_into_an_editor_survives_the_workers_death_and_unloads_when_idle(
    profile, app, clip, editor
):
    subprocess.run(["xclip", "-selection", "clipboard"], input=b"mine", check=True)
    xdotool("keydown", DICTATE, "keyup", "super+alt")  # the letter is let go last, and repeats
    say(clip(FRANCE))
    until(lambda: speech_worker(app)).kill()
    xdotool("keyup", "c")
    until(lambda: "?" in editor.so_far())
    assert editor.so_far() == IN_A_TERMINAL
    until(lambda: clipboard() == "mine")

    profile.run("config", "set", "llm.idle_seconds", "5")
    xdotool("key", DICTATE)
    say(clip(FRANCE))
    worker = speech_worker(app)
    xdotool("key", DICTATE)
    until(lambda: editor.so_far() == f"{IN_A_TERMINAL} {IN_A_TERMINAL}")
    until(lambda: has_ended(worker) and not app.children(), "every worker exits")
    assert profile.sql("SELECT * FROM messages") == [] and not profile.holds("France")


def test_right_ctrl_dictates_when_held_alone_and_enter_leaves_no_space(profile, app, clip, editor):
    right_ctrl = "105"  # by its name, xdotool would press the left one too
    assert "talk key" in profile.attempt("hotkeys", "set", "ASK", "RightCtrl").stderr
    profile.run("hotkeys", "set", "DICTATE", "Right Ctrl")
    xdotool("keydown", right_ctrl)
    say(clip(REMINDER))
    xdotool("key", "e")  # a slow shortcut
    until(lambda: not microphone_is_open())
    xdotool("keyup", right_ctrl)
    hold(right_ctrl, clip(FRANCE))
    until(lambda: "?" in editor.so_far())
    xdotool("key", "Return")
    hold(right_ctrl, clip(FRANCE))
    until(lambda: editor.so_far().count("?") == 2)
    assert editor.so_far().splitlines() == [f"\x05{IN_A_TERMINAL}", IN_A_TERMINAL]


def test_a_spoken_correction_is_tidied_unless_the_application_is_set_to_verbatim(profile, app, clip, editor):
    slip = clip("The meeting is on Tuesday. No wait, on Wednesday.")
    hold(DICTATE, slip)
    assert until(editor.so_far) == "the meeting is on Wednesday"
    profile.run("config", "set", "voice.applications", '["xterm = verbatim"]')
    hold(DICTATE, slip)
    until(lambda: "Tuesday" in editor.so_far())


def test_escape_and_privacy_mode_drop_the_words_and_a_question_opens_the_overlay(
    profile, server, app, clip, screen, editor
):
    for how, cancel in (("key", "Escape"), ("keydown", "x")):
        xdotool(how, TALK)
        say(clip(REMINDER))
        xdotool("key", cancel)
        until(lambda: not microphone_is_open())
        xdotool("keyup", TALK)
    profile.run("trigger", "PUSH_TO_TALK")
    until(lambda: screen.place_of(INDICATOR))
    assert not microphone_is_open()
    xdotool("key", "super+alt+x", "Escape")
    assert editor.typed() == "\x1b"

    server.will(says("Paris."), says("Still Paris."))
    profile.run("trigger", "PUSH_TO_TALK")
    say(clip(FRANCE))
    profile.run("trigger", "PUSH_TO_TALK", "--release")
    screen.wait_for_focus(OVERLAY)
    hold(TALK, clip(FRANCE))
    until(lambda: len(server.requests) == 2)
    assert server.last_messages[1:] == [("user", FRANCE), ("assistant", "Paris."), ("user", FRANCE)]
    assert screen.focused() == OVERLAY and profile.sql("SELECT * FROM reminders") == []


def test_a_microphone_that_goes_keeps_what_was_heard_and_no_other_sound(profile, app, clip, editor, headset):
    pull_out = headset(rate=8000)
    profile.run("config", "set", "voice.microphone", "headset")
    pactl("set-default-source", "speaker.monitor")  # where the server would move the stream
    with subprocess.Popen(["paplay", "--device=speaker", clip(f"{REMINDER} " * 4)]) as music:
        xdotool("keydown", DICTATE)
        until(microphone_is_open)
        play(clip(f"{FRANCE} Thank you."), into="headset_feed")
        pull_out()
        until(lambda: not microphone_is_open())
        xdotool("keyup", DICTATE)
        music.terminate()
    assert until(editor.so_far).startswith(IN_A_TERMINAL) and "dentist" not in editor.typed()
    logged = until(lambda: profile.column("SELECT message FROM error_logs"))
    assert logged == ["The microphone “Headset” was disconnected."]
