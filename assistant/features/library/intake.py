"""Reading files into a source."""

import asyncio
import uuid
from collections import defaultdict, deque
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from sqlalchemy import delete, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput, WorkerError
from assistant.core.importing.importer import Saving
from assistant.features.library import storing
from assistant.features.library.documents import Document, File, Genre, Piece
from assistant.features.library.tables import FeedItem, Origin, Source, SourceFile, StoredDocument
from assistant.inference.worker import Worker

if TYPE_CHECKING:
    from assistant.core.core import Core

READING = "assistant.features.library.formats.reading"
FILES_AT_ONCE = 400
PIECES_AT_ONCE = 200
SECONDS = 120
SKIPPED_KEPT = 100
REPLACED = "An updated source has only its new text. Undoing this import brings the earlier one back."
Batch = tuple[list[Piece], dict[str, str]]  # with the stamps of their files


async def _pieces(worker: Worker, files: Sequence[File]) -> AsyncIterator[list[Piece]]:
    """After a crash or a time-out it goes one by one, until the piece at fault is found and named."""
    listed = list(files)
    run = uuid.uuid4().hex
    start = careful_until = ended = 0
    while ended < len(listed):
        most = 1 if start < careful_until else PIECES_AT_ONCE
        try:
            found = await worker.call(
                f"{READING}:read_some",
                SECONDS,
                files=msgspec.to_builtins(listed),
                run=run,
                start=start,
                most=most,
            )
            pieces = msgspec.convert(found, list[Piece])
        except WorkerError as cause:
            if most > 1:
                careful_until = start + most
                continue
            try:
                piece = msgspec.convert(
                    await worker.call(
                        f"{READING}:piece_at", SECONDS, files=msgspec.to_builtins(listed), start=start
                    ),
                    Piece,
                )
            except WorkerError:  # the file cannot even be opened, so the rest goes on without it
                piece = Piece(name := listed[ended].name, name, ends_file=True)
                listed, start, ended = listed[ended + 1 :], -1, -1
            piece.skipped, pieces, careful_until = [(piece.where, f"It cannot be read. {cause}")], [piece], 0
        start, ended = (
            start + len(pieces),
            ended + sum(each.ends_file for each in pieces) if pieces else len(listed),
        )
        yield pieces


async def _batches(worker: Worker, files: Sequence[File]) -> AsyncIterator[Batch]:
    for start in range(0, len(files), FILES_AT_ONCE):
        some = files[start : start + FILES_AT_ONCE]
        stamps = {each.name: each.stamp for each in some}
        async for pieces in _pieces(worker, some):
            yield pieces, stamps


class _Ahead:
    """Keeps a worker one batch ahead of what is taken."""

    def __init__(self, batches: AsyncIterator[Batch]) -> None:
        self._batches = batches
        self._next = asyncio.create_task(self._read())

    async def _read(self) -> Batch | None:
        return await anext(self._batches, None)

    async def take(self) -> Batch | None:
        """None at the end."""
        if batch := await self._next:
            self._next = asyncio.create_task(self._read())
        return batch

    async def stop(self) -> None:
        self._next.cancel()
        await asyncio.gather(self._next, return_exceptions=True)


class Intake:
    """One pass. A file gets its stamp only at its end, so a pass that is cut off is taken up again."""

    def __init__(self, core: "Core", source: Source, saving: Saving) -> None:
        self._core = core
        self._source = source
        self._saving = saving
        self.result = saving.report
        self._keys: dict[str, set[str]] = defaultdict(set)  # of the files that are not at their end
        self._skipped: dict[str, list[tuple[str, str]]] = defaultdict(list)

    async def take(self, files: Sequence[File]) -> AsyncGenerator[int]:
        """Gives how many files are done. The workers read on while a batch is stored."""
        half = len(files) // 2
        shares = [files[:half], files[half:]] if len(files) > FILES_AT_ONCE else [files]
        workers = [Worker(lambda: SECONDS) for _ in shares]
        reading = deque(_Ahead(_batches(*each)) for each in zip(workers, shares, strict=True))
        done = 0
        try:
            while reading:
                if (batch := await reading[0].take()) is None:
                    reading.popleft()
                    continue
                reading.rotate()
                pieces, stamps = batch
                await self._save(pieces, stamps)
                done += sum(each.ends_file for each in pieces)
                yield done
        finally:
            await asyncio.gather(*(each.stop() for each in reading))
            await asyncio.gather(*(each.close() for each in workers))

    async def _save(self, pieces: list[Piece], stamps: dict[str, str]) -> None:
        await self._saving.write(partial(self._store, pieces, stamps), storing.TABLES)
        await self._core.search.index_words()

    def _store(self, pieces: list[Piece], stamps: dict[str, str], db: Session) -> None:
        source_id, names = self._source.id, {each.file for each in pieces}
        if db.get(Source, source_id) is None:
            raise InvalidInput("The source was removed meanwhile.")
        if names:
            db.execute(
                insert(SourceFile).on_conflict_do_nothing(),
                [{"source_id": source_id, "name": it} for it in names],
            )
        listed = (
            select(SourceFile.name, SourceFile.id)
            .filter_by(source_id=source_id)
            .where(SourceFile.name.in_(names))
        )
        file_ids = dict(db.execute(listed).all())
        keys = {each.key for piece in pieces for each in piece.documents}
        own = select(StoredDocument).where(StoredDocument.file_id.in_(file_ids.values()))
        stored = {
            (it.file_id, it.key): it
            for it in db.scalars(own.where(StoredDocument.key.in_(keys)) if len(keys) < 20_000 else own)
        }
        new: dict[object, tuple[int | None, Document]] = {}
        for piece in pieces:
            self._skipped[piece.file] += piece.skipped
            self.result.skipped += piece.skipped
            for each in piece.documents:
                is_repeat, place = each.key in self._keys[piece.file], (file_ids[piece.file], each.key)
                self._keys[piece.file].add(each.key)
                self.result.note(*each.notes)
                if is_repeat:
                    self.result.unchanged += 1
                elif row := self._earlier_version(db, stored.get(place), each):
                    self._renew(db, row, each, piece.where)
                    if row.source_id != source_id:  # so that it passes to this source when its own goes
                        carried = {"source_id": source_id, "key": str(row.id), "document_id": row.id}
                        db.execute(insert(FeedItem).on_conflict_do_nothing(), carried)
                else:
                    new[place] = place[0], each
        self.result.added += len(storing.add(db, source_id, list(new.values())))
        ended = [self._end(file_ids[it.file], it.file, stamps[it.file]) for it in pieces if it.ends_file]
        if ended:
            db.execute(update(SourceFile), ended)
        self._drop_gone(db, {file_ids[it.file]: it.file for it in pieces if it.ends_file})

    def _earlier_version(
        self, db: Session, of_file: StoredDocument | None, document: Document
    ) -> StoredDocument | None:
        """A copy is never replaced by another text that only has its file's name."""
        if self._source.kind is Origin.FOLDER or (of_file and of_file.digest == document.digest):
            return of_file
        if of_file and document.identity:
            return of_file
        if same := self._imported_before(db, document):
            return same
        if of_file and not storing.is_version_of(db, of_file, document):
            of_file.key = of_file.digest
            return None
        return of_file

    def _renew(self, db: Session, row: StoredDocument, document: Document, where: str) -> None:
        is_older = document.identity.startswith("notion") and document.time and document.time < row.dated_at
        if is_older and self._source.kind is not Origin.FOLDER and row.digest != document.digest:
            self.result.skipped.append((where, "A later version of it is in already."))
            return
        updated = self.result.updated
        storing.renew(db, row, document, self.result)
        is_replaced = self.result.updated > updated and document.genre is not Genre.HIGHLIGHTS
        if is_replaced and self._source.kind is not Origin.FOLDER:
            self.result.note(REPLACED)

    def _imported_before(self, db: Session, document: Document) -> StoredDocument | None:
        """From another file. A folder's own copy does not count, since it may be deleted."""
        same = (
            StoredDocument.identity == document.identity
            if document.identity
            else StoredDocument.digest == document.digest
        )
        return db.scalar(
            select(StoredDocument).join(Source).where(same, Source.kind != Origin.FOLDER).limit(1)
        )

    def _end(self, file_id: int, name: str, stamp: str) -> dict[str, object]:
        return {"id": file_id, "stamp": stamp, "skipped": self._skipped[name][:SKIPPED_KEPT] or None}

    def _drop_gone(self, db: Session, ended: dict[int, str]) -> None:
        """What a watched file no longer holds. An import only adds."""
        if self._source.kind is Origin.FOLDER:
            held = select(StoredDocument.id, StoredDocument.file_id, StoredDocument.key)
            for row_id, file_id, key in db.execute(held.where(StoredDocument.file_id.in_(ended))).all():
                if key not in self._keys[ended[file_id or 0]]:
                    db.execute(delete(StoredDocument).filter_by(id=row_id))
        for name in ended.values():
            self._keys.pop(name, None)
            self._skipped.pop(name, None)


def stamp_of(path: Path) -> str:
    """With its mode, so that a file that could not be read is tried again once it can."""
    status = path.stat()
    return f"{status.st_size} {status.st_mtime_ns} {status.st_mode:o}"
