"""Saving documents. A passage that has not changed keeps its row, and so its vector and its citations."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.core.files.likeness import retained
from assistant.core.importing.report import Imported
from assistant.core.search.index import for_each
from assistant.features.library.documents import Document, Genre, Passage
from assistant.features.library.tables import FeedItem, Source, SourceFile, StoredDocument, StoredPassage
from assistant.store.schema import insert_all

TABLES = (Source, SourceFile, StoredDocument, StoredPassage, FeedItem)  # those that an import changes
VERSION_FROM = 0.6  # of the stored text's words
Changes = tuple[list[tuple[int, Passage]], list[StoredPassage]]  # the new by position, and those that go
_INSERT = "INSERT INTO source_passages (document_id, position, text, place, speaker) VALUES (?, ?, ?, ?, ?)"


def _values(document: Document) -> dict[str, Any]:
    values = {
        name: getattr(document, name) for name in ("identity", "digest", "genre", "title", "author", "url")
    }
    return values | {"facts": msgspec.to_builtins(document.facts), "is_studied": False}


def add(db: Session, source_id: int, new: Sequence[tuple[int | None, Document]]) -> list[int]:
    """Each with its file."""
    if not new:
        return []
    rows = [
        _values(it)
        | {"source_id": source_id, "file_id": file_id, "key": it.key, "dated_at": it.time or now()}
        for file_id, it in new
    ]
    ids = insert_all(db, StoredDocument, rows)
    passages = [
        (document_id, position, each.text, each.place, each.speaker)
        for document_id, (_, document) in zip(ids, new, strict=True)
        for position, each in enumerate(document.passages)
    ]
    for_each(db, _INSERT, passages)
    return ids


def is_version_of(db: Session, row: StoredDocument, document: Document) -> bool:
    stored = db.scalars(
        select(StoredPassage.text).filter_by(document_id=row.id).order_by(StoredPassage.position)
    )
    new = " ".join([document.title, *(each.text for each in document.passages)])  # an empty note is its title
    return retained(" ".join(stored), new) >= VERSION_FROM


def renew(db: Session, row: StoredDocument, document: Document, result: Imported) -> None:
    if row.digest == document.digest:
        result.unchanged += 1
        return
    stored = db.scalars(
        select(StoredPassage).filter_by(document_id=row.id).order_by(StoredPassage.position)
    ).all()
    if document.genre is Genre.HIGHLIGHTS:
        new, gone = _added_highlights(stored, document)
        had_tags = row.facts.get("tags", [])
        document.facts.tags = list(dict.fromkeys([*had_tags, *document.facts.tags]))
        if not new and document.facts.tags == had_tags:
            result.unchanged += 1
            return
    else:
        new, gone = _changed_passages(row, stored, document)
    for each in gone:
        db.execute(delete(StoredPassage).filter_by(id=each.id))
    for_each(db, _INSERT, [(row.id, position, it.text, it.place, it.speaker) for position, it in new])
    for name, value in _values(document).items():
        setattr(row, name, value)
    row.dated_at = document.time or row.dated_at
    result.updated += 1


def _changed_passages(row: StoredDocument, stored: Sequence[StoredPassage], document: Document) -> Changes:
    """It moves those that stay to their new positions."""
    known = defaultdict[tuple[str, str, str], list[StoredPassage]](list)
    for each in stored:
        known[each.text, each.place, each.speaker].append(each)
    new = []
    for position, passage in enumerate(document.passages):
        same = known[passage.text, passage.place, passage.speaker]
        if same and row.title == document.title:  # the title is indexed with each
            same.pop(0).position = position
        else:
            new.append((position, passage))
    return new, [each for left in known.values() for each in left]


def _added_highlights(stored: Sequence[StoredPassage], document: Document) -> Changes:
    """An export may hold only some of a book's highlights. One goes only for a longer form of it."""
    had = Counter(each.text for each in stored)
    brought = {each.text for each in document.passages}
    shorter = sorted((each for each in stored if each.text not in brought), key=lambda it: it.text)
    end = max((each.position for each in stored), default=-1) + 1
    new: list[tuple[int, Passage]] = []
    gone = []
    for passage in document.passages:
        had[passage.text] -= 1
        if had[passage.text] >= 0:
            continue
        before = bisect_right(shorter, passage.text, key=lambda it: it.text) - 1
        if before >= 0 and passage.text.startswith(shorter[before].text):
            gone.append(shorter.pop(before))
            new.append((gone[-1].position, passage))
        else:
            new.append((end + len(new), passage))
    return new, gone
