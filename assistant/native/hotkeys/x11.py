"""Hotkeys as X11 key grabs, so that the focused application never sees them.

A grab is synchronous: from the press on, the server queues what is typed until `let_typing_through`.
That is how the first letters of a question reach an overlay that is still opening.
"""

import asyncio
from collections.abc import Collection
from typing import Any

from Xlib import X, error

from assistant.base.combo import Combo
from assistant.base.errors import Unavailable
from assistant.native import x11
from assistant.native.hotkeys import ESCAPE, TAKEN, OnFailure, OnPress, OnRelease
from assistant.native.hotkeys.keycodes import X11_KEYSYMS, X11_US_KEYCODES, name_of

MODIFIER_MASKS = {"Ctrl": X.ControlMask, "Super": X.Mod4Mask, "Alt": X.Mod1Mask, "Shift": X.ShiftMask}
ANY_MODIFIER = sum(MODIFIER_MASKS.values())
LOCK_STATES = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # CapsLock and NumLock
LONGEST_HOLD_SECONDS = 1.0
RELEASE_POLL_SECONDS = 0.02


class X11Hotkeys:
    def __init__(self, on_press: OnPress, on_failure: OnFailure, on_release: OnRelease | None = None) -> None:
        self._on_press, self._on_failure, self._on_release = on_press, on_failure, on_release
        self._loop = asyncio.get_running_loop()
        self._display = x11.connect()
        self._root = self._display.screen().root
        self._socket = self._display.fileno()
        self._wanted: Collection[Combo] = ()
        self._grabs: dict[tuple[int, int], Combo] = {}
        self._keycodes = self._read_keycodes()
        self._key_down: int | None = None  # the hotkey's own key, while its grab is active
        self._last_release = self._other_release = (0, 0)
        self._unreleased: tuple[int, Combo, float] | None = None  # with its key, and when it went down
        self._polling: asyncio.TimerHandle | None = None
        self._catches_escape = False
        self._hold: asyncio.TimerHandle | None = None
        self._press_time = X.CurrentTime
        self._connected = True
        self._loop.add_reader(self._socket, self._read_events)

    def _read_keycodes(self) -> dict[str, int]:
        in_layout = {key: self._display.keysym_to_keycode(keysym) for key, keysym in X11_KEYSYMS.items()}
        if not in_layout["A"]:
            in_layout |= X11_US_KEYCODES
        return {key: code for key, code in in_layout.items() if code}

    def key_name(self, scan_code: int, virtual_key: int) -> str | None:
        return name_of(scan_code, self._keycodes)

    async def bind(self, combos: Collection[Combo]) -> dict[Combo, str]:
        self._wanted = combos
        problems = self._grab_wanted()
        self._loop.call_soon(self._read_events)  # waiting for replies may have queued events
        return problems

    def _grab_wanted(self) -> dict[Combo, str]:
        self._root.ungrab_key(X.AnyKey, X.AnyModifier)
        self._grabs.clear()
        problems = {combo: problem for combo in self._wanted if (problem := self._grab(combo))}
        if self._catches_escape:
            self._grab_escape()
        self._display.sync()
        return problems

    def catch_escape(self, wanted: bool) -> None:
        if wanted == self._catches_escape or not self._connected:
            return
        self._catches_escape = wanted
        if wanted:
            self._grab_escape()
        else:
            for grab in [grab for grab, combo in self._grabs.items() if combo == ESCAPE]:
                del self._grabs[grab]
                self._ungrab(*grab)
            self._display.flush()
        self._loop.call_soon(self._read_events)

    def _grab_escape(self) -> None:
        """With the hotkeys' modifiers too, which may still be down."""
        for combo in {ESCAPE, *(Combo(each.modifiers, ESCAPE.key) for each in self._wanted)} - {
            *self._wanted
        }:
            self._grab(combo, reported_as=ESCAPE)

    def _grab(self, combo: Combo, reported_as: Combo | None = None) -> str | None:
        if (keycode := self._keycodes.get(combo.key)) is None:
            return "is not on this keyboard"
        mask = sum(MODIFIER_MASKS[name] for name in combo.modifiers)
        refusal = error.CatchError(error.BadAccess)
        for locks in LOCK_STATES:
            self._root.grab_key(keycode, mask | locks, False, X.GrabModeAsync, X.GrabModeSync, refusal)
        self._display.sync()
        if refusal.get_error():
            self._ungrab(keycode, mask)
            return TAKEN
        self._grabs[keycode, mask] = reported_as or combo
        return None

    def _ungrab(self, keycode: int, mask: int) -> None:
        for locks in LOCK_STATES:
            self._root.ungrab_key(keycode, mask | locks)

    def _read_events(self) -> None:
        try:
            while self._connected and self._display.pending_events():
                self._handle(self._display.next_event())
        except error.ConnectionClosedError:
            self._disconnect()
            self._on_failure(Unavailable("The connection to the X server was lost."))

    def _handle(self, event: Any) -> None:
        if event.type == X.MappingNotify and event.request == X.MappingKeyboard:
            self._display.refresh_keyboard_mapping(event)
            if (keycodes := self._read_keycodes()) != self._keycodes:
                self._keycodes = keycodes
                self._grab_wanted()
        elif event.type == X.KeyRelease:
            if event.detail == self._key_down:
                self._key_down, self._last_release = None, (event.detail, event.time)
                self._report_release_if_up((event.time - self._press_time) % 2**32 / 1000)
            else:
                self._other_release = event.detail, event.time
                self._allow(X.SyncKeyboard, event.time)
        elif event.type == X.KeyPress:
            self._pressed(event)

    def _pressed(self, event: Any) -> None:
        combo = self._grabs.get((event.detail, event.state & ANY_MODIFIER))
        if (event.detail, event.time) == self._last_release:  # auto-repeat
            self._key_down = event.detail
            self._allow(X.SyncKeyboard, event.time)
        elif self._key_down is not None and self._catches_escape:
            # The grab must last while the user talks: without it, the held key would repeat into their text.
            self._allow(X.SyncKeyboard, event.time)
            combo = ESCAPE if event.detail == self._keycodes["Escape"] else combo
            if combo and (event.detail, event.time) != self._other_release:
                self._on_press(combo)
        elif combo is None or self._key_down is not None:
            # Typed before the hotkey's key came up: end the grab and pass it to the focused window.
            self._key_down = None
            self._allow(X.ReplayKeyboard, event.time)
            self._report_release_if_up()
        else:
            self._report_release((self._last_release[1] - self._press_time) % 2**32 / 1000)
            self._unreleased = event.detail, combo, self._loop.time()
            self._key_down, self._press_time = event.detail, event.time
            self._hold = self._loop.call_later(LONGEST_HOLD_SECONDS, self.let_typing_through)
            self._on_press(combo)

    def _report_release_if_up(self, seconds: float | None = None) -> None:
        """The server is asked: auto-repeat sends releases too, and none comes once the grab has ended."""
        if self._polling:
            self._polling.cancel()
        if self._unreleased and self._connected:
            keycode, _, since = self._unreleased
            if not self._display.query_keymap()[keycode // 8] & (1 << keycode % 8):
                self._report_release(self._loop.time() - since if seconds is None else seconds)
            else:
                self._polling = self._loop.call_later(RELEASE_POLL_SECONDS, self._poll)

    def _poll(self) -> None:
        self._read_events()  # first, since a release that arrives as an event has the exact time
        if self._key_down is None:
            self._report_release_if_up()
            self._read_events()

    def _report_release(self, seconds: float) -> None:
        unreleased, self._unreleased = self._unreleased, None
        if unreleased and self._on_release:
            self._on_release(unreleased[1], seconds)

    def let_typing_through(self) -> None:
        if self._hold is not None:
            self._hold.cancel()
            self._hold = None
            self._allow(X.SyncKeyboard, self._press_time)
            self._loop.call_soon(self._read_events)

    def _allow(self, mode: int, time: int) -> None:
        self._display.allow_events(mode, time)
        self._display.flush()

    def _disconnect(self) -> None:
        self._connected = False
        self._loop.remove_reader(self._socket)
        if self._hold is not None:
            self._hold.cancel()
            self._hold = None

    async def close(self) -> None:
        if self._connected:
            await self.bind(())  # answered by the server, so that the keys are free when this returns
            self._disconnect()
            self._display.close()
