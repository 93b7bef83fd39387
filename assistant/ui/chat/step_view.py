"""A call of a tool in a chat: the card that asks for approval, and the card with the result."""

from collections.abc import Callable
from functools import partial
from html import escape

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from assistant.base.text import extent_if_long, revealed
from assistant.base.values import ToolOutcome
from assistant.core.tools.step import Approval, Decision, Step
from assistant.ui.chat.text_views import TextView
from assistant.ui.widgets.controls import Button, Fold, Icon, KeyHint
from assistant.ui.widgets.layout import (
    STRETCH,
    column,
    discard,
    frame,
    label,
    row,
    scrolling,
    shortcut,
    show_text,
    styled,
)

Decide = Callable[[Approval, Decision], object]
ARMED_AFTER_MS = 500  # a click or a key that was meant for something else cannot approve
LONG_TEXT_HEIGHT = 120
# No key that comes up in typing, and never Enter.
CHOICES = (
    ("Deny", Decision.DENY, "Ctrl+Shift+N"),
    ("Always", Decision.ALWAYS, "Ctrl+Shift+A"),
    ("Allow once", Decision.ONCE, "Ctrl+Shift+Y"),
)


def _verbatim(name: str, text: str) -> QWidget:
    view = TextView(name, "code")
    view.show_html(f"<pre>{escape(text)}</pre>")
    return frame(row(view, margins=(12, 8, 12, 8)), "surface")


def _whole_and_in_sight(text: str) -> list[QWidget]:
    """A long text scrolls in a box of its own: it must not push its start, or the heading, out of sight."""
    part = _verbatim("Exactly this", text)
    if not (extent := extent_if_long(text)):
        return [part]
    box = scrolling(column(part))
    box.setFixedHeight(LONG_TEXT_HEIGHT)
    return [box, label(f"{extent} Scroll to read all of it.", "error")]


class _Choice(KeyHint):
    """It never has the focus, so no Enter or Space can press it."""

    def __init__(self, text: str, action: Callable[[], object], keys: str, kind: str) -> None:
        super().__init__(text, action, keys, kind)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        shortcut(keys, self, self.click).setAutoRepeat(False)


class _ApprovalPart(QWidget):
    def __init__(self, step: Step, approval: Approval, decide: Decide) -> None:
        super().__init__()
        buttons = row(STRETCH)
        for text, decision, keys in CHOICES:
            if decision is not Decision.ALWAYS or approval.can_remember:
                kind = "choice main" if decision is Decision.ONCE else "choice"
                buttons.addWidget(button := _Choice(text, partial(decide, approval, decision), keys, kind))
                if decision is not Decision.DENY:
                    button.setEnabled(False)
                    QTimer.singleShot(ARMED_AFTER_MS, button, partial(button.setEnabled, True))
        exact = _whole_and_in_sight(revealed(step.exact)) if step.exact else []
        why = [label(approval.why, "small")] if approval.why else []
        self.setLayout(column(*exact, *why, buttons))


class StepView(QFrame):
    def __init__(self, undo: Callable[[Step], object], decide: Decide) -> None:
        super().__init__()
        styled(self, "card")
        self._tool_icon, self._decide = "bolt", decide
        self._step: Step | None = None
        self._icon, self._action, self._state = (
            Icon(self._tool_icon),
            label(kind="muted"),
            label(kind="small", wrap=False),
        )
        self._action.setMinimumWidth(1)
        self._undo = Button("Undo", lambda: self._step and undo(self._step), "link", "undo", "Ctrl+Z")
        self._text, self._more = TextView("Result"), Fold(self._draw)
        self._below: tuple[object, QWidget | None] = (None, None)
        heading = row(self._icon, self._action, self._state, self._more, self._undo, grow=self._action)
        self._body = column(self._text, margins=(24, 0, 4, 0))
        self.setLayout(column(heading, self._body, gap=4, margins=(12, 8, 8, 10)))

    def display(self, step: Step, icon: str, *, unfolded: bool) -> None:
        if step != self._step:
            if unfolded and step.details and not (self._step and self._step.details):
                self._more.is_open = True
            self._step, self._tool_icon = step, icon
            self._draw()

    def _draw(self) -> None:
        step = self._step
        assert step
        went_wrong = step.outcome in (ToolOutcome.FAILED, ToolOutcome.BLOCKED)
        styled(self, "asking" if step.approval else "card")
        styled(self._action, "strong" if step.approval else "muted").setText(revealed(step.action))
        self._icon.change(*(("alert", "danger") if went_wrong else (self._tool_icon, "accent")))
        waiting = "Needs your approval" if step.approval else "Working…"
        show_text(self._state, "Undone" if step.undone else "" if step.outcome else waiting)
        self._undo.setVisible(step.can_undo and not step.undone)
        self._text.setVisible(bool(step.text) and not step.undone)
        self._text.show_plain(step.text)
        self._more.entitle("Details" if step.details else "")
        wanted = step.approval or (step.details if self._more.is_open else "")
        if wanted != self._below[0]:
            if self._below[1]:
                discard(self._below[1])
            part = None
            if wanted:
                part = (
                    _ApprovalPart(step, step.approval, self._decide)
                    if step.approval
                    else _verbatim("Details", step.details)
                )
                self._body.addWidget(part)
            self._below = wanted, part
