"""Reading the journal back through time: from a day on, or by a tag or something that recurs."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from typing import Any

from dateutil.relativedelta import relativedelta
from msgspec import Struct
from sqlalchemy import ColumnElement, Select, func, select, text
from sqlalchemy.orm import Session

from assistant.base.text import HASHTAG, count_text
from assistant.core.search.service import Search
from assistant.core.search.words import as_phrase
from assistant.features.journal.entries import ListedEntry, with_readings
from assistant.features.journal.review_content import Recurring
from assistant.features.journal.signals import FIELDS, NAMED_TYPES, has_name, recurring_between
from assistant.features.journal.tables import DailyReview, JournalEntry, ReviewSignal, WeeklyReview, monday_of
from assistant.store.database import Database

NEWEST_FIRST = (JournalEntry.local_date.desc(), JournalEntry.received_at.desc(), JournalEntry.id.desc())
CANDIDATES_FOR_ONE = 20  # of the entries that are wanted
MOST_OF_EARLIER_YEARS = 200
_WITH_THE_WORDS = """
    SELECT ref_id FROM search_text CROSS JOIN search_items ON item_id = search_text.rowid
    WHERE search_text MATCH :words AND +kind = 'journal'
"""
MOST_YEARS_BACK = 50
MOST_ANNIVERSARIES = 3


class Tag(Struct, frozen=True):
    """A tag, as something to pick entries by."""

    label: str


Choice = Tag | Recurring


class Stretch(Struct, frozen=True):
    """Some entries, the newest first, with the reviews of their days and weeks."""

    entries: list[ListedEntry]
    has_more: bool
    day_reviews: dict[date, DailyReview] = {}
    week_reviews: dict[date, WeeklyReview] = {}  # by their Mondays


class Anniversary(Struct, frozen=True):
    """What was written on the same day of an earlier year or month."""

    ago: str  # such as "2 years ago"
    entry: JournalEntry
    quote: str


class Browsing:
    """What the Journal page reads."""

    def __init__(self, database: Database, search: Search) -> None:
        self._search = search
        self._database = database

    async def back_from(self, day: date, count: int, reaching: int | None = None) -> Stretch:
        """So many entries of this day and the days before, or more, to take in the one with this id."""
        return await self._database.read(partial(_back_from, day, count, reaching))

    async def having(self, choice: Choice, count: int) -> Stretch:
        await self._search.index_words("journal")
        return await self._database.read(partial(_having, choice, count))

    async def recurring(self, first: date, last: date) -> list[Recurring]:
        return await self._database.read(partial(recurring_between, first, last))

    async def anniversaries(self, day: date) -> list[Anniversary]:
        """Of earlier years, or where the journal has none, of a month before."""
        return await self._database.read(partial(_anniversaries, day))


def tags_of(entry: JournalEntry) -> list[str]:
    """Those that were given to it, and those in its text."""
    tags = {tag.casefold(): tag for tag in (*HASHTAG.findall(entry.raw_text), *entry.tags)}
    return list(tags.values())


def _back_from(day: date, count: int, reaching: int | None, db: Session) -> Stretch:
    if reaching:
        of_the_day = db.scalars(
            select(JournalEntry.id).filter_by(local_date=day).order_by(*NEWEST_FIRST)
        ).all()
        with suppress(ValueError):  # it has been erased
            count = max(count, of_the_day.index(reaching) + 1)
    newest = select(JournalEntry).where(JournalEntry.local_date <= day).order_by(*NEWEST_FIRST)
    entries = with_readings(newest, db, limit=count + 1)
    shown = entries[:count]
    first = shown[-1].entry.local_date if shown else day
    days = DailyReview.written().where(DailyReview.review_date.between(first, day))
    weeks = WeeklyReview.written().where(WeeklyReview.week_start_date.between(monday_of(first), day))
    return Stretch(
        shown,
        has_more=len(entries) > count,
        day_reviews={review.review_date: review for review in db.scalars(days)},
        week_reviews={review.week_start_date: review for review in db.scalars(weeks)},
    )


def _having(choice: Choice, count: int, db: Session) -> Stretch:
    candidates = _candidates_for(choice).order_by(*NEWEST_FIRST)
    listed = with_readings(candidates, db, limit=CANDIDATES_FOR_ONE * (count + 1))
    found = [each for each in listed if _has(each, choice)]
    return Stretch(found[:count], has_more=len(found) > count)


def _candidates_for(choice: Choice) -> Select[Any]:
    """A query for all the entries that have it, and some that do not."""
    entries = select(JournalEntry)
    if isinstance(choice, Tag):
        label = choice.label.casefold()
        given = func.json_each(JournalEntry.tags).table_valued("value")
        is_given = select(given).where(func.casefold(given.c.value) == label).exists()
        is_typed = JournalEntry.raw_text.contains("#") & _has_text(f"#{label}")
        return entries.where(is_given | is_typed)
    if choice.type in NAMED_TYPES:
        return entries.where(
            JournalEntry.id.in_(text(_WITH_THE_WORDS).bindparams(words=_or_its_possessive(choice.label)))
        )
    its_days = select(ReviewSignal.review_date).filter_by(signal_type=choice.type, label=choice.label)
    return entries.where(JournalEntry.local_date.in_(its_days))


def _has_text(folded: str) -> ColumnElement[bool]:
    return func.instr(func.casefold(JournalEntry.raw_text), folded) > 0


def _or_its_possessive(name: str) -> str:
    return f"{as_phrase(name)} OR {as_phrase(name + 's')}"


def _has(listed: ListedEntry, choice: Choice) -> bool:
    if isinstance(choice, Tag):
        return choice.label.casefold() in (tag.casefold() for tag in tags_of(listed.entry))
    if choice.type in NAMED_TYPES:
        return has_name(listed.entry.raw_text, choice.label, choice.type)
    return any(finding.label == choice.label for finding in getattr(listed.reading, FIELDS[choice.type]))


def _anniversaries(day: date, db: Session) -> list[Anniversary]:
    years = {day - relativedelta(years=back): count_text(back, "year") for back in range(1, MOST_YEARS_BACK)}
    return _written_on(years, db) or _written_on({day - relativedelta(months=1): "A month"}, db)


def _written_on(lengths_by_day: dict[date, str], db: Session) -> list[Anniversary]:
    """The weightiest moment of each of these days that has an entry."""
    query = select(JournalEntry).where(JournalEntry.local_date.in_(lengths_by_day)).order_by(*NEWEST_FIRST)
    by_day: dict[date, list[ListedEntry]] = {}
    for listed in with_readings(query, db, limit=MOST_OF_EARLIER_YEARS):
        by_day.setdefault(listed.entry.local_date, []).append(listed)
    return [
        _anniversary(f"{lengths_by_day[day]} ago", entries)
        for day, entries in list(by_day.items())[:MOST_ANNIVERSARIES]
    ]


def _anniversary(ago: str, entries: Sequence[ListedEntry]) -> Anniversary:
    moments = [(moment, listed.entry) for listed in entries for moment in listed.reading.moments]
    if not moments:
        return Anniversary(ago, entries[0].entry, entries[0].entry.raw_text)
    moment, entry = max(moments, key=lambda pair: pair[0].weight)
    return Anniversary(ago, entry, moment.quote)
