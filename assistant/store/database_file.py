"""Replacing the database's file: encrypting it, and restoring a backup. A kill at any moment is safe.

All of it blocks, and needs the caller's own connection closed.
"""

import os
import shutil
from contextlib import closing, suppress
from pathlib import Path

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.paths import Paths, make_private_folder
from assistant.store import upgrade
from assistant.store.connection import DamagedDatabase, connect, explaining_errors
from assistant.store.copying import SIDE_FILES, copy_database, put_in_place, remove_database
from assistant.store.keys import KEY_VARIABLE, KEYRING_NAME, is_encrypted, parse_key
from assistant.store.secrets import Secrets


class KeyNeeded(InvalidInput):
    """A backup is encrypted with a key that is not at hand."""


def kept_copies(paths: Paths) -> list[Path]:
    """The backups and other copies that the app keeps, newest first."""
    return sorted(paths.backups.glob("*.db"), key=lambda copy: copy.stat().st_mtime, reverse=True)


def opens_with(file: Path, key: str | None) -> bool:
    try:
        with explaining_errors(file), closing(connect(file, "mode=ro", key)) as connection:
            connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except DamagedDatabase:
        return False
    return True


async def recovery_keys(
    secrets: Secrets | None, typed: str | None = None, *, opening: Path | None = None
) -> list[str]:
    """The keys to try: the typed one, the environment's and the keyring's.

    A locked keyring asks for its password, so it is left alone where another key fits `opening`.
    """
    given = [parse_key(each) for each in (typed, os.environ.get(KEY_VARIABLE)) if each]
    if secrets is None or (opening and any(opens_with(opening, each) for each in given)):
        return given
    kept = await secrets.get(KEYRING_NAME)
    return [*given, kept] if kept else given


def tidy(paths: Paths, key: str | None) -> None:
    """Finish what a kill cut short. Beside an encrypted database, no plain copy may stay."""
    for folder in (paths.home, paths.backups):
        for partial in folder.glob("*.db.partial*"):
            partial.unlink(missing_ok=True)
    if key:
        _convert_copies(paths, None, key)


def _convert_copies(paths: Paths, old: str | None, new: str | None) -> None:
    for copy in kept_copies(paths):
        if is_encrypted(copy) == bool(old):
            times = copy.stat()
            try:
                _stand_alone(copy, old)
                copy_database(copy, old, copy, new)
                os.utime(copy, (times.st_atime, times.st_mtime))
            except DamagedDatabase:
                if new:  # it cannot be encrypted, and would give away what is in it
                    remove_database(copy)


def _stand_alone(file: Path, key: str | None) -> None:
    """Fold the write-ahead log in. SQLite refuses while another process has the file open."""
    with explaining_errors(file), closing(connect(file, key=key)) as connection:
        connection.execute("PRAGMA journal_mode = DELETE")


def change_key(paths: Paths, old: str | None, new: str | None) -> None:
    """Encrypts or decrypts: `old` or `new` is None. The key must be in the keyring until it is done."""
    with upgrade.lock_of(paths.database):
        upgrade.check(paths.database, old)
        _stand_alone(paths.database, old)
        if old:
            _convert_copies(paths, old, None)
        copy_database(paths.database, old, paths.database, new)


def restore(paths: Paths, key: str | None, backup: Path, backup_keys: list[str]) -> Path | None:
    """Puts a backup in the database's place, encrypted with `key` if any. Returns where the old file is."""
    staged = paths.home / "restored.db.partial"
    make_private_folder(paths.backups)
    with upgrade.lock_of(paths.database):
        try:
            _stage(backup, key_for(backup, paths, backup_keys), staged, key)
            aside = _set_aside(paths, key) if paths.database.exists() else None
            for ending in SIDE_FILES:
                Path(f"{paths.database}{ending}").unlink(missing_ok=True)
            put_in_place(staged, paths.database)
        finally:
            remove_database(staged)
    return aside


def key_for(backup: Path, paths: Paths, keys: list[str]) -> str | None:
    """The one of `keys` that opens the backup, or None for a plain one."""
    if not backup.is_file():
        raise InvalidInput(f"There is no file {backup}.")
    if paths.database.exists() and backup.samefile(paths.database):
        raise InvalidInput(f"{backup} is the database itself.")
    if not is_encrypted(backup):
        return None
    if key := next((key for key in keys if opens_with(backup, key)), None):
        return key
    raise KeyNeeded(f"{backup} is encrypted, and needs the recovery key that it was made with.")


def _stage(backup: Path, backup_key: str | None, staged: Path, key: str | None) -> None:
    try:
        if upgrade.revision_of(backup, backup_key) is None:
            raise DamagedDatabase(backup, "it is empty")
        upgrade.check(backup, backup_key)
    except DamagedDatabase as damage:
        raise InvalidInput(f"{backup} is no usable backup ({damage.cause}). Nothing was changed.") from damage
    copy_database(backup, backup_key, staged, key)
    upgrade.migrate(staged, key=key)
    _stand_alone(staged, key)


def _set_aside(paths: Paths, key: str | None) -> Path:
    """A copy, not a move: with no file there, a kill would leave the next start an empty database."""
    name = f"{now():%Y%m%d-%H%M%S-%f}.db"
    own_key = key if is_encrypted(paths.database) else None
    with suppress(DamagedDatabase):
        upgrade.check(paths.database, own_key)
        _stand_alone(paths.database, own_key)
        aside = paths.backups / f"set-aside-{name}"
        copy_database(paths.database, own_key, aside, key)
        return aside
    aside = paths.backups / f"damaged-{name}"
    for ending in ("", "-wal"):
        with suppress(FileNotFoundError):
            shutil.copy(f"{paths.database}{ending}", f"{aside}{ending}")
    return aside
