"""Hotkeys in a child process: through pynput on Windows, and an event tap on macOS.

Every key press in the system waits for the hook, which therefore must not share an interpreter with a
busy app.
"""

import asyncio
import sys
from collections.abc import Collection

from assistant.base.child import Child
from assistant.base.combo import Combo
from assistant.base.errors import Unavailable, WorkerError
from assistant.native.hotkeys import OnFailure, OnPress, OnRelease
from assistant.native.hotkeys.keycodes import NATIVE_CODES, WINDOWS_RIGHT_CTRL_SCAN_CODES, name_of


class PynputHotkeys:
    """The `HotkeyBackend` of Windows and macOS. Each `bind` starts a new child process."""

    def __init__(self, on_press: OnPress, on_failure: OnFailure, on_release: OnRelease | None = None) -> None:
        self._on_press = on_press
        self._on_failure = on_failure
        self._on_release = on_release
        self._also_reported = {"escape": False, "new_place": False}
        self._child: Child | None = None
        self._listening: asyncio.Task[None] | None = None

    async def bind(self, combos: Collection[Combo]) -> dict[Combo, str]:
        await self.close()
        if not combos:
            return {}
        self._child = await Child.start("assistant.native.hotkeys.pynput_child")
        self._child.send({"combos": [str(combo) for combo in combos]})
        try:
            ready = await self._child.receive()
        except WorkerError as cause:
            raise Unavailable(f"The hotkey listener did not start: {cause}") from cause
        self._child.send(self._also_reported)
        self._listening = asyncio.create_task(self._listen(self._child))
        return {Combo.parse(combo): problem for combo, problem in ready["problems"].items()}

    async def _listen(self, child: Child) -> None:
        try:
            while True:
                message = await child.receive()
                if "pressed" in message:
                    self._on_press(Combo.parse(message["pressed"]))
                elif self._on_release:
                    self._on_release(Combo.parse(message["released"]), message["seconds"])
        except WorkerError as cause:
            self._on_failure(WorkerError(f"The hotkey listener stopped: {cause}"))

    def let_typing_through(self) -> None:
        """pynput cannot hold keys back."""

    def catch_escape(self, wanted: bool) -> None:
        self._also_report(escape=wanted)

    def watch_for_a_new_place(self, wanted: bool) -> None:
        self._also_report(new_place=wanted)

    def _also_report(self, **wanted: bool) -> None:
        self._also_reported |= wanted
        if self._child and self._listening:
            self._child.send(self._also_reported)

    def key_name(self, scan_code: int, virtual_key: int) -> str | None:
        if sys.platform == "win32" and scan_code in WINDOWS_RIGHT_CTRL_SCAN_CODES:
            return "RightCtrl"  # a window's event has one virtual key for both
        return name_of(virtual_key, NATIVE_CODES)

    async def close(self) -> None:
        if self._listening is not None:
            self._listening.cancel()
        if self._child is not None:
            await self._child.stop()
        self._child = None
        self._listening = None
