"""Copying, replacing and removing a database's file, so that no crash leaves half of one."""

import os
from contextlib import closing
from pathlib import Path

from assistant.base.paths import make_private_file, make_private_folder
from assistant.store.connection import address_of, connect, explaining_errors
from assistant.store.keys import raw_key

SIDE_FILES = ("-wal", "-shm", "-journal")


def copy_database(source: Path, source_key: str | None, target: Path, target_key: str | None) -> None:
    """A consistent copy of the rows, even while others write. It appears whole, by one rename."""
    make_private_folder(target.parent)
    partial = target.with_name(f"{target.name}.partial")
    remove_database(partial)
    make_private_file(partial)
    try:
        with explaining_errors(source), closing(connect(partial, key=target_key)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")
            address = address_of(source.absolute(), "mode=ro")
            copy.execute("ATTACH ? AS source KEY ?", (address, raw_key(source_key) if source_key else ""))
            copy.execute("BEGIN")
            copy.execute("SELECT sqlcipher_export('main', 'source')").fetchall()
            copy.execute("COMMIT")
        put_in_place(partial, target)
    finally:
        remove_database(partial)


def put_in_place(source: Path, target: Path) -> None:
    """Renames a file over another, so that a power cut leaves the old one or the new one."""
    with source.open("rb+") as content:
        os.fsync(content.fileno())
    source.replace(target)
    if os.name == "posix":
        folder = os.open(target.parent, os.O_RDONLY)
        os.fsync(folder)
        os.close(folder)


def remove_database(file: Path) -> None:
    for ending in ("", *SIDE_FILES):
        Path(f"{file}{ending}").unlink(missing_ok=True)
