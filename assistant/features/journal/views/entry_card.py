"""One entry on the Journal page, with its tags, place and photos."""

import re
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from assistant.base.clock import clock_text
from assistant.base.text import one_line
from assistant.core.language.crisis import help_line_for
from assistant.features.journal.browsing import Tag, tags_of
from assistant.features.journal.entries import Entries, ListedEntry
from assistant.features.journal.reading import EntryFinding
from assistant.features.journal.tables import DAY_ONE, MARKDOWN
from assistant.features.journal.views.moods import mood_picker, mood_text
from assistant.ui.bridge import Bridge
from assistant.ui.chat.text_views import MarkdownView
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import ask_before, ask_for_text, show_text_of
from assistant.ui.widgets.editing import SHOWN_AT_MOST, Editable
from assistant.ui.widgets.flow import Flow
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, shrinkable, styled

FEELINGS_SHOWN = 3
LOCAL_PICTURE = re.compile(r"!\[\[[^\]\n]*\]\]|!\[\]\([^:)\n]*\)")  # it is shown below the text
ERASING = "It goes from its reviews, the chat that made it and the backups too. This cannot be undone."


class EntryCard(QFrame):
    """Shows an entry with the feelings that it names, and lets the user change, tag or erase it."""

    edit_ended = Signal()
    tag_picked = Signal(Tag)

    def __init__(
        self, bridge: Bridge, entries: Entries, listed: ListedEntry, photos: QWidget | None, notice: Notice
    ) -> None:
        super().__init__()
        self._bridge = bridge
        self._entries = entries
        self._notice = notice
        self._entry = listed.entry
        self._when = clock_text(self._entry.time)
        view = self._markdown_view(has_photos=photos is not None)
        self._text = Editable(f"The entry of {self._when}", self._entry.raw_text, self._save, view=view)
        self._text.ended.connect(self.edit_ended)
        self._content = column(self._text, margins=(0, 0, 8, 0))
        self._moods: QWidget | None = None
        if photos:
            self._content.addWidget(photos)
        for part in self._particulars():
            self._content.addWidget(part)
        styled(self, "card")
        self.setLayout(
            column(self._top_row(listed.reading.feelings), self._content, gap=0, margins=(16, 4, 8, 12))
        )

    def _markdown_view(self, *, has_photos: bool) -> QWidget | None:
        """Only for an entry that was imported as Markdown. What was typed here is plain text."""
        text = self._entry.raw_text
        if self._entry.source not in (MARKDOWN, DAY_ONE) or len(text) > SHOWN_AT_MOST:
            return None
        view = MarkdownView()
        view.show_markdown(LOCAL_PICTURE.sub("", text) if has_photos else text)
        return view

    def _top_row(self, feelings: list[EntryFinding]) -> QWidget:
        about = Flow()
        about.addWidget(label(self._time_and_origin(), "small", wrap=False))
        is_corrected = self._entry.own_mood is not None  # the user's own word then stands alone
        for feeling in () if is_corrected else feelings[:FEELINGS_SHOWN]:
            about.addWidget(label(feeling.label, "badge", wrap=False))
        notes = column(frame(about), margins=(0, 6, 0, 6))
        buttons = (
            Button(f"Set the mood of the entry of {self._when}", self._offer_moods, "icon", "sun"),
            Button(f"Tag the entry of {self._when}", self._ask_tags, "icon", "tag"),
            Button(f"Edit the entry of {self._when}", self._text.edit, "icon", "pencil"),
            Button(f"Delete the entry of {self._when}", self._ask_to_erase, "icon", "trash"),
        )
        return frame(row(notes, *buttons, gap=0, grow=notes))

    def _offer_moods(self) -> None:
        def pick(mood: float | None) -> None:
            self._offer_moods()
            self._bridge.run(self._entries.set_mood(self._entry.id, mood), failed=self._notice.fail)

        if self._moods is None:
            self._moods = mood_picker(self._entry.own_mood, pick)
            self._content.insertWidget(0, self._moods)
        else:
            self._moods.setVisible(self._moods.isHidden())

    def _ask_tags(self) -> None:
        def save(text: str) -> None:
            tags = re.split(r"[,;]|\s(?=#)", text)
            self._bridge.run(self._entries.set_tags(self._entry.id, tags), failed=self._notice.fail)

        about = "Part them with commas. A #word in the entry is a tag too."
        ask_for_text(self.window(), "Tags", about, "Save", save, ", ".join(self._entry.tags))

    def _time_and_origin(self) -> str:
        notes = [self._when]
        if self._entry.is_starred:
            notes.append("Starred")
        if self._entry.fingerprint:  # it was imported
            notes.append(self._entry.source)
        if self._entry.edited_at:
            notes.append("edited")
        if self._entry.own_mood is not None:
            notes.append(mood_text(self._entry.own_mood))
        return " · ".join(notes)

    def _particulars(self) -> Iterator[QWidget]:
        entry = self._entry
        if tags := tags_of(entry):
            chips = Flow()
            for tag in tags:
                chips.addWidget(
                    Button(f"#{one_line(tag, 40)}", partial(self.tag_picked.emit, Tag(tag)), "link")
                )
            yield frame(chips)
        if entry.particulars:
            yield shrinkable(label(" · ".join(one_line(line, 500) for line in entry.particulars), "small"))
        if entry.earlier_texts:
            yield frame(row(Button("Earlier text", self._show_earlier_texts, "link"), STRETCH))

    def _show_earlier_texts(self) -> None:
        texts = "\n\n———\n\n".join(self._entry.earlier_texts)
        show_text_of(self.window(), "Before it was imported again", texts)

    def _save(self, text: str, saved: Callable[[], object]) -> Future[None]:
        def done(_: None) -> None:
            saved()
            self._notice.inform(help_line_for(text, self._entry.raw_text))

        return self._bridge.run(self._entries.edit(self._entry.id, text), done, self._notice.fail)

    def _ask_to_erase(self) -> None:
        def erase() -> None:
            self._bridge.run(self._entries.erase(self._entry.id), failed=self._notice.fail)

        ask_before(self.window(), "Delete this entry?", ERASING, "Delete", erase)
