"""Connecting to the X server, waiting for its events, and asking it which desktop services run."""

import contextlib
import io
import select
import time
from collections.abc import Callable
from typing import Any

import Xlib.threaded  # noqa: F401  (makes a connection safe to share between threads)
from Xlib import X, error
from Xlib.display import Display

from assistant.base.errors import Unavailable

CLOCK_WRAPS_AT = 2**32  # the server counts milliseconds in 32 bits


def connect() -> Display:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # Xlib prints warnings among a command's results
            display = Display()
    except (error.DisplayError, error.ConnectionClosedError, OSError) as cause:
        raise Unavailable(f"The X server cannot be reached: {cause}") from cause
    display.set_error_handler(lambda *_: None)  # windows close while we ask about them
    return display


def service_runs(selection_prefix: str) -> bool:
    """Tells whether a tray or a compositor runs. Each announces itself by owning a selection."""
    with contextlib.closing(connect()) as display:
        atom = display.intern_atom(f"{selection_prefix}{display.get_default_screen()}")
        return bool(display.get_selection_owner(atom) != X.NONE)


def milliseconds_between(earlier: int, later: int) -> int:
    """Subtracts two readings of the server's clock, which may have wrapped between them."""
    return (later - earlier) % CLOCK_WRAPS_AT


def wait_for_event(display: Display, is_wanted: Callable[[Any], bool], deadline: float) -> Any:
    """Blocks for the first wanted event, and drops the others. Returns None at the monotonic `deadline`."""
    display.flush()
    while (seconds_left := deadline - time.monotonic()) > 0:
        if not display.pending_events():
            select.select([display], [], [], seconds_left)
            continue
        event = display.next_event()
        if is_wanted(event):
            return event
    return None
