"""Connects Notion or a notetaker, and keeps it in step."""

import re
from collections.abc import Sequence
from datetime import timedelta
from functools import partial
from pathlib import Path

import msgspec
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.events import Events
from assistant.base.text import listed, one_line, storable
from assistant.core.importing.report import Imported
from assistant.core.search.service import Search
from assistant.core.sync.answers import KeyRefused
from assistant.core.sync.keeper import SyncKeeper
from assistant.core.tools.step import Call
from assistant.features.library import storing
from assistant.features.library.connections.fathom import Fathom
from assistant.features.library.connections.granola import Granola
from assistant.features.library.connections.notion import Notion
from assistant.features.library.connections.pulling import Pull
from assistant.features.library.connections.remote import Login, Remote
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.settings import ADDRESSES
from assistant.features.library.tables import Connection, Mark, Origin, SyncedItem
from assistant.inference.worker import Worker
from assistant.privacy.net import Network
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.secrets import Secrets
from assistant.store.settings import SettingsManager

REMOTES: dict[str, type[Remote]] = {"notion": Notion, "granola": Granola, "fathom": Fathom}
SYNC_EVERY = timedelta(minutes=15)
LIST_ALL_EVERY = timedelta(hours=6)
MOST_IN_THE_BACKGROUND = 150  # items a pass, so that a first sync does not hold up the other jobs for long
_KEY = re.compile(r"[!-~]{1,1000}")  # it goes into a header


class Connections:
    """The user's connections. Each goes by the name of its service."""

    def __init__(
        self,
        database: Database,
        events: Events,
        settings: SettingsManager,
        network: Network,
        secrets: Secrets,
        search: Search,
        worker: Worker,
        lock_folder: Path,
    ) -> None:
        self._database = database
        self._settings = settings
        self._network = network
        self._secrets = secrets
        self._search = search
        self._worker = worker
        self._write = AnnouncedWrite(database, events, LIBRARY_TOPIC)
        titles = {name: remote.title for name, remote in REMOTES.items()}
        self._keeper = SyncKeeper(
            Connection, titles, self._write, network, lock_folder, Call("show_connections")
        )
        self.all = self._keeper.all
        self.due = self._keeper.due
        self.examine = self._keeper.examine

    async def connect(self, name: str, key: str, folder_names: Sequence[str] = ()) -> None:
        """Tries the key, and then stores it. With no folder, all are fetched."""
        kind = REMOTES[name]
        if not _KEY.fullmatch(key.strip()):
            raise InvalidInput(f"That is no key. {kind.where_the_key_is}")
        if folder_names and not kind.has_folders:
            raise InvalidInput(f"{kind.title} cannot be limited to folders.")
        login = Login(key.strip(), self._settings.get(ADDRESSES[name]) or kind.address)
        remote = kind(self._network, login)
        try:
            await remote.check()
        except InvalidInput:
            raise KeyRefused(f"{kind.title} refuses the key. {kind.where_the_key_is}") from None
        folders = _chosen(await remote.folders(), folder_names) if folder_names else {}
        async with self._keeper.alone(name):
            await self._secrets.set(_entry(name), msgspec.json.encode(login).decode())
            await self._write(partial(_store_connection, name, folders))
        self._keeper.withdraw_popup(name)

    async def disconnect(self, name: str) -> None:
        """Forgets the key. What was fetched stays, and a sync that runs ends at its next item."""
        await self._keeper.remove(name)
        await self._secrets.set(_entry(name), None)

    async def sync(self, name: str, *, is_by_hand: bool = True) -> Imported:
        """Fetches what is new. A failure is noted on the connection, and raised."""
        async with self._keeper.syncing(name) as connection:
            pull = Pull(await self._remote(name), connection, self._database, self._worker)
            listed_all_at = connection.listed_all_at
            lists_all = is_by_hand or listed_all_at is None or abs(now() - listed_all_at) > LIST_ALL_EVERY
            await pull.run(lists_all=lists_all, most=None if is_by_hand else MOST_IN_THE_BACKGROUND)
            await self._search.index_words()
            await self._keeper.note_success(
                connection,
                timedelta() if pull.has_more else SYNC_EVERY,
                cursor=pull.cursor,
                listed_all_at=now() if lists_all else listed_all_at,
            )
        return pull.report

    async def items(self, source_id: int) -> list[SyncedItem]:
        """What has become of each page or call, the latest first."""
        query = select(SyncedItem).filter_by(source_id=source_id).order_by(SyncedItem.id.desc())
        return await self._database.read(lambda db: list(db.scalars(query)))

    async def _remote(self, name: str) -> Remote:
        stored = await self._secrets.read(_entry(name))
        if not stored:
            raise KeyRefused(f"The keyring has no key for {REMOTES[name].title}.")
        return REMOTES[name](self._network, msgspec.json.decode(stored, type=Login))


def _entry(name: str) -> str:
    return f"source-{name}"


def _chosen(folders: dict[str, str], wanted: Sequence[str]) -> dict[str, str]:
    """The folders with these names or ids, in any letter case."""
    chosen: dict[str, str] = {}
    for name in wanted:
        key = name.strip().casefold()
        found = {id_: its for id_, its in folders.items() if key in (its.strip().casefold(), id_.casefold())}
        if not found:
            there_are = listed([f"“{one_line(its, 60)}”" for its in folders.values()]) or "none"
            raise InvalidInput(f"There is no folder “{one_line(name, 60)}”. This key sees {there_are}.")
        chosen |= found
    return {folder_id: storable(name) for folder_id, name in chosen.items()}


def _store_connection(name: str, folders: dict[str, str], db: Session) -> None:
    source = storing.find_or_add_source(db, Origin.CONNECTION, f"{name}:", REMOTES[name].title)
    connection = db.scalar(select(Connection).filter_by(service=name)) or Connection(service=name)
    connection.source_id = source.id
    connection.folders = folders
    connection.listed_all_at = None  # the new key or folders may show more
    connection.resume()
    db.execute(delete(SyncedItem).filter_by(source_id=source.id, mark=Mark.SKIPPED, document_id=None))
    db.add(connection)
