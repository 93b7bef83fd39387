"""Asking an X11 application for the text that is selected in it."""

import select
import time
from typing import Any

from Xlib import X, Xatom

PATIENCE_SECONDS = 0.15  # the overlay waits for this
# Many applications go on offering a text long after it was deselected.
STALE_MS = 5 * 60 * 1000


def recent_selection(display: Any) -> str:
    """Empty too where it is so long that it would come in parts, from about 250 kB."""
    deadline = time.monotonic() + PATIENCE_SECONDS
    window = display.screen().root.create_window(
        0, 0, 1, 1, 0, 0, X.InputOnly, event_mask=X.PropertyChangeMask
    )
    slot = display.get_atom("ASSISTANT_SELECTION")

    def wait_for(kind: int) -> Any:
        display.flush()
        while (left := deadline - time.monotonic()) > 0:
            if not display.pending_events():
                select.select([display], [], [], left)
            elif (event := display.next_event()).type == kind and window == (
                event.requestor if kind == X.SelectionNotify else event.window
            ):
                return event
        return None

    def ask(target: str) -> Any:
        window.convert_selection(Xatom.PRIMARY, display.get_atom(target), slot, X.CurrentTime)
        answer = wait_for(X.SelectionNotify)
        return window.get_full_property(slot, X.AnyPropertyType) if answer and answer.property else None

    try:
        window.change_property(slot, Xatom.STRING, 8, b"")  # the event of a change tells the server's time
        clock, made = wait_for(X.PropertyNotify), ask("TIMESTAMP")
        made_at = made.value[0] if made and made.format == 32 and made.value else 0
        if clock and made_at and (clock.time - made_at) % 2**32 > STALE_MS:
            return ""
        text = ask("UTF8_STRING")
        return bytes(text.value).decode(errors="replace") if text and text.format == 8 else ""
    finally:
        window.destroy()
        display.flush()
