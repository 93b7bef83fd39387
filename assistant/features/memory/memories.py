"""Keeping, changing and erasing memories."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING, Any

from sqlalchemy import exists, func, or_, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable, WorkerError
from assistant.base.events import Changed
from assistant.base.text import storable
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.features.memory.facts import kind_of, people_in, stems_of, subject_of
from assistant.features.memory.tables import Candidate, Kind, Memory, Rejection, Source
from assistant.store.announced import AnnouncedWrite
from assistant.store.schema import find_row

if TYPE_CHECKING:
    from assistant.core.core import Core
    from assistant.features.memory.profile import Part

MAX_LENGTH, MAX_MEMORIES = 1000, 100_000
CURRENT = select(Memory).filter_by(superseded_by=None)


def checked(text: str) -> str:
    if not (text := " ".join(storable(text).replace("\0", "").split())):
        raise InvalidInput("There is nothing to remember in that.")
    if len(text) > MAX_LENGTH:
        raise InvalidInput(f"A memory has at most {MAX_LENGTH:,} characters. The journal takes longer texts.")
    return text[0].upper() + text[1:] if text.split()[0].islower() else text


def with_history(db: Session, memory: Memory) -> list[Memory]:
    """The newest first."""
    found = [memory]
    for each in found:
        found += db.scalars(select(Memory).filter_by(superseded_by=each.memory_id))
    return found


class Memories:
    def __init__(self, core: "Core") -> None:
        self._core, self._database = core, core.database
        self._write = AnnouncedWrite(core.database, core.events, MEMORIES_TOPIC)

    def changed(self) -> None:
        self._core.events.publish(Changed(MEMORIES_TOPIC))

    async def _due(self, text: str, kind: Kind) -> datetime | None:
        if kind is Kind.COMMITMENT:
            with suppress(Unavailable, WorkerError):  # it is kept all the same, and the answer names no date
                moment = now().astimezone().isoformat()
                due = await self._core.worker.call(f"{__package__}.dates:due_of", text=text, now=moment)
                return datetime.fromisoformat(due) if due else None
        return None

    async def add(
        self, text: str, source: Source, kind: Kind | None = None, replaces: Sequence[Memory] = ()
    ) -> tuple[Memory, Sequence[Memory] | None]:
        """With those that it supersedes; None where it was known already."""
        text = checked(text)
        kind = kind or kind_of(text)
        new = Memory(
            kind=kind, text=text, subject=subject_of(text), source=source, due_at=await self._due(text, kind)
        )

        def add(db: Session) -> tuple[Memory, Sequence[Memory] | None]:
            same = CURRENT.filter_by(done_at=None, due_at=new.due_at, candidate_id=None)
            if known := db.scalar(
                same.where(func.rtrim(func.casefold(Memory.text), ".!") == text.casefold().rstrip(".!"))
            ):
                return known, None
            if (db.scalar(select(func.count()).select_from(Memory)) or 0) >= MAX_MEMORIES:
                raise Unavailable(f"There are {MAX_MEMORIES:,} memories already. Delete some first.")
            is_older = Memory.memory_id.in_(each.memory_id for each in replaces)
            older = db.scalars(
                CURRENT.where(is_older | (Memory.subject == new.subject) & (Memory.subject != ""))
            ).all()
            db.add(new)
            db.flush()
            for each in older:
                each.superseded_by = new.memory_id
            return new, older

        return await self._write(add)

    async def current(self, limit: int | None = None) -> Sequence[Memory]:
        """The newest first."""
        newest = CURRENT.order_by(Memory.memory_id.desc()).limit(limit)
        return await self._database.read(lambda db: db.scalars(newest).all())

    async def find(self, memory_id: int) -> Memory | None:
        return await self._database.read(lambda db: find_row(db, Memory, memory_id))

    async def candidates(self, limit: int) -> Sequence[Candidate]:
        """Those that are no memory yet."""
        waiting = select(Candidate).where(~exists().where(Memory.candidate_id == Candidate.candidate_id))
        return await self._database.read(lambda db: db.scalars(waiting.limit(limit)).all())

    async def profile(self) -> list["Part"]:
        from assistant.features.memory.profile import profile_of

        return await self._database.read(profile_of)

    async def rewrite(self, section: str, text: str | None) -> None:
        """A part of the profile. With no text, it is composed again."""
        from assistant.features.memory.profile import rewrite

        await self._write(partial(rewrite, section=section, text=text))

    async def history(self, memories: Sequence[Memory]) -> dict[int, list[Memory]]:
        def read(db: Session) -> dict[int, list[Memory]]:
            successors = select(Memory.superseded_by).where(
                Memory.superseded_by.in_(it.memory_id for it in memories)
            )
            have_one = set(db.scalars(successors))
            return {it.memory_id: with_history(db, it)[1:] for it in memories if it.memory_id in have_one}

        return await self._database.read(read)

    async def named(self, words: str) -> list[Memory]:
        """Those with all the words, about the same person. Meaning alone is too loose to erase by."""
        wanted, current = stems_of(words), await self.current()
        if exact := [
            it for it in current if it.text.casefold().rstrip(".!") == words.casefold().rstrip(".!")
        ]:
            return exact
        if not words.isascii() and (
            found := [it for it in current if words.casefold() in it.text.casefold()]
        ):
            return found
        return [
            it for it in current if wanted and wanted <= stems_of(it.text) and people_in(it.text) <= wanted
        ]

    async def edit(self, memory_id: int, text: str, kind: Kind | None = None) -> None:
        text = checked(text)
        if (old := await self.find(memory_id)) is None:
            raise Unavailable("That memory is gone.")
        kind = kind or old.kind
        due = old.due_at if (text, kind) == (old.text, old.kind) else await self._due(text, kind)
        values = {
            "text": text,
            "kind": kind,
            "subject": subject_of(text),
            "due_at": due,
            "source": Source.WRITTEN,
        }

        def change(db: Session) -> None:
            db.execute(update(Memory).filter_by(memory_id=memory_id).values(candidate_id=None, **values))
            _reject(db, old.candidate_id)  # it is now the user's own, and no longer decays

        await self._write(change)

    async def mark_done(self, memory_id: int, is_done: bool) -> None:
        change = update(Memory).filter_by(memory_id=memory_id).values(done_at=now() if is_done else None)
        await self._write(lambda db: db.execute(change))

    async def erase(self, memory_id: int, *, history_too: bool = True) -> list[dict[str, Any]]:
        """From the backups too. Returns the rows, for `restore`."""

        def read(db: Session) -> list[Memory]:
            memory = db.get(Memory, memory_id)
            return (with_history(db, memory) if history_too else [memory]) if memory else []

        rows = await self._database.read(read)
        if rows:
            each_row = (
                (Memory.memory_id == it.memory_id) & (Memory.created_at == it.created_at) for it in rows
            )
            await self._core.eraser.erase(Memory, or_(*each_row))
        await self.reject(*filter(None, (each.candidate_id for each in rows)))
        return [
            {it.name: getattr(row, it.name) for it in Memory.__table__.c} | {"candidate_id": None}
            for row in rows
        ]

    async def restore(self, rows: list[dict[str, Any]]) -> None:
        def add(db: Session) -> None:
            for each in rows:
                db.add(Memory(**each))
                db.flush()

        await self._write(add)

    async def reject(self, *candidate_ids: int) -> None:
        for candidate_id in candidate_ids:
            await self._database.write(partial(_reject, candidate_id=candidate_id))
        self.changed()


def _reject(db: Session, candidate_id: int | None) -> None:
    if candidate_id and (candidate := db.get(Candidate, candidate_id)):
        db.merge(Rejection(key=candidate.key))
        db.delete(candidate)
