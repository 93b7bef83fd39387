"""Pressing keys on sway and Hyprland, through wtype."""

from assistant.native.wayland import pasting


def press(modifier: str | None, key: str, times: int) -> None:
    keys = [key for _ in range(times)]
    modifiers = (modifier.lower(),) if modifier else ()
    pasting.press(*keys, modifiers=modifiers)
