"""Entries and reviews as evidence: how Search reads them, and where a click on one leads."""

from collections.abc import Iterator, Sequence
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct
from sqlalchemy import func, select
from sqlalchemy.orm import Session

from assistant.base.clock import date_text, local_time
from assistant.base.text import HASHTAG
from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.core.search.items import Hit
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.markup import bare_lines
from assistant.features.journal.tables import DailyReview, JournalEntry, Review, WeeklyReview
from assistant.store.database import Database

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

ENTRY_KIND = "journal"
CATEGORIES = frozenset({JOURNAL_DATA})
REVIEW_WEIGHT = 0.6  # a review quotes its entries, which should come first
_END_OF_DAY = time(23, 59)


class JournalPlace(Struct, frozen=True):
    """Something that the Journal page can show: an entry, or else the review of a day or of its week."""

    day: date
    entry_id: int | None = None
    is_week: bool = False


class JournalEvidence:
    """Holds the journal's three sources of evidence, and cites their items."""

    def __init__(self, database: Database) -> None:
        self._database = database
        open_entry = partial(self._open, JournalEntry)
        open_day = partial(self._open, DailyReview)
        open_week = partial(self._open, WeeklyReview)
        self.entries = EvidenceSource(
            ENTRY_KIND,
            "Journal",
            "book",
            _load_entries,
            open_entry,
            called="journal diary",
            tags=_tags_of_entries,
            tells_of_days=True,
        )
        self.days = EvidenceSource("daily_review", "Daily review", "sun", _load_days, open_day, REVIEW_WEIGHT)
        self.weeks = EvidenceSource(
            "weekly_review",
            "Weekly review",
            "calendar",
            _load_weeks,
            open_week,
            REVIEW_WEIGHT,
            tells_of_days=True,
        )

    def cite_entry(self, entry: JournalEntry, excerpt: str) -> Citation:
        return Hit(self.entries, entry.id, _entry_item(entry), excerpt).citation

    def cite_review(self, review: Review, excerpt: str) -> Citation:
        if isinstance(review, WeeklyReview):
            return Hit(self.weeks, review.id, _week_item(review), excerpt).citation
        return Hit(self.days, review.id, _day_item(review), excerpt).citation

    def _open(self, table: type[JournalEntry | Review], shell: "Shell", row_id: int) -> None:
        finding_place = self._database.read(lambda db: _place_of(db.get(table, row_id)))
        shell.bridge.run(finding_place, partial(shell.open_page, "journal"))


def _place_of(row: object) -> JournalPlace | None:
    match row:
        case JournalEntry():
            return JournalPlace(row.local_date, row.id)
        case DailyReview():
            return JournalPlace(row.review_date)
        case WeeklyReview():
            return JournalPlace(row.week_start_date, is_week=True)
    return None  # it has been erased


def _load_entries(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    entries = db.scalars(select(JournalEntry).where(JournalEntry.id.in_(ids)))
    return {entry.id: _entry_item(entry) for entry in entries}


def _tags_of_entries(db: Session, above_id: int) -> Iterator[tuple[int, str]]:
    """Those that an import brought, and those that were typed into the text."""
    is_tagged = (func.json_array_length(JournalEntry.tags) > 0) | JournalEntry.raw_text.contains("#")
    entries = select(JournalEntry.id, JournalEntry.tags, JournalEntry.raw_text)
    for entry_id, tags, text in db.execute(entries.where(JournalEntry.id > above_id, is_tagged)):
        for tag in (*tags, *HASHTAG.findall(text)):
            yield entry_id, tag


def _load_days(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    reviews = db.scalars(DailyReview.written().where(DailyReview.id.in_(ids)))
    return {review.id: _day_item(review) for review in reviews}


def _load_weeks(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    reviews = db.scalars(WeeklyReview.written().where(WeeklyReview.id.in_(ids)))
    return {review.id: _week_item(review) for review in reviews}


def _entry_item(entry: JournalEntry) -> Item:
    return Item(entry.full_text, entry.time, CATEGORIES, thread=0)  # the whole journal is one thread


def _day_item(review: DailyReview) -> Item:
    return _review_item(review, f"Review of {date_text(review.review_date)}", [review.review_date])


def _week_item(review: WeeklyReview) -> Item:
    monday = review.week_start_date
    days = [monday + timedelta(days=offset) for offset in range(7)]
    return _review_item(review, f"Review of the week from {date_text(monday)}", days)


def _review_item(review: Review, title: str, days: Sequence[date]) -> Item:
    text = "\n".join(bare_lines(review.review_text))
    last_evening = local_time(datetime.combine(days[-1], _END_OF_DAY))
    return Item(text, last_evening, CATEGORIES, title, sums_up=frozenset((ENTRY_KIND, day) for day in days))
