"""The sources and feeds as the Library page and the terminal list them."""

from msgspec import Struct
from sqlalchemy import func, select, union
from sqlalchemy.orm import Session

from assistant.base.text import count_text
from assistant.features.library.documents import Skipped
from assistant.features.library.tables import (
    Connection,
    Feed,
    FeedItem,
    Mark,
    Origin,
    SourceFile,
    SourceWeighting,
    StoredDocument,
    StoredSource,
    SyncedItem,
)

ORIGINS = {
    Origin.FOLDER: "Watched folder",
    Origin.IMPORT: "Imported",
    Origin.CONNECTION: "Disconnected",
    Origin.MEETINGS: "Taken on this machine",
}


class ListedSource(Struct, frozen=True):
    """A source, with all that is shown about it."""

    source: StoredSource
    documents: int
    feed: Feed | None
    skipped: Skipped = []
    trail: list[SourceWeighting] = []  # the changes of its weighting, the oldest first
    connection: Connection | None = None

    @property
    def problem(self) -> str:
        return self.connection.problem if self.connection else self.source.problem

    @property
    def state(self) -> str:
        """One line on a source that is no feed."""
        if self.source.problem:
            return f"Paused. {self.source.problem}"
        origin = self.connection.status.removesuffix(".") if self.connection else ORIGINS[self.source.kind]
        parts = [origin, count_text(self.documents, "document")]
        if self.skipped:
            parts.append(f"{len(self.skipped):,} not read")
        return " · ".join(parts)


def listed_sources(db: Session) -> list[ListedSource]:
    """Every source and feed, the oldest first."""
    counts = _document_counts(db)
    feeds = {feed.source_id: feed for feed in db.scalars(select(Feed))}
    connections = {connection.source_id: connection for connection in db.scalars(select(Connection))}
    listed = {
        source.id: ListedSource(
            source, counts.get(source.id, 0), feeds.get(source.id), connection=connections.get(source.id)
        )
        for source in db.scalars(select(StoredSource).order_by(StoredSource.id))
    }
    files_with_gaps = select(SourceFile).where(SourceFile.skipped.is_not(None)).order_by(SourceFile.name)
    for file in db.scalars(files_with_gaps):
        listed[file.source_id].skipped.extend((where, why) for where, why in file.skipped or ())
    for item in db.scalars(
        select(SyncedItem).where(SyncedItem.mark != Mark.STORED).order_by(SyncedItem.id.desc())
    ):
        listed[item.source_id].skipped.append((item.title, item.outcome))
    for change in db.scalars(select(SourceWeighting).order_by(SourceWeighting.id)):
        listed[change.source_id].trail.append(change)
    return list(listed.values())


def _document_counts(db: Session) -> dict[int, int]:
    """By the source's id. A document that several sources have counts for each of them."""
    own = select(StoredDocument.source_id, StoredDocument.id)
    shared = select(FeedItem.source_id, FeedItem.document_id).where(FeedItem.document_id.is_not(None))
    source_id = union(own, shared).subquery().c.source_id
    return dict(db.execute(select(source_id, func.count()).group_by(source_id)).all())
