"""One turn of a chat, as the windows show it."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path

from msgspec import Struct
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLayout, QWidget

from assistant.base.text import as_markdown_text, count_text
from assistant.base.values import Remedy, Result
from assistant.core.chats.snapshot import Turn
from assistant.core.commands.pending import alternatives_in
from assistant.core.evidence.citation import Citation
from assistant.core.tools.step import Step
from assistant.core.turns.direct_answers import source_line
from assistant.ui.chat.chips import Chips
from assistant.ui.chat.citations import Citations
from assistant.ui.chat.step_view import Decide, StepView
from assistant.ui.chat.text_views import MarkdownView, TextView
from assistant.ui.widgets.alternatives import Alternatives
from assistant.ui.widgets.controls import Button, CopyButton, Fold, Notice
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, show_text
from assistant.ui.wording import REMEDY_LABELS

QUESTION_PREVIEW_CHARACTERS = 600
QUESTION_PREVIEW_LINES = 6
MAX_QUESTION_SHOWN = 30_000


class TurnActions(Struct, frozen=True):
    """What the buttons of a turn do, and how it finds its icons."""

    retry: Callable[[], object]
    edit: Callable[[Turn], object]
    remedy: Callable[[Remedy], object]
    upgrade: Callable[[], object]
    is_weak: Callable[[str], bool]  # given a model's name
    model_in_use: Callable[[], str]
    undo: Callable[[Step], object]
    decide: Decide
    choose: Callable[[int], object]  # given the number of one of the alternatives that it offers
    icon_of_tool: Callable[[str], str]
    lists_paths: Callable[[str], bool]  # given a tool's name
    open_path: Callable[[Path], object]
    open_item: Callable[[Citation], object]
    icon_of_kind: Callable[[str], str]  # of a cited item


def _asks_which(turn: Turn) -> bool:
    return bool(alternatives_in(turn.pending))


def _answer_to_show(turn: Turn) -> str:
    if not turn.is_command:
        return turn.answer
    if _asks_which(turn):  # its buttons have the rest
        question = turn.steps[-1].text if turn.steps else turn.answer
        return as_markdown_text(question.partition("\n")[0])
    if turn.steps:  # their cards have it
        return ""
    source = source_line(turn.cited[0]) if turn.cited else ""  # its chip has it
    return turn.answer.replace(f"\n\n{source}", "", 1) if source else turn.answer


def _is_thinking(turn: Turn) -> bool:
    if turn.result is not None or turn.answer or turn.is_command:
        return False
    return all(step.outcome for step in turn.steps)


def _notes_on(turn: Turn, *, is_weak: bool, names_model: bool) -> list[str]:
    """Return the small print below an answer."""
    notes = []
    if turn.result is Result.CANCELED:
        notes.append("Stopped")
    if turn.finish_reason == "length":
        notes.append("Cut off at the length limit")
    notes += turn.warnings
    if turn.private:
        notes.append("Not saved")
    if turn.turns_left_out:
        notes.append(f"{count_text(turn.turns_left_out, 'older turn')} did not fit")
    if turn.withheld:
        notes.append("Earlier turns were not sent: see Settings, under Privacy")
    if is_weak:
        notes.append("Starter model: a weak stand-in, often wrong")
    elif turn.answer and turn.model and names_model:
        notes.append(turn.model)
    return notes


class TurnView(QWidget):
    """Shows one question with its steps and its answer. The rarer parts are built when they are needed."""

    def __init__(self, actions: TurnActions) -> None:
        super().__init__()
        self._actions = actions
        self._turn = Turn("")
        self._is_last = False
        self._names_model = False
        self._folded_as = ""  # its title, where a later turn has taken its place
        self._problem_shown: tuple[str, bool] | None = None
        self._chips: Chips | None = None
        self._citations: Citations | None = None
        self._help_line: Notice | None = None
        self._alternatives: Alternatives | None = None
        self._step_views: list[StepView] = []

        self._steps = column()
        self._problem = Notice()
        self._parts = column(self._build_question(), self._steps, self._build_reply(), self._problem, gap=12)
        self._body = frame(self._parts)
        self._attempt = Fold(self._draw)
        self._attempt_row = frame(row(self._attempt, STRETCH))
        self.setLayout(column(self._attempt_row, self._body))

    def _build_question(self) -> QWidget:
        self._question = TextView("Question")
        self._more = Fold(self._draw)
        self._more_row = frame(row(self._more, STRETCH, CopyButton(lambda: self._turn.question)))
        self._asked = column(self._question, self._more_row, gap=4, margins=(12, 8, 0, 8))
        self._edit = Button("Edit this question", lambda: self._actions.edit(self._turn), "icon", "pencil")
        bubble = row(self._asked, self._edit, gap=4, margins=(0, 0, 4, 0), grow=self._asked)
        bubble.setAlignment(self._edit, Qt.AlignmentFlag.AlignTop)
        return frame(bubble, "bubble")

    def _build_reply(self) -> QLayout:
        self._thoughts = Fold(self._draw)
        self._thought_row = frame(row(self._thoughts, STRETCH))
        self._reasoning = TextView("Reasoning", "muted")
        self._answer = MarkdownView()
        self._waiting = label(kind="muted")
        self._note = label(kind="small")
        self._copy = CopyButton(lambda: self._turn.answer, "Ctrl+Shift+C")
        self._retry = Button("Retry", self._actions.retry, "quiet", "retry", "Ctrl+R")
        self._upgrade = Button("Upgrade", self._actions.upgrade, "link", "download")
        self._footer = frame(row(self._note, self._upgrade, self._copy, self._retry, gap=4, grow=self._note))
        parts = (self._thought_row, self._reasoning, self._answer, self._waiting, self._footer)
        self._reply = column(*parts, margins=(12, 0, 0, 0))
        return self._reply

    def display(self, turn: Turn, *, is_last: bool, folded_as: str, names_model: bool) -> None:
        shown = (self._turn, self._is_last, self._folded_as, self._names_model)
        if (turn, is_last, folded_as, names_model) == shown:
            return
        self._turn = turn
        self._is_last = is_last
        self._folded_as = folded_as
        self._names_model = names_model
        self._draw()

    def copy_answer(self) -> None:
        if self._copy.isVisible():
            self._copy.click()

    def _draw(self) -> None:
        turn = self._turn
        self._attempt_row.setVisible(bool(self._folded_as))
        self._attempt.entitle(self._folded_as)
        self._body.setVisible(self._attempt.is_open or not self._folded_as)
        self._edit.setVisible(turn.can_be_edited and not self._folded_as)
        self._draw_question(turn.question)
        self._draw_attachments(turn)
        self._draw_help_line(turn.help_line)
        self._draw_steps(turn)
        self._draw_citations(turn)
        self._draw_reasoning(turn)
        self._draw_answer(turn)
        self._draw_alternatives(turn)
        self._draw_footer(turn)
        self._draw_problem(turn)

    def _draw_reasoning(self, turn: Turn) -> None:
        self._thought_row.setVisible(bool(turn.reasoning))
        title = "Reasoning…" if _is_thinking(turn) else "Reasoning"
        self._thoughts.entitle(title if turn.reasoning else "")
        self._reasoning.setVisible(self._thoughts.is_open and bool(turn.reasoning))
        self._reasoning.show_plain(turn.reasoning.strip() if self._thoughts.is_open else "")

    def _draw_answer(self, turn: Turn) -> None:
        answer = _answer_to_show(turn)
        self._answer.setVisible(bool(answer))
        self._answer.show_markdown(answer, with_maths=not turn.is_command)
        is_silent = _is_thinking(turn) and not turn.reasoning
        show_text(self._waiting, f"{turn.waiting_for or 'Thinking'}…" if is_silent else "")

    def _draw_alternatives(self, turn: Turn) -> None:
        labels = [alternative.label for alternative in alternatives_in(turn.pending)]
        if labels and self._alternatives is None:
            self._alternatives = Alternatives(self._actions.choose)
            self._reply.insertWidget(self._reply.indexOf(self._footer), self._alternatives)
        if self._alternatives:
            self._alternatives.display(labels)
            self._alternatives.show_buttons(is_open=self._is_last)

    def _draw_attachments(self, turn: Turn) -> None:
        if turn.attachments and self._chips is None:
            self._chips = Chips()
            self._asked.addWidget(self._chips)
        if self._chips:
            self._chips.display(turn.attachments)

    def _draw_help_line(self, line: str) -> None:
        if line and self._help_line is None:
            self._help_line = Notice()
            self._parts.insertWidget(1, self._help_line)
        if self._help_line and self._help_line.text != line:
            self._help_line.inform(line)

    def _draw_citations(self, turn: Turn) -> None:
        if turn.cited and self._citations is None:
            self._citations = Citations(self._actions.open_item, self._actions.icon_of_kind)
            self._reply.insertWidget(self._reply.indexOf(self._footer), self._citations)
        if self._citations:
            self._citations.display(turn.cited, as_rows=turn.is_command and bool(turn.steps))

    def expect_steps(self, count: int) -> None:
        """Have the cards for this many steps built."""
        while len(self._step_views) < count:
            view = StepView(self._actions.undo, self._actions.decide, self._actions.open_path)
            self._step_views.append(view)
            self._steps.addWidget(view)
            view.ensurePolished()

    def _draw_steps(self, turn: Turn) -> None:
        steps = turn.steps[:-1] if _asks_which(turn) else turn.steps  # the last one did not fail: it asks
        self.expect_steps(len(steps))
        for view, step in zip_longest(self._step_views, steps):
            view.setVisible(step is not None)
            if step is None:
                continue
            is_listed = turn.is_command and bool(turn.cited or step.cited)  # below, as rows
            shown = replace(step, details="") if is_listed else step
            icon = self._actions.icon_of_tool(step.call.name)
            lists_paths = self._actions.lists_paths(step.call.name)
            view.display(shown, icon, is_of_a_command=turn.is_command, lists_paths=lists_paths)

    def _draw_question(self, question: str) -> None:
        preview = "\n".join(question[:QUESTION_PREVIEW_CHARACTERS].split("\n")[:QUESTION_PREVIEW_LINES])
        shown = question[:MAX_QUESTION_SHOWN] if self._more.is_open else preview
        self._question.show_plain(shown if shown == question else f"{shown}…")
        self._more_row.setVisible(preview != question)
        self._more.entitle(count_text(len(question), "character") if preview != question else "")

    def _draw_footer(self, turn: Turn) -> None:
        is_weak = bool(turn.answer) and self._actions.is_weak(turn.model)
        self._note.setText(" · ".join(_notes_on(turn, is_weak=is_weak, names_model=self._names_model)))
        has_ended = turn.result is not None and (self._is_last or not turn.pending)
        is_an_earlier_command = turn.is_command and bool(turn.steps) and not self._is_last
        has_content = bool(self._note.text()) or not is_an_earlier_command
        self._footer.setVisible(has_ended and has_content and bool(turn.answer or not turn.problem))
        self._upgrade.setVisible(is_weak and self._is_last)
        self._copy.setVisible(bool(turn.answer) and not turn.pending)
        self._retry.relabel(_retry_text(turn), "spark" if turn.is_command else "retry")
        self._retry.setVisible(self._is_last and not turn.problem)

    def _draw_problem(self, turn: Turn) -> None:
        if self._problem_shown == (turn.problem, self._is_last):
            return
        self._problem_shown = (turn.problem, self._is_last)
        fixes = self._fixes(turn) if turn.problem and self._is_last else []
        self._problem.fail(turn.problem, *fixes)

    def _fixes(self, turn: Turn) -> list[Button]:
        retry = Button(_retry_text(turn), self._actions.retry, keys="Ctrl+R")
        if turn.remedy is None:
            return [retry]
        return [Button(REMEDY_LABELS[turn.remedy], partial(self._actions.remedy, turn.remedy)), retry]


def _retry_text(turn: Turn) -> str:
    return "Ask the model instead" if turn.is_command else "Retry"
