"""Beside a draft: its comments, or its history."""

from collections.abc import Callable, Iterable
from datetime import datetime
from functools import partial

from PySide6.QtWidgets import QWidget

from assistant.base.clock import moment_text
from assistant.base.text import count_text, one_line
from assistant.features.writing.service import Writing
from assistant.features.writing.tables import Comment, Reason
from assistant.features.writing.views.draft_editor import DraftEditor
from assistant.ui.live import Live, words
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row
from assistant.ui.widgets.results import ResultRow

COMMENTS, HISTORY = "Comments", "History"
Earlier = tuple[int, datetime, Reason, int]


class Margin(Live[list[Earlier]]):
    def __init__(
        self, shell: Shell, writing: Writing, editor: DraftEditor, compare: Callable[[int], object]
    ) -> None:
        super().__init__(shell)
        self._drafts, self._editor, self._compare, self.shows = writing.drafts, editor, compare, COMMENTS
        editor.changed.connect(lambda: self.load() if self.isVisible() else None)

    async def read(self) -> list[Earlier]:
        draft = self._editor.draft
        return await self._drafts.history(draft.id) if draft and self.shows == HISTORY else []

    def parts(self, found: list[Earlier]) -> Iterable[QWidget]:
        yield label(self.shows, "strong")
        if self.shows == HISTORY:
            rows, nothing = (
                self.some(HISTORY, found, self._version),
                "Earlier versions are kept as you write.",
            )
        else:
            comments = sorted(self._editor.comments, key=lambda it: it.is_resolved)
            rows, nothing = (
                self.some(COMMENTS, comments, self._comment),
                "Select some words, and press Ctrl+M.",
            )
        yield frame(column(*rows)) if rows else label(nothing, "muted")

    def _version(self, earlier: Earlier) -> QWidget:
        number, time, reason, length = earlier
        about = f"{reason.label}, {count_text(length, 'character')}"
        return ResultRow("clock", moment_text(time).capitalize(), about, partial(self._compare, number))

    def _comment(self, comment: Comment) -> QWidget:
        def go() -> None:
            self._editor.box.setTextCursor(self._editor.cursor_of(comment))
            self._editor.box.setFocus()

        quote = (self._editor.draft.text if self._editor.draft else "")[
            comment.anchor_from : comment.anchor_to
        ]
        about = f"“{one_line(quote or comment.quote, 70)}”{'' if quote else ' is no longer in the text'}"
        done = Button(
            "Reopen" if comment.is_resolved else "Resolve",
            partial(self._editor.resolve, comment),
            "quiet",
            "check",
        )
        buttons = row(Button("Show", go, "link") if quote else 0, STRETCH, done)
        said = words(comment.text, "muted" if comment.is_resolved else "")
        return frame(column(words(about, "small"), said, buttons, gap=4, margins=(12, 8, 8, 4)), "card")
