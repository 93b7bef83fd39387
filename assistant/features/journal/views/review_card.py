"""A review on the Journal page. Each of its lines leads to the entry that it rests on."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from assistant.base.clock import day_and_month
from assistant.base.text import capitalised, one_line
from assistant.core.extension.briefing import WeekNote
from assistant.features.journal.evidence import JournalPlace
from assistant.features.journal.review_content import Line, Recurring, by_title
from assistant.features.journal.reviews import content_of
from assistant.features.journal.tables import Review, WeeklyReview
from assistant.ui.live import words
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.flow import Flow
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, styled

LONGEST_NAME = 22
LEAD_WIDTH = 84


def recurring_chips(things: Sequence[Recurring], pick: Callable[[Recurring], object]) -> QWidget:
    """A button for each thing, with the number of its days."""
    chips = Flow()
    for thing in things:
        name = capitalised(one_line(thing.label, LONGEST_NAME))
        chip = Button(f"{name} · {thing.days}", partial(pick, thing), "link")
        chip.setAccessibleName(thing.text)
        chip.setToolTip(f"On {thing.days} days. Show the entries.")
        chips.addWidget(chip)
    return frame(chips)


class ReviewCard(QFrame):
    """Shows the review of a day or of a week."""

    place_picked = Signal(JournalPlace)
    thing_picked = Signal(Recurring)

    def __init__(self, review: Review) -> None:
        super().__init__()
        content = content_of(review)
        self._is_week = isinstance(review, WeeklyReview)
        self._rows = column(self._heading(review, by_a_model=content.has_model_words), gap=6, margins=16)
        for line in (*content.moments, *content.notes):
            self._rows.addLayout(self._line_row(line, line.text))
        for line in content.plans:
            self._rows.addLayout(self._line_row(line, f"For tomorrow: {line.text}"))
        for title, things in by_title(content.recurring):
            self._add_titled(title, recurring_chips(things, self.thing_picked.emit))
        styled(self, "surface")
        self.setLayout(self._rows)

    def add_notes(self, notes: Sequence[WeekNote]) -> None:
        """Adds what other features have to say of the week."""
        for note in notes:
            self._add_titled(note.title, words(" ".join(note.lines)))

    def _heading(self, review: Review, *, by_a_model: bool) -> QLayout:
        title = "The day in review"
        if isinstance(review, WeeklyReview):
            title = f"The week in review, from {day_and_month(review.week_start_date)}"
        icon = Icon("calendar" if self._is_week else "sun", "accent")
        credit = label("Told by a model" if by_a_model else "", "small", wrap=False)
        return row(icon, label(title, "strong", wrap=False), STRETCH, credit)

    def _line_row(self, line: Line, text: str) -> QLayout:
        open_entry = partial(self.place_picked.emit, JournalPlace(line.day, line.entry_id))
        link = Button(line.weekday if self._is_week else "The entry", open_entry, "link")
        link.setAccessibleDescription(text)
        return _beside(link, words(text))

    def _add_titled(self, title: str, body: QWidget) -> None:
        lead = label(title, "small")
        lead.setContentsMargins(4, 2, 0, 0)
        self._rows.addLayout(_beside(lead, body))


def _beside(lead: QWidget, body: QWidget) -> QLayout:
    margin = frame(row(lead, STRETCH, gap=0))
    margin.setFixedWidth(LEAD_WIDTH)
    layout = row(margin, body, grow=body)
    layout.setAlignment(margin, Qt.AlignmentFlag.AlignTop)
    return layout
