"""Hotkeys as X11 key grabs, so that the focused application never sees them.

A grab is synchronous: from the press on, the server queues what is typed until `let_typing_through`.
That is how the first letters of a question reach an overlay that is still opening.
"""

import asyncio
from collections.abc import Collection
from typing import Any

from msgspec import Struct
from Xlib import X, error

from assistant.base.combo import Combo
from assistant.base.errors import Unavailable
from assistant.native import x11
from assistant.native.hotkeys import ESCAPE, NOT_ON_KEYBOARD, TAKEN, OnFailure, OnPress, OnRelease
from assistant.native.hotkeys.keycodes import X11_KEYSYMS, X11_US_KEYCODES, name_of
from assistant.native.hotkeys.onlooker import Onlooker
from assistant.native.hotkeys.x11_raw import RawInput

MODIFIER_MASKS = {"Ctrl": X.ControlMask, "Super": X.Mod4Mask, "Alt": X.Mod1Mask, "Shift": X.ShiftMask}
ANY_MODIFIER = sum(MODIFIER_MASKS.values())
LOCK_STATES = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)  # CapsLock and NumLock
LONGEST_HOLD_SECONDS = 1.0  # for which typing is held back, if nobody lets it through
RELEASE_POLL_SECONDS = 0.02  # once the grab has ended, no event tells that the hotkey's key came up


class _Stroke(Struct, frozen=True):
    """A key and a time on the server's clock. Auto-repeat sends a release and a press that share both."""

    keycode: int = 0
    time: int = 0


class _HeldHotkey(Struct, frozen=True):
    """A hotkey whose press has been reported, and whose release has not."""

    keycode: int
    combo: Combo
    since: float  # on the loop's clock


class X11Hotkeys:
    """The `HotkeyBackend` of X11."""

    def __init__(self, on_press: OnPress, on_failure: OnFailure, on_release: OnRelease | None = None) -> None:
        self._on_press = on_press
        self._on_failure = on_failure
        self._on_release = on_release
        self._loop = asyncio.get_running_loop()
        self._display = x11.connect()
        self._connected = True
        self._root = self._display.screen().root
        self._socket = self._display.fileno()
        self._keycodes = self._read_keycodes()

        self._wanted: Collection[Combo] = ()
        self._catches_escape = False
        self._grabs: dict[tuple[int, int], Combo] = {}  # by keycode and modifier mask

        self._key_down: int | None = None  # the hotkey's own key, while its grab is active
        self._press_time = X.CurrentTime
        self._last_release = _Stroke()  # of the hotkey's own key
        self._other_release = _Stroke()
        self._unreleased: _HeldHotkey | None = None
        self._poll_timer: asyncio.TimerHandle | None = None
        self._hold_timer: asyncio.TimerHandle | None = None  # set while typing is held back

        self._onlooker = Onlooker(on_press, on_release or (lambda *_: None))
        self._raw = RawInput(self._onlooker, lambda: self._keycodes)

        self._loop.add_reader(self._socket, self._read_events)

    def _read_keycodes(self) -> dict[str, int]:
        in_layout = {key: self._display.keysym_to_keycode(keysym) for key, keysym in X11_KEYSYMS.items()}
        if not in_layout["A"]:  # the layout has no Latin letters
            in_layout |= X11_US_KEYCODES
        return {key: code for key, code in in_layout.items() if code}

    def key_name(self, scan_code: int, virtual_key: int) -> str | None:
        return name_of(scan_code, self._keycodes)

    async def bind(self, combos: Collection[Combo]) -> dict[Combo, str]:
        self._wanted = combos
        self._onlooker.bind(combos)
        self._raw.follow_need()
        problems = self._grab_wanted()
        self._loop.call_soon(self._read_events)  # waiting for replies may have queued events
        return problems

    def _grab_wanted(self) -> dict[Combo, str]:
        self._root.ungrab_key(X.AnyKey, X.AnyModifier)
        self._grabs.clear()
        problems = {}
        for combo in self._wanted:
            if problem := self._grab(combo):
                problems[combo] = problem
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
            self._ungrab_escape()
        self._loop.call_soon(self._read_events)

    def watch_for_a_new_place(self, wanted: bool) -> None:
        self._onlooker.wants_a_new_place = wanted
        if self._connected:
            self._raw.follow_need()

    def _grab_escape(self) -> None:
        """Grabs Escape alone, and with each hotkey's modifiers, which may still be down."""
        with_modifiers = {Combo(hotkey.modifiers, ESCAPE.key) for hotkey in self._wanted}
        for combo in {ESCAPE, *with_modifiers}:
            if combo not in self._wanted:
                self._grab(combo, reported_as=ESCAPE)

    def _ungrab_escape(self) -> None:
        for (keycode, mask), combo in list(self._grabs.items()):
            if combo == ESCAPE:
                del self._grabs[keycode, mask]
                self._ungrab(keycode, mask)
        self._display.flush()

    def _grab(self, combo: Combo, reported_as: Combo | None = None) -> str | None:
        """Grabs a combination, whatever the state of the locks. Returns the reason if it cannot be had."""
        keycode = self._keycodes.get(combo.key)
        if keycode is None:
            return NOT_ON_KEYBOARD
        if combo.is_a_lone_modifier:  # a grab would take its shortcuts from every application
            return None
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
            self._layout_changed(event)
        elif event.type == X.KeyRelease:
            self._released(_Stroke(event.detail, event.time))
        elif event.type == X.KeyPress:
            combo = self._grabs.get((event.detail, event.state & ANY_MODIFIER))
            self._pressed(_Stroke(event.detail, event.time), combo)

    def _layout_changed(self, event: Any) -> None:
        self._display.refresh_keyboard_mapping(event)
        keycodes = self._read_keycodes()
        if keycodes != self._keycodes:
            self._keycodes = keycodes
            self._grab_wanted()

    def _released(self, stroke: _Stroke) -> None:
        if stroke.keycode == self._key_down:
            self._key_down = None
            self._last_release = stroke
            self._report_release_if_up(self._seconds_held())
        else:
            self._other_release = stroke
            self._allow(X.SyncKeyboard, stroke.time)

    def _pressed(self, stroke: _Stroke, combo: Combo | None) -> None:
        if stroke == self._last_release:  # auto-repeat
            self._key_down = stroke.keycode
            self._allow(X.SyncKeyboard, stroke.time)
        elif self._key_down is not None and self._catches_escape:
            self._pressed_while_talking(stroke, combo)
        elif combo is None or self._key_down is not None:
            self._pass_to_focused_window(stroke)
        else:
            self._hotkey_pressed(stroke, combo)

    def _pressed_while_talking(self, stroke: _Stroke, combo: Combo | None) -> None:
        # The grab must last while the user talks: without it, the held key would repeat into their text.
        self._allow(X.SyncKeyboard, stroke.time)
        if stroke.keycode == self._keycodes["Escape"]:
            combo = ESCAPE
        is_repeat = stroke == self._other_release
        if combo and not is_repeat:
            self._on_press(combo)

    def _pass_to_focused_window(self, stroke: _Stroke) -> None:
        """Ends the grab, for a key that was typed before the hotkey's own came up."""
        self._key_down = None
        self._allow(X.ReplayKeyboard, stroke.time)
        self._report_release_if_up()

    def _hotkey_pressed(self, stroke: _Stroke, combo: Combo) -> None:
        self._report_release(self._seconds_held())  # of the hotkey before, if that is still owed
        self._unreleased = _HeldHotkey(stroke.keycode, combo, self._loop.time())
        self._key_down = stroke.keycode
        self._press_time = stroke.time
        self._hold_timer = self._loop.call_later(LONGEST_HOLD_SECONDS, self.let_typing_through)
        self._on_press(combo)

    def _seconds_held(self) -> float:
        """Returns the time from the last hotkey's press to the last release, by the server's clock."""
        return x11.milliseconds_between(self._press_time, self._last_release.time) / 1000

    def _report_release_if_up(self, seconds: float | None = None) -> None:
        """Reports the hotkey's release if the server says that its key is up, and else looks again soon.

        The events do not tell: auto-repeat sends releases too, and none comes once the grab has ended.
        """
        if self._poll_timer:
            self._poll_timer.cancel()
        held = self._unreleased
        if held is None or not self._connected:
            return
        if self._is_down(held.keycode):
            self._poll_timer = self._loop.call_later(RELEASE_POLL_SECONDS, self._poll)
            return
        if seconds is None:
            seconds = self._loop.time() - held.since
        self._report_release(seconds)

    def _is_down(self, keycode: int) -> bool:
        byte, bit = divmod(keycode, 8)
        return bool(self._display.query_keymap()[byte] & (1 << bit))

    def _poll(self) -> None:
        self._read_events()  # first, since a release that arrives as an event has the exact time
        if self._key_down is None:
            self._report_release_if_up()
            self._read_events()

    def _report_release(self, seconds: float) -> None:
        held = self._unreleased
        self._unreleased = None
        if held and self._on_release:
            self._on_release(held.combo, seconds)

    def let_typing_through(self) -> None:
        if self._hold_timer is not None:
            self._cancel_hold_timer()
            self._allow(X.SyncKeyboard, self._press_time)
            self._loop.call_soon(self._read_events)

    def _cancel_hold_timer(self) -> None:
        if self._hold_timer is not None:
            self._hold_timer.cancel()
            self._hold_timer = None

    def _allow(self, mode: int, time: int) -> None:
        """Thaws the keyboard: SyncKeyboard sends us its next event, and ReplayKeyboard ends the grab."""
        self._display.allow_events(mode, time)
        self._display.flush()

    def _disconnect(self) -> None:
        self._connected = False
        self._raw.close()
        self._loop.remove_reader(self._socket)
        self._cancel_hold_timer()

    async def close(self) -> None:
        if self._connected:
            await self.bind(())  # answered by the server, so that the keys are free when this returns
            self._disconnect()
            self._display.close()
