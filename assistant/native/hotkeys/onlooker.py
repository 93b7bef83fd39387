"""Picks what matters out of keys that pass on to the focused application. No other key is reported."""

import time
from collections.abc import Collection

from assistant.base.combo import Combo
from assistant.native.hotkeys import ESCAPE, NEW_PLACE, OnPress, OnRelease

CLICK = "Click"
_TO_A_NEW_PLACE = ("Enter", "Tab", "Space", CLICK)
_CLEARING_WITH_CTRL = ("A", "C", "U")  # select all, and in a shell, give up the line


class Onlooker:
    """Reports a modifier that is held alone, and while asked to, each key that begins a new place."""

    def __init__(self, on_press: OnPress, on_release: OnRelease) -> None:
        self._on_press = on_press
        self._on_release = on_release
        self._lone_modifiers: set[str] = set()
        self._keys_of_hotkeys: set[str] = set()
        self._held: str | None = None
        self._held_since = 0.0
        self._is_alone = False
        self.wants_a_new_place = False

    @property
    def is_needed(self) -> bool:
        return bool(self._lone_modifiers or self._held) or self.wants_a_new_place

    def bind(self, combos: Collection[Combo]) -> None:
        self._lone_modifiers = {combo.key for combo in combos if combo.is_a_lone_modifier}
        self._keys_of_hotkeys = {combo.key for combo in combos}

    def down(self, key: str | None, *, others_are_down: bool, with_ctrl: bool = False) -> None:
        """`key` is None where it has no name."""
        if self._held:
            if key != self._held and self._is_alone:  # its own repeats join nothing
                self._is_alone = False
                self._on_press(ESCAPE)
        elif key and key in self._lone_modifiers and not others_are_down:
            self._held = key
            self._held_since = time.monotonic()
            self._is_alone = True
            self._on_press(Combo.of((), key))
        may_be_a_hotkey = others_are_down and key in self._keys_of_hotkeys
        moves_on = key in _TO_A_NEW_PLACE and not may_be_a_hotkey
        if self.wants_a_new_place and (moves_on or (with_ctrl and key in _CLEARING_WITH_CTRL)):
            self._on_press(NEW_PLACE)

    def up(self, key: str | None) -> None:
        if key and key == self._held:
            self._held = None
            self._on_release(Combo.of((), key), time.monotonic() - self._held_since)
