"""A window that a hotkey brings up for typing. No key is lost, or reaches the application behind."""

from PySide6.QtCore import QEvent, QRect
from PySide6.QtWidgets import QWidget

from assistant.ui.summoning.summoner import Summoner
from assistant.ui.theme import scaled
from assistant.ui.widgets.floating import FloatingWindow, screen_under_pointer

SIDE_MARGIN = 16
SHARE_OF_HEIGHT = 0.78


class SummonedWindow(FloatingWindow):
    """Leaves all decisions about the focus to the `Summoner`.

    A subclass answers its hotkey with `hotkey_finds_in_use` and `come_up_over`, and closes with `dismiss`.
    It may override `wants_to_stay` and `leave`.
    """

    def __init__(self, title: str, summoner: Summoner) -> None:
        super().__init__(title)
        self._summoner = summoner
        summoner.add(self, self.wants_to_stay, self.leave)

    def room(self, width: int) -> QRect:
        """Return where it may grow: high on the pointer's screen, and no wider than that."""
        screen = screen_under_pointer().availableGeometry()
        room = QRect(
            0, 0, min(scaled(width), screen.width() - 2 * SIDE_MARGIN), int(screen.height() * SHARE_OF_HEIGHT)
        )
        room.moveTo(screen.center().x() - room.width() // 2, screen.top() + screen.height() // 6)
        return room

    def hotkey_finds_in_use(self, focused: int | None) -> bool:
        """Whether its hotkey was pressed inside it. `focused` is the window that the desktop named then."""
        return self._summoner.hotkey_finds_in_use(self, focused)

    def come_up_over(self, behind: int | None, box: QWidget) -> None:
        """Show with the caret in `box`. The window `behind` gets the focus back at `dismiss`."""
        self._summoner.summoned_over(self, behind)
        self.come_back(box)

    def come_back(self, box: QWidget) -> None:
        """Show with the caret in `box`, over the same window as the last time."""
        box.setFocus()
        self._summoner.come_up(self)

    def dismiss(self) -> None:
        """Give the focus back, and leave."""
        self._summoner.dismiss(self)

    def wants_to_stay(self) -> bool:
        """Whether it stays up when the user turns to another window."""
        return False

    def leave(self) -> None:
        """Hide, having been dismissed or left."""
        self.hide()

    def event(self, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.WindowActivate:
            self._summoner.focus_came(self)
        elif kind == QEvent.Type.WindowDeactivate:
            self._summoner.focus_went(self)
        elif kind == QEvent.Type.Hide and not self.isVisible():  # on another workspace it is still up
            self._summoner.hid(self)
        return super().event(event)
