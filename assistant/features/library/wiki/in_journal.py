"""Finds what the journal says of a page's topic."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from assistant.core.search.index import sql
from assistant.core.search.words import as_phrase
from assistant.features.journal.signals import NAMED_TYPES
from assistant.features.journal.tables import JournalEntry, ReviewSignal, SignalType
from assistant.features.library.documents import digest_of
from assistant.features.library.wiki.names import How, key_of, pattern_for, quotable_sentences
from assistant.features.library.wiki.prose import names_something, says_something
from assistant.features.library.wiki.tables import JournalMention, PageKind, StoredMention, WikiPage

MOST_QUOTES = 5
MOST_ENTRIES_READ = 20
LEAST_DAYS = 2
_NEWEST_WITH_THE_WORDS = """
    SELECT ref_id FROM search_text CROSS JOIN search_items ON item_id = search_text.rowid
    WHERE search_text MATCH ? AND +kind = 'journal' ORDER BY at DESC LIMIT ?
"""


def recurring_keys(db: Session) -> set[str]:
    """The keys of the people and places that recur in the journal."""
    labels = (
        select(ReviewSignal.label)
        .where(ReviewSignal.signal_type.in_(NAMED_TYPES))
        .group_by(ReviewSignal.label)
        .having(func.count(ReviewSignal.review_date.distinct()) >= LEAST_DAYS)
    )
    keys = {key_of(label) for label in db.scalars(labels)}
    return keys | {key for first_name, key in people_by_first_name(db).items() if first_name in keys}


def people_by_first_name(db: Session) -> dict[str, str]:
    """The key of each person of the sources who is the only one there with their first name.

    A name of two words is a person's also where the journal knows its first as one.
    """
    known = people(db)
    names = select(StoredMention.key, StoredMention.name, StoredMention.is_person).where(
        StoredMention.is_person | StoredMention.how.in_((How.NAME, How.LINK, How.OWN))
    )
    keys_by_first_name: dict[str, set[str]] = {}
    for key, name, is_person in db.execute(names.distinct()):
        first_name, _, rest = key.partition(" ")
        has_a_surname = len(rest.split()) == 1 and name.istitle() and names_something(rest)
        if is_person or (first_name in known and has_a_surname):
            keys_by_first_name.setdefault(first_name, set()).add(key)
    return {first_name: min(keys) for first_name, keys in keys_by_first_name.items() if len(keys) == 1}


def people(db: Session) -> set[str]:
    """The keys of the journal's people."""
    labels = select(ReviewSignal.label).filter_by(signal_type=SignalType.PERSON).distinct()
    return {key_of(label) for label in db.scalars(labels)}


def all_people(db: Session) -> set[str]:
    """The keys of the journal's people, also with the surnames that the sources give them."""
    return people(db) | set(people_by_first_name(db).values())


def renew_mentions(db: Session, page: WikiPage, first_names: dict[str, str]) -> None:
    """Gives the page the newest sentences of the journal that name it."""
    wanted = dict(islice(_sentences_about(db, page, _names_of(db, page, first_names)), MOST_QUOTES))
    for mention in db.scalars(select(JournalMention).filter_by(page_id=page.id)).all():
        if wanted.get(mention.journal_entry_id) == mention.quote:
            del wanted[mention.journal_entry_id]
        else:
            db.delete(mention)
    for entry_id, quote in wanted.items():
        db.add(JournalMention(page_id=page.id, journal_entry_id=entry_id, quote=quote))
    db.flush()
    db.refresh(page)  # a trigger drops a summary with any mention that it could cite


def _names_of(db: Session, page: WikiPage, first_names: dict[str, str]) -> list[str]:
    names = [page.title, *db.scalars(select(StoredMention.key).filter_by(how=How.ALIAS, name=page.key))]
    if page.kind is PageKind.PERSON and first_names.get(page.key.partition(" ")[0]) == page.key:
        names.append(page.title.split()[0])
    return [name for name in dict.fromkeys(names) if key_of(name)]


def _sentences_about(db: Session, page: WikiPage, names: Sequence[str]) -> Iterator[tuple[int, str]]:
    """Of each entry that has any of the names, its id and its fullest such sentence."""
    if not names:
        return
    for (entry_id,) in sql(db, _NEWEST_WITH_THE_WORDS, " OR ".join(map(as_phrase, names)), MOST_ENTRIES_READ):
        text = db.get_one(JournalEntry, entry_id).raw_text
        naming = [
            sentence
            for sentence in quotable_sentences(text)
            if says_something(sentence) and any(_has_name(sentence, name, page) for name in names)
        ]
        fullest = max(naming, key=len, default="")
        if fullest and digest_of(fullest) not in page.struck:
            yield entry_id, fullest


def _has_name(sentence: str, name: str, page: WikiPage) -> bool:
    """A single word is no name without its capital, nor where another surname follows it."""
    found = pattern_for(name).search(sentence)
    if found is None or " " in name or page.kind is PageKind.THEME:
        return bool(found)
    lacks_its_capital = found[0].islower() and sentence[0].isupper()
    has_a_surname = page.kind is PageKind.PERSON and re.match(r" [A-Z][a-z]", sentence[found.end() :])
    return not lacks_its_capital and not has_a_surname
