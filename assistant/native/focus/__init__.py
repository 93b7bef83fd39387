"""Which application has the focus, how long input has been idle, and handing the focus over."""

import sys
from dataclasses import dataclass
from typing import Protocol

from assistant.base.errors import Unavailable
from assistant.native.session import Session, current_session


@dataclass(frozen=True)
class ActiveWindow:
    handle: int  # what `activate` takes
    app: str | None
    pid: int | None


class Focus(Protocol):
    def active_window(self) -> ActiveWindow | None: ...
    def idle_seconds(self) -> float | None: ...
    def activate(self, handle: int) -> None: ...
    def activate_own(self, window_id: int) -> None: ...
    def close(self) -> None: ...


def open_focus() -> Focus:
    if sys.platform == "win32":
        from assistant.native.focus.windows import WindowsFocus

        return WindowsFocus()
    if sys.platform == "darwin":
        from assistant.native.focus.macos import MacFocus

        return MacFocus()
    if current_session() is Session.X11:
        from assistant.native.focus.x11 import X11Focus

        return X11Focus()
    raise Unavailable("This desktop does not say which application is in front.")
