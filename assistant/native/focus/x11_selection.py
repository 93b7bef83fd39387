"""Asking an X11 application for the text that is selected in it."""

import select
import time
from collections.abc import Callable
from typing import Any

from Xlib import X, Xatom

PATIENCE_SECONDS = 0.5  # the overlay waits this long for a frozen application
# Many applications go on offering a text long after it was deselected.
STALE_MS = 5 * 60 * 1000


def recent_selection(display: Any) -> str:
    """Empty too where it is so long that it would come in parts, from about 250 kB."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    _discard_events(display)
    window = display.screen().root.create_window(
        0, 0, 1, 1, 0, 0, X.InputOnly, event_mask=X.PropertyChangeMask
    )

    def wait_for(is_wanted: Callable[[Any], bool]) -> Any:
        display.flush()
        while (left := deadline - time.monotonic()) > 0:
            if not display.pending_events():
                select.select([display], [], [], left)
            elif is_wanted(event := display.next_event()):
                return event
        return None

    def server_time() -> int | None:
        """The event of a change tells it."""
        clock = display.get_atom("ASSISTANT_CLOCK")
        window.change_property(clock, Xatom.STRING, 8, b"")
        change = wait_for(lambda event: event.type == X.PropertyNotify and event.atom == clock)
        return change.time if change else None

    def ask(name: str) -> Any:
        target = display.get_atom(name)
        slot = display.get_atom(f"ASSISTANT_{name}")
        window.convert_selection(Xatom.PRIMARY, target, slot, X.CurrentTime)
        answer = wait_for(lambda event: event.type == X.SelectionNotify and event.target == target)
        return window.get_full_property(slot, X.AnyPropertyType) if answer and answer.property else None

    try:
        made = ask("TIMESTAMP")
        made_at = made.value[0] if made and made.format == 32 and made.value else 0
        # Asked second, so that it is never earlier than the selection.
        if made_at and (moment := server_time()) and (moment - made_at) % 2**32 > STALE_MS:
            return ""
        text = ask("UTF8_STRING")
        return bytes(text.value).decode(errors="replace") if text and text.format == 8 else ""
    finally:
        window.destroy()
        display.flush()


def _discard_events(display: Any) -> None:
    """Those of an earlier read would pass for this one's, since its window's id is used again."""
    display.sync()
    while display.pending_events():
        display.next_event()
