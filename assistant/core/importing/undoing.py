"""Undoing an import, as statements that run in the database and in each backup that has the import."""

from collections.abc import Iterator
from typing import Any

import sqlalchemy as sa
from sqlalchemy import (
    ColumnElement,
    Delete,
    ForeignKey,
    Insert,
    Select,
    Update,
    delete,
    func,
    literal,
    select,
    update,
)
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session, aliased

from assistant.core.importing.ledger import Tables, remembered_columns
from assistant.core.importing.tables import Import, ImportChange
from assistant.privacy.retention import tables
from assistant.store.schema import Table

MANY_ROWS = 500


def _owning_links(table: type[Table]) -> list[ForeignKey]:
    return [each for each in table.__table__.foreign_keys if each.ondelete == "CASCADE"]


class Undoing:
    """What the user has edited since stays, with all that it belongs to and all that belongs to it."""

    def __init__(self, db: Session, record: Import) -> None:
        self._record = record
        # In a copy from before a restore, the id may be another import's.
        self._is_this = (Import.id == record.id) & (Import.created_at == record.created_at)
        self._id = select(Import.id).where(self._is_this).scalar_subquery()
        self._tables = _tables_changed_by(db, record.id)
        recorded = db.scalar(select(func.count()).select_from(ImportChange).filter_by(import_id=record.id))
        self._size = max(recorded or 0, record.rows)  # of a watched folder, only the source is recorded

    def _changes(self, name: str) -> ColumnElement[bool]:
        return (ImportChange.import_id == self._id) & (ImportChange.table_name == name)

    def _keys(self, name: str, *conditions: ColumnElement[bool]) -> Select[Any]:
        return select(ImportChange.row_key).where(self._changes(name), *conditions).correlate(None)

    def _is_edited(self, table: type[Table]) -> ColumnElement[bool]:
        """Of a change."""
        words = func.digest(*(table.__table__.c[each] for each in table.importing.edited_in))
        now = select(words).where(table.key_column() == ImportChange.row_key).scalar_subquery()
        return self._changes(table.__tablename__) & (ImportChange.words_digest != now)

    def edited_since(self, db: Session) -> dict[type[Table], int]:
        counted = select(func.count()).select_from(ImportChange)
        editable = (each for each in self._tables if each.importing.edited_in)
        return {it: count for it in editable if (count := db.scalar(counted.where(self._is_edited(it))))}

    def import_that_builds_on_it(self, db: Session) -> int | None:
        """A later one that changed its rows, or added to them. Its data would go too."""
        later = aliased(ImportChange)
        newer = select(Import.id).where(Import.id > self._record.id).order_by(Import.id.desc())
        for import_id in db.scalars(newer).all():
            for table in _tables_changed_by(db, import_id):
                name = table.__tablename__
                keys = select(later.row_key).filter_by(import_id=import_id, table_name=name)
                overlaps: ColumnElement[bool] = table.key_column().in_(self._keys(name))
                for link in table.__table__.foreign_keys:
                    added = self._keys(link.column.table.name, ImportChange.before.is_(None))
                    overlaps |= link.parent.in_(added)
                found = select(table.key_column()).where(table.key_column().in_(keys), overlaps)
                if db.scalar(select(found.exists())):
                    return import_id
        return None

    def statements(self) -> list[Delete | Update | Insert]:
        changes: list[Delete | Update | Insert] = [
            *self._keeping(),
            *map(self._removal, self._tables),
            *map(self._reversal, reversed(self._tables)),
        ]
        if self._size > MANY_ROWS:
            # Wiping each row's words out of the index takes ten times as long as writing the index anew.
            wiping = (self._tell_index("optimize"), self._tell_index("secure-delete", 1))
            changes = [self._tell_index("secure-delete", 0), *changes, *wiping]
        return [*changes, delete(Import).where(self._is_this)]

    def _tell_index(self, command: str, value: int | None = None) -> Insert:
        index = sa.table("search_text", sa.column("search_text"), sa.column("rank"))
        return insert(index).from_select(
            list(index.c), select(literal(command), literal(value)).where(self._is_this)
        )

    def _keeping(self) -> Iterator[Update]:
        keep = update(ImportChange).values(is_kept=True)
        is_kept = ImportChange.is_kept.is_(True)
        links = [(table, link) for table in self._tables for link in _owning_links(table)]
        for table in self._tables:
            if table.importing.edited_in:
                yield keep.where(self._is_edited(table))
        for table, link in links:
            owners = select(link.parent).where(
                table.key_column().in_(self._keys(table.__tablename__, is_kept))
            )
            yield keep.where(self._changes(link.column.table.name), ImportChange.row_key.in_(owners))
        for table, link in reversed(links):
            parts = select(table.key_column()).where(
                link.parent.in_(self._keys(link.column.table.name, is_kept))
            )
            yield keep.where(self._changes(table.__tablename__), ImportChange.row_key.in_(parts))

    def _removal(self, table: type[Table]) -> Delete:
        added = self._keys(
            table.__tablename__, ImportChange.before.is_(None), ImportChange.is_kept.is_(False)
        )
        return delete(table).where(table.key_column().in_(added))

    def _reversal(self, table: type[Table]) -> Insert:
        names = remembered_columns(table)
        earlier = select(*(_earlier_value(table, name) for name in names)).where(
            self._changes(table.__tablename__),
            ImportChange.before.is_not(None),
            ImportChange.is_kept.is_(False),
        )
        adding = insert(table).from_select(names, earlier, include_defaults=False)
        values = {name: adding.excluded[name] for name in names if name != table.key_column().key}
        if not values:
            return adding.on_conflict_do_nothing()
        return adding.on_conflict_do_update([table.key_column()], set_=values)


def _tables_changed_by(db: Session, import_id: int) -> Tables:
    """Children before their parents."""
    names = set(db.scalars(select(ImportChange.table_name).filter_by(import_id=import_id).distinct()))
    return [each for each in tables() if each.__tablename__ in names]


def _earlier_value(table: type[Table], name: str) -> Any:
    column = table.__table__.c[name]
    if name in table.importing.afresh:
        return literal(table.importing.afresh[name], column.type)
    value = func.json_extract(ImportChange.before, f"$.{name}")
    for link in column.foreign_keys:  # what it pointed at may have gone since
        target = link.column.table.alias()
        return select(target.c[link.column.name]).where(target.c[link.column.name] == value).scalar_subquery()
    return value
