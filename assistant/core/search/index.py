"""Bringing the index up to date. Triggers mark what has changed; the words and vectors are filled in here."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

from sqlalchemy.orm import Session

from assistant.core.evidence.source import EvidenceSource, Item
from assistant.core.search.words import indexed_form

Sources = Mapping[str, EvidenceSource]
Embedding = tuple[bytes, bytes]  # its signs, and its vector


def sql(db: Session, statement: str, *values: object) -> list[Any]:
    """The index is read in bulk, where the ORM would take most of the time."""
    result = db.connection().exec_driver_sql(statement, values)
    return list(result.fetchall()) if result.returns_rows else []


def for_each(db: Session, statement: str, rows: Sequence[tuple[object, ...]]) -> None:
    if rows:
        db.connection().exec_driver_sql(statement, list(rows))


def marks(values: Sequence[object] | set[Any] | Mapping[Any, Any]) -> str:
    return ",".join("?" * len(values))


def load(
    db: Session, sources: Sources, item_ids: Sequence[int]
) -> dict[int, tuple[EvidenceSource, int, Item]]:
    """Each with its source, and its id there."""
    by_kind: dict[str, dict[int, int]] = defaultdict(dict)
    query = f"SELECT item_id, kind, ref_id FROM search_items WHERE item_id IN ({marks(item_ids)})"
    for item_id, kind, ref_id in sql(db, query, *item_ids):
        by_kind[kind][ref_id] = item_id
    return {
        by_kind[kind][ref_id]: (sources[kind], ref_id, item)
        for kind in by_kind.keys() & sources.keys()
        for ref_id, item in sources[kind].load(db, list(by_kind[kind])).items()
    }


def unindexed(db: Session, sources: Sources, limit: int) -> list[int]:
    query = "SELECT item_id FROM search_items INDEXED BY ix_search_items_day WHERE day IS NULL "
    return [row[0] for row in sql(db, f"{query} AND kind IN ({marks(sources)}) LIMIT ?", *sources, limit)]


def index_words(db: Session, sources: Sources, limit: int) -> None:
    due = unindexed(db, sources, limit)
    items = {item_id: found[2] for item_id, found in load(db, sources, due).items()}
    for_each(db, "DELETE FROM search_items WHERE item_id = ?", [(each,) for each in due if each not in items])
    words = [(item_id, indexed_form(f"{it.title}\n{it.text}")) for item_id, it in sorted(items.items())]
    for_each(db, "INSERT INTO search_text (rowid, words) VALUES (?, ?)", words)
    places = [(it.thread, int(it.time.timestamp()), it.time.toordinal(), key) for key, it in items.items()]
    for_each(db, "UPDATE search_items SET thread = ?, at = ?, day = ? WHERE item_id = ?", places)


def unembedded(db: Session, model: str, limit: int, kind: str = "") -> list[int]:
    """The newest of those with no vector, then those with another model's."""
    found: list[int] = []
    for side, order in (("<", "embedded_with DESC, item_id DESC"), (">", "embedded_with")):
        query = "SELECT item_id FROM search_items INDEXED BY ix_search_items_embedded_with "
        query += f"WHERE embedded_with {side} ? AND day IS NOT NULL AND ? IN ('', kind) "
        query += f"ORDER BY {order} LIMIT ?"
        found += [row[0] for row in sql(db, query, model, kind, limit - len(found))]
    return found


def store_embeddings(db: Session, model: str, embeddings: Mapping[int, Sequence[Embedding]]) -> None:
    for_each(db, "DELETE FROM search_embeddings WHERE item_id = ?", [(each,) for each in embeddings])
    rows = [
        (key, model, len(vector), signs, vector) for key, all in embeddings.items() for signs, vector in all
    ]
    statement = (
        "INSERT INTO search_embeddings (item_id, model, dimensions, signs, vector) VALUES (?, ?, ?, ?, ?)"
    )
    for_each(db, statement, rows)
    for_each(
        db, "UPDATE search_items SET embedded_with = ? WHERE item_id = ?", [(model, it) for it in embeddings]
    )
