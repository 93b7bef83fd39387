"""Daily and weekly reviews. They are composed from the entries' readings."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from msgspec import Struct, convert
from sqlalchemy import select, update

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.base.events import Events
from assistant.base.text import as_markdown_text
from assistant.base.values import WorkStatus
from assistant.core.extension.briefing import WeekNote, WeekNotes
from assistant.core.jobs.job import Job
from assistant.features.journal.events import JOURNAL_TOPIC
from assistant.features.journal.review_content import ReviewContent
from assistant.features.journal.tables import DailyReview, Review, WeeklyReview, monday_of
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database


class FullReview(Struct, frozen=True):
    """A review with what other features add to it."""

    markdown: str
    categories: frozenset[Category]  # of the data that they have added


def content_of(review: Review) -> ReviewContent:
    return convert(review.content, ReviewContent)


class Reviews:
    """Gives out the reviews, and has the jobs that write those which are due."""

    def __init__(self, database: Database, events: Events, week_notes: Sequence[WeekNotes]) -> None:
        self._database = database
        self._week_notes = week_notes
        self._write = AnnouncedWrite(database, events, JOURNAL_TOPIC)
        days_due = partial(self._due, DailyReview)
        weeks_due = partial(self._due, WeeklyReview)
        self.jobs = (
            Job("daily_reviews", "Daily reviews", days_due, self._write_days, batch=8),
            Job("weekly_reviews", "Weekly reviews", weeks_due, self._write_weeks, batch=4),
        )

    async def of_day(self, day: date) -> DailyReview | None:
        """The day's review, if it has been written."""
        written = DailyReview.written().filter_by(review_date=day)
        return await self._database.read(lambda db: db.scalar(written))

    async def of_week(self, day: date) -> WeeklyReview | None:
        """The review of the day's week, if it has been written."""
        written = WeeklyReview.written().filter_by(week_start_date=monday_of(day))
        return await self._database.read(lambda db: db.scalar(written))

    async def in_full(self, review: Review) -> FullReview:
        """The review, followed by the notes that other features have on its week."""
        if isinstance(review, DailyReview):
            return FullReview(review.review_text, frozenset())
        sections = [review.review_text]
        categories: set[Category] = set()
        for note in await self.notes_on(review):
            bullets = "\n".join(f"- {as_markdown_text(line)}" for line in note.lines)
            sections.append(f"#### {note.title}\n\n{bullets}")
            categories.update(note.categories)
        return FullReview("\n\n".join(sections), frozenset(categories))

    async def notes_on(self, review: WeeklyReview) -> list[WeekNote]:
        """What other features have to say of the review's week."""
        return [note for notes in self._week_notes for note in await notes.read(review.week_start_date)]

    async def mark_delivered(self, review: Review) -> None:
        """Notes that the user has been shown the review, so that no nudge offers it again."""
        change = update(type(review)).filter_by(id=review.id, delivered_at=None).values(delivered_at=now())
        await self._database.write(lambda db: db.execute(change))

    async def _due(self, table: type[Review], limit: int) -> list[str]:
        due = select(table.id).filter_by(status=WorkStatus.PENDING).order_by(table.id.desc()).limit(limit)
        review_ids = await self._database.read(lambda db: db.scalars(due).all())
        return [str(review_id) for review_id in review_ids]

    async def _write_days(self, keys: list[str]) -> None:
        from assistant.features.journal.composing import write_days

        await self._write(partial(write_days, [int(key) for key in keys]))

    async def _write_weeks(self, keys: list[str]) -> None:
        from assistant.features.journal.composing import write_weeks

        await self._write(partial(write_weeks, [int(key) for key in keys]))
