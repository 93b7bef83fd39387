"""A write to the database that the windows hear of."""

from collections.abc import Callable
from typing import TypeVar

from msgspec import Struct
from sqlalchemy.orm import Session

from assistant.base.events import Changed, Events, Topic
from assistant.store.database import Database
from assistant.store.erasure import Erasures

T = TypeVar("T")


class AnnouncedWrite(Struct, frozen=True):
    """Writes, then tells whoever shows the data."""

    database: Database
    events: Events
    topic: Topic

    async def __call__(self, work: Callable[[Session], T]) -> T:
        try:
            return await self.database.write(work)
        finally:  # the write happens even if the caller is stopped
            self.announce()

    async def erase(self, erasures: Erasures) -> None:
        """Erases from the backups too. There an id may be another row's, so match on its time as well."""
        try:
            await self.database.erase(erasures)
        finally:
            self.announce()

    def announce(self) -> None:
        self.events.publish(Changed(self.topic))
