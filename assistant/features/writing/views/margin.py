"""The column beside a draft."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtWidgets import QWidget

from assistant.base.clock import moment_text
from assistant.base.text import count_text, one_line
from assistant.features.writing.drafts import Drafts, ListedVersion
from assistant.features.writing.tables import Comment
from assistant.features.writing.views.draft_editor import DraftEditor
from assistant.ui.live import Live, words
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row
from assistant.ui.widgets.results import ResultRow

COMMENTS = "Comments"
HISTORY = "History"
WHILE_EMPTY = {
    COMMENTS: "Select some words, and press Ctrl+M.",
    HISTORY: "Earlier versions are kept as you write.",
}
MOST_QUOTED = 70  # characters


class Margin(Live[list[ListedVersion]]):
    """Shows the open draft's comments, or its history."""

    def __init__(
        self, shell: Shell, drafts: Drafts, editor: DraftEditor, compare: Callable[[int], object]
    ) -> None:
        """`compare` is given the id of a version that the user has clicked."""
        super().__init__(shell)
        self._drafts = drafts
        self._editor = editor
        self._compare = compare
        self.shows = COMMENTS
        editor.changed.connect(self._load_if_visible)

    def turn_to(self, shows: str) -> None:
        self.shows = shows
        self.load()

    def _load_if_visible(self) -> None:
        if self.isVisible():
            self.load()

    async def read(self) -> list[ListedVersion]:
        draft = self._editor.draft
        if draft is None or self.shows != HISTORY:
            return []
        return await self._drafts.history(draft.id)

    def parts(self, versions: list[ListedVersion]) -> Iterable[QWidget]:
        yield label(self.shows, "strong")
        if self.shows == HISTORY:
            rows = self.some(HISTORY, versions, self._version_row)
        else:
            open_first = sorted(self._editor.comments, key=lambda comment: comment.is_resolved)
            rows = self.some(COMMENTS, open_first, self._comment_card)
        yield frame(column(*rows)) if rows else label(WHILE_EMPTY[self.shows], "muted")

    def _version_row(self, version: ListedVersion) -> QWidget:
        time = moment_text(version.created_at).capitalize()
        about = f"{version.reason.label}, {count_text(version.characters, 'character')}"
        return ResultRow("clock", time, about, partial(self._compare, version.id))

    def _comment_card(self, comment: Comment) -> QWidget:
        draft = self._editor.draft
        quote = comment.words_in(draft) if draft else ""
        verb = "Reopen" if comment.is_resolved else "Resolve"
        resolve = Button(verb, partial(self._editor.resolve, comment), "quiet", "check")
        if quote:
            about = f"“{one_line(quote, MOST_QUOTED)}”"
            show = Button("Show", partial(self._editor.select_words_of, comment), "link")
            buttons = row(show, STRETCH, resolve)
        else:
            about = f"“{one_line(comment.quote, MOST_QUOTED)}” is no longer in the text"
            buttons = row(STRETCH, resolve)
        said = words(comment.text, "muted" if comment.is_resolved else "")
        return frame(column(words(about, "small"), said, buttons, gap=4, margins=(12, 8, 8, 4)), "card")
