"""For a database that does not open: giving it its key, or restoring a backup in its place."""

import asyncio
import contextlib
import os
from pathlib import Path

from assistant.base.errors import InvalidInput, StorageError, Unavailable
from assistant.base.events import Events
from assistant.base.paths import Paths
from assistant.core.data.keeper import adopt_key
from assistant.store import database_file, upgrade
from assistant.store.keys import KEY_VARIABLE, KEYRING_NAME, is_encrypted, parse_key
from assistant.store.secrets import Secrets


async def unlock(paths: Paths, typed: str) -> bool:
    """Checks a recovery key, and returns whether the keyring took it. If not, it holds for this process."""
    key = parse_key(typed)
    if not is_encrypted(paths.database):
        raise InvalidInput("The database is not encrypted.")
    if not database_file.opens_with(paths.database, key):
        raise InvalidInput("That recovery key does not open this database.")
    with contextlib.suppress(Unavailable):
        await Secrets(paths.profile_id, Events()).set(KEYRING_NAME, key)
        return True
    os.environ[KEY_VARIABLE] = key
    return False


async def newest_backup(paths: Paths) -> Path | None:
    """The newest of the copies that the app keeps, and that can be read."""
    keys = None
    for copy in database_file.kept_copies(paths):
        if keys is None and is_encrypted(copy):
            keys = await database_file.recovery_keys(Secrets(paths.profile_id, Events()))
        with contextlib.suppress(StorageError, InvalidInput):
            key = database_file.key_for(copy, paths, keys or [])
            if upgrade.revision_of(copy, key) and not copy.name.startswith("damaged-"):
                upgrade.check(copy, key)
                return copy
    return None


async def key_of(paths: Paths, backup: Path, typed: str | None = None) -> str | None:
    """The key that opens the backup, or None for a plain one. Raises KeyNeeded."""
    needs_key = backup.resolve() != paths.database and is_encrypted(backup)
    secrets = Secrets(paths.profile_id, Events())
    keys = await database_file.recovery_keys(secrets, typed) if needs_key else []
    return database_file.key_for(backup, paths, keys)


async def restore_in_place(paths: Paths, backup: Path, recovery_key: str | None = None) -> Path | None:
    """Restores without opening the database. Returns where the file that did not open is now."""
    secrets = Secrets(paths.profile_id, Events())
    backup_key = await key_of(paths, backup, recovery_key)
    # What was encrypted stays so, even if the backup is plain.
    own = await secrets.get(KEYRING_NAME) if is_encrypted(paths.database) else None
    key = own or await adopt_key(secrets, backup_key)
    backup_keys = [backup_key] if backup_key else []
    return await asyncio.to_thread(database_file.restore, paths, key, backup, backup_keys)
