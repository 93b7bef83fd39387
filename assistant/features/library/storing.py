"""Saves documents. A passage that has not changed keeps its row, and so its vector and its citations."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.core.files.likeness import retained
from assistant.core.importing.report import Imported
from assistant.core.search.index import for_each
from assistant.features.library.documents import Document, Genre, Passage
from assistant.features.library.tables import (
    FeedItem,
    Origin,
    SourceFile,
    StoredDocument,
    StoredPassage,
    StoredSource,
)
from assistant.store.schema import insert_all

TABLES = (StoredSource, SourceFile, StoredDocument, StoredPassage, FeedItem)  # those that an import changes
VERSION_FROM = 0.6  # the share of a stored text's words that a later version of it keeps
_INSERT = "INSERT INTO source_passages (document_id, position, text, place, speaker) VALUES (?, ?, ?, ?, ?)"


class _PassageChanges(NamedTuple):
    """What turns a stored document's passages into those of its new version."""

    new: list[tuple[int, Passage]]  # each with its position
    gone: list[StoredPassage]


def find_or_add_source(db: Session, kind: Origin, location: str, title: str) -> StoredSource:
    source = db.scalar(select(StoredSource).filter_by(location=location))
    if source is None:
        source = StoredSource(kind=kind, location=location, title=title)
        db.add(source)
        db.flush()
    return source


def copy_elsewhere(db: Session, document: Document) -> StoredDocument | None:
    """The same document from an import or a feed. A watched folder's does not count: it may be deleted."""
    if document.identity:
        is_same = StoredDocument.identity == document.identity
    else:
        is_same = StoredDocument.digest == document.digest
    query = select(StoredDocument).join(StoredSource).where(is_same, StoredSource.kind != Origin.FOLDER)
    return db.scalar(query.limit(1))


def add(db: Session, source_id: int, new: Sequence[tuple[int | None, Document]]) -> list[int]:
    """Stores new documents, each given with the id of its file if it has one. Returns their ids."""
    if not new:
        return []
    rows = []
    for file_id, document in new:
        origin = {"source_id": source_id, "file_id": file_id, "key": document.key}
        rows.append(_content_columns(document) | origin | {"dated_at": document.time or now()})
    ids = insert_all(db, StoredDocument, rows)
    passage_rows: list[tuple[object, ...]] = []
    for document_id, (_, document) in zip(ids, new, strict=True):
        for position, passage in enumerate(document.passages):
            passage_rows.append(_passage_row(document_id, position, passage))
    for_each(db, _INSERT, passage_rows)
    return ids


def share(db: Session, stored: StoredDocument, source_id: int) -> None:
    """Notes that a source has another one's document too, so that it passes there when that one goes."""
    if stored.source_id != source_id:
        row = {"source_id": source_id, "key": str(stored.id), "document_id": stored.id}
        db.execute(insert(FeedItem).on_conflict_do_nothing(), row)


def is_version_of(db: Session, stored: StoredDocument, document: Document) -> bool:
    """Whether the document has enough of the stored one's words to be a later version of it."""
    old_text = " ".join(passage.text for passage in _passages_of(db, stored))
    new_texts = [passage.text for passage in document.passages]
    new_text = " ".join([document.title, *new_texts])  # an empty note is its title
    return retained(old_text, new_text) >= VERSION_FROM


def renew(db: Session, stored: StoredDocument, document: Document, report: Imported) -> None:
    """Brings a stored document up to its new version, and counts it in the report."""
    if stored.digest == document.digest:
        report.unchanged += 1
        return
    passages = _passages_of(db, stored)
    if document.genre is Genre.HIGHLIGHTS:
        changes = _added_highlights(passages, document)
        old_tags = stored.facts.get("tags", [])
        document.facts.tags = list(dict.fromkeys([*old_tags, *document.facts.tags]))
        if not changes.new and document.facts.tags == old_tags:
            report.unchanged += 1
            return
    else:
        changes = _changed_passages(stored, passages, document)
    for gone in changes.gone:
        db.execute(delete(StoredPassage).filter_by(id=gone.id))
    for_each(db, _INSERT, [_passage_row(stored.id, position, passage) for position, passage in changes.new])
    for column, value in _content_columns(document).items():
        setattr(stored, column, value)
    stored.dated_at = document.time or stored.dated_at
    report.updated += 1


def _content_columns(document: Document) -> dict[str, Any]:
    return {
        "identity": document.identity,
        "digest": document.digest,
        "genre": document.genre,
        "title": document.title,
        "author": document.author,
        "url": document.url,
        "facts": msgspec.to_builtins(document.facts),
        "is_studied": False,
    }


def _passage_row(document_id: int, position: int, passage: Passage) -> tuple[object, ...]:
    return document_id, position, passage.text, passage.place, passage.speaker


def _passages_of(db: Session, stored: StoredDocument) -> Sequence[StoredPassage]:
    query = select(StoredPassage).filter_by(document_id=stored.id).order_by(StoredPassage.position)
    return db.scalars(query).all()


def _changed_passages(
    stored: StoredDocument, passages: Sequence[StoredPassage], document: Document
) -> _PassageChanges:
    """Also moves the passages that stay to their new positions."""
    unclaimed = defaultdict[tuple[str, str, str], list[StoredPassage]](list)
    for row in passages:
        unclaimed[row.text, row.place, row.speaker].append(row)
    has_same_title = stored.title == document.title  # the title is indexed with each passage
    new = []
    for position, passage in enumerate(document.passages):
        equal_rows = unclaimed[passage.text, passage.place, passage.speaker]
        if equal_rows and has_same_title:
            equal_rows.pop(0).position = position
        else:
            new.append((position, passage))
    gone = [row for rows in unclaimed.values() for row in rows]
    return _PassageChanges(new, gone)


def _added_highlights(passages: Sequence[StoredPassage], document: Document) -> _PassageChanges:
    """An export may hold only some of a book's highlights, so one goes only for a longer form of itself."""
    by_text = attrgetter("text")
    unclaimed = Counter(row.text for row in passages)
    brought = {passage.text for passage in document.passages}
    not_brought = sorted((row for row in passages if row.text not in brought), key=by_text)
    end = max((row.position for row in passages), default=-1) + 1
    stored_words = _words_by_place(passages)
    brought_words = _words_by_place(document.passages)
    changes = _PassageChanges([], [])
    for passage in document.passages:
        if unclaimed[passage.text] > 0:
            unclaimed[passage.text] -= 1
            continue
        # A long highlight has several passages, which may be stored with their cuts at other sentences.
        if stored_words.get(passage.place) == brought_words[passage.place]:
            continue
        # A text that begins this one is sorted just before it.
        before = bisect_right(not_brought, passage.text, key=by_text) - 1
        if before >= 0 and passage.text.startswith(not_brought[before].text):
            shorter = not_brought.pop(before)
            changes.gone.append(shorter)
            changes.new.append((shorter.position, passage))
        else:
            changes.new.append((end + len(changes.new), passage))
    return changes


def _words_by_place(passages: Sequence[Passage] | Sequence[StoredPassage]) -> dict[str, list[str]]:
    words = defaultdict[str, list[str]](list)
    for passage in passages:
        words[passage.place] += passage.text.split()
    return words
