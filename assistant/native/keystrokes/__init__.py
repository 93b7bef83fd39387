"""Pressing the keys that paste, copy and select, in whichever window has the focus."""

import sys

from assistant.base.errors import Unavailable
from assistant.base.values import Ability
from assistant.native.accessibility import require_accessibility
from assistant.native.session import Session, current_session
from assistant.native.wayland.abilities import why_not

COMMAND = "Control"  # on macOS, the Command key
# These give Ctrl+V another meaning. All paste on Shift+Insert, some the clipboard and some the selection.
_PARTS_OF_TERMINAL_NAMES = (
    "term console konsole rxvt kitty alacritty tilix guake yakuake tilda sakura ptyxis kgx blackbox ghostty "
    "st-256color putty contour warp tabby hyper emacs vim"
).split()
_WHOLE_TERMINAL_NAMES = (
    "st rio foot footclient cmd powershell pwsh conhost mintty conemu conemu64 wsl".split()
)


def is_terminal(app: str | None) -> bool:
    """Whether it pastes on a terminal's keys."""
    name = (app or "").lower().replace("mattermost", "")
    return name in _WHOLE_TERMINAL_NAMES or any(part in name for part in _PARTS_OF_TERMINAL_NAMES)


def has_a_shell(app: str | None) -> bool:
    """Emacs and Vim paste as a terminal does, but people write prose in them."""
    return is_terminal(app) and not any(editor in (app or "").lower() for editor in ("emacs", "vim"))


def require_keystrokes() -> None:
    """Raises Unavailable, with the reason, where the assistant may not press keys."""
    if why := why_not(Ability.TYPING):
        raise Unavailable(why)
    require_accessibility()


def modifiers_are_down() -> bool:
    """Tells whether the user still holds a modifier, which would mix with the keys that we press."""
    if sys.platform == "win32":
        from assistant.native.keystrokes.windows import any_modifier_is_down
    elif sys.platform == "darwin":
        from assistant.native.keystrokes.macos import any_modifier_is_down
    elif current_session() is Session.WAYLAND:
        return False  # wtype's keyboard has its own
    else:
        from assistant.native.keystrokes.x11 import any_modifier_is_down
    return any_modifier_is_down()


def press_paste(*, in_terminal: bool) -> None:
    if in_terminal and sys.platform != "darwin":  # Cmd+V means nothing else to a shell
        _press("Shift", "Insert")
    else:
        _press(COMMAND, "V")


def press_copy() -> None:
    """Copies without Ctrl+C: a terminal in an editor looks like the editor, and would take an interrupt."""
    _press(COMMAND, "C" if sys.platform == "darwin" else "Insert")


def select_backward(characters: int) -> None:
    _press("Shift", "Left", characters)


def leave_selection() -> None:
    """Deselects, and leaves the cursor at the selection's end."""
    _press(None, "Right")


def _press(modifier: str | None, key: str, times: int = 1) -> None:
    """Taps a key so many times, while Shift, COMMAND or no modifier is held."""
    if sys.platform == "win32":
        from assistant.native.keystrokes.windows import press
    elif sys.platform == "darwin":
        from assistant.native.keystrokes.macos import press
    elif current_session() is Session.WAYLAND:
        from assistant.native.keystrokes.wayland import press
    else:
        from assistant.native.keystrokes.x11 import press
    press(modifier, key, times)
