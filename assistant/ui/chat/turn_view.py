from collections.abc import Callable
from dataclasses import replace
from itertools import zip_longest

from msgspec import Struct
from PySide6.QtWidgets import QWidget

from assistant.base.text import count_text
from assistant.base.values import Remedy, Result
from assistant.core.chats.chat import Turn
from assistant.core.evidence.citation import Citation
from assistant.core.tools.step import Step
from assistant.ui.chat.chips import Chips
from assistant.ui.chat.citations import Citations
from assistant.ui.chat.step_view import Decide, StepView
from assistant.ui.chat.text_views import MarkdownView, TextView
from assistant.ui.widgets.controls import Button, CopyButton, Fold, Notice
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, show_text
from assistant.ui.wording import REMEDY_LABELS

QUESTION_PREVIEW_CHARACTERS, QUESTION_PREVIEW_LINES = 600, 6
MAX_QUESTION_SHOWN = 30_000


class TurnActions(Struct, frozen=True):
    retry: Callable[[], object]
    remedy: Callable[[Remedy], object]
    upgrade: Callable[[], object]
    is_weak: Callable[[str], bool]
    undo: Callable[[Step], object]
    decide: Decide
    icon_of: Callable[[str], str]
    open_item: Callable[[Citation], object] = lambda _: None
    icon_of_kind: Callable[[str], str] = lambda _: "file"


class TurnView(QWidget):
    def __init__(self, actions: TurnActions) -> None:
        super().__init__()
        self._actions = actions
        self._state: tuple[Turn, bool, bool] | None = None
        self._problem_shown: object = None
        self._question, self._reasoning = TextView("Question"), TextView("Reasoning", "muted")
        self._attempt, self._more, self._thoughts = Fold(self._draw), Fold(self._draw), Fold(self._draw)
        self._answer, self._waiting, self._problem = MarkdownView(), label(kind="muted"), Notice()
        self._note = label(kind="small")
        self._copy = CopyButton(lambda: self._state[0].answer if self._state else "", "Ctrl+Shift+C")
        self._retry = Button("Retry", actions.retry, "quiet", "retry", "Ctrl+R")
        self._upgrade = Button("Upgrade", actions.upgrade, "link", "download")
        self._copy_question = CopyButton(lambda: self._state[0].question if self._state else "")
        self._more_row = frame(row(self._more, STRETCH, self._copy_question))
        self._asked = column(self._question, self._more_row, gap=4, margins=(12, 8, 12, 8))
        self._bubble = frame(self._asked, "bubble")
        self._chips: Chips | None = None
        self._footer = frame(row(self._note, self._upgrade, self._copy, self._retry, gap=4, grow=self._note))
        self._thought_row = frame(row(self._thoughts, STRETCH))
        self._attempt_row = frame(row(self._attempt, STRETCH))
        self._citations: Citations | None = None
        reply = self._reply = column(
            self._thought_row,
            self._reasoning,
            self._answer,
            self._waiting,
            self._footer,
            margins=(12, 0, 0, 0),
        )
        self._step_views: list[StepView] = []
        self._steps = column()
        self._help_line: Notice | None = None
        self._parts = column(self._bubble, self._steps, reply, self._problem, gap=12)
        self._body = frame(self._parts)
        self.setLayout(column(self._attempt_row, self._body))

    def display(self, turn: Turn, *, is_last: bool, was_retried: bool) -> None:
        if self._state != (turn, is_last, was_retried):
            self._state = turn, is_last, was_retried
            self._draw()

    def copy_answer(self) -> None:
        if self._copy.isVisible():
            self._copy.click()

    def _draw(self) -> None:
        assert self._state
        turn, is_last, was_retried = self._state
        self._attempt_row.setVisible(was_retried)
        self._attempt.entitle("Earlier answer" if was_retried else "")
        self._body.setVisible(self._attempt.is_open or not was_retried)
        self._draw_question(turn.question)
        self._draw_attachments(turn)
        self._draw_help_line(turn.help_line)
        self._draw_steps(turn)
        self._draw_citations(turn)
        answer = "" if turn.is_command and turn.steps else turn.answer  # the cards have it
        answer = (
            answer.partition("\n\n")[0] if turn.is_command and turn.cited else answer
        )  # and so do the rows
        thinking = turn.result is None and not turn.answer and all(step.outcome for step in turn.steps)
        thinking = thinking and not turn.is_command
        self._thought_row.setVisible(bool(turn.reasoning))
        self._thoughts.entitle(turn.reasoning and ("Reasoning…" if thinking else "Reasoning"))
        self._reasoning.setVisible(self._thoughts.is_open and bool(turn.reasoning))
        self._reasoning.show_plain(turn.reasoning.strip() if self._thoughts.is_open else "")
        self._answer.setVisible(bool(answer))
        self._answer.show_markdown(answer)
        show_text(
            self._waiting, f"{turn.waiting_for or 'Thinking'}…" if thinking and not turn.reasoning else ""
        )
        self._draw_ending(turn, is_last)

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
            self._citations.display(turn.cited, as_rows=turn.is_command)

    def expect_steps(self, count: int) -> None:
        while len(self._step_views) < count:
            self._step_views.append(view := StepView(self._actions.undo, self._actions.decide))
            self._steps.addWidget(view)
            view.ensurePolished()

    def _draw_steps(self, turn: Turn) -> None:
        self.expect_steps(len(turn.steps))
        for view, step in zip_longest(self._step_views, turn.steps):
            view.setVisible(step is not None)
            if step:
                is_listed = turn.is_command and bool(turn.cited or step.cited)  # below, as rows
                step = replace(step, details="") if is_listed else step
                view.display(step, self._actions.icon_of(step.call.name), unfolded=turn.is_command)

    def _draw_question(self, question: str) -> None:
        preview = "\n".join(question[:QUESTION_PREVIEW_CHARACTERS].split("\n")[:QUESTION_PREVIEW_LINES])
        shown = question[:MAX_QUESTION_SHOWN] if self._more.is_open else preview
        self._question.show_plain(shown if shown == question else f"{shown}…")
        self._more_row.setVisible(preview != question)
        self._more.entitle(count_text(len(question), "character") if preview != question else "")

    def _draw_ending(self, turn: Turn, is_last: bool) -> None:
        weak = bool(turn.answer) and self._actions.is_weak(turn.model)
        notes = [
            "Stopped" if turn.result is Result.CANCELED else "",
            "Cut off at the length limit" if turn.finish_reason == "length" else "",
            "Instant command" if turn.is_command and turn.steps else "",
            *turn.warnings,
            "Not saved" if turn.private else "",
            f"{count_text(turn.turns_left_out, 'older turn')} did not fit" if turn.turns_left_out else "",
            "Earlier turns were not sent: see Settings, under Privacy" if turn.withheld else "",
            "Starter model: a weak stand-in, often wrong" if weak else turn.answer and turn.model,
        ]
        self._note.setText(" · ".join(filter(None, notes)))
        ended = turn.result is not None and (is_last or not turn.pending)
        self._footer.setVisible(ended and bool(turn.answer or not turn.problem))
        self._upgrade.setVisible(weak and is_last)
        self._copy.setVisible(bool(turn.answer) and not turn.pending)
        self._retry.relabel(*self._retry_label())
        self._retry.setVisible(is_last and not turn.problem)
        if self._problem_shown != (turn.problem, is_last):
            self._problem_shown = turn.problem, is_last
            self._problem.fail(turn.problem, *(self._fixes(turn.remedy) if turn.problem and is_last else ()))

    def _retry_label(self) -> tuple[str, str]:
        return (
            ("Ask the model instead", "spark")
            if self._state and self._state[0].is_command
            else ("Retry", "retry")
        )

    def _fixes(self, remedy: Remedy | None) -> list[Button]:
        retry = Button(self._retry_label()[0], self._actions.retry, keys="Ctrl+R")
        return (
            [Button(REMEDY_LABELS[remedy], lambda: self._actions.remedy(remedy)), retry]
            if remedy
            else [retry]
        )
