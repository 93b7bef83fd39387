"""Stores what has become of an item. Its document and its mark go in together, so a kill doubles nothing."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from assistant.base.errors import Unavailable
from assistant.base.text import one_line, storable
from assistant.core.importing.report import Imported
from assistant.features.library import storing
from assistant.features.library.connections.remote import Listed
from assistant.features.library.documents import Document
from assistant.features.library.tables import Connection, FeedItem, Mark, StoredDocument, SyncedItem
from assistant.privacy.masking import mask

LONGEST_TITLE = 200


class Marks:
    """The items of one connection. Each method is one transaction."""

    def __init__(self, source_id: int, report: Imported) -> None:
        self._source_id = source_id
        self._report = report

    def by_key(self, db: Session) -> dict[str, SyncedItem]:
        return {row.key: row for row in db.scalars(select(SyncedItem).filter_by(source_id=self._source_id))}

    def store(self, item: Listed, document: Document, action_count: int, db: Session) -> None:
        """A page that came from an export is brought up to date where it is."""
        row = self._marked(db, item, Mark.STORED)
        row.action_count = action_count
        stored = db.scalar(select(StoredDocument).filter_by(identity=document.identity).limit(1))
        if stored:
            storing.renew(db, stored, document, self._report)
            storing.share(db, stored, self._source_id)
            row.document_id = stored.id
        else:
            [row.document_id] = storing.add(db, self._source_id, [(None, document)])
            self._report.added += 1

    def set_aside(self, item: Listed, mark: Mark, reason: str, db: Session) -> None:
        row = self._marked(db, item, mark)
        row.reason = reason
        self._report.skipped.append((row.title, reason))

    def drop(self, key: str, db: Session) -> bool:
        """Forgets an item, and says whether its document went too. One that the user imported stays."""
        row = db.scalar(select(SyncedItem).filter_by(source_id=self._source_id, key=key))
        if row is None:
            return False
        db.delete(row)
        db.flush()
        db.execute(delete(FeedItem).filter_by(source_id=self._source_id, document_id=row.document_id))
        sharers = select(FeedItem.source_id).where(FeedItem.document_id == StoredDocument.id)
        its_own_if_shared = update(StoredDocument).filter_by(id=row.document_id, source_id=self._source_id)
        hand_on = its_own_if_shared.where(sharers.exists()).values(
            source_id=sharers.limit(1).scalar_subquery()
        )
        db.connection().execute(hand_on)
        its_own = delete(StoredDocument).filter_by(id=row.document_id, source_id=self._source_id)
        return bool(db.connection().execute(its_own).rowcount)

    def _marked(self, db: Session, item: Listed, mark: Mark) -> SyncedItem:
        if not db.scalar(select(Connection.id).filter_by(source_id=self._source_id)):
            raise Unavailable("The connection was removed meanwhile.")
        row = db.scalar(select(SyncedItem).filter_by(source_id=self._source_id, key=item.key))
        row = row or SyncedItem(source_id=self._source_id, key=item.key)
        row.title = one_line(mask(storable(item.title)), LONGEST_TITLE)
        row.version = item.version
        row.mark = mark
        row.reason = ""
        db.add(row)
        return row
