"""The real process, with real keys and a real pause."""

import subprocess

from Xlib import Xatom

from assistant.ui.nudges.popup import TITLE
from tests.support.desk import zone_where_it_is
from tests.support.profile import until
from tests.support.x11 import OVERLAY, Editor, xdotool

WORD, WORDS_WHILE_DUE = "Typing on ", 13  # each takes a second or more: longer than a lull and two samples


def test_a_nudge_waits_for_a_pause_and_takes_neither_the_focus_nor_a_key(profile, screen, editor):
    profile.environment["TZ"] = zone_where_it_is(9)
    profile.configure({"setup.done": True, "commands.enabled": False, "nudges.enabled": False})
    profile.sql(
        "INSERT INTO list_items (user_id, list_name, text, created_at) "
        "VALUES (1, 'to-do', 'Taxes', CURRENT_TIMESTAMP)"
    )
    panel = subprocess.Popen(["xterm", "-T", "dock", "-geometry", "200x8+0-0"], stderr=subprocess.DEVNULL)
    try:
        panel_top = until(lambda: screen.place_of("dock"))[1]
        strut = [0, 0, 0, screen.root.get_geometry().height - panel_top]
        screen.window_titled("dock").change_property(
            screen.display.intern_atom("_NET_WM_STRUT"), Xatom.CARDINAL, 32, strut
        )
        screen.wait_for_focus("dock")
        screen.focus(Editor.TITLE)
        profile.start_app("--background")

        switching, typed, words = None, "", 0
        while words < WORDS_WHILE_DUE:
            xdotool("type", "--delay", 200, WORD)
            switching = switching or profile.spawn("config", "set", "nudges.enabled", "true")
            typed, words = typed + WORD, words + (switching.poll() == 0)
            assert not screen.place_of(TITLE) and not switching.poll()

        _, top, _, height = until(lambda: screen.place_of(TITLE), "the nudge shows")
        assert top + height < panel_top and screen.focused() == Editor.TITLE
        xdotool("type", "and on we go")
        assert editor.typed() == f"{typed}and on we go"

        xdotool("key", "super+alt+y")
        screen.wait_for_focus(OVERLAY)
        until(lambda: "Priority: Taxes" in str(profile.column("SELECT text FROM messages")))
        assert profile.column("SELECT trigger_type FROM interaction_sessions") == ["PROACTIVE"]
        assert not screen.place_of(TITLE)
        xdotool("key", "Escape")
        screen.wait_for_focus(Editor.TITLE)
        profile.quit_app()
    finally:
        panel.kill()
        panel.wait()
