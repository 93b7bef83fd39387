"""Bringing a database file up to date, without ever writing to one that is damaged or too new."""

from contextlib import closing
from pathlib import Path

from filelock import FileLock

from assistant.base.clock import now
from assistant.base.errors import StorageError
from assistant.base.paths import make_private_file, make_private_folder
from assistant.store.connection import DamagedDatabase, connect, explaining_errors, make_engine
from assistant.store.copying import copy_database

MIGRATIONS = Path(__file__).parent / "migrations"
# Checking a larger file would slow every command. It is checked before a migration and by `doctor`.
ALWAYS_CHECKED_BYTES = 32_000_000


def lock_of(file: Path) -> FileLock:
    """Held to open the database, and to replace its file."""
    return FileLock(file.with_suffix(".lock"), mode=0o600, is_singleton=True)


def prepare(file: Path, backups: Path, migrations: Path = MIGRATIONS, key: str | None = None) -> None:
    """Creates the file or migrates it, after a check and a backup."""
    make_private_folder(file.parent)
    with lock_of(file), explaining_errors(file):
        revision = revision_of(file, key, migrations) if file.exists() else None
        if revision is None and file.exists() and any(backups.glob("*.db")):
            raise DamagedDatabase(file, "it is empty, though it once held data")
        newest = revisions(migrations)[-1]
        if revision is not None and (revision != newest or file.stat().st_size <= ALWAYS_CHECKED_BYTES):
            check(file, key)
        make_private_file(file)  # SQLite gives its side files the same permissions
        if revision != newest:
            if revision is not None:
                copy_database(file, key, backups / f"before-{newest}-{now():%Y%m%d-%H%M%S}.db", key)
            migrate(file, migrations, key)


def revisions(migrations: Path = MIGRATIONS) -> list[str]:
    """The ids of the migrations, oldest first."""
    # A revision's id starts its file's name, so an up-to-date start need not import Alembic.
    return sorted(script.name.split("_")[0] for script in migrations.glob("versions/[0-9]*.py"))


def revision_of(file: Path, key: str | None, migrations: Path = MIGRATIONS) -> str | None:
    """The last migration that the file has had; None if it is empty. Raises if it cannot be used."""
    with explaining_errors(file), closing(connect(file, "mode=ro", key)) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return None
        row = "alembic_version" in tables and connection.execute("SELECT * FROM alembic_version").fetchone()
    if not row:
        raise DamagedDatabase(file, "it does not belong to Assistant")
    if row[0] not in revisions(migrations):
        raise StorageError(
            f"The database {file} was written by a newer version of Assistant, and has not been changed. "
            "Update Assistant to open it."
        )
    return str(row[0])


def check(file: Path, key: str | None = None) -> None:
    """Raises if the file is damaged."""
    with explaining_errors(file), closing(connect(file, "mode=ro", key)) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamagedDatabase(file, "it is damaged")


def migrate(file: Path, migrations: Path = MIGRATIONS, key: str | None = None, to: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    # Rebuilding a table drops the old one, which with foreign keys on would delete its children.
    engine = make_engine(file, foreign_keys=False, key=key)
    try:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, to)
    finally:
        engine.dispose()
