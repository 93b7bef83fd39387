"""The texts that an action has replaced in other applications."""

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
    """A selected text and what took its place. It is saved before the paste, so that neither is lost."""

    __tablename__ = "selection_replacements"
    category = Category.SCREEN
    dated_by = "created_at"
    noun = "replaced text"

    id: Mapped[Key]
    original: Mapped[str]
    result: Mapped[str]
    created_at: Mapped[Created]


class Replacements:
    """Keeps each replaced text, so that the user can copy it back."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._write = AnnouncedWrite(database, events, STYLE_TOPIC)

    async def add(self, original: str, result: str) -> None:
        await self._write(lambda db: db.add(Replacement(original=original, result=result)))

    async def newest(self, limit: int) -> Sequence[Replacement]:
        newest = select(Replacement).order_by(Replacement.id.desc()).limit(limit)
        return await self._database.read(lambda db: db.scalars(newest).all())
