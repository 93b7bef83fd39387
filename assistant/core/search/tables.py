"""The index. Its words are in `search_text`, an FTS5 table whose row ids are those of `search_items`."""

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from assistant.base.categories import Category
from assistant.store.schema import Key, Table
from assistant.store.tables import NO_ID_REUSE, OfSession


class SearchItem(Table):
    """The index's entry for one thing that can be found, such as a message or a journal entry."""

    __tablename__ = "search_items"
    __table_args__ = (
        UniqueConstraint("kind", "ref_id"),
        Index("ix_search_items_neighbours", "kind", "thread", "at"),
        NO_ID_REUSE,
    )
    category = Category.CHATS
    is_derived = True  # a row goes with what it stands for

    item_id: Mapped[Key]
    kind: Mapped[str]
    ref_id: Mapped[int]
    thread: Mapped[int | None]
    at: Mapped[int | None]  # seconds since 1970
    # Its date's ordinal; None until its words are indexed.
    day: Mapped[int | None] = mapped_column(index=True)
    embedded_with: Mapped[str] = mapped_column(server_default="", index=True)


class SearchEmbedding(Table):
    """The vector of one of an item's passages. An item's vectors are replaced together.

    sqlite-vec's functions read these plain columns, so erasure needs no extension.
    """

    __tablename__ = "search_embeddings"
    __table_args__ = (Index("ix_search_embeddings_scan", "model", "signs"),)
    category = Category.CHATS
    is_derived = True

    embedding_id: Mapped[Key]
    item_id: Mapped[int] = mapped_column(ForeignKey("search_items.item_id", ondelete="CASCADE"), index=True)
    model: Mapped[str]
    dimensions: Mapped[int]
    signs: Mapped[bytes]  # a bit for each dimension, to find the candidates quickly
    vector: Mapped[bytes]  # a signed byte for each


class StoredCitation(Table):
    """An item that a turn drew on. When the item goes, so does what that turn's tools said."""

    __tablename__ = "citations"
    category = Category.CHATS
    is_derived = True

    citation_id: Mapped[Key]
    session_id: Mapped[OfSession]
    item_id: Mapped[int] = mapped_column(ForeignKey("search_items.item_id", ondelete="CASCADE"), index=True)
    label: Mapped[str]
    excerpt: Mapped[str]
