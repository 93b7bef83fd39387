"""Deleting rows from the database and from the copies that the app keeps, so that their bytes are gone."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from sqlalchemy import Connection, DefaultClause, Delete, Engine, Insert, Update, inspect

from assistant.base.errors import StorageError
from assistant.store.connection import DamagedDatabase, explaining_errors, make_engine
from assistant.store.copying import remove_database
from assistant.store.keys import is_encrypted
from assistant.store.schema import Table

Erasures = Sequence[Delete | Update | Insert]


@contextmanager
def _as_if_current(connection: Connection, erasures: Erasures) -> Iterator[None]:
    """Lends an older copy the tables and columns that the erasures name, as an upgrade would add them.

    They go again in the same transaction, so that the version which wrote the copy can still open it.
    """
    named = {word for each in erasures for word in re.findall(r"\w+", str(each.compile(connection)))}
    schema, undoing = inspect(connection), []
    for table in (each for each in Table.metadata.tables.values() if each.name in named):
        if not schema.has_table(table.name):
            columns = ", ".join(f'"{each.name}"' for each in table.c)
            connection.exec_driver_sql(f'CREATE TEMP TABLE "{table.name}" ({columns})')
            undoing.append(f'DROP TABLE temp."{table.name}"')
            continue
        lacking = named - {each["name"] for each in schema.get_columns(table.name)}
        for column in (each for each in table.c if each.name in lacking):
            default = column.server_default
            value = f"'{default.arg}'" if isinstance(default, DefaultClause) else "NULL"
            kind = f"{column.type.compile(connection.dialect)} DEFAULT {value}"
            connection.exec_driver_sql(f'ALTER TABLE "{table.name}" ADD "{column.name}" {kind}')
            undoing.append(f'ALTER TABLE "{table.name}" DROP "{column.name}"')
    yield
    for statement in undoing:
        connection.exec_driver_sql(statement)


def erase_in(engine: Engine, erasures: Erasures, *, rebuild: bool, may_be_older: bool = False) -> int:
    """Returns how many rows it met. `rebuild` also clears what SQLite left behind when it moved rows."""
    with engine.begin() as connection:
        tables = inspect(connection).get_table_names()  # an older copy lacks some
        erasures = [each for each in erasures if each.table.description in tables]
        with _as_if_current(connection, erasures) if may_be_older else nullcontext():
            count = sum(connection.execute(each).rowcount for each in erasures)
    _overwrite(engine, rebuild=rebuild)
    return count


def scrub(engine: Engine, work: Callable[[Connection], int]) -> int:
    with engine.begin() as connection:
        count = work(connection)
    _overwrite(engine, rebuild=bool(count))
    return count


def _overwrite(engine: Engine, *, rebuild: bool) -> None:
    raw = engine.raw_connection()
    try:
        if rebuild:
            raw.cursor().execute("VACUUM")
        cursor = raw.cursor()
        cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        is_busy = (cursor.fetchone() or [0])[0]
    finally:
        raw.close()
    if is_busy and rebuild:
        raise StorageError(
            "It is deleted, but not yet overwritten: another program is reading the database. Try again."
        )


def erase_in_copy(copy: Path, key: str | None, erasures: Erasures, *, thoroughly: bool) -> None:
    """`thoroughly` removes a copy that cannot be read, since it may still hold the text."""
    try:
        with _opened(copy, key) as engine:
            erase_in(engine, erasures, rebuild=thoroughly, may_be_older=True)
    except DamagedDatabase:
        if thoroughly:
            remove_database(copy)


def scrub_copy(copy: Path, key: str | None, work: Callable[[Connection], int]) -> None:
    """A copy that cannot be read is left as it is: nobody has asked for it to go."""
    with suppress(DamagedDatabase), _opened(copy, key) as engine:
        scrub(engine, work)


@contextmanager
def _opened(copy: Path, key: str | None) -> Iterator[Engine]:
    """The copy keeps its time, by which the newest is told."""
    if copy.name.startswith("damaged-"):
        raise DamagedDatabase(copy, "it is damaged")
    times = copy.stat()
    engine = make_engine(copy, key=key if is_encrypted(copy) else None, wal=False)
    try:
        with explaining_errors(copy):
            yield engine
        os.utime(copy, (times.st_atime, times.st_mtime))
    finally:
        engine.dispose()
