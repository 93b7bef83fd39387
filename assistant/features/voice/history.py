"""The recent dictations. They live in memory, unless the user has chosen to store them."""

import re
from datetime import datetime

from msgspec import Struct
from msgspec.structs import replace
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.events import Changed, Events, Topic
from assistant.base.text import storable
from assistant.core.search.words import stop_words
from assistant.features.voice.events import DICTATIONS_TOPIC
from assistant.features.voice.settings import STORE_DICTATIONS
from assistant.features.voice.tables import StoredDictation
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.masking import mask
from assistant.store.database import Database
from assistant.store.settings import SettingChanged, SettingsManager

MOST_IN_MEMORY = 200
MOST_LISTED = 2000


class Dictated(Struct, frozen=True):
    """One dictation, which its time tells from the others."""

    said_at: datetime
    heard: str
    pasted: str

    def has(self, words: str) -> bool:
        text = f"{self.pasted} {self.heard}".casefold()
        return all(word in text for word in words.casefold().split())


class History:
    """Privacy mode, and any erasure, empty what is in memory."""

    def __init__(self, database: Database, settings: SettingsManager, events: Events) -> None:
        self._database = database
        self._settings = settings
        self._events = events
        self._in_memory: dict[datetime, Dictated] = {}  # the oldest first
        events.subscribe(self._on_event)

    @property
    def last(self) -> Dictated | None:
        """That of this run. Any thread may ask."""
        return next(reversed(self._in_memory.copy().values()), None)

    def _on_event(self, event: object) -> None:
        is_private = event == SettingChanged(PRIVACY_MODE) and self._settings.get(PRIVACY_MODE)
        if self._in_memory and (is_private or event == Changed(Topic.DATA)):
            self._in_memory = {}
            self._announce()

    def _announce(self) -> None:
        self._events.publish(Changed(DICTATIONS_TOPIC))

    def add(self, heard: str, pasted: str) -> Dictated:
        """To memory, which cannot fail or hold up the paste."""
        dictated = Dictated(now(), heard, pasted)
        self._in_memory[dictated.said_at] = dictated
        if len(self._in_memory) > MOST_IN_MEMORY:
            del self._in_memory[next(iter(self._in_memory))]
        self._announce()
        return dictated

    async def store_if_chosen(self, dictated: Dictated) -> None:
        if self._settings.get(STORE_DICTATIONS) and dictated.said_at in self._in_memory:
            row = StoredDictation(
                said_at=dictated.said_at, heard=_safe(dictated.heard), pasted=_safe(dictated.pasted)
            )
            await self._database.write(lambda db: db.add(row))

    async def recent(self) -> list[Dictated]:
        """The newest first."""

        def read(db: Session) -> dict[datetime, Dictated]:
            rows = db.scalars(
                select(StoredDictation).order_by(StoredDictation.said_at.desc()).limit(MOST_LISTED)
            )
            return {row.said_at: Dictated(row.said_at, row.heard, row.pasted) for row in rows}

        by_time = await self._database.read(read) | self._in_memory
        return [by_time[time] for time in sorted(by_time, reverse=True)]

    async def correct(self, dictated: Dictated, text: str) -> list[str]:
        """Changes the text, and returns the names that are new in it."""
        if not text.strip():
            raise InvalidInput("It cannot be empty. To remove it, delete it.")
        if dictated.said_at in self._in_memory:
            self._in_memory[dictated.said_at] = replace(dictated, pasted=text)
        change = update(StoredDictation).filter_by(said_at=dictated.said_at).values(pasted=_safe(text))
        await self._database.write(lambda db: db.execute(change))
        self._announce()
        return names_new_in(text, f"{dictated.pasted} {dictated.heard}")

    async def forget(self, dictated: Dictated) -> None:
        self._in_memory.pop(dictated.said_at, None)
        try:
            await self._database.erase([delete(StoredDictation).filter_by(said_at=dictated.said_at)])
        finally:
            self._announce()


def _safe(text: str) -> str:
    return mask(storable(text))


def names_new_in(text: str, before: str) -> list[str]:
    """The new words that have a capital, with those next to each other as one name."""
    known = set(re.findall(r"\w+", before.casefold()))
    names: list[str] = []
    last_end = -1
    for word in re.finditer(r"(?<![\w'’])[^\W\d]\w+", text):
        if word[0].casefold() in known or word[0].islower():
            continue
        begins_a_sentence = text[: word.start()].rstrip()[-1:] in ("", ".", "?", "!")
        if begins_a_sentence and (word[0].lower() in stop_words() or word[0].endswith("ly")):
            continue
        if names and text[last_end : word.start()] in (" ", "-"):
            names[-1] += text[last_end : word.end()]
        else:
            names.append(word[0])
        last_end = word.end()
    return list(dict.fromkeys(names))
