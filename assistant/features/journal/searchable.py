import re
from collections.abc import Sequence
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import date_text
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.tables import DailyReview, JournalEntry, WeeklyReview

JOURNAL = frozenset({JOURNAL_DATA})
REVIEW_WEIGHT = 0.6  # a review quotes its entries, which should come first
_MARKS = re.compile(r"\\(.)|\*\*|^#+ .*$|^- ", re.MULTILINE)


class Place(Struct, frozen=True):
    """On the Journal page."""

    day: date
    entry_id: int | None = None
    is_week: bool = False


def item_of(entry: JournalEntry) -> Item:
    tags = [f"Tags: {', '.join(entry.tags)}"] if entry.tags else []
    text = "\n".join([entry.raw_text, *tags, *entry.particulars])
    return Item(text, entry.time, JOURNAL, thread=0)


def plain(markdown: str, *, headings: bool = False) -> str:
    """A review without its marks."""
    if headings:
        return re.sub(
            r"\\(.)|\*\*|^#+ ", lambda mark: mark[1] or "", re.sub(r"(?m)^- ", "• ", markdown), flags=re.M
        ).replace("\n\n•", "\n•")
    return "\n".join(filter(None, _MARKS.sub(lambda mark: mark[1] or "", markdown).split("\n")))


def review_item(review: DailyReview | WeeklyReview) -> Item:
    if isinstance(review, DailyReview):
        day, title = review.review_date, f"Review of {date_text(review.review_date)}"
    else:
        day, title = (
            review.week_start_date + timedelta(days=6),
            f"Review of the week from {date_text(review.week_start_date)}",
        )
    days = (day - timedelta(days=back) for back in range(1 if isinstance(review, DailyReview) else 7))
    evening, entries = (
        datetime.combine(day, time(23, 59)).astimezone(),
        frozenset(("journal", each) for each in days),
    )
    return Item(plain(review.review_text), evening, JOURNAL, title, sums_up=entries)


def _entries(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    return {
        each.id: item_of(each) for each in db.scalars(select(JournalEntry).where(JournalEntry.id.in_(ids)))
    }


def _reviews(table: type[DailyReview | WeeklyReview], db: Session, ids: Sequence[int]) -> dict[int, Item]:
    rows: Any = db.scalars(select(table).where(table.id.in_(ids), table.review_text != ""))
    return {each.id: review_item(each) for each in rows}


def place_of(row: object) -> Place | None:
    if isinstance(row, JournalEntry):
        return Place(row.local_date, row.id)
    if isinstance(row, WeeklyReview):
        return Place(row.week_start_date, is_week=True)
    return Place(row.review_date) if isinstance(row, DailyReview) else None


def _open(table: type[Any], shell: Any, row_id: int) -> None:
    found = shell.core.database.read(lambda db: place_of(db.get(table, row_id)))
    shell.bridge.run(found, partial(shell.open_page, "journal"))


ENTRIES = EvidenceSource("journal", "Journal", "book", _entries, partial(_open, JournalEntry))
DAYS = EvidenceSource(
    "daily_review",
    "Daily review",
    "sun",
    partial(_reviews, DailyReview),
    partial(_open, DailyReview),
    REVIEW_WEIGHT,
)
WEEKS = EvidenceSource(
    "weekly_review",
    "Weekly review",
    "calendar",
    partial(_reviews, WeeklyReview),
    partial(_open, WeeklyReview),
    REVIEW_WEIGHT,
)
