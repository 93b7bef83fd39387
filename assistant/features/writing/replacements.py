from collections.abc import Sequence

from sqlalchemy import select
from sqlalchemy.orm import Mapped

from assistant.base.categories import Category
from assistant.base.events import Events
from assistant.features.writing.events import STYLE_TOPIC
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.schema import Created, Key, Table


class Replacement(Table):
    """Saved before the other application is touched, so that neither text can be lost."""

    __tablename__ = "selection_replacements"
    category, dated_by, noun = Category.SCREEN, "created_at", "replaced text"

    id: Mapped[Key]
    original: Mapped[str]
    result: Mapped[str]
    created_at: Mapped[Created]


class Replacements:
    def __init__(self, database: Database, events: Events) -> None:
        self._database, self._write = database, AnnouncedWrite(database, events, STYLE_TOPIC)

    async def add(self, original: str, result: str) -> None:
        await self._write(lambda db: db.add(Replacement(original=original, result=result)))

    async def newest(self, limit: int) -> Sequence[Replacement]:
        newest = select(Replacement).order_by(Replacement.id.desc()).limit(limit)
        return await self._database.read(lambda db: db.scalars(newest).all())
