"""What to add to a desktop's own shortcuts, where it has no portal for hotkeys."""

import shlex

from assistant.base.child import own_command
from assistant.base.combo import MODIFIERS, Combo
from assistant.base.paths import Paths
from assistant.native.session import desktop_is
from assistant.native.wayland import compositors

PLACES = {
    "GNOME": "In GNOME's Settings, under Keyboard, Custom Shortcuts, add",
    "KDE": "In System Settings, under Shortcuts, add a command",
    compositors.SWAY: "In ~/.config/sway/config, add",
    compositors.HYPRLAND: "In ~/.config/hypr/hyprland.conf, add",
}
_KEYSYMS = {
    "RightCtrl": "Control_R",
    "RightAlt": "Alt_R",
    "RightSuper": "Super_R",
    "`": "grave",
    "-": "minus",
    "=": "equal",
    "[": "bracketleft",
    "]": "bracketright",
    "\\": "backslash",
    ";": "semicolon",
    "'": "apostrophe",
    ",": "comma",
    ".": "period",
    "/": "slash",
    "Space": "space",
    "Enter": "Return",
    "Backspace": "BackSpace",
    "PageUp": "Prior",
    "PageDown": "Next",
}
_SWAY_MODIFIERS = {"Ctrl": "Ctrl", "Super": "Mod4", "Alt": "Mod1", "Shift": "Shift"}
_HYPRLAND_MODIFIERS = {"Ctrl": "CTRL", "Super": "SUPER", "Alt": "ALT", "Shift": "SHIFT"}


def keysym_of(combo: Combo) -> str:
    """Returns the name that XKB has for a combination's key."""
    if combo.key in _KEYSYMS:
        return _KEYSYMS[combo.key]
    return combo.key.lower() if len(combo.key) == 1 else combo.key


def modifiers_of(combo: Combo, names: dict[str, str]) -> list[str]:
    """Lists a combination's modifiers in the usual order, each by the name that `names` has for it."""
    return [names[modifier] for modifier in MODIFIERS if modifier in combo.modifiers]


def this_desktop() -> str:
    """Returns the key in `PLACES` for the running desktop. An unknown one counts as GNOME."""
    if compositor := compositors.running():
        return compositor
    return next((desktop for desktop in PLACES if desktop_is(desktop)), "GNOME")


def lines_for(desktop: str, paths: Paths, action: str, combo: Combo, *, is_held: bool) -> list[str]:
    """Writes what the user adds to a desktop's shortcuts, so that a combination triggers an action.

    GNOME and KDE tell of no release, so there a talk key begins at one press and ends at the next.
    """
    command = _trigger_command(paths, action)
    if desktop == compositors.SWAY:
        keys = "+".join([*modifiers_of(combo, _SWAY_MODIFIERS), keysym_of(combo)])
        on_press = f"bindsym --no-repeat {keys} exec {command}"
        on_release = f"bindsym --release {keys} exec {command} --release"
    elif desktop == compositors.HYPRLAND:
        modifiers = " ".join(modifiers_of(combo, _HYPRLAND_MODIFIERS))
        keys = f"{modifiers}, {keysym_of(combo)}"
        on_press = f"bind = {keys}, exec, {command}"
        on_release = f"bindr = {keys}, exec, {command} --release"
    else:
        return [command]
    return [on_press, on_release] if is_held else [on_press]


def _trigger_command(paths: Paths, action: str) -> str:
    command = own_command()
    if paths != Paths.default():
        command += ["--home", str(paths.home), "--models", str(paths.models)]
    return shlex.join([*command, "trigger", action])
