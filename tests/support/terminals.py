"""Real terminals that show a text."""

import subprocess

from Xlib import X
from Xlib.protocol.event import ClientMessage

from tests.support.profile import until
from tests.support.x11 import xdotool

ERROR = "ValueError: the pomegranate table has no column named total"


class Terminals:
    """Opens terminals by their titles, and selects or copies the text in them."""

    def __init__(self, folder, screen):
        self._folder = folder
        self._screen = screen
        self._open = {}

    def open(self, title, text, app="XTerm", place="70x12+20+420"):
        """Opens a terminal, and returns once it has the focus, and has drawn the text."""
        drawn = self._folder / f"drawn-{len(self._open)}"
        # The terminal answers the question after the text only once it has dealt with the text.
        script = r'stty -echo; printf "%s\n\033[?25l\033[5n" "$1"; read -r -d n; touch "$0"; exec cat'
        look = ["-fa", "DejaVu Sans Mono", "-fs", "12", "-geometry", place, "-class", app, "-T", title]
        copying = "*VT100.translations: #override <Btn1Up>: select-end(PRIMARY, CLIPBOARD)"
        command = ["xterm", *look, "-xrm", copying, "-e", "bash", "-c", script, drawn, text]
        self._open[title] = subprocess.Popen(command, stderr=subprocess.DEVNULL)
        until(drawn.exists)
        self._screen.wait_for_focus(title)
        until(lambda: self._has_ink(title), "the text is drawn")

    def _has_ink(self, title):
        left, top, *_ = until(lambda: self._screen.place_of(title))
        return len(set(self._screen.root.get_image(left + 4, top + 4, 60, 14, 2, 0xFFFFFF).data)) > 3

    def keep_above(self, title):
        display = self._screen.display
        window = self._screen.window_titled(title)
        state, above = map(display.intern_atom, ("_NET_WM_STATE", "_NET_WM_STATE_ABOVE"))
        message = ClientMessage(window=window, client_type=state, data=(32, [1, above, 0, 2, 0]))
        self._screen.root.send_event(message, event_mask=X.SubstructureRedirectMask)
        until(lambda: above in getattr(window.get_full_property(state, X.AnyPropertyType), "value", ()))

    def select_first_line(self, title):
        left, top, *_ = self._screen.place_of(title)
        owner = self._screen.owner_of("PRIMARY")
        xdotool("mousemove", left + 12, top + 8, "click", "--repeat", 3, "--delay", 10, 1)
        until(lambda: self._screen.owner_of("PRIMARY") not in (owner, 0))

    def copy_first_line(self, title):
        owner = self._screen.owner_of("CLIPBOARD")
        self.select_first_line(title)
        until(lambda: self._screen.owner_of("CLIPBOARD") not in (owner, 0))

    def close(self):
        for process in self._open.values():
            process.kill()
            process.wait()
        until(lambda: not set(self._open) & set(self._screen.titles()))
