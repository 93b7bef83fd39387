"""A box that searches while the user types."""

from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QLineEdit

from assistant.ui.bridge import Bridge, RepeatedRequest
from assistant.ui.theme import icon
from assistant.ui.widgets.layout import shortcut

T = TypeVar("T")
TYPING_PAUSE_MS = 120
MAX_LENGTH = 500


class SearchBox(QLineEdit, Generic[T]):
    """Runs `find` in the core at a pause in typing, and gives `show` only what fits the words in the box.

    `entered` (Enter) and `stepped_down` (Down) wait until the results for those words have been shown.
    """

    entered = Signal()
    stepped_down = Signal()

    def __init__(
        self,
        bridge: Bridge,
        name: str,
        find: Callable[[str], Coroutine[Any, Any, T]],
        show: Callable[[T], object],
        failed: Callable[[str], object] | None = None,
    ) -> None:
        super().__init__(placeholderText=name, maxLength=MAX_LENGTH)
        self._find = find
        self._show = show
        self._failed = failed
        self._request = RepeatedRequest(bridge)
        self._shown_query: str | None = None
        self._waiting_key: Callable[[], None] | None = None  # it was pressed before its results came
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._pause.timeout.connect(self.search)
        self.setAccessibleName(name)
        self.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
        self.textChanged.connect(self._typed)
        self.returnPressed.connect(partial(self._once_shown, self.entered.emit))
        down = shortcut("Down", self, partial(self._once_shown, self.stepped_down.emit))
        down.setContext(Qt.ShortcutContext.WidgetShortcut)

    def search(self) -> None:
        """Search now: when the page comes into sight, or what it lists has changed."""
        self._pause.stop()
        query = self.text()
        self._request.run(self._find(query), partial(self._found, query), self._failed)

    def take_focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def _typed(self) -> None:
        self._request.drop()
        self._waiting_key = None
        self._pause.start()

    def _once_shown(self, announce_key: Callable[[], None]) -> None:
        if self.text() == self._shown_query:
            announce_key()
            return
        self._waiting_key = announce_key
        if not self._request.is_waiting:
            self.search()

    def _found(self, query: str, results: T) -> None:
        announce_key = self._waiting_key
        self._waiting_key = None
        self._shown_query = query
        self._show(results)
        if announce_key and self.isVisible() and self.window().focusWidget() is self:
            announce_key()
