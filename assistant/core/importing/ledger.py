"""Recording what an import changes. Temporary triggers do it, so that no importer can forget a row."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from sqlalchemy import LargeBinary, select
from sqlalchemy.orm import Session

from assistant.core.importing.tables import ImportChange
from assistant.store.schema import Table

Tables = Sequence[type[Table]]


@contextmanager
def recording(db: Session, import_id: int, tables: Tables) -> Iterator[None]:
    """Within one transaction, whose rollback would take the triggers away too."""
    triggers = dict(each for table in tables for each in _triggers(table, import_id))
    for name, definition in triggers.items():
        db.connection().exec_driver_sql(f"CREATE TEMP TRIGGER {name} {definition}")
    yield
    db.flush()
    for name in triggers:
        db.connection().exec_driver_sql(f"DROP TRIGGER temp.{name}")


def remembered_columns(table: type[Table]) -> list[str]:
    """No import changes a stored file."""
    return [each.name for each in table.__table__.c if not isinstance(each.type, LargeBinary)]


def owner_of(table: type[Table]) -> tuple[str, str]:
    """The table whose row takes a change of this one with it, and the column here that has that row's key.

    A part is owned by its whole, so that it is remembered when an import replaces it. That takes ids
    which are never given out again.
    """
    part_of = table.importing.part_of
    if part_of and table.__table__.kwargs.get("sqlite_autoincrement"):  # type: ignore[attr-defined]
        (link,) = table.__table__.c[part_of].foreign_keys
        return link.column.table.name, part_of
    return table.__tablename__, str(table.key_column().key)


def _triggers(table: type[Table], import_id: int) -> Iterator[tuple[str, str]]:
    name = table.__tablename__
    key = table.key_column().key
    owner_table, owner_key = owner_of(table)

    def image(row: str) -> str:
        pairs = ", ".join(f"'{each}', {row}.\"{each}\"" for each in remembered_columns(table))
        return f"json_object({pairs})"

    def record(row: str, before: str) -> str:
        """Of several changes of one row, the first has how it was."""
        words = ", ".join(f'{row}."{each}"' for each in table.importing.edited_in)
        digest = f"digest({words})" if words else "NULL"
        return (
            "BEGIN INSERT INTO import_changes "
            "(import_id, table_name, row_key, owner_table, owner_key, before, words_digest) "
            f"VALUES ({import_id}, '{name}', {row}.\"{key}\", '{owner_table}', {row}.\"{owner_key}\", "
            f"{before}, {digest}) "
            "ON CONFLICT DO UPDATE SET words_digest = excluded.words_digest; END"
        )

    yield f"{name}_added", f'AFTER INSERT ON main."{name}" {record("NEW", "NULL")}'
    changed = f'AFTER UPDATE ON main."{name}" WHEN {image("OLD")} != {image("NEW")}'
    yield f"{name}_changed", f"{changed} {record('NEW', image('OLD'))}"
    if owner_table != name:
        is_owned = f'EXISTS (SELECT 1 FROM "{owner_table}" WHERE rowid = OLD."{owner_key}")'
        yield (
            f"{name}_replaced",
            f'AFTER DELETE ON main."{name}" WHEN {is_owned} {record("OLD", image("OLD"))}',
        )


def tie_to_import_of(db: Session, table: type[Table], key: object, row: Table) -> None:
    """Has `row` go too, should the import be undone that added the row with this key."""
    added = select(ImportChange.import_id).filter_by(
        owner_table=table.__tablename__, owner_key=key, before=None
    )
    if import_id := db.scalar(added):
        name = row.__tablename__
        own_key = getattr(row, str(row.key_column().key))
        db.add(
            ImportChange(
                import_id=import_id, table_name=name, row_key=own_key, owner_table=name, owner_key=own_key
            )
        )
