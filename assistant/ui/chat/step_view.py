"""A call of a tool in a chat: the card that asks for approval, and the card with the result."""

from collections.abc import Callable
from functools import partial
from html import escape
from pathlib import Path

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QFrame, QWidget

from assistant.base.paths import from_home
from assistant.base.text import extent_if_long, revealed
from assistant.base.trend import Trend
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
    shrinkable,
    styled,
)
from assistant.ui.widgets.results import ResultRow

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


def _path_rows(lines: str, open_path: Callable[[Path], object]) -> QWidget:
    paths = map(Path, lines.splitlines())
    rows = [ResultRow("file", from_home(path.parent), path.name, partial(open_path, path)) for path in paths]
    return frame(column(*rows, gap=0))


def _whole_and_in_sight(text: str) -> list[QWidget]:
    """A long text scrolls in a box of its own: it must not push its start, or the heading, out of sight."""
    part = _verbatim("Exactly this", text)
    extent = extent_if_long(text)
    if not extent:
        return [part]
    box = scrolling(column(part))
    box.setFixedHeight(LONG_TEXT_HEIGHT)
    return [box, label(f"{extent} Scroll to read all of it.", "error")]


class _Choice(KeyHint):
    """A button of an approval. It never has the focus, so no Enter or Space can press it."""

    def __init__(self, text: str, action: Callable[[], object], keys: str, kind: str) -> None:
        super().__init__(text, action, keys, kind)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        shortcut(keys, self, self.click).setAutoRepeat(False)


class _ApprovalPart(QWidget):
    """Shows exactly what a tool would do, and the buttons that allow or deny it."""

    def __init__(self, step: Step, approval: Approval, decide: Decide) -> None:
        super().__init__()
        parts = _whole_and_in_sight(revealed(step.exact)) if step.exact else []
        if approval.why:
            parts.append(label(approval.why, "small"))
        buttons = row(STRETCH)
        for text, decision, keys in CHOICES:
            if decision is Decision.ALWAYS and not approval.can_remember:
                continue
            kind = "choice main" if decision is Decision.ONCE else "choice"
            button = _Choice(text, partial(decide, approval, decision), keys, kind)
            buttons.addWidget(button)
            if decision is not Decision.DENY:
                button.setEnabled(False)
                QTimer.singleShot(ARMED_AFTER_MS, button, partial(button.setEnabled, True))
        self.setLayout(column(*parts, buttons))


def _state_text(step: Step) -> str:
    if step.undone:
        return "Undone"
    if step.outcome:
        return ""
    return "Needs your approval" if step.approval else "Working…"


class StepView(QFrame):
    """The card of one call of a tool, from its approval to its result and its Undo."""

    def __init__(
        self, undo: Callable[[Step], object], decide: Decide, open_path: Callable[[Path], object]
    ) -> None:
        super().__init__()
        styled(self, "card")
        self._undo_step = undo
        self._decide = decide
        self._open_path = open_path
        self._lists_paths = False
        self._is_of_a_command = False
        self._tool_icon = "bolt"
        self._step: Step | None = None
        self._below: QWidget | None = None
        self._shown_below: Approval | Trend | str | None = None
        self._icon = Icon(self._tool_icon)
        self._action = shrinkable(label(kind="muted"))
        self._state = label(kind="small", wrap=False)
        self._state.setContentsMargins(0, 5, 4, 5)  # level with the action's first line
        self._undo = Button("Undo", self._undo_clicked, "link", "undo", "Ctrl+Z")
        self._text = TextView("Result")
        self._more = Fold(self._draw)
        words = column(self._action, self._text, gap=4, margins=(0, 3, 0, 0))
        icon = column(self._icon, STRETCH, margins=(0, 4, 0, 0))
        controls = column(row(self._state, self._more, self._undo), STRETCH)
        self._body = column(margins=(24, 0, 4, 0))
        self.setLayout(
            column(row(icon, words, controls, grow=words), self._body, gap=4, margins=(12, 8, 8, 8))
        )

    def _undo_clicked(self) -> None:
        if self._step:
            self._undo_step(self._step)

    def display(self, step: Step, icon: str, *, is_of_a_command: bool, lists_paths: bool) -> None:
        """Show the step. The details of a command open as they arrive."""
        if step == self._step:
            return
        had_details = bool(self._step and self._step.details)
        if is_of_a_command and step.details and not (had_details or step.chart):
            self._more.is_open = True
        self._step = step
        self._tool_icon = icon
        self._lists_paths = lists_paths
        self._is_of_a_command = is_of_a_command
        self._draw()

    def _draw(self) -> None:
        step = self._step
        assert step
        styled(self, "asking" if step.approval else "card")
        styled(self._action, "strong" if step.approval else "muted")
        # The user's command stands right above, and its result says what was done.
        is_told = (
            self._is_of_a_command and step.outcome is ToolOutcome.SUCCESS and step.text and not step.undone
        )
        show_text(self._action, "" if is_told else revealed(step.action))
        if step.outcome in (ToolOutcome.FAILED, ToolOutcome.BLOCKED):
            self._icon.change("alert", "danger")
        else:
            self._icon.change(self._tool_icon, "accent")
        show_text(self._state, _state_text(step))
        self._undo.setVisible(step.can_undo and not step.undone)
        self._text.setVisible(bool(step.text) and not step.undone)
        self._text.show_plain(step.text)
        self._more.entitle("Details" if step.details else "")
        self._draw_below(step)

    def _draw_below(self, step: Step) -> None:
        """Show the approval, or else the details if they are unfolded, or else the chart."""
        details = step.details if self._more.is_open else ""
        wanted = step.approval or details or step.chart
        if wanted == self._shown_below:
            return
        self._shown_below = wanted
        if self._below:
            discard(self._below)
        if step.approval:
            self._below = _ApprovalPart(step, step.approval, self._decide)
        elif details and self._lists_paths:
            self._below = _path_rows(details, self._open_path)
        elif details:
            self._below = _verbatim("Details", details)
        elif step.chart:
            from assistant.ui.widgets.trend_chart import TrendChart

            self._below = TrendChart(step.chart)
        else:
            self._below = None
            return
        self._body.addWidget(self._below)
