"""Turns a stretch of the journal into the headings and cards of its page."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date
from functools import partial
from itertools import groupby

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from assistant.base.clock import date_text, now
from assistant.core.extension.briefing import WeekNote
from assistant.features.journal.browsing import Stretch
from assistant.features.journal.entries import Entries, ListedEntry
from assistant.features.journal.evidence import JournalPlace
from assistant.features.journal.reviews import Reviews, content_of
from assistant.features.journal.tables import Photo, Review, WeeklyReview, monday_of
from assistant.features.journal.views.entry_card import EntryCard
from assistant.features.journal.views.feed import Block
from assistant.features.journal.views.photos import Album
from assistant.features.journal.views.review_card import ReviewCard
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Notice
from assistant.ui.widgets.layout import label

Photos = dict[int, list[Photo]]  # by the id of their entry


def day_title(day: date) -> str:
    return date_text(day, with_year=day.year != now().astimezone().year)


class Blocks(QObject):
    """Builds the cards, and passes on what is picked in them."""

    edit_ended = Signal()
    place_picked = Signal(JournalPlace)
    choice_picked = Signal(object)  # a tag, or something that recurs

    def __init__(self, bridge: Bridge, entries: Entries, reviews: Reviews, notice: Notice) -> None:
        super().__init__()
        self._bridge = bridge
        self._entries = entries
        self._reviews = reviews
        self._notice = notice
        self._album = Album(bridge, entries)

    def of(
        self, stretch: Stretch, photos: Photos, open_day: date | None, wanted: JournalPlace | None
    ) -> Iterator[Block]:
        """Each day's entries and then its review. The open day's heading is the page's title.

        A week's review stands where the reader enters the week, but below the open day's entries. One
        that is not worth showing is left out, unless it is `wanted`.
        """
        self._album.keep_only(photo for of_entry in photos.values() for photo in of_entry)
        weeks = dict(stretch.week_reviews)

        def review_of(review: Review | None, place: JournalPlace) -> list[Block]:
            if review is None or not (content_of(review).is_worth_showing or place == wanted):
                return []
            return [Block(place, review.content, partial(self._review_card, review))]

        def week_of(day: date) -> list[Block]:
            monday = monday_of(day)
            return review_of(weeks.pop(monday, None), JournalPlace(monday, is_week=True))

        days = {day: list(listed) for day, listed in groupby(stretch.entries, lambda it: it.entry.local_date)}
        if open_day:
            days = {open_day: [], **days}
        for day, of_the_day in days.items():
            if day != open_day:
                yield from week_of(day)
                yield Block(day, None, partial(_heading, day))
            for listed in of_the_day:
                yield self._entry_block(listed, photos[listed.entry.id])
            yield from review_of(stretch.day_reviews.get(day), JournalPlace(day))
            yield from week_of(day)

    def _entry_block(self, listed: ListedEntry, photos: Sequence[Photo]) -> Block:
        entry = listed.entry
        shows = (
            entry.full_text,
            entry.edited_at,
            entry.own_mood,
            entry.is_starred,
            entry.earlier_texts,
            listed.reading.feelings,
            [photo.id for photo in photos],
        )
        build: Callable[[], QWidget] = partial(self._entry_card, listed, photos)
        return Block(JournalPlace(entry.local_date, entry.id), shows, build)

    def _entry_card(self, listed: ListedEntry, photos: Sequence[Photo]) -> QWidget:
        strip = self._album.strip_of(photos) if photos else None
        card = EntryCard(self._bridge, self._entries, listed, strip, self._notice)
        card.edit_ended.connect(self.edit_ended)
        card.tag_picked.connect(self.choice_picked)
        return card

    def _review_card(self, review: Review) -> QWidget:
        card = ReviewCard(review)
        card.place_picked.connect(self.place_picked)
        card.thing_picked.connect(self.choice_picked)

        def add_notes(notes: list[WeekNote]) -> None:
            if isValid(card):
                card.add_notes(notes)

        if isinstance(review, WeeklyReview):  # what other features add takes longer
            self._bridge.run(self._reviews.notes_on(review), add_notes)
        return card


def _heading(day: date) -> QWidget:
    heading = label(day_title(day), "heading")
    heading.setContentsMargins(0, 12, 0, 0)
    return heading
