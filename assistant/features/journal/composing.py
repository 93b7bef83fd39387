"""Writes a day's review from its entries' readings, and a week's from its days."""

import re
from collections.abc import Iterable, Sequence
from datetime import date, timedelta
from statistics import fmean
from typing import NamedTuple

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.values import WorkStatus
from assistant.core.language.stems import stem
from assistant.core.search.words import stop_words
from assistant.features.journal.reading import (
    LONGEST_QUOTE,
    MAIN_EVENT,
    NOTABLE,
    EntryFinding,
    EntryReading,
    Moment,
)
from assistant.features.journal.review_content import Line, ReviewContent
from assistant.features.journal.signals import recurring_between, signals_of
from assistant.features.journal.tables import (
    DailyReview,
    Extraction,
    JournalEntry,
    Review,
    ReviewSignal,
    WeeklyReview,
    monday_of,
)
from assistant.features.journal.wordlists import names_loss

VERSION = "review-2"
LEAST_DAYS_OF_A_WEEK = 3
MOMENTS_OF_A_DAY = 3
MOMENTS_OF_A_WEEK = 6
MOST_NOTES = 3
MOST_PLANS = 2
LEAST_WORDS_TO_SUM_UP = 60  # a day with fewer is read as quickly as its review

# A moment weighs more for words that the writer's last entries do not have.
USUAL_ENTRIES = 40
USUAL_CHARACTERS = 2000  # of each
FOR_NOVELTY = 0.6
NEW_WORDS_COUNTED = 4
_WORD = re.compile(r"[^\W\d_]{3,}")


class _ReadEntry(NamedTuple):
    """An entry, with what has been read from it, and the name of the model or the local reader."""

    entry: JournalEntry
    reading: EntryReading
    read_by: str

    @property
    def mood(self) -> float | None:
        return self.reading.mood if self.entry.own_mood is None else self.entry.own_mood

    def lines_of(self, findings: Iterable[EntryFinding], *, is_labelled: bool = True) -> list[Line]:
        return [
            Line(
                self.entry.id, self.entry.local_date, found.evidence, label=found.label if is_labelled else ""
            )
            for found in findings
        ]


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
    moods = [read.mood for read in entries if read.mood is not None]
    review.mood = round(fmean(moods), 2) if moods else None
    content = _content_of_day(entries, _usual_words(db, review.review_date))
    _fill(review, content, (read.read_by for read in entries))
    db.execute(delete(ReviewSignal).filter_by(daily_review_id=review.id))
    for signal in signals_of([read.reading for read in entries]):
        signal.daily_review_id = review.id
        signal.review_date = review.review_date
        signal.model = review.model
        signal.prompt_version = VERSION
        db.add(signal)


def _content_of_day(entries: Sequence[_ReadEntry], usual_words: set[str]) -> ReviewContent:
    candidates = []
    notes = []
    plans = []
    for read in entries:
        reading = read.reading
        candidates += _moment_lines(read, usual_words)
        notes += read.lines_of([*reading.tensions, *reading.unmet_needs, *reading.patterns])
        plans += read.lines_of(reading.plans, is_labelled=False)
    moments = _weightiest(candidates, MOMENTS_OF_A_DAY)
    if any(names_loss(read.entry.raw_text) for read in entries):  # such a day gets no list of things to do
        plans = []
    plans = [plan for plan in plans if not any(plan.quote in moment.quote for moment in moments)]
    moments = [moment for moment in moments if not any(moment.quote == note.quote for note in notes)]
    word_count = sum(len(read.entry.raw_text.split()) for read in entries)
    has_news = any(moment.weight >= MAIN_EVENT for moment in moments)
    return ReviewContent(
        moments,
        notes[:MOST_NOTES],
        plans[:MOST_PLANS],
        is_worth_showing=bool(notes) or (has_news and word_count >= LEAST_WORDS_TO_SUM_UP),
    )


def _moment_lines(read: _ReadEntry, usual_words: set[str]) -> list[Line]:
    """In the order in which the entry has them."""
    entry = read.entry
    moments = read.reading.moments or [Moment(entry.raw_text[:LONGEST_QUOTE], 0)]  # until it has been read
    lines = []
    for moment in sorted(moments, key=lambda moment: entry.raw_text.find(moment.quote)):
        novelty = min(len(_telling_words(moment.quote) - usual_words) / NEW_WORDS_COUNTED, 1)
        weight = round(moment.weight + FOR_NOVELTY * (novelty - 1), 2)
        lines.append(Line(entry.id, entry.local_date, moment.quote, moment.told, weight=weight))
    return lines


def _weightiest(lines: Sequence[Line], count: int) -> list[Line]:
    """Those that are notable, or else the one that comes nearest, in the order in which they are given."""
    ranked = sorted(lines, key=lambda line: line.weight, reverse=True)
    chosen = [line for line in ranked[:count] if line.weight >= NOTABLE] or ranked[:1]
    return [line for line in dict.fromkeys(lines) if line in chosen]


def _usual_words(db: Session, day: date) -> set[str]:
    earlier = select(JournalEntry.raw_text).where(JournalEntry.local_date < day)
    texts = db.scalars(earlier.order_by(JournalEntry.local_date.desc()).limit(USUAL_ENTRIES))
    return _telling_words(" ".join(text[:USUAL_CHARACTERS] for text in texts))


def _telling_words(text: str) -> set[str]:
    return {stem(word) for word in set(_WORD.findall(text.lower())) - stop_words()}


def _make_week_due(db: Session, monday: date) -> None:
    if week := db.scalar(select(WeeklyReview).filter_by(week_start_date=monday)):
        week.status = WorkStatus.PENDING
    elif len(_written_days(db, monday)) >= LEAST_DAYS_OF_A_WEEK:
        db.add(WeeklyReview(week_start_date=monday, status=WorkStatus.PENDING))


def _write_week(db: Session, review: WeeklyReview, days: Sequence[DailyReview]) -> None:
    monday = review.week_start_date
    contents = [msgspec.convert(day.content, ReviewContent) for day in days]
    moments = _weightiest([line for content in contents for line in content.moments], MOMENTS_OF_A_WEEK)
    notes = {line.label: line for content in contents for line in content.notes}  # the last of each kind
    recurring = recurring_between(monday, monday + timedelta(days=6), db)
    content = ReviewContent(
        moments,
        sorted(notes.values(), key=lambda line: line.day)[:MOST_NOTES],
        recurring=recurring,
        is_worth_showing=bool(recurring or notes) or any(line.weight >= NOTABLE for line in moments),
    )
    review.inputs_snapshot = [{"date": str(day.review_date), "mood": day.mood, **day.content} for day in days]
    _fill(review, content, (name for day in days for name in day.model.split(", ")))


def _fill(review: Review, content: ReviewContent, readers: Iterable[str]) -> None:
    review.content = msgspec.to_builtins(content)
    review.review_text = content.markdown(with_weekdays=isinstance(review, WeeklyReview))
    review.model = ", ".join(sorted({name for name in readers if name}))
    review.prompt_version = VERSION
    review.status = WorkStatus.DONE


def _written_days(db: Session, monday: date) -> Sequence[DailyReview]:
    is_of_week = DailyReview.review_date.between(monday, monday + timedelta(days=6))
    return db.scalars(DailyReview.written().where(is_of_week).order_by(DailyReview.review_date)).all()


def _read_entries(db: Session, day: date) -> list[_ReadEntry]:
    rows = db.execute(
        select(JournalEntry, Extraction.extraction_json, Extraction.model)
        .join(Extraction)
        .where(JournalEntry.local_date == day)
        .order_by(JournalEntry.received_at, JournalEntry.id)
    )
    return [
        _ReadEntry(entry, msgspec.convert(reading, EntryReading), model) for entry, reading, model in rows
    ]
