"""Bringing a database file up to date, without ever writing to one that is damaged or too new."""

from contextlib import closing
from pathlib import Path
from typing import Any

from filelock import FileLock

from assistant.base.clock import now
from assistant.base.errors import StorageError
from assistant.base.paths import make_private_file, make_private_folder
from assistant.store.connection import DamagedDatabase, connect, explaining_errors, make_engine

MIGRATIONS = Path(__file__).parent / "migrations"
# Checking a larger file would slow every command. It is checked before a migration and by `doctor`.
ALWAYS_CHECKED_BYTES = 32_000_000


def prepare(file: Path, backups: Path, migrations: Path = MIGRATIONS) -> None:
    make_private_folder(file.parent)
    # A revision's id starts its file's name, so an up-to-date start need not import Alembic.
    known = sorted(script.name.split("_")[0] for script in migrations.glob("versions/[0-9]*.py"))
    with FileLock(file.with_suffix(".lock"), mode=0o600), explaining_errors(file):
        revision = _revision_of(file) if file.exists() else None
        if revision is not None and revision not in known:
            raise StorageError(
                f"The database {file} was written by a newer version of Assistant, and has not been changed. "
                "Update Assistant to open it."
            )
        outdated = revision != known[-1]
        if revision is not None and (outdated or file.stat().st_size <= ALWAYS_CHECKED_BYTES):
            check(file)
        make_private_file(file)  # SQLite gives its side files the same permissions
        if outdated:
            if revision is not None:
                _copy(file, backups / f"before-{known[-1]}-{now():%Y%m%d-%H%M%S}.db")
            _migrate(file, migrations)


def _read_only(file: Path) -> closing[Any]:
    return closing(connect(file, "mode=ro"))


def _revision_of(file: Path) -> str | None:
    with _read_only(file) as connection:
        tables = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
        if not tables:
            return None
        if "alembic_version" in tables:
            for (revision,) in connection.execute("SELECT version_num FROM alembic_version"):
                return str(revision)
    raise DamagedDatabase(file, "it does not belong to Assistant")


def check(file: Path) -> None:
    with explaining_errors(file), _read_only(file) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            raise DamagedDatabase(file, "it is damaged")


def _copy(file: Path, copy: Path) -> None:
    make_private_folder(copy.parent)
    partial = copy.with_suffix(".partial")
    make_private_file(partial)
    with _read_only(file) as source, closing(connect(partial)) as target:
        source.backup(target)
    partial.replace(copy)


def _migrate(file: Path, migrations: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config()
    config.set_main_option("script_location", str(migrations).replace("%", "%%"))
    # Rebuilding a table drops the old one, which with foreign keys on would delete its children.
    engine = make_engine(file, foreign_keys=False)
    try:
        with engine.begin() as connection:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
    finally:
        engine.dispose()
