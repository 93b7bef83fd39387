"""A part of a page that is drawn from what the core reads, and drawn again when that changes."""

from abc import abstractmethod
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import Future
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from assistant.base.events import Changed, Topic
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.editing import Editable, is_editing
from assistant.ui.widgets.layout import STRETCH, Item, clear, column, frame, label, shrinkable

T = TypeVar("T")
R = TypeVar("R")
AT_FIRST = 20  # rows of a long list
MORE_FACTOR = 3
RELOAD_AFTER_MS = 250  # an import announces many changes, and one reading serves them all


def words(text: str, kind: str = "") -> QLabel:
    """Build a label whose text can be selected, and in which a long address does not widen the window."""
    result = shrinkable(label(text, kind))
    result.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return result


def card(*parts: Item, gap: int = 12) -> QWidget:
    """Stack parts in a box with a border."""
    return frame(column(*parts, gap=gap, margins=16), "card")


class Live(QWidget, Generic[T]):
    """Shows the `parts` of what `read` gives, anew when it comes into sight and when a topic changes."""

    topics: tuple[Topic, ...] = ()

    def __init__(self, shell: Shell, gap: int = 16) -> None:
        super().__init__()
        self.shell = shell
        self.notice = Notice()
        self.above = column(self.notice, gap=16)  # for what is not drawn again
        self._parts = column(gap=gap)
        self.below = column()  # likewise
        self._rows_shown: dict[str, int] = {}  # by the name of a long list
        self._reading = RepeatedRequest(shell.bridge)
        self.setLayout(column(self.above, self._parts, self.below, STRETCH, gap=gap))
        self._reload = QTimer(self, singleShot=True, interval=RELOAD_AFTER_MS)
        self._reload.timeout.connect(self._load_unless_editing)
        shell.bridge.announced.connect(self._on_event)

    @abstractmethod
    async def read(self) -> T:
        """Read what is to be shown. This runs in the core."""

    @abstractmethod
    def parts(self, found: T) -> Iterable[QWidget]:
        """Build the widgets that show it."""

    def showEvent(self, event: QShowEvent) -> None:
        self._load_unless_editing()

    def _on_event(self, event: object) -> None:
        if not isinstance(event, Changed):
            return
        if event.topic == Topic.DATA:
            self.forget()
        if event.topic in self.topics and self.isVisible() and not self._reload.isActive():
            self._reload.start()

    def forget(self) -> None:
        """Take away what may quote something erased, and offer to bring it back."""
        self.notice.dismiss()

    def _load_unless_editing(self) -> None:
        if not is_editing(self):
            self.load()

    def load(self) -> None:
        self._reading.run(self.read(), self._draw, self.notice.fail)

    def _draw(self, found: T) -> None:
        if is_editing(self):  # an open editor stays, and its end loads again
            return
        focused = self.window().focusWidget()
        focused_name = focused.accessibleName() if focused and self.isAncestorOf(focused) else ""
        clear(self._parts)
        for part in self.parts(found):
            self._add_part(part)
        if focused and focused_name and not focused.isVisible():
            self._focus_successor(type(focused), focused_name)

    def _add_part(self, part: QWidget) -> None:
        self._parts.addWidget(part)
        part.show()
        editables = [part] if isinstance(part, Editable) else part.findChildren(Editable)
        for editable in editables:
            editable.ended.connect(self.load)

    def _focus_successor(self, kind: type[QWidget], name: str) -> None:
        """Keep the keyboard's place, on the new control that stands for the one that had the focus."""
        for control in self.findChildren(kind):
            if control.accessibleName() == name and control.isVisible():
                control.setFocus()
                return
        self.setFocus()

    def act(self, work: Coroutine[Any, Any, R], then: Callable[[R], object] | None = None) -> Future[R]:
        """Run `work` in the core, and show a failure in the notice."""
        return self.shell.bridge.run(work, then, self.notice.fail)

    def some(
        self, name: str, items: list[R], build: Callable[[R], QWidget], first: int = AT_FIRST
    ) -> list[QWidget]:
        """Build the first rows of a long list, and a button for more."""
        count = self._rows_shown.get(name, first)

        def show_more() -> None:
            self._rows_shown[name] = count * MORE_FACTOR
            self.load()

        rows = [build(item) for item in items[:count]]
        left = len(items) - count
        if left > 0:
            rows.append(Button(f"Show more ({left:,} left)", show_more, "link"))
        return rows
