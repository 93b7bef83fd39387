"""The key of an encrypted database. Written out in groups, it is the user's recovery key."""

import re
import secrets
from pathlib import Path

from assistant.base.errors import InvalidInput, StorageError

KEY_VARIABLE = "ASSISTANT_RECOVERY_KEY"
KEYRING_NAME = "database key"
# SQLCipher's salt, and so a file's first bytes: they tell an encrypted file from a damaged one.
# A random key needs no salt of its own.
MARK = b"Assistant cipher"


class LockedDatabase(StorageError):
    """The database is encrypted, and no key at hand opens it."""

    def __init__(self, file: Path) -> None:
        super().__init__(
            f"The database {file} is encrypted, and the keyring does not give its key. It has not been "
            "changed. Unlock the keyring, or give your recovery key to `assistant encryption unlock`."
        )


def new_key() -> str:
    return secrets.token_hex(32)


def written_out(key: str) -> str:
    """The key in groups of eight, for the user to keep."""
    return "-".join(re.findall("........", key.upper()))


def parse_key(text: str) -> str:
    """The key from a recovery key as the user types it."""
    digits = re.sub(r"[\s\-–]", "", text).lower()
    key = digits.translate(str.maketrans("oil", "011"))  # letters that are misread for digits
    if not re.fullmatch("[0-9a-f]{64}", key):
        raise InvalidInput(
            "That is no recovery key. One has eight groups of eight digits and letters, A to F."
        )
    return key


def raw_key(key: str) -> str:
    """The key as SQLCipher takes it, with the mark as its salt."""
    return f"x'{parse_key(key)}{MARK.hex()}'"


def is_encrypted(file: Path) -> bool:
    """Tells by the file's first bytes. Never call it while this process has the file open in SQLite.

    Closing it here would drop SQLite's locks.
    """
    if not file.is_file():
        return False
    with file.open("rb") as content:
        return content.read(len(MARK)) == MARK
