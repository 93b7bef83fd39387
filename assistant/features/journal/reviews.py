"""Daily and weekly reviews. They are composed from the entries' readings, and need no model."""

from collections.abc import Sequence
from datetime import date, timedelta
from statistics import fmean

import msgspec
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.base.events import Changed, Events
from assistant.base.text import as_markdown_text
from assistant.base.values import WorkStatus
from assistant.core.extension.briefing import WeekNotes
from assistant.core.jobs.job import Job
from assistant.features.journal.events import JOURNAL_TOPIC
from assistant.features.journal.reading import Reading
from assistant.features.journal.signals import signals_of
from assistant.features.journal.tables import DailyReview, Extraction, JournalEntry, Signal, WeeklyReview
from assistant.features.journal.wording import Part, daily_text, weekly_text
from assistant.store.database import Database

VERSION = "review-1"
LEAST_DAYS, OPENINGS = 3, 4


def monday_of(day: date) -> date:
    return day - timedelta(days=day.weekday())


def as_part(signal: Signal) -> Part:
    names = ("label", "status", "valence", "strength", "confidence", "evidence")
    return {"type": signal.signal_type.value} | {name: getattr(signal, name) for name in names}


def _read(db: Session, day: date) -> Sequence[tuple[str, Reading, str]]:
    rows = select(JournalEntry.raw_text, Extraction.extraction_json, Extraction.model).join(Extraction)
    rows = rows.where(JournalEntry.local_date == day).order_by(JournalEntry.received_at, JournalEntry.id)
    return [(text, msgspec.convert(found, Reading), model) for text, found, model in db.execute(rows)]


def _inputs(review: DailyReview, texts: Sequence[str], signals: Sequence[Signal]) -> Part:
    return {
        "date": review.review_date.isoformat(),
        "entries": len(texts),
        "mood": review.mood,
        "openings": [each[:200] for each in texts[:OPENINGS]],
        "signals": list(map(as_part, signals)),
    }


def _write_day(db: Session, review: DailyReview) -> None:
    day, read = review.review_date, _read(db, review.review_date)
    moods = [reading.mood for _, reading, _ in read if reading.mood is not None]
    signals = signals_of([(text, reading) for text, reading, _ in read])
    review.mood, review.prompt_version = round(fmean(moods), 2) if moods else None, VERSION
    review.model = ", ".join(sorted({model for *_, model in read if model}))
    review.review_text = daily_text(_inputs(review, [text for text, *_ in read], signals))
    review.status = WorkStatus.DONE
    db.execute(delete(Signal).filter_by(daily_review_id=review.id))
    for each in signals:
        each.daily_review_id, each.review_date, each.model, each.prompt_version = (
            review.id,
            day,
            review.model,
            VERSION,
        )
    db.add_all(signals)
    week = db.scalar(select(WeeklyReview).filter_by(week_start_date=monday_of(day)))
    if week or len(_days_of(db, monday_of(day))) >= LEAST_DAYS:
        week = week or WeeklyReview(week_start_date=monday_of(day))
        week.status = WorkStatus.PENDING
        db.add(week)


def _days_of(db: Session, monday: date) -> Sequence[DailyReview]:
    days = select(DailyReview).where(DailyReview.review_date.between(monday, monday + timedelta(days=6)))
    return db.scalars(days.where(DailyReview.review_text != "").order_by(DailyReview.review_date)).all()


def _write_week(db: Session, review: WeeklyReview) -> None:
    if len(days := _days_of(db, review.week_start_date)) < LEAST_DAYS:
        db.delete(review)
        return
    review.inputs_snapshot = [
        _inputs(
            day,
            [text for text, *_ in _read(db, day.review_date)],
            db.scalars(select(Signal).filter_by(daily_review_id=day.id).order_by(Signal.id)).all(),
        )
        for day in days
    ]
    review.review_text, review.prompt_version = weekly_text(review.inputs_snapshot), VERSION
    review.model = ", ".join(sorted({name for day in days for name in day.model.split(", ") if name}))
    review.status = WorkStatus.DONE


class Reviews:
    def __init__(self, database: Database, events: Events, noters: Sequence[WeekNotes]) -> None:
        self._database, self._events, self._noters = database, events, noters
        self.jobs = (
            Job("daily_reviews", "Daily reviews", self._days_due, self._write_days, batch=8),
            Job("weekly_reviews", "Weekly reviews", self._weeks_due, self._write_weeks, batch=4),
        )

    async def _due(self, table: type[DailyReview | WeeklyReview], limit: int) -> list[str]:
        due = select(table.id).filter_by(status=WorkStatus.PENDING).order_by(table.id.desc()).limit(limit)
        return list(map(str, await self._database.read(lambda db: db.scalars(due).all())))

    async def _days_due(self, limit: int) -> list[str]:
        return await self._due(DailyReview, limit)

    async def _weeks_due(self, limit: int) -> list[str]:
        return await self._due(WeeklyReview, limit)

    async def _write_days(self, keys: list[str]) -> None:
        chosen = select(DailyReview).where(DailyReview.id.in_(map(int, keys)))

        def write(db: Session) -> None:
            for each in db.scalars(chosen).all():
                _write_day(db, each)

        await self._database.write(write)
        self._events.publish(Changed(JOURNAL_TOPIC))

    async def _write_weeks(self, keys: list[str]) -> None:
        chosen = select(WeeklyReview).where(WeeklyReview.id.in_(map(int, keys)))

        def write(db: Session) -> None:
            for each in db.scalars(chosen).all():
                _write_week(db, each)

        await self._database.write(write)
        self._events.publish(Changed(JOURNAL_TOPIC))

    async def of_day(self, day: date) -> DailyReview | None:
        written = select(DailyReview).filter_by(review_date=day).where(DailyReview.review_text != "")
        return await self._database.read(lambda db: db.scalar(written))

    async def of_week(self, day: date) -> WeeklyReview | None:
        written = (
            select(WeeklyReview)
            .filter_by(week_start_date=monday_of(day))
            .where(WeeklyReview.review_text != "")
        )
        return await self._database.read(lambda db: db.scalar(written))

    async def in_full(self, review: DailyReview | WeeklyReview) -> tuple[str, frozenset[Category]]:
        """Its Markdown with what other features add to a week, and the kinds of data in that."""
        if isinstance(review, DailyReview):
            return review.review_text, frozenset()
        notes = [each for noter in self._noters for each in await noter.read(review.week_start_date)]
        added = (
            f"#### {each.title}\n\n" + "\n".join(f"- {as_markdown_text(line)}" for line in each.lines)
            for each in notes
        )
        return "\n\n".join([review.review_text, *added]), frozenset().union(*(it.categories for it in notes))

    async def mark_delivered(self, review: DailyReview | WeeklyReview) -> None:
        change = update(type(review)).filter_by(id=review.id, delivered_at=None).values(delivered_at=now())
        await self._database.write(lambda db: db.execute(change))
