"""The time since the last input, on Wayland."""

import subprocess
import threading
import time
from typing import Protocol

from assistant.base.values import Ability
from assistant.native.programs import environment
from assistant.native.session import Session, current_session, desktop_is
from assistant.native.wayland.abilities import why_not

KEPT_SECONDS = 10  # after the last question
IDLE_AFTER_SECONDS = 1
_SAY = "trap '' PIPE; echo {} || kill $PPID"  # so that it ends with us, even after a kill
_SWAYIDLE = (
    *("swayidle", "-w", "-C", "/dev/null"),
    *("timeout", str(IDLE_AFTER_SECONDS), _SAY.format("idle")),
    *("resume", _SAY.format("back")),
)


class Idle(Protocol):
    """Tells how long the user has touched neither keys nor mouse."""

    def seconds(self) -> float | None:
        """Returns the time since the last input, or None while that is not known."""

    def close(self) -> None: ...


def open_idle() -> Idle | None:
    """Returns an `Idle` for a Wayland desktop that tells of pauses, if of nothing else; otherwise None."""
    if current_session() is not Session.WAYLAND or why_not(Ability.IDLE):
        return None
    if desktop_is("gnome"):
        from assistant.native.wayland.mutter import MutterIdle

        return MutterIdle()
    return IdleWatch()


class IdleWatch:
    """Keeps the idle time through swayidle, which tells only when idleness begins and ends.

    The program runs for as long as somebody keeps asking.
    """

    def __init__(self) -> None:
        self._process: subprocess.Popen[bytes] | None = None
        self._asked_at = 0.0
        self._idle_since: float | None = None

    def seconds(self) -> float | None:
        self._asked_at = time.monotonic()
        if self._process is None or self._process.poll() is not None:
            self._start()
            return None
        idle_since = self._idle_since  # read once, since another thread sets it
        return 0 if idle_since is None else time.monotonic() - idle_since

    def _start(self) -> None:
        try:
            self._process = subprocess.Popen(
                _SWAYIDLE, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=environment()
            )
        except OSError:
            return
        self._idle_since = None
        threading.Thread(target=self._follow, args=(self._process,), daemon=True).start()

    def _follow(self, process: "subprocess.Popen[bytes]") -> None:
        with process:
            for line in process.stdout or ():
                is_idle = line.startswith(b"idle")
                self._idle_since = time.monotonic() - IDLE_AFTER_SECONDS if is_idle else None
                if time.monotonic() - self._asked_at > KEPT_SECONDS:
                    process.kill()

    def close(self) -> None:
        if self._process:
            self._process.kill()
