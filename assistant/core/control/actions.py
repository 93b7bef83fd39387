"""What a hotkey, a tray item or `assistant trigger` can set off."""

import sys
import time
from collections.abc import Awaitable, Callable, Sequence

from msgspec import Struct

from assistant.base.combo import Combo
from assistant.base.errors import InvalidInput
from assistant.base.events import Events
from assistant.base.values import Ability, Trigger
from assistant.core.chats.snapshot import ChatSnapshot
from assistant.core.senses.context import Context, ContextCollector
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.sensors import Sensors

ASK = "ASK"
OPEN_WINDOW = "OPEN_WINDOW"
TOGGLE_PRIVACY_MODE = "TOGGLE_PRIVACY_MODE"
PUSH_TO_TALK = "PUSH_TO_TALK"
DICTATE = "DICTATE"
TOGGLE_CAMERA = "TOGGLE_CAMERA"

# Editors and browsers use Ctrl, Alt and Shift, and Ctrl+Alt is AltGr. On macOS they use Cmd+Option too.
_DEFAULT_MODIFIERS = ("Ctrl", "Super", "Alt") if sys.platform == "darwin" else ("Super", "Alt")


class Action(Struct, frozen=True):
    """Something that the user can set off from anywhere, and that has a hotkey."""

    name: str
    label: str
    default_key: str
    run: Callable[[Trigger], Awaitable[None]]
    needs_window: bool = True
    takes_typing: bool = False  # its window calls `HotkeyManager.let_typing_through` once it has the focus
    needs: Ability | None = None
    is_optional: bool = False  # its hotkey is off at first, and is listed by its feature
    has_a_row: bool = False  # below the overlay's box
    # For an action that can be held: called with the seconds for which its key was down.
    release: Callable[[float], None] | None = None

    @property
    def default_combo(self) -> Combo:
        return Combo.of(_DEFAULT_MODIFIERS, self.default_key)


class OverlayRequested(Struct, frozen=True):
    """The overlay is to open, with what was sensed before it took the focus."""

    trigger: Trigger
    context: Context
    focus_was: int | None
    chat: ChatSnapshot | None = None  # to show; without one, asking again closes the overlay


class OverlayDismissed(Struct, frozen=True):
    """The user has closed the overlay."""


class WindowRequested(Struct, frozen=True):
    """The main window is to open."""


class Actions:
    """Lists the core's actions and the features', and runs one by its name."""

    def __init__(
        self, events: Events, context: ContextCollector, sensors: Sensors, privacy: PrivacyManager
    ) -> None:
        async def ask(trigger: Trigger) -> None:
            events.publish(OverlayRequested(trigger, context.collect(), sensors.focused_handle()))

        async def open_window(_: Trigger) -> None:
            events.publish(WindowRequested())

        async def toggle_privacy_mode(_: Trigger) -> None:
            await privacy.toggle()

        self._pressed_at = 0.0
        self.all = [
            Action(ASK, "Ask", "A", ask, takes_typing=True),
            Action(OPEN_WINDOW, "Open the main window", "O", open_window),
            Action(
                TOGGLE_PRIVACY_MODE,
                "Privacy mode",
                "X",
                toggle_privacy_mode,
                needs_window=False,
                has_a_row=True,
            ),
        ]

    def replace_optional(self, prefix: str, actions: Sequence[Action]) -> None:
        """Puts these in place of all whose names begin with `prefix`. `HotkeyManager.load` binds them."""
        others = [action for action in self.all if not action.name.startswith(prefix)]
        self.all = [*others, *actions]

    def find(self, name: str) -> Action:
        """Returns the action of that name, in any letter case and with hyphens for underscores."""
        for action in self.all:
            if action.name == name.upper().replace("-", "_"):
                return action
        names = ", ".join(action.name for action in self.all)
        raise InvalidInput(f"There is no action “{name}”. Choose from: {names}.")

    async def run(self, name: str, trigger: Trigger) -> None:
        self._pressed_at = time.monotonic()
        await self.find(name).run(trigger)

    def release(self, name: str) -> None:
        """Ends a held action for a desktop's own shortcut, which cannot tell how long its key was down."""
        action = self.find(name)
        if action.release is None:
            raise InvalidInput(f"{action.name} is not held, so it has no release.")
        action.release(time.monotonic() - self._pressed_at)
