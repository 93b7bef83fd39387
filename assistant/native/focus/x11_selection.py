"""Asking an X11 application for the text that is selected in it."""

import time
from contextlib import closing
from typing import Any

from Xlib import X, Xatom

from assistant.native import x11

PATIENCE_SECONDS = 0.5  # the overlay waits this long for a frozen application
# Many applications go on offering a text long after it was deselected.
STALE_MS = 5 * 60 * 1000
# The formats of a property, in bits for each value.
BYTES = 8
WORDS = 32


def recent_selection(display: Any) -> str:
    """Returns the selected text, unless it was selected long ago.

    It is empty too where it is so long that it would come in parts, from about 250 kB.
    """
    with closing(_Inquiry(display)) as inquiry:
        return "" if inquiry.is_stale() else inquiry.text()


class _Inquiry:
    """Questions to the selection's owner, under one deadline. The answers come to an invisible window."""

    def __init__(self, display: Any) -> None:
        self._display = display
        self._deadline = time.monotonic() + PATIENCE_SECONDS
        _discard_events(display)
        self._window = display.screen().root.create_window(
            0, 0, 1, 1, 0, 0, X.InputOnly, event_mask=X.PropertyChangeMask
        )

    def is_stale(self) -> bool:
        selected_at = self._selected_at()
        if not selected_at:
            return False
        now = self._server_time()  # asked second, so that it is never earlier than the selection
        if not now:
            return False
        return x11.milliseconds_between(selected_at, now) > STALE_MS

    def text(self) -> str:
        answer = self._ask("UTF8_STRING")
        if not answer or answer.format != BYTES:
            return ""
        return bytes(answer.value).decode(errors="replace")

    def _selected_at(self) -> int | None:
        answer = self._ask("TIMESTAMP")
        if not answer or answer.format != WORDS or not answer.value:
            return None
        return int(answer.value[0])

    def _server_time(self) -> int | None:
        """Reads the server's clock, by changing a property: the event of the change carries the time."""
        clock = self._display.get_atom("ASSISTANT_CLOCK")

        def is_the_change(event: Any) -> bool:
            return bool(event.type == X.PropertyNotify and event.atom == clock)

        self._window.change_property(clock, Xatom.STRING, BYTES, b"")
        change = x11.wait_for_event(self._display, is_the_change, self._deadline)
        return change.time if change else None

    def _ask(self, target_name: str) -> Any:
        """Asks for the selection in one form. Returns the property that holds the answer, or None."""
        target = self._display.get_atom(target_name)
        slot = self._display.get_atom(f"ASSISTANT_{target_name}")

        def is_the_answer(event: Any) -> bool:
            return bool(event.type == X.SelectionNotify and event.target == target)

        self._window.convert_selection(Xatom.PRIMARY, target, slot, X.CurrentTime)
        answer = x11.wait_for_event(self._display, is_the_answer, self._deadline)
        if not answer or not answer.property:
            return None
        return self._window.get_full_property(slot, X.AnyPropertyType)

    def close(self) -> None:
        self._window.destroy()
        self._display.flush()


def _discard_events(display: Any) -> None:
    """Drops an earlier read's events. Its window's id is used again, so they would pass for this one's."""
    display.sync()
    while display.pending_events():
        display.next_event()
