"""Picks the hotkeys out of all the key events that a keyboard hook sees."""

import time
from collections.abc import Collection, Iterable

from assistant.base.combo import Combo
from assistant.native.hotkeys import ESCAPE, OnPress, OnRelease
from assistant.native.hotkeys.keycodes import NATIVE_CODES, name_of
from assistant.native.hotkeys.onlooker import Onlooker


class HotkeyMatcher:
    """Decides for each key event whether it belongs to a hotkey, and so must be swallowed."""

    def __init__(self, combos: Collection[Combo], on_press: OnPress, on_release: OnRelease) -> None:
        self._combos = combos
        self._on_press = on_press
        self._on_release = on_release
        self._held: dict[int, tuple[Combo, float]] = {}  # by key code, each with the time of its press
        self.catches_escape = False
        self.onlooker = Onlooker(on_press, on_release)
        self.onlooker.bind(combos)

    def down(self, code: int, modifiers: Iterable[str]) -> bool:
        """Takes in a key's press, and returns whether to swallow it."""
        if code in self._held:  # auto-repeat
            return True
        combo = Combo.of(modifiers, name_of(code, NATIVE_CODES) or "")
        self.onlooker.down(
            combo.key, others_are_down=bool(combo.modifiers), with_ctrl=combo.modifiers == {"Ctrl"}
        )
        if self._counts_as_escape(combo):
            combo = ESCAPE
        elif combo not in self._combos or combo.is_a_lone_modifier:
            return False
        self._held[code] = (combo, time.monotonic())
        self._on_press(combo)
        return True

    def _counts_as_escape(self, combo: Combo) -> bool:
        """Accepts Escape alone, and with the modifiers of a hotkey, which may still be down."""
        if not self.catches_escape or combo.key != ESCAPE.key:
            return False
        if self._held or not combo.modifiers:
            return True
        return any(combo.modifiers == hotkey.modifiers for hotkey in self._combos)

    def up(self, code: int) -> bool:
        """Takes in a key's release, and returns whether to swallow it."""
        self.onlooker.up(name_of(code, NATIVE_CODES))
        if code not in self._held:
            return False
        combo, pressed_at = self._held.pop(code)
        self._on_release(combo, time.monotonic() - pressed_at)
        return True
