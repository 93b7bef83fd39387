"""The state machine for the windows that a hotkey brings up. It is told what happened, and gives orders.

    HIDDEN -come_up-> ARRIVING -focus_came-> FOCUSED -focus_went-> UNFOCUSED <-looked-> AWAITING_FOCUS

A window in any state goes back to HIDDEN when it is dismissed or hides. A window that is UNFOCUSED at a look
that finds no reason to wait has been left, and is ordered to leave. Any window that is up may get the focus.
"""

from collections.abc import Hashable
from enum import Enum, auto

from msgspec import Struct


class Presence(Enum):
    """Where one window stands."""

    HIDDEN = auto()
    ARRIVING = auto()  # it shows, and has not had the focus yet
    FOCUSED = auto()
    UNFOCUSED = auto()  # the focus has gone, perhaps only for a moment
    AWAITING_FOCUS = auto()  # something is under way, after which the focus may come back


class Order(Enum):
    """What is to be done for a window."""

    SHOW = auto()
    CHECK_ARRIVAL_SOON = auto()  # and report it with `arrival_checked`
    CLAIM_FOCUS = auto()
    RELEASE_TYPING = auto()  # on X11, what is typed after a hotkey is held back until then
    RELEASE_TYPING_ONCE_FOCUSED = auto()
    LOOK_SOON = auto()  # and report it with `looked`
    STOP_LOOKING = auto()
    GIVE_FOCUS_BACK = auto()
    LEAVE = auto()


class Sighting(Struct, frozen=True):
    """What a look at the desktop found, for a window that has lost the focus."""

    wants_to_stay: bool = False  # it has a menu or a dialog open, or holds something that the user needs
    focus_may_return: bool = False  # a key grab has it, say, or a file is being dragged


_WITHOUT_FOCUS = (Presence.UNFOCUSED, Presence.AWAITING_FOCUS)


class WindowStates:
    """Knows each summoned window's `Presence`, and the window that was in front before it came up."""

    def __init__(self) -> None:
        self._presence: dict[Hashable, Presence] = {}
        self._behind: dict[Hashable, int | None] = {}
        self._newcomer: Hashable | None = None  # the only window that may still insist on the focus
        self._newcomer_has_rival = False

    def presence(self, window: Hashable) -> Presence:
        return self._presence.get(window, Presence.HIDDEN)

    def behind(self, window: Hashable) -> int | None:
        """Return the desktop's handle of the window that gets the focus back from this one."""
        return self._behind.get(window)

    def summoned_over(self, window: Hashable, behind: int | None) -> None:
        """Note who gets the focus back. It outlasts hiding, since a window may step aside and return."""
        self._behind[window] = behind

    def hotkey_pressed(self, window: Hashable, *, desktop_names_it: bool) -> list[Order]:
        """Give orders only if the hotkey found its window in use, so that nothing needs to come up.

        Qt's word is not enough: to Qt, the hotkey's own grab takes the focus away.
        """
        presence = self.presence(window)
        if presence is Presence.HIDDEN:
            return []
        if presence is Presence.FOCUSED or desktop_names_it:
            return [Order.RELEASE_TYPING]
        return []

    def come_up(self, window: Hashable, *, has_rival: bool) -> list[Order]:
        """Bring a window up. A rival is a window of ours that has the focus at this moment."""
        if self.presence(window) is not Presence.FOCUSED:
            self._presence[window] = Presence.ARRIVING
        self._newcomer = window
        self._newcomer_has_rival = has_rival
        return [Order.STOP_LOOKING, Order.SHOW, Order.CHECK_ARRIVAL_SOON]

    def arrival_checked(self, window: Hashable) -> list[Order]:
        """Insist on the focus if it has not come, or if a rival's own claim may still be on its way."""
        if window != self._newcomer or self.presence(window) is Presence.HIDDEN:
            return []
        self._newcomer = None
        if self._newcomer_has_rival or self.presence(window) is not Presence.FOCUSED:
            return [Order.CLAIM_FOCUS]
        return []

    def presented(self) -> list[Order]:
        """An ordinary window was brought to the front. No window that came up before may outbid it."""
        self._newcomer = None
        return [Order.CLAIM_FOCUS]

    def focus_came(self, window: Hashable) -> list[Order]:
        """Qt's word for this can be from the window's last opening, so typing waits for the desktop's."""
        if self.presence(window) is not Presence.HIDDEN:
            self._presence[window] = Presence.FOCUSED
        return [Order.STOP_LOOKING, Order.RELEASE_TYPING_ONCE_FOCUSED]

    def focus_went(self, window: Hashable) -> list[Order]:
        if self.presence(window) is not Presence.FOCUSED:
            return []
        self._presence[window] = Presence.UNFOCUSED
        return [Order.LOOK_SOON]

    def looked(self, window: Hashable, sighting: Sighting) -> list[Order]:
        """Decide whether the user has left a window that is without the focus."""
        presence = self.presence(window)
        if presence not in _WITHOUT_FOCUS or sighting.wants_to_stay:
            return []
        if sighting.focus_may_return:
            self._presence[window] = Presence.AWAITING_FOCUS
            return [Order.LOOK_SOON]
        if presence is Presence.AWAITING_FOCUS:  # the focus, or a dropped file, comes a moment after
            self._presence[window] = Presence.UNFOCUSED
            return [Order.LOOK_SOON]
        self._presence[window] = Presence.HIDDEN
        return [Order.LEAVE]

    def dismissed(self, window: Hashable) -> list[Order]:
        """The user closed a window.

        Only one that is still up gives the focus back: later, that could come after the next hotkey, and
        take its typing.
        """
        was_up = self.presence(window) is not Presence.HIDDEN
        self._presence[window] = Presence.HIDDEN
        if was_up and self.behind(window) is not None:
            return [Order.GIVE_FOCUS_BACK, Order.LEAVE]
        return [Order.LEAVE]

    def hid(self, window: Hashable) -> list[Order]:
        """A window is out of sight, whoever hid it."""
        self._presence[window] = Presence.HIDDEN
        return [Order.STOP_LOOKING]
