"""Brings the index up to date. Triggers mark what has changed; the words and vectors are filled in here."""

from collections import defaultdict
from collections.abc import Mapping, Sequence, Sized
from typing import Any, NamedTuple

from sqlalchemy.orm import Session

from assistant.core.evidence.source import EvidenceSource, Item
from assistant.core.search.words import indexed_form

Sources = Mapping[str, EvidenceSource]


class Embedding(NamedTuple):
    """A text's meaning, in the two forms that `SearchEmbedding` stores."""

    signs: bytes
    vector: bytes


class Loaded(NamedTuple):
    """An indexed item, with its source and its id there."""

    source: EvidenceSource
    ref_id: int
    item: Item

    @property
    def text(self) -> str:
        """What is indexed of the item."""
        return f"{self.item.title}\n{self.item.text}"


def sql(db: Session, statement: str, *values: object) -> list[Any]:
    """Runs a statement and returns its rows. The index is read in bulk, where the ORM would be too slow."""
    result = db.connection().exec_driver_sql(statement, values)
    return list(result.fetchall()) if result.returns_rows else []


def for_each(db: Session, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
    """Runs a statement once for each row of values."""
    if rows:
        db.connection().exec_driver_sql(statement, list(rows))


def marks(values: Sized) -> str:
    """Returns a placeholder for each of the values, to stand in SQL's `IN (…)`."""
    return ",".join("?" for _ in range(len(values)))


def load(db: Session, sources: Sources, item_ids: Sequence[int]) -> dict[int, Loaded]:
    """Reads items from their sources, by their ids in the index. One that is gone is left out."""
    by_kind: dict[str, dict[int, int]] = defaultdict(dict)
    query = f"SELECT item_id, kind, ref_id FROM search_items WHERE item_id IN ({marks(item_ids)})"
    for item_id, kind, ref_id in sql(db, query, *item_ids):
        by_kind[kind][ref_id] = item_id
    loaded = {}
    for kind in by_kind.keys() & sources.keys():
        item_id_of = by_kind[kind]
        for ref_id, item in sources[kind].load(db, list(item_id_of)).items():
            loaded[item_id_of[ref_id]] = Loaded(sources[kind], ref_id, item)
    return loaded


def unindexed(db: Session, sources: Sources, limit: int) -> list[int]:
    """Returns the ids of items whose words are not in the index yet."""
    query = "SELECT item_id FROM search_items INDEXED BY ix_search_items_day WHERE day IS NULL "
    return [row[0] for row in sql(db, f"{query} AND kind IN ({marks(sources)}) LIMIT ?", *sources, limit)]


def replace_words(db: Session, kind: str, ref_id: int, text: str) -> None:
    """Indexes an item's words anew, after a change that takes nothing from the chats that cited it."""
    item = "SELECT item_id FROM search_items WHERE kind = ? AND ref_id = ?"
    sql(db, f"UPDATE search_text SET words = ? WHERE rowid = ({item})", indexed_form(text), kind, ref_id)


def index_words(db: Session, sources: Sources, model: str, limit: int) -> None:
    """Indexes the words and the time of up to `limit` items, and drops those that are gone."""
    due = unindexed(db, sources, limit)
    items = load(db, sources, due)
    gone = [(item_id,) for item_id in due if item_id not in items]
    words = []
    places = []
    for item_id in sorted(items):
        item = items[item_id].item
        words.append((item_id, indexed_form(items[item_id].text)))
        places.append((item.thread, int(item.time.timestamp()), item.time.toordinal(), item_id))
    of_logs = [item_id for item_id, loaded in items.items() if loaded.source.is_a_log]
    store_embeddings(db, model, dict.fromkeys(of_logs, ()))  # or each new title would wake the model
    for_each(db, "DELETE FROM search_items WHERE item_id = ?", gone)
    for_each(db, "INSERT INTO search_text (rowid, words) VALUES (?, ?)", words)
    for_each(db, "UPDATE search_items SET thread = ?, at = ?, day = ? WHERE item_id = ?", places)


def unembedded(db: Session, model: str, limit: int, kinds: Sequence[str] = ()) -> list[int]:
    """Returns the ids of items to embed: the newest with no vector, then those with another model's."""
    item_ids: list[int] = []
    of_kinds = f"AND +kind IN ({marks(kinds)}) " if kinds else ""
    # Two ranges, since "is not this model" could not use the index.
    for side, order in (("<", "embedded_with DESC, item_id DESC"), (">", "embedded_with")):
        query = "SELECT item_id FROM search_items INDEXED BY ix_search_items_embedded_with "
        query += f"WHERE embedded_with {side} ? AND day IS NOT NULL {of_kinds}"
        query += f"ORDER BY {order} LIMIT ?"
        item_ids += [row[0] for row in sql(db, query, model, *kinds, limit - len(item_ids))]
    return item_ids


def store_embeddings(db: Session, model: str, embeddings: Mapping[int, Sequence[Embedding]]) -> None:
    """Replaces all vectors of each item, and marks it as embedded with this model."""
    rows = []
    for item_id, of_passages in embeddings.items():
        for signs, vector in of_passages:
            rows.append((item_id, model, len(vector), signs, vector))
    insert = (
        "INSERT INTO search_embeddings (item_id, model, dimensions, signs, vector) VALUES (?, ?, ?, ?, ?)"
    )
    mark = "UPDATE search_items SET embedded_with = ? WHERE item_id = ?"
    for_each(db, "DELETE FROM search_embeddings WHERE item_id = ?", [(item_id,) for item_id in embeddings])
    for_each(db, insert, rows)
    for_each(db, mark, [(model, item_id) for item_id in embeddings])
