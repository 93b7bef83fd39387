"""The menu of actions on a text."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem

from assistant.features.writing.actions import TextAction, typed_action
from assistant.ui.theme import icon
from assistant.ui.widgets.layout import styled

MAX_TYPED = 500  # characters
ARROW_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class MenuRow(NamedTuple):
    """One line of the menu, and what choosing it does."""

    icon: str
    words: str
    choose: Callable[[], object]


class ActionMenu(QListWidget):
    """Lists the actions, narrowed by what is typed in its `box`. What fits none is itself the instruction."""

    filled = Signal()

    def __init__(self, run: Callable[[TextAction, str], object]) -> None:
        """`run` is given the chosen action, and its choice if it has choices."""
        super().__init__()
        self._run = run
        self._actions: Sequence[TextAction] = ()
        self._extra_rows: Sequence[MenuRow] = ()
        self._rows: list[MenuRow] = []  # those that show
        self.choosing_for: TextAction | None = None  # the action whose choices are listed
        self.box = styled(QLineEdit(maxLength=MAX_TYPED), "large")
        self.box.setAccessibleName("What to do")
        self.box.textChanged.connect(self._fill)
        self.box.installEventFilter(self)
        styled(self, "list").setAccessibleName("Actions")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemClicked.connect(self._choose)

    def offer(self, actions: Sequence[TextAction], extra_rows: Sequence[MenuRow] = ()) -> None:
        self._actions = actions
        self._extra_rows = extra_rows
        self.turn_to(None)

    def turn_to(self, action: TextAction | None) -> None:
        """Lists an action's choices, or with None all actions again."""
        self.choosing_for = action
        self.box.setPlaceholderText(self._hint())
        self.box.clear()
        self._fill()

    def begin(self, action: TextAction) -> None:
        """Runs the action, or first lists its choices."""
        if action.choices:
            self.turn_to(action)
        else:
            self._run(action, "")

    def _hint(self) -> str:
        if not self._actions:
            return "Nothing to work on"
        if self.choosing_for:
            return f"{self.choosing_for.title}: choose, or type your own…"
        return "Choose, or say what to do with it…"

    def _fill(self) -> None:
        typed = self.box.text().strip()
        self._rows = [row for row in self._all_rows() if _has_word_beginning(row.words, typed)]
        is_listed = any(row.words.casefold() == typed.casefold() for row in self._rows)
        if typed and self._actions and not is_listed:
            self._rows.append(self._typed_row(typed))
        self.clear()
        for row in self._rows:
            QListWidgetItem(icon(row.icon), f" {row.words}", self)
        self.setCurrentRow(0)
        self.filled.emit()

    def _all_rows(self) -> list[MenuRow]:
        if action := self.choosing_for:
            return [self._choice_row(action, choice) for choice in action.choices]
        return [*map(self._action_row, self._actions), *self._extra_rows]

    def _action_row(self, action: TextAction) -> MenuRow:
        words = f"{action.title}…" if action.choices else action.title
        return MenuRow(action.icon, words, partial(self.begin, action))

    def _choice_row(self, action: TextAction, choice: str) -> MenuRow:
        return MenuRow(action.icon, choice, partial(self._run, action, choice))

    def _typed_row(self, typed: str) -> MenuRow:
        if self.choosing_for:
            return self._choice_row(self.choosing_for, typed)
        return MenuRow("pencil", f"Do: {typed}", partial(self._run, typed_action(typed), ""))

    def _choose(self) -> None:
        if self._rows:
            self._rows[self.currentRow()].choose()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Takes the arrows and Enter from the box, which keeps the focus."""
        if (
            watched is not self.box
            or not isinstance(event, QKeyEvent)
            or event.type() != QEvent.Type.KeyPress
        ):
            return False
        if step := ARROW_STEPS.get(event.key()):
            self.setCurrentRow((self.currentRow() + step) % max(self.count(), 1))
            return True
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if not event.isAutoRepeat():
                self._choose()
            return True
        return False


def _has_word_beginning(words: str, beginning: str) -> bool:
    return f" {beginning.casefold()}" in f" {words.casefold()}"
