"""Stores what the workers read of a source's files, a batch at a time."""

from collections import defaultdict

from sqlalchemy import delete, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.core.importing.report import Imported
from assistant.features.library import storing
from assistant.features.library.documents import Document, Genre, Piece, Skipped
from assistant.features.library.file_workers import PieceBatch
from assistant.features.library.tables import (
    Connection,
    Origin,
    SourceFile,
    StoredDocument,
    StoredSource,
    SyncedItem,
)

MOST_SKIPPED_KEPT = 100  # for each file
MOST_KEYS_IN_A_QUERY = 20_000  # SQLite limits the number of parameters
KEPT_IN_STEP = "A page that comes from Notion itself is left as it is."
REPLACED = "An updated source has only its new text. Undoing this import brings the earlier one back."


class FileIntake:
    """One pass over a source's files.

    A file gets its stamp only at its end, so a pass that is cut off is taken up again.
    """

    def __init__(self, source: StoredSource, report: Imported) -> None:
        self._source_id = source.id
        self._is_watched = source.kind is Origin.FOLDER
        self._report = report
        # Both are by the name of a file that has not been read to its end.
        self._seen_keys = defaultdict[str, set[str]](set)
        self._skipped = defaultdict[str, Skipped](list)

    def store(self, batch: PieceBatch, db: Session) -> None:
        """Adds or renews the batch's documents, and closes the files that end in it."""
        if db.get(StoredSource, self._source_id) is None:
            raise InvalidInput("The source was removed meanwhile.")
        file_ids = self._file_ids(db, {piece.file for piece in batch.pieces})
        self._store_documents(db, batch.pieces, file_ids)
        ended = {file_ids[piece.file]: piece.file for piece in batch.pieces if piece.ends_file}
        if ended:
            self._end_files(db, ended, batch.stamps)

    def _file_ids(self, db: Session, names: set[str]) -> dict[str, int]:
        """The ids of the files' rows, which are added where they are missing."""
        if not names:
            return {}
        rows = [{"source_id": self._source_id, "name": name} for name in names]
        db.execute(insert(SourceFile).on_conflict_do_nothing(), rows)
        query = (
            select(SourceFile.name, SourceFile.id)
            .filter_by(source_id=self._source_id)
            .where(SourceFile.name.in_(names))
        )
        return dict(db.execute(query).all())

    def _store_documents(self, db: Session, pieces: list[Piece], file_ids: dict[str, int]) -> None:
        stored = _stored_documents(db, pieces, file_ids)
        new: list[tuple[int | None, Document]] = []
        for piece in pieces:
            self._skipped[piece.file] += piece.skipped
            self._report.skipped += piece.skipped
            file_id = file_ids[piece.file]
            seen_keys = self._seen_keys[piece.file]
            for document in piece.documents:
                self._report.note(*document.notes)
                if document.key in seen_keys:
                    self._report.unchanged += 1
                    continue
                seen_keys.add(document.key)
                earlier = self._earlier_version(db, stored.get((file_id, document.key)), document)
                if earlier is None:
                    new.append((file_id, document))
                else:
                    self._renew(db, earlier, document, piece.where)
                    storing.share(db, earlier, self._source_id)
        self._report.added += len(storing.add(db, self._source_id, new))

    def _earlier_version(
        self, db: Session, of_same_file: StoredDocument | None, document: Document
    ) -> StoredDocument | None:
        """The stored document that this one replaces.

        A copy is never replaced by another text that only has its file's name.
        """
        if self._is_watched:
            return of_same_file or _synced_copy(db, document)
        if of_same_file and (of_same_file.digest == document.digest or document.identity):
            return of_same_file
        if of_another_file := storing.copy_elsewhere(db, document):
            return of_another_file
        if of_same_file and not storing.is_version_of(db, of_same_file, document):
            of_same_file.key = of_same_file.digest  # it makes way for the new one
            return None
        return of_same_file

    def _renew(self, db: Session, stored: StoredDocument, document: Document, where: str) -> None:
        if self._is_watched and stored.source_id == self._source_id:
            storing.renew(db, stored, document, self._report)
            return
        if _is_synced(db, stored):
            self._report.unchanged += 1
            self._report.note(KEPT_IN_STEP)
            return
        if _is_older_export(document, stored):
            self._report.skipped.append((where, "A later version of it is in already."))
            return
        updated_before = self._report.updated
        storing.renew(db, stored, document, self._report)
        if self._report.updated > updated_before and document.genre is not Genre.HIGHLIGHTS:
            self._report.note(REPLACED)

    def _end_files(self, db: Session, names_by_id: dict[int, str], stamps: dict[str, str]) -> None:
        rows = [
            {"id": file_id, "stamp": stamps[name], "skipped": self._skipped[name][:MOST_SKIPPED_KEPT] or None}
            for file_id, name in names_by_id.items()
        ]
        db.execute(update(SourceFile), rows)
        if self._is_watched:  # an import only adds
            self._drop_unseen(db, names_by_id)
        for name in names_by_id.values():
            self._seen_keys.pop(name, None)
            self._skipped.pop(name, None)

    def _drop_unseen(self, db: Session, names_by_id: dict[int, str]) -> None:
        """Deletes the documents that these files no longer hold."""
        query = (
            select(StoredDocument.id, SourceFile.id, StoredDocument.key)
            .join(SourceFile)
            .where(SourceFile.id.in_(names_by_id))
        )
        for document_id, file_id, key in db.execute(query).all():
            if key not in self._seen_keys[names_by_id[file_id]]:
                db.execute(delete(StoredDocument).filter_by(id=document_id))


def _stored_documents(
    db: Session, pieces: list[Piece], file_ids: dict[str, int]
) -> dict[tuple[int | None, str], StoredDocument]:
    """What was stored earlier of these pieces, by the file's id and the document's key."""
    keys = {document.key for piece in pieces for document in piece.documents}
    query = select(StoredDocument).where(StoredDocument.file_id.in_(file_ids.values()))
    if len(keys) < MOST_KEYS_IN_A_QUERY:
        query = query.where(StoredDocument.key.in_(keys))
    return {(stored.file_id, stored.key): stored for stored in db.scalars(query)}


def _synced_copy(db: Session, document: Document) -> StoredDocument | None:
    """The page that Notion itself has given, for a document from its export."""
    if not document.identity.startswith("notion"):
        return None
    synced = select(StoredDocument).join(SyncedItem).where(StoredDocument.identity == document.identity)
    return db.scalar(synced.limit(1))


def _is_synced(db: Session, stored: StoredDocument) -> bool:
    """Whether a connection keeps it up to date, so that no export can be newer."""
    is_connected = SyncedItem.source_id.in_(select(Connection.source_id))
    return db.scalar(select(SyncedItem.id).filter_by(document_id=stored.id).where(is_connected)) is not None


def _is_older_export(document: Document, stored: StoredDocument) -> bool:
    """Whether it is a Notion page in an earlier state than the one that is stored."""
    if not document.identity.startswith("notion") or document.time is None:
        return False
    return document.time < stored.dated_at and document.digest != stored.digest
