"""Connecting to the X server, and asking it which desktop services run."""

import contextlib
import io

import Xlib.threaded  # noqa: F401  (makes a connection safe to share between threads)
from Xlib import X, error
from Xlib.display import Display

from assistant.base.errors import Unavailable


def connect() -> Display:
    try:
        with contextlib.redirect_stdout(io.StringIO()):  # Xlib prints warnings among a command's results
            display = Display()
    except (error.DisplayError, error.ConnectionClosedError, OSError) as cause:
        raise Unavailable(f"The X server cannot be reached: {cause}") from cause
    display.set_error_handler(lambda *_: None)  # windows close while we ask about them
    return display


def service_runs(selection_prefix: str) -> bool:
    """Trays and compositors announce themselves by owning a selection."""
    with contextlib.closing(connect()) as display:
        atom = display.intern_atom(f"{selection_prefix}{display.get_default_screen()}")
        return bool(display.get_selection_owner(atom) != X.NONE)
