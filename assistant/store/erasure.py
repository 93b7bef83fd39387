"""Deleting rows from the database and from the copies that the app keeps, so that their bytes are gone."""

import os
from collections.abc import Sequence
from pathlib import Path

from sqlalchemy import Delete, Engine, Update, inspect

from assistant.base.errors import StorageError
from assistant.store.connection import DamagedDatabase, explaining_errors, make_engine
from assistant.store.copying import remove_database
from assistant.store.keys import is_encrypted

Erasures = Sequence[Delete | Update]


def erase_in(engine: Engine, erasures: Erasures, *, rebuild: bool) -> int:
    """Returns how many rows it met. `rebuild` also clears what SQLite left behind when it moved rows."""
    with engine.begin() as connection:
        tables = inspect(connection).get_table_names()  # an older copy lacks some
        count = sum(
            connection.execute(each).rowcount for each in erasures if each.table.description in tables
        )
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
    return count


def erase_in_copy(copy: Path, key: str | None, erasures: Erasures, *, thoroughly: bool) -> None:
    """`thoroughly` removes a copy that cannot be read, since it may still hold the text."""
    times, engine = copy.stat(), make_engine(copy, key=key if is_encrypted(copy) else None, wal=False)
    try:
        if copy.name.startswith("damaged-"):
            raise DamagedDatabase(copy, "it is damaged")
        with explaining_errors(copy):
            erase_in(engine, erasures, rebuild=thoroughly)
        os.utime(copy, (times.st_atime, times.st_mtime))
    except DamagedDatabase:
        if thoroughly:
            engine.dispose()
            remove_database(copy)
    finally:
        engine.dispose()
