"""Connections to the SQLite file, and what its errors mean for the user."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path, PurePath
from typing import Any

from sqlalchemy import Connection, Engine, StaticPool, create_engine, event
from sqlalchemy.exc import DBAPIError
from sqlcipher3 import dbapi2

from assistant.base.errors import StorageError
from assistant.base.text import one_line
from assistant.store.blanking import without_arguments
from assistant.store.keys import raw_key

BUSY_SECONDS = 15


class DamagedDatabase(StorageError):
    """The file is not a database of this app, or has been damaged."""

    def __init__(self, file: Path, cause: str) -> None:
        super().__init__(
            f"The database {file} cannot be read ({cause}). It has not been changed. "
            "Restore a backup with `assistant restore`, or move the file away to start with an empty one."
        )
        self.cause = cause


class DiskFull(StorageError):
    """There is no room to write."""


def _casefold(text: str | None) -> str | None:
    return text.casefold() if text else text


def _digest(*values: object) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:16]


def address_of(file: PurePath, options: str) -> str:
    """SQLite takes no host in an address, so the server of a Windows share is written as part of the path."""
    address = file.as_uri()
    if not address.startswith("file:///"):
        address = address.replace("file://", "file:////", 1)
    return f"{address}?{options}"


def connect(file: Path, options: str = "mode=rw", key: str | None = None) -> Any:
    """A bare connection that starts no transaction by itself."""
    if options == "mode=ro" and Path(f"{file}-journal").exists():
        options = "mode=rw"  # a kill has left a change half done, which only a writer can take back
    address = address_of(file.absolute(), options)
    connection = dbapi2.connect(address, uri=True, timeout=BUSY_SECONDS, isolation_level=None)
    if key:
        connection.execute("PRAGMA cipher_log_level = NONE")
        connection.execute(f'PRAGMA key = "{raw_key(key)}"')
    return connection


def make_engine(file: Path, *, foreign_keys: bool = True, key: str | None = None, wal: bool = True) -> Engine:
    """An engine with one connection, for use on one thread."""

    def open_connection() -> Any:
        connection = connect(file, key=key)
        connection.execute(f"PRAGMA journal_mode = {'WAL' if wal else 'DELETE'}")
        connection.execute("PRAGMA synchronous = FULL")  # a commit survives a power cut
        connection.execute("PRAGMA secure_delete = ON")
        connection.execute(f"PRAGMA foreign_keys = {int(foreign_keys)}")
        connection.create_function("casefold", 1, _casefold, deterministic=True)
        connection.create_function("one_line", 2, one_line, deterministic=True)
        connection.create_function("without_arguments", 2, without_arguments, deterministic=True)
        connection.create_function("digest", -1, _digest, deterministic=True)
        return connection

    engine = create_engine(
        "sqlite://", module=dbapi2, creator=open_connection, poolclass=StaticPool, hide_parameters=True
    )

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer takes the lock first: one that has already read cannot wait for another process.
        reading = connection.get_execution_options().get("reading")
        connection.exec_driver_sql("BEGIN" if reading else "BEGIN IMMEDIATE")

    return engine


@contextmanager
def explaining_errors(file: Path) -> Iterator[None]:
    """Turns SQLite's errors into messages that say what the user can do."""
    try:
        yield
    except (DBAPIError, dbapi2.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        text = str(cause)
        if "malformed" in text or "not a database" in text:
            raise DamagedDatabase(file, text) from error
        if "is full" in text or "disk I/O" in text:
            raise DiskFull(f"Nothing could be saved ({text}). Free some disk space and try again.") from error
        if "locked" in text:
            raise StorageError(f"Another program holds {file} locked. Close it and try again.") from error
        if "readonly" in text or "unable to open" in text:
            raise StorageError(f"{file} cannot be written ({text}). Check its permissions.") from error
        raise
