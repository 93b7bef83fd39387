"""Writes a day's review from its entries' readings, and a week's from its days."""

from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from statistics import fmean

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.values import WorkStatus
from assistant.features.journal.reading import EntryReading
from assistant.features.journal.signals import ReadEntry, signals_of
from assistant.features.journal.tables import (
    DailyReview,
    Extraction,
    JournalEntry,
    ReviewSignal,
    WeeklyReview,
    monday_of,
)
from assistant.features.journal.wording import DaySummary, SignalSummary, daily_text, weekly_text

VERSION = "review-1"
LEAST_DAYS_OF_A_WEEK = 3
MOST_OPENINGS = 4
OPENING_LENGTH = 200


def write_days(review_ids: Sequence[int], db: Session) -> None:
    """Writes these daily reviews anew, and makes the reviews of their weeks due."""
    for review in db.scalars(select(DailyReview).where(DailyReview.id.in_(review_ids))).all():
        _write_day(db, review)
        _make_week_due(db, monday_of(review.review_date))


def write_weeks(review_ids: Sequence[int], db: Session) -> None:
    """Writes these weekly reviews anew, and deletes one that has too few days left."""
    for review in db.scalars(select(WeeklyReview).where(WeeklyReview.id.in_(review_ids))).all():
        days = _written_days(db, review.week_start_date)
        if len(days) >= LEAST_DAYS_OF_A_WEEK:
            _write_week(db, review, days)
        else:
            db.delete(review)


def _write_day(db: Session, review: DailyReview) -> None:
    entries = _read_entries(db, review.review_date)
    signals = signals_of(entries)
    moods = [entry.reading.mood for entry in entries if entry.reading.mood is not None]
    review.mood = round(fmean(moods), 2) if moods else None
    review.model = _joined_names(entry.read_by for entry in entries)
    review.review_text = daily_text(_summary_of(review, entries, signals))
    review.prompt_version = VERSION
    review.status = WorkStatus.DONE
    _replace_signals(db, review, signals)


def _replace_signals(db: Session, review: DailyReview, signals: Sequence[ReviewSignal]) -> None:
    db.execute(delete(ReviewSignal).filter_by(daily_review_id=review.id))
    for signal in signals:
        signal.daily_review_id = review.id
        signal.review_date = review.review_date
        signal.model = review.model
        signal.prompt_version = VERSION
    db.add_all(signals)


def _make_week_due(db: Session, monday: date) -> None:
    if week := db.scalar(select(WeeklyReview).filter_by(week_start_date=monday)):
        week.status = WorkStatus.PENDING
    elif len(_written_days(db, monday)) >= LEAST_DAYS_OF_A_WEEK:
        db.add(WeeklyReview(week_start_date=monday, status=WorkStatus.PENDING))


def _write_week(db: Session, review: WeeklyReview, days: Sequence[DailyReview]) -> None:
    summaries = []
    readers = []
    for day in days:
        signals = db.scalars(select(ReviewSignal).filter_by(daily_review_id=day.id).order_by(ReviewSignal.id))
        summaries.append(_summary_of(day, _read_entries(db, day.review_date), signals.all()))
        readers += day.model.split(", ")
    review.inputs_snapshot = msgspec.to_builtins(summaries)
    review.review_text = weekly_text(summaries)
    review.model = _joined_names(readers)
    review.prompt_version = VERSION
    review.status = WorkStatus.DONE


def _written_days(db: Session, monday: date) -> Sequence[DailyReview]:
    is_of_week = DailyReview.review_date.between(monday, monday + timedelta(days=6))
    return db.scalars(DailyReview.written().where(is_of_week).order_by(DailyReview.review_date)).all()


def _read_entries(db: Session, day: date) -> list[ReadEntry]:
    rows = db.execute(
        select(JournalEntry.raw_text, Extraction.extraction_json, Extraction.model)
        .join(Extraction)
        .where(JournalEntry.local_date == day)
        .order_by(JournalEntry.received_at, JournalEntry.id)
    )
    return [ReadEntry(text, msgspec.convert(reading, EntryReading), model) for text, reading, model in rows]


def _summary_of(
    review: DailyReview, entries: Sequence[ReadEntry], signals: Sequence[ReviewSignal]
) -> DaySummary:
    return DaySummary(
        day=review.review_date,
        entries=len(entries),
        mood=review.mood,
        openings=[entry.text[:OPENING_LENGTH] for entry in entries[:MOST_OPENINGS]],
        signals=[SignalSummary.of(signal) for signal in signals],
    )


def _joined_names(names: Iterable[str]) -> str:
    return ", ".join(sorted({name for name in names if name}))
