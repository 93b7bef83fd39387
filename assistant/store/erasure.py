"""Deleting rows from the database and from the copies that the app keeps, so that their bytes are gone."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, nullcontext, suppress
from pathlib import Path

from sqlalchemy import Connection, DefaultClause, Delete, Engine, Insert, Update, inspect
from sqlalchemy import Table as SqlTable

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
    named = set(re.findall(r"\w+", " ".join(str(erasure.compile(connection)) for erasure in erasures)))
    undoing = []
    for table in Table.metadata.tables.values():
        if table.name in named:
            undoing += _lend(connection, table, named)
    yield
    for statement in undoing:
        connection.exec_driver_sql(statement)


def _lend(connection: Connection, table: SqlTable, named: set[str]) -> list[str]:
    """Adds the table, or those of its named columns that are missing. Returns the SQL that drops them."""
    schema = inspect(connection)
    if not schema.has_table(table.name):
        columns = ", ".join(f'"{column.name}"' for column in table.c)
        connection.exec_driver_sql(f'CREATE TEMP TABLE "{table.name}" ({columns})')
        return [f'DROP TABLE temp."{table.name}"']
    present = {column["name"] for column in schema.get_columns(table.name)}
    lacking = [column for column in table.c if column.name in named - present]
    for column in lacking:
        default = column.server_default
        value = f"'{default.arg}'" if isinstance(default, DefaultClause) else "NULL"
        kind = f"{column.type.compile(connection.dialect)} DEFAULT {value}"
        connection.exec_driver_sql(f'ALTER TABLE "{table.name}" ADD "{column.name}" {kind}')
    return [f'ALTER TABLE "{table.name}" DROP "{column.name}"' for column in lacking]


def erase_in(engine: Engine, erasures: Erasures, *, rebuild: bool, may_be_older: bool = False) -> int:
    """Runs the statements, and counts the rows met. `rebuild` also clears what SQLite left behind."""
    with engine.begin() as connection:
        tables = inspect(connection).get_table_names()  # an older copy lacks some
        erasures = [each for each in erasures if each.table.description in tables]
        with _as_if_current(connection, erasures) if may_be_older else nullcontext():
            count = sum(connection.execute(each).rowcount for each in erasures)
    _overwrite(engine, rebuild=rebuild)
    return count


def scrub(engine: Engine, work: Callable[[Connection], int]) -> int:
    """Runs work that changes rows and counts them, then overwrites what it replaced."""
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
        outcome = cursor.fetchone()
        is_busy = bool(outcome and outcome[0])
    finally:
        raw.close()
    if is_busy and rebuild:
        raise StorageError(
            "It is deleted, but not yet overwritten: another program is reading the database. Try again."
        )


def erase_in_copy(copy: Path, key: str | None, erasures: Erasures, *, thoroughly: bool) -> None:
    """Erases in a backup. `thoroughly` removes one that cannot be read, since it may hold the text."""
    try:
        with _opened(copy, key) as engine:
            erase_in(engine, erasures, rebuild=thoroughly, may_be_older=True)
    except DamagedDatabase:
        if thoroughly:
            remove_database(copy)


def scrub_copy(copy: Path, key: str | None, work: Callable[[Connection], int]) -> None:
    """Scrubs a backup. One that cannot be read is left as it is: nobody has asked for it to go."""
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
