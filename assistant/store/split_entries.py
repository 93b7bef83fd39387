"""Keeps a secret that is too long for one entry of Windows's credential store in several."""

import re
import secrets
from typing import Protocol

LONGEST_ENTRY = 640  # characters: an entry has 2,560 bytes of UTF-16, and a character takes up to four
_LIST_OF_PARTS = re.compile(r"<in (?P<count>\d+) parts: (?P<batch>[0-9a-f]+)>")


class Entries(Protocol):
    """What the app uses of a keyring."""

    def get_password(self, service: str, username: str) -> str | None: ...

    def set_password(self, service: str, username: str, password: str) -> None: ...

    def delete_password(self, service: str, username: str) -> None: ...


class SplitEntries:
    """The secret's own entry lists its parts. It is written last, so a kill leaves one whole secret."""

    def __init__(self, entries: Entries) -> None:
        self._entries = entries

    def get_password(self, service: str, username: str) -> str | None:
        entry = self._entries.get_password(service, username)
        names = _parts_listed_in(entry, username)
        if not names:
            return entry
        parts = [self._entries.get_password(service, name) or "" for name in names]
        return "".join(parts) if all(parts) else None

    def set_password(self, service: str, username: str, password: str) -> None:
        old_entry = self._entries.get_password(service, username)
        entry = password
        if len(password) > LONGEST_ENTRY or _LIST_OF_PARTS.fullmatch(password):
            parts = [password[at : at + LONGEST_ENTRY] for at in range(0, len(password), LONGEST_ENTRY)]
            entry = f"<in {len(parts)} parts: {secrets.token_hex(4)}>"
            for name, part in zip(_parts_listed_in(entry, username), parts, strict=True):
                self._entries.set_password(service, name, part)
        self._entries.set_password(service, username, entry)
        self._delete_parts(service, username, old_entry)

    def delete_password(self, service: str, username: str) -> None:
        entry = self._entries.get_password(service, username)
        self._entries.delete_password(service, username)
        self._delete_parts(service, username, entry)

    def _delete_parts(self, service: str, username: str, entry: str | None) -> None:
        for name in _parts_listed_in(entry, username):
            if self._entries.get_password(service, name):
                self._entries.delete_password(service, name)


def _parts_listed_in(entry: str | None, username: str) -> list[str]:
    listing = _LIST_OF_PARTS.fullmatch(entry or "")
    if listing is None:
        return []
    return [f"{username} {listing['batch']} {number}" for number in range(int(listing["count"]))]
