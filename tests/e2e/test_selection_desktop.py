"""Actions on a selection in real applications, with real keys."""

import subprocess
import threading

import pytest

from tests.support.editors import editor_of
from tests.support.profile import until
from tests.support.server import DONE, chunk, says, stream
from tests.support.x11 import clipboard, xdotool

KEYS, WINDOW, POPUP = "super+alt+e", "Selected text", "Assistant popup"
KEPT, FAULTY, FIXED = "Keep this. ", "Their is a fault.", "There is a fault. ✓"


def select_the_fault():
    xdotool("type", KEPT + FAULTY)
    xdotool("key", "--repeat", len(FAULTY), "shift+Left")
    until(lambda: clipboard("primary") == FAULTY)


def accept(screen, served):
    """Enter does nothing until the result is whole. It is sent to the window, so that no other gets it."""
    until(lambda: served.requests and screen.focused() == WINDOW)
    window = screen.window_titled(WINDOW)
    until(lambda: not screen.place_of(WINDOW) or screen.send_enter(window))


@pytest.mark.parametrize("kind", ["Qt", "GTK"])
def test_a_selection_is_replaced_and_restored(profile, served, screen, tmp_path, kind):
    def text_is(text):
        if kind == "GTK":
            xdotool("key", "ctrl+s")
        until(lambda: file.read_text().strip() == text, text)

    profile.start_app()
    subprocess.run(["xclip", "-selection", "clipboard"], input=b"Mine", stdout=subprocess.DEVNULL, check=True)
    served.will(says(FIXED))
    with editor_of(kind, tmp_path, screen) as file:
        select_the_fault()
        xdotool("key", KEYS, "f", "i", "Return")
        accept(screen, served)
        assert until(lambda: screen.place_of(POPUP))[0] > 0
        text_is(KEPT + FIXED)
        assert FAULTY in served.last_messages[-1][1] and KEPT not in served.last_messages[-1][1]
        xdotool("key", KEYS, "r", "e", "s", "Return")
        until(lambda: str(screen.focused()).startswith("*") or kind == "Qt")
        text_is(KEPT + FAULTY)
        until(lambda: clipboard() == "Mine")
    assert profile.sql("SELECT original, result FROM selection_replacements") == [(FAULTY, FIXED)]
    profile.quit_app()


def test_a_result_whose_window_has_gone_is_offered_for_copying(profile, served, screen, tmp_path):
    profile.run("hotkeys", "set", "WRITE_FIX", "on")
    profile.start_app()
    served.will(stream(is_gone := threading.Event(), chunk(FIXED, finish="stop"), DONE))
    with editor_of("Qt", tmp_path, screen):
        select_the_fault()
        xdotool("key", "super+alt+1")
        until(lambda: served.requests)
    is_gone.set()
    accept(screen, served)
    left, top, width, height = until(lambda: screen.place_of(POPUP))
    xdotool("mousemove", left + width - 40, top + height - 28, "click", 1)
    until(lambda: clipboard() == FIXED)
    profile.quit_app()


def test_typing_in_a_draft_survives_a_kill(profile, served, screen):
    profile.run("drafts", "new", "Kelp")
    profile.start_app()
    xdotool("key", "super+alt+o")
    screen.wait_for_focus("Assistant")
    xdotool("key", "ctrl+9", "ctrl+n")
    until(lambda: len(profile.sql("SELECT 1 FROM documents")) == 2)
    until(
        lambda: xdotool("type", "x") or "xxx" in profile.column("SELECT text FROM documents")[1]
    )  # with no pause
    profile.app.kill()
    assert "xxx" in profile.json("drafts", "show", "2")[0]["text"]


def test_checking_the_selection_cannot_interrupt_a_terminal_inside_an_editor(
    profile, served, screen, terminals
):
    profile.start_app()
    served.will(says(FIXED))
    terminals.open("editor", FAULTY, "Code")  # its program ends at an interrupt, and its window with it
    terminals.select_first_line("editor")
    xdotool("key", KEYS, "f", "i", "Return")
    accept(screen, served)
    until(lambda: screen.place_of(POPUP), "the result is offered for copying")
    assert "editor" in screen.titles()
    profile.quit_app()
