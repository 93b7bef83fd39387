"""The people, places, habits and the like of each day, and which of them recur."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from assistant.features.journal.reading import EntryFinding, EntryReading
from assistant.features.journal.review_content import RECURRING_TITLES, Recurring
from assistant.features.journal.tables import JournalEntry, ReviewSignal, SignalType

# The field of an entry's reading that holds each type.
FIELDS = {
    SignalType.PERSON: "people",
    SignalType.PLACE: "places",
    SignalType.BEHAVIOR: "behaviors",
    SignalType.EMOTION: "feelings",
    SignalType.NEED: "unmet_needs",
    SignalType.TENSION: "tensions",
    SignalType.PATTERN: "patterns",
    SignalType.TOMORROW_ATTENTION: "plans",
}
NAMED_TYPES = (SignalType.PERSON, SignalType.PLACE)
MOST_OF_A_TYPE = 5
MOST_CANDIDATES = 100
MOST_ENTRIES_COUNTED = 500


def signals_of(readings: Sequence[EntryReading]) -> Iterator[ReviewSignal]:
    """One signal for each label in a day's readings. Its strength is the share of entries that have it."""
    for signal_type, field in FIELDS.items():
        by_label: dict[str, list[EntryFinding]] = {}
        for reading in readings:
            for finding in getattr(reading, field):
                by_label.setdefault(finding.label, []).append(finding)
        for label, findings in by_label.items():
            yield ReviewSignal(
                signal_type=signal_type,
                label=label,
                status="unmet" if signal_type is SignalType.NEED else None,
                evidence=findings[0].evidence,
                confidence=findings[0].confidence,
                strength=round(min(len(findings) / len(readings), 1), 2),
            )


def recurring_between(first: date, last: date, db: Session) -> list[Recurring]:
    """Of each type, what came up on most of these days, and on two at least."""
    days = func.count(ReviewSignal.review_date.distinct())
    rows = db.execute(
        select(ReviewSignal.signal_type, ReviewSignal.label, days)
        .where(ReviewSignal.review_date.between(first, last), ReviewSignal.signal_type.in_(RECURRING_TITLES))
        .group_by(ReviewSignal.signal_type, ReviewSignal.label)
        .order_by(days.desc())
        .limit(MOST_CANDIDATES)
    ).all()
    of_these_days = select(JournalEntry.local_date, JournalEntry.raw_text).where(
        JournalEntry.local_date.between(first, last)
    )
    entries = db.execute(of_these_days.limit(MOST_ENTRIES_COUNTED)).all()
    things: dict[str, Recurring] = {}  # a name that was taken for a person and for a place is the commoner
    labels = {label for _, label, _ in rows}
    for signal_type, label, day_count in rows:
        is_a_possessive = label.endswith("s") and not any(label in text for _, text in entries)
        if is_a_possessive and label[:-1] in labels:  # "ellas book", by a writer with no capitals
            continue
        if signal_type in NAMED_TYPES:
            day_count = len({day for day, text in entries if has_name(text, label, signal_type)})
        things.setdefault(label, Recurring(signal_type, label, day_count))
    most_first = sorted(things.values(), key=lambda thing: (-thing.days, thing.label))
    recurring = []
    for signal_type in RECURRING_TITLES:
        of_this_type = [thing for thing in most_first if thing.type is signal_type and thing.days > 1]
        recurring += of_this_type[:MOST_OF_A_TYPE]
    return recurring


def has_name(text: str, name: str, signal_type: SignalType) -> bool:
    """Whether the text has a name that was recognised elsewhere, since it is not in every sentence.

    A person needs their capital, so that Mark is no mark, unless the writer uses hardly any.
    """
    if name.lower() not in text.lower():
        return False
    needs_its_capital = signal_type is SignalType.PERSON and text.lstrip()[:1].isupper()
    if needs_its_capital:
        return bool(re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text))
    return bool(re.search(rf"(?<!\w){re.escape(name)}s?(?!\w)", text, re.IGNORECASE))
