"""Keeping, changing and erasing memories."""

from collections.abc import Sequence
from datetime import datetime
from functools import partial
from typing import Any

from msgspec import Struct
from sqlalchemy import exists, func, or_, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable, WorkerError
from assistant.base.events import Events
from assistant.base.text import storable
from assistant.core.chats.eraser import Eraser
from assistant.features.memory import profile
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.features.memory.facts import kind_of, people_in, stems_of, subject_of
from assistant.features.memory.memories import CURRENT, predecessors_of
from assistant.features.memory.tables import Candidate, Memory, MemoryKind, MemorySource, Rejection, bare_sql
from assistant.inference.worker import Worker
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.schema import find_row

MAX_LENGTH = 1000
MAX_MEMORIES = 100_000
ErasedRows = list[dict[str, Any]]  # the columns of each, from which it can be restored


class Remembered(Struct, frozen=True):
    """What came of adding a fact."""

    memory: Memory
    superseded: Sequence[Memory] = ()
    was_known: bool = False


class Memories:
    """Stores what is known of the user. A newer fact on a subject supersedes the older one."""

    def __init__(self, database: Database, events: Events, eraser: Eraser, worker: Worker) -> None:
        self._database = database
        self._eraser = eraser
        self._worker = worker
        self._write = AnnouncedWrite(database, events, MEMORIES_TOPIC)

    async def current(self, limit: int | None = None) -> Sequence[Memory]:
        """The memories that still hold, the newest first."""
        newest = CURRENT.order_by(Memory.memory_id.desc()).limit(limit)
        return await self._database.read(lambda db: db.scalars(newest).all())

    async def find(self, memory_id: int) -> Memory | None:
        return await self._database.read(lambda db: find_row(db, Memory, memory_id))

    async def named(self, words: str) -> list[Memory]:
        """The memories that have all the words, about the same person. Meaning is too loose to erase by."""
        current = await self.current()
        if exact := [memory for memory in current if _bare(memory.text) == _bare(words)]:
            return exact
        if not words.isascii():  # its script may have no spaces between words
            containing = [memory for memory in current if words.casefold() in memory.text.casefold()]
            if containing:
                return containing
        stems = stems_of(words)
        if not stems:
            return []
        return [
            memory for memory in current if stems <= stems_of(memory.text) and people_in(memory.text) <= stems
        ]

    async def history(self, memories: Sequence[Memory]) -> dict[int, list[Memory]]:
        """What each of these memories has replaced, by its id. One that replaced nothing is left out."""
        by_id = {memory.memory_id: memory for memory in memories}
        successors = select(Memory.superseded_by).where(Memory.superseded_by.in_(by_id))

        def read(db: Session) -> dict[int, list[Memory]]:
            successor_ids = by_id.keys() & set(db.scalars(successors))
            return {memory_id: predecessors_of(db, by_id[memory_id]) for memory_id in successor_ids}

        return await self._database.read(read)

    async def candidates(self, limit: int) -> Sequence[Candidate]:
        """The noticed preferences that are no memory yet."""
        waiting = select(Candidate).where(~exists().where(Memory.candidate_id == Candidate.candidate_id))
        return await self._database.read(lambda db: db.scalars(waiting.limit(limit)).all())

    async def profile(self) -> list[profile.ProfilePart]:
        """The short description of the user, section by section."""
        return await self._database.read(profile.profile_of)

    async def rewrite(self, section: str, text: str | None) -> None:
        """Puts a section of the profile in the user's own words. With None, it is composed again."""
        await self._write(partial(profile.rewrite, section=section, text=text))

    async def add(
        self, text: str, source: MemorySource, kind: MemoryKind | None = None, replaces: Sequence[Memory] = ()
    ) -> Remembered:
        """Keeps a fact, unless it is known. It supersedes `replaces`, and any other on its subject."""
        text = _checked(text)
        kind = kind or kind_of(text)
        due_at = await self._due_at(text, kind)
        memory = Memory(kind=kind, text=text, subject=subject_of(text), source=source, due_at=due_at)
        return await self._write(partial(_add, memory, replaces))

    async def edit(self, memory_id: int, text: str, kind: MemoryKind | None = None) -> None:
        """Changes a memory, which from then on counts as written by the user."""
        text = _checked(text)
        before = await self.find(memory_id)
        if before is None:
            raise Unavailable("That memory is gone.")
        kind = kind or before.kind
        is_unchanged = text == before.text and kind == before.kind
        due_at = before.due_at if is_unchanged else await self._due_at(text, kind)
        change = update(Memory).filter_by(memory_id=memory_id)
        change = change.values(text=text, kind=kind, subject=subject_of(text), due_at=due_at)

        def write(db: Session) -> None:
            db.execute(change.values(source=MemorySource.WRITTEN, candidate_id=None))
            if before.candidate_id:
                _reject(before.candidate_id, db)  # it is now the user's own, and no longer decays

        await self._write(write)

    async def mark_done(self, memory_id: int, is_done: bool) -> None:
        change = update(Memory).filter_by(memory_id=memory_id).values(done_at=now() if is_done else None)
        await self._write(lambda db: db.execute(change))

    async def erase(self, memory_id: int, *, history_too: bool = True) -> ErasedRows:
        """Erases a memory, from the backups too. Returns what `restore` needs to bring it back."""

        def read(db: Session) -> list[Memory]:
            memory = db.get(Memory, memory_id)
            if memory is None:
                return []
            return [memory, *predecessors_of(db, memory)] if history_too else [memory]

        erased = await self._database.read(read)
        if erased:
            # In a backup, the same id may be another memory's.
            rows = (
                (Memory.memory_id == row.memory_id) & (Memory.created_at == row.created_at) for row in erased
            )
            await self._eraser.erase(Memory, or_(*rows))
        for memory in erased:
            if memory.candidate_id:
                await self._database.write(partial(_reject, memory.candidate_id))
        self._write.announce()
        return [_columns_to_restore(memory) for memory in erased]

    async def restore(self, rows: ErasedRows) -> None:
        """Brings back what `erase` has returned."""

        def write(db: Session) -> None:
            for columns in rows:
                db.add(Memory(**columns))
                db.flush()  # each refers to one before it

        await self._write(write)

    async def reject(self, candidate_id: int) -> None:
        """Drops a noticed preference, so that it is not noticed again."""
        await self._write(partial(_reject, candidate_id))

    async def _due_at(self, text: str, kind: MemoryKind) -> datetime | None:
        if kind is not MemoryKind.COMMITMENT:
            return None
        moment = now().astimezone().isoformat()
        try:
            due = await self._worker.call(f"{__package__}.dates:due_of", text=text, now=moment)
        except (Unavailable, WorkerError):
            return None  # it is kept all the same, and the answer names no date
        return datetime.fromisoformat(due) if due else None


def _checked(text: str) -> str:
    """The text as it is stored: on one line, and with a capital unless it begins like "iPhone"."""
    words = storable(text).replace("\0", "").split()
    text = " ".join(words)
    if not text:
        raise InvalidInput("There is nothing to remember in that.")
    if len(text) > MAX_LENGTH:
        raise InvalidInput(f"A memory has at most {MAX_LENGTH:,} characters. The journal takes longer texts.")
    return text[0].upper() + text[1:] if words[0].islower() else text


def _bare(text: str) -> str:
    return text.casefold().rstrip(".!")


def _add(memory: Memory, replaces: Sequence[Memory], db: Session) -> Remembered:
    same = CURRENT.filter_by(done_at=None, due_at=memory.due_at, candidate_id=None)
    if known := db.scalar(same.where(bare_sql(Memory.text) == _bare(memory.text))):
        return Remembered(known, was_known=True)
    if db.scalars(select(func.count()).select_from(Memory)).one() >= MAX_MEMORIES:
        raise Unavailable(f"There are {MAX_MEMORIES:,} memories already. Delete some first.")
    is_replaced = Memory.memory_id.in_(older.memory_id for older in replaces)
    superseded = db.scalars(CURRENT.where(is_replaced | Memory.is_on(memory.subject))).all()
    db.add(memory)
    db.flush()
    for older in superseded:
        older.superseded_by = memory.memory_id
    return Remembered(memory, superseded)


def _reject(candidate_id: int, db: Session) -> None:
    if candidate := db.get(Candidate, candidate_id):
        db.merge(Rejection(key=candidate.key))
        db.delete(candidate)


def _columns_to_restore(memory: Memory) -> dict[str, Any]:
    columns = {column.name: getattr(memory, column.name) for column in Memory.__table__.c}
    return columns | {"candidate_id": None}  # its candidate went with it
