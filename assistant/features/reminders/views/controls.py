"""The controls that both columns of the page use."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtWidgets import QApplication, QFrame, QLineEdit, QWidget

from assistant.core.tools.step import Alternative, Call, Step
from assistant.core.turns.orchestrator import Orchestrator
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.alternatives import Alternatives
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import column, frame

ROWS_AT_FIRST = 50
MAX_TYPED = 350
UNDO_KEYS = "Ctrl+Alt+Z"


def entry_box(name: str, hint: str, on_enter: Callable[[QLineEdit], object]) -> QLineEdit:
    """A box that calls `on_enter` when Enter is pressed in it, unless it is blank."""

    def enter() -> None:
        if box.text().strip():
            on_enter(box)

    box = QLineEdit(placeholderText=hint, maxLength=MAX_TYPED)
    box.setAccessibleName(name)
    box.returnPressed.connect(enter)
    return box


def more_button(hidden_rows: int, show_more: Callable[[], object]) -> Button:
    """The link under a list that is shown only in part."""
    return Button(f"Show more ({hidden_rows:,} left)", show_more, "link")


def take_focus_from(column: QWidget) -> str:
    """Returns the name of the control that had it. Qt would pass it on, and scroll to where it went."""
    focused = QApplication.focusWidget()
    if focused is None or not column.isAncestorOf(focused):
        return ""
    focused.clearFocus()
    return focused.accessibleName()


def focus_named(column: QWidget, name: str, otherwise: QWidget) -> None:
    """Gives the focus to the new control of that name, so that a key can press it again."""
    named = [
        each
        for each in column.findChildren(QWidget)
        if each.accessibleName() == name and each.isVisibleTo(column)
    ]
    (named[-1] if named else otherwise).setFocus()


def tab_through(first: QWidget, column: QWidget) -> None:
    """Has Tab go from the box to the column's buttons, which were made later than all else."""
    buttons = [button for button in column.findChildren(Button) if not button.isHidden()]
    for one, following in pairwise([first, *buttons]):
        QWidget.setTabOrder(one, following)


class _Act(NamedTuple):
    """A call that waits for its turn."""

    call: Call
    said: str
    then: Callable[[], object] | None


class OutcomeBar(QFrame):
    """Makes each change of the page as a call of a tool, and tells how it went, with Undo."""

    def __init__(self, bridge: Bridge, orchestrator: Orchestrator) -> None:
        super().__init__()
        self._bridge = bridge
        self._orchestrator = orchestrator
        self._notice = Notice()
        self._last_change: Step | None = None
        self._waiting: deque[_Act] = deque()
        self._offered: list[Callable[[], None]] = []
        self._alternatives = Alternatives(self.choose)
        self._withdraw_offer()
        parts = column(self._notice, self._alternatives, gap=4, margins=(24, 0, 24, 8))
        self.setLayout(column(frame(kind="rule"), parts))
        self.hide()

    def act(self, call: Call, *, said: str = "", then: Callable[[], object] | None = None) -> None:
        """Runs the call. Once it has worked, the bar shows `said`, or else the tool's own words."""
        self._last_change = None  # until this is done, Undo would reach the change before it
        self._withdraw_offer()
        self._waiting.append(_Act(call, said, then))
        if len(self._waiting) == 1:
            self._run_next()

    def _run_next(self) -> None:
        """One at a time, so that the bar and its Undo are about the last."""

        def done(step: Step) -> None:
            act = self._waiting.popleft()
            if self._waiting:
                self._run_next()
            else:
                self._tell(step, act.said or step.text)
            if act.then:
                act.then()

        def failed(message: str) -> None:
            self._waiting.popleft()
            self.fail(message)
            if self._waiting:
                self._run_next()

        self._bridge.run(self._orchestrator.act(self._waiting[0].call), done, failed)

    def offer(self, question: str, alternatives: Sequence[Alternative], then: Callable[[], object]) -> None:
        """Asks before it acts, with a button for each alternative."""
        self._offered = [partial(self._act_on, alternative, then) for alternative in alternatives]
        self._last_change = None
        self._notice.inform(question)
        self._alternatives.display([alternative.label for alternative in alternatives])
        self.show()
        self._alternatives.setFocus()

    def choose(self, number: int) -> None:
        if self.isVisible() and number <= len(self._offered):
            self._offered[number - 1]()

    def _act_on(self, alternative: Alternative, then: Callable[[], object]) -> None:
        for call in alternative.calls:
            self.act(call, then=then)

    def _withdraw_offer(self) -> None:
        self._offered = []
        self._alternatives.display([])

    def icon_button(self, name: str, icon: str, call: Call, said: str = "") -> Button:
        """A button that runs the call through this bar."""
        return Button(name, partial(self.act, call, said=said), "icon", icon)

    def fail(self, message: str) -> None:
        self._withdraw_offer()
        self._notice.fail(message)
        self.show()

    def undo(self) -> None:
        """Takes back the last change that was made through this bar."""
        if step := self._last_change:
            self._last_change = None
            self._bridge.run(self._orchestrator.undo(step), lambda _: self.hide(), self.fail)

    def forget(self) -> None:
        """Hides the bar, and gives up its Undo."""
        self._withdraw_offer()
        self._last_change = None
        self.hide()

    def _tell(self, step: Step, text: str) -> None:
        if step.can_undo:
            self._last_change = step
            self._notice.inform(text, Button("Undo", self.undo, icon="undo", keys=UNDO_KEYS))
        else:
            self._last_change = None
            self._notice.inform(text)
        self.show()
