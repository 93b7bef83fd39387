"""A part of a page that is drawn from what the core reads, and drawn again when that changes."""

from abc import abstractmethod
from collections.abc import Callable, Coroutine, Iterable
from concurrent.futures import Future
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from assistant.base.events import Changed, Topic
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.editing import Editable, is_editing
from assistant.ui.widgets.layout import STRETCH, Item, clear, column, frame, label

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

T = TypeVar("T")
R = TypeVar("R")
AT_FIRST = 20  # rows of a long list


def words(text: str, kind: str = "") -> QLabel:
    """A long address in it does not widen the window."""
    result = label(text, kind)
    result.setMinimumWidth(1)
    result.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return result


def card(*parts: Item, gap: int = 12) -> QWidget:
    return frame(column(*parts, gap=gap, margins=16), "card")


class Live(QWidget, Generic[T]):
    topics: tuple[Topic, ...] = ()

    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self.shell, self.notice = shell, Notice()
        self._parts, self._shown = column(gap=16), dict[str, int]()
        self._reading = RepeatedRequest(shell.bridge)
        self.above = column(self.notice, gap=16)
        self.setLayout(column(self.above, self._parts, STRETCH, gap=16))
        self._soon = QTimer(self, singleShot=True, interval=250)
        self._soon.timeout.connect(self._load_unless_editing)
        shell.bridge.announced.connect(self._on_event)

    @abstractmethod
    async def read(self) -> T: ...

    @abstractmethod
    def parts(self, found: T) -> Iterable[QWidget]: ...

    def showEvent(self, event: QShowEvent) -> None:
        self._load_unless_editing()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.DATA):
            self.notice.dismiss()  # it may quote what was erased, and offer to bring it back
        if (
            isinstance(event, Changed)
            and event.topic in self.topics
            and self.isVisible()
            and not self._soon.isActive()
        ):
            self._soon.start()

    def _load_unless_editing(self) -> None:
        if not is_editing(self):
            self.load()

    def load(self) -> None:
        self._reading.run(self.read(), self._draw, self.notice.fail)

    def _draw(self, found: T) -> None:
        """The keyboard keeps its place. An open editor stays, and its end loads again."""
        if is_editing(self):
            return
        focused = self.window().focusWidget()
        name = focused.accessibleName() if focused and self.isAncestorOf(focused) else ""
        clear(self._parts)
        for each in self.parts(found):
            self._parts.addWidget(each)
            each.show()
            for editable in [each] if isinstance(each, Editable) else each.findChildren(Editable):
                editable.ended.connect(self.load)
        if name and focused and not focused.isVisible():
            alike = (
                it
                for it in self.findChildren(type(focused))
                if it.accessibleName() == name and it.isVisible()
            )
            next(alike, self).setFocus()

    def act(self, work: Coroutine[Any, Any, R], then: Callable[[R], object] | None = None) -> Future[R]:
        return self.shell.bridge.run(work, then, self.notice.fail)

    def some(
        self, name: str, items: list[R], build: Callable[[R], QWidget], first: int = AT_FIRST
    ) -> list[QWidget]:
        """The first rows of a list, and a button for more."""

        def more() -> None:
            self._shown[name] = count * 3
            self.load()

        count = self._shown.get(name, first)
        left = len(items) - count
        return [
            *map(build, items[:count]),
            *([Button(f"Show more ({left:,} left)", more, "link")] if left > 0 else []),
        ]
