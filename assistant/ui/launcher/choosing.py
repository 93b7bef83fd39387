"""Follows the box with rows, and turns keys into a choice among them."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from assistant.core.launcher.ordering import LONGEST_NAME, is_a_sentence, joined
from assistant.core.launcher.rows import Keys, Row, RowAction
from assistant.core.launcher.service import Launcher, RowsFound
from assistant.core.turns.while_typing import Typed
from assistant.ui.bridge import Bridge
from assistant.ui.chat.panel import ChatPanel
from assistant.ui.launcher.row_list import RowList
from assistant.ui.widgets.layout import shortcut

TICK_MS = 1000
STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}
ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class RowChooser(QObject):
    """A key acts only on the rows of the text that is in the box.

    One that is pressed before they have come waits for them, and so do the keys after it.
    """

    changed = Signal()
    taken = Signal(object, object)  # the row, and its action

    def __init__(self, host: QWidget, bridge: Bridge, launcher: Launcher, panel: ChatPanel) -> None:
        super().__init__(host)
        self._host = host
        self._bridge = bridge
        self._launcher = launcher
        self._panel = panel
        self.list = RowList()
        self._typed: Typed | None = None
        self._shown_for: Typed | None = None
        self._is_fresh = True
        self._has_moved = False
        self._waiting: Callable[[], object] | None = None
        self._held: deque[QKeyEvent] = deque()
        self._tick = QTimer(self, singleShot=True, interval=TICK_MS)
        self._tick.timeout.connect(panel.tell_what_is_typed)
        self.list.clicked.connect(lambda _: self._take(Keys.MAIN))
        panel.typed.connect(self._note)
        panel.changed.connect(self._hide_beside_a_chat)
        panel.composer.installEventFilter(self)
        bridge.announced.connect(self._on_event)
        for keys in Keys:
            if keys is not Keys.MAIN:
                shortcut(keys, host, partial(self.press, keys))

    @property
    def is_waiting(self) -> bool:
        """Whether a key has been pressed for rows that have not come yet."""
        return self._waiting is not None

    def look_again(self) -> None:
        """Reads the sources anew: the overlay has opened, or something has changed."""
        self._is_fresh = True
        self._panel.tell_what_is_typed()

    def rest(self) -> None:
        self._typed = None
        self._shown_for = None
        self._stop_waiting()
        self._show((), -1)
        self._bridge.call(self._launcher.rest)

    def _note(self, typed: Typed) -> None:
        if not self._host.isVisible():
            return
        was_emptied = self._typed is not None and bool(self._typed.text) and not typed.text
        self._typed = typed
        self._tick.stop()
        self._bridge.call(self._launcher.note, typed, self._is_fresh or was_emptied)
        self._is_fresh = False
        if was_emptied:
            self._show((), -1)

    def _on_event(self, event: object) -> None:
        if not (isinstance(event, RowsFound) and event.typed is self._typed):
            return
        if self._waiting and not (event.is_complete or event.is_overdue):
            return
        self._show_found(event)
        if waiting := self._waiting:
            self._waiting = None
            self.changed.emit()
            waiting()
            while self._held and not self._waiting:
                QApplication.sendEvent(self._panel.composer, self._held.popleft())

    def _show_found(self, found: RowsFound) -> None:
        before = self._shown_for
        self._shown_for = found.typed
        chosen = self.list.chosen
        first = 0 if found.typed.text.strip() and found.rows else -1  # Enter in the empty box takes no row
        if before is found.typed and self.list.rows:
            anchor = max(self.list.currentRow(), self.list.under_pointer)
            rows = joined(self.list.rows, anchor, found.rows, has_moved=self._has_moved)
            self._show(rows, self.list.currentRow())
        elif before and before.text == found.typed.text and chosen and self._has_moved:
            keys = [row.key for row in found.rows]
            self._show(found.rows, keys.index(chosen.key) if chosen.key in keys else first)
        else:
            self._has_moved = False
            self._show(found.rows, first)
        self._hide_beside_a_chat()
        if not found.typed.text and any(row.kind == "timer" for row in self.list.rows):
            self._tick.start()

    def _hide_beside_a_chat(self) -> None:
        panel = self._panel
        if self.list.rows and panel.composer.document().isEmpty() and (panel.busy or panel.chat.turns):
            self._show((), -1)

    def _show(self, rows: Sequence[Row], chosen: int) -> None:
        if rows != self.list.rows or chosen != self.list.currentRow():
            self.list.show_rows(rows, chosen)
            self.changed.emit()

    def eventFilter(self, box: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        if self._waiting and event.key() == Qt.Key.Key_Escape:
            self._stop_waiting()
        elif self._waiting:
            self._held.append(QKeyEvent(event.type(), event.key(), event.modifiers(), event.text()))
            return True
        if event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        if event.key() in ENTER:
            self.press(Keys.MAIN)
            return True
        return event.key() in STEPS and self._step(STEPS[event.key()])

    def _stop_waiting(self) -> None:
        self._waiting = None
        self._held.clear()
        self.changed.emit()

    def press(self, keys: Keys) -> None:
        """Does what these keys stand for on the chosen row."""
        text = self._panel.composer.text()
        if keys is Keys.MAIN and not self._is_current() and not _may_be_a_row(text):
            self._panel.submit()
        else:
            self._once_current(partial(self._take, keys))

    def _step(self, step: int) -> bool:
        """Returns whether the arrow was for the rows, and not for the box."""
        composer = self._panel.composer
        is_above_all = step < 0 and composer.document().isEmpty() and self.list.chosen is None
        if is_above_all or not composer.has_one_line:
            return False
        self._once_current(partial(self._move, step))
        return True

    def _move(self, step: int) -> None:
        highest = -1 if self._panel.composer.document().isEmpty() else 0
        self._has_moved = True
        self._show(self.list.rows, min(max(self.list.currentRow() + step, highest), len(self.list.rows) - 1))

    def _is_current(self) -> bool:
        self._bridge.catch_up()
        if self._typed is None or self._shown_for is None:
            return self._typed is None
        return self._shown_for.text == self._typed.text and self._shown_for.chat is self._typed.chat

    def _once_current(self, act: Callable[[], object]) -> None:
        if self._is_current():
            act()
        elif not self._waiting:
            self._waiting = act
            self.changed.emit()

    def _take(self, keys: Keys) -> None:
        row = self.list.chosen
        action = _action_on(keys, row)
        if action:
            self.taken.emit(row, action)
        elif keys is Keys.MAIN:
            self._panel.submit()


def _action_on(keys: Keys, row: Row | None) -> RowAction | None:
    return next((action for action in row.actions if action.keys is keys), None) if row else None


def _may_be_a_row(text: str) -> bool:
    """A sentence need not wait for its rows, unless it may be a sum."""
    if not text.strip() or len(text) > LONGEST_NAME:
        return False
    return not is_a_sentence(text) or any(sign.isdigit() for sign in text)
