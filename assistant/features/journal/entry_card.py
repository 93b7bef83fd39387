"""One entry on the Journal page, with its tags, place and photos."""

import re
from collections.abc import Callable
from concurrent.futures import Future

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QWidget

from assistant.base.clock import clock_text
from assistant.base.text import one_line
from assistant.core.language.crisis import help_line_for
from assistant.features.journal.emotions import NEUTRAL
from assistant.features.journal.entries import Entries, Listed
from assistant.features.journal.formats import DAY_ONE, MARKDOWN
from assistant.features.journal.reading import SURE_ENOUGH
from assistant.ui.bridge import Bridge
from assistant.ui.chat.text_views import MarkdownView
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.dialogs import ask_before, show_text_of
from assistant.ui.widgets.editing import SHOWN_AT_MOST, Editable
from assistant.ui.widgets.flow import Flow
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, styled

EMOTIONS_SHOWN = 3
LOCAL_PICTURE = re.compile(r"!\[\[[^\]\n]*\]\]|!\[\]\([^:)\n]*\)")  # it is shown below the text
ERASING = "It goes from its reviews, the chat that made it and the backups too. This cannot be undone."


class EntryCard(QFrame):
    edit_ended = Signal()

    def __init__(
        self, bridge: Bridge, entries: Entries, listed: Listed, photos: QWidget | None, notice: Notice
    ) -> None:
        super().__init__()
        self._bridge = bridge
        self._entries = entries
        self._notice = notice
        self._entry, emotions = listed
        self._when = clock_text(self._entry.time)
        self._text = Editable(
            f"The entry of {self._when}", self._entry.raw_text, self._save, view=self._as_markdown(photos)
        )
        self._text.ended.connect(self.edit_ended)
        felt = [it["label"] for it in emotions if it["label"] != NEUTRAL and it["confidence"] >= SURE_ENOUGH]
        below = [photos] if photos else []
        content = column(self._text, *below, *self._particulars(), margins=(0, 0, 8, 0))
        styled(self, "card").setLayout(
            column(self._top(felt[:EMOTIONS_SHOWN]), content, gap=0, margins=(16, 4, 8, 12))
        )

    def _as_markdown(self, photos: QWidget | None) -> QWidget | None:
        """What was typed here is plain text."""
        text = self._entry.raw_text
        if self._entry.source not in (MARKDOWN, DAY_ONE) or len(text) > SHOWN_AT_MOST:
            return None
        view = MarkdownView()
        view.show_markdown(LOCAL_PICTURE.sub("", text) if photos else text)
        return view

    def _top(self, felt: list[str]) -> QWidget:
        entry = self._entry
        notes = {
            self._when: True,
            "Starred": entry.is_starred,
            entry.source: entry.fingerprint,
            "edited": entry.edited_at,
        }
        badges = [label(each, "badge", wrap=False) for each in felt]
        top = row(
            label(" · ".join(note for note, holds in notes.items() if holds), "small", wrap=False),
            *badges,
            STRETCH,
            Button(f"Edit the entry of {self._when}", self._text.edit, "icon", "pencil"),
            Button(f"Delete the entry of {self._when}", self._ask_to_erase, "icon", "trash"),
            gap=6,
        )
        for badge in badges:
            top.setAlignment(badge, Qt.AlignmentFlag.AlignVCenter)
        return frame(top)

    def _particulars(self) -> list[QWidget]:
        entry = self._entry
        parts: list[QWidget] = []
        if entry.tags:
            tags = Flow()
            for tag in entry.tags:
                tags.addWidget(label(f"#{one_line(tag, 40)}", "badge", wrap=False))
            parts.append(frame(tags))
        if entry.particulars:
            parts.append(label(" · ".join(one_line(each, 500) for each in entry.particulars), "small"))
            parts[-1].setMinimumWidth(1)
        if entry.earlier_texts:
            earlier = "\n\n———\n\n".join(entry.earlier_texts)
            show = Button(
                "Earlier text",
                lambda: show_text_of(self.window(), "Before it was imported again", earlier),
                "link",
            )
            parts.append(frame(row(show, STRETCH)))
        return parts

    def _save(self, text: str, saved: Callable[[], object]) -> Future[None]:
        def done(_: None) -> None:
            saved()
            self._notice.inform(help_line_for(text, self._entry.raw_text))

        return self._bridge.run(self._entries.edit(self._entry.id, text), done, self._notice.fail)

    def _ask_to_erase(self) -> None:
        def erase() -> None:
            self._bridge.run(self._entries.erase(self._entry.id), failed=self._notice.fail)

        ask_before(self.window(), "Delete this entry?", ERASING, "Delete", erase)
