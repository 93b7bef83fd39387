"""Erasing something together with what was said about it."""

from sqlalchemy import ColumnElement, delete

from assistant.base.events import Changed, Events, Forgetting, Topic
from assistant.core.chats.service import Chats
from assistant.privacy.origins import origins_of
from assistant.store.database import Database
from assistant.store.schema import Table


class Eraser:
    """Erases rows with the words in chats that made them: stored, in the backups, and on screen."""

    def __init__(self, database: Database, chats: Chats, events: Events) -> None:
        self._database = database
        self._chats = chats
        self._events = events

    async def erase(self, table: type[Table], rows: ColumnElement[bool]) -> None:
        """Erase the rows. Match their time too: in a copy from before a restore, an id may be another's."""
        self._events.publish(Forgetting(all_data=False))
        try:
            await self._database.erase([*origins_of(table, rows), delete(table).where(rows)])
        finally:
            await self._chats.reload_open()
            self._events.publish(Changed(Topic.CHATS))
