"""Has worker processes read files, so that a file that hangs or crashes its reader stops nothing else."""

import asyncio
import uuid
from collections import deque
from collections.abc import AsyncGenerator, AsyncIterator, Sequence
from typing import NamedTuple

import msgspec

from assistant.base.errors import WorkerError
from assistant.features.library.documents import FileToRead, Piece
from assistant.inference.worker import Worker

READING = "assistant.features.library.formats.reading"
FILES_AT_ONCE = 400
PIECES_AT_ONCE = 200
SECONDS = 120


class PieceBatch(NamedTuple):
    """What one call of a worker has read."""

    pieces: list[Piece]
    stamps: dict[str, str]  # of their files, by name


async def batches_of(files: Sequence[FileToRead]) -> AsyncGenerator[PieceBatch]:
    """Reads the files; many of them in two workers. The workers read on while a batch is being stored."""
    half = len(files) // 2
    shares = [files[:half], files[half:]] if len(files) > FILES_AT_ONCE else [files]
    workers = [Worker(lambda: SECONDS) for _ in shares]
    unfinished = deque(
        _ReadAhead(_batches(worker, share)) for worker, share in zip(workers, shares, strict=True)
    )
    try:
        while unfinished:
            batch = await unfinished[0].take()
            if batch is None:
                unfinished.popleft()
            else:
                unfinished.rotate()
                yield batch
    finally:
        await asyncio.gather(*(reader.stop() for reader in unfinished))
        await asyncio.gather(*(worker.close() for worker in workers))


class _ReadAhead:
    """Keeps a worker one batch ahead of what is taken."""

    def __init__(self, batches: AsyncIterator[PieceBatch]) -> None:
        self._batches = batches
        self._next = asyncio.create_task(self._read())

    async def _read(self) -> PieceBatch | None:
        return await anext(self._batches, None)

    async def take(self) -> PieceBatch | None:
        """The next batch, or None at the end."""
        batch = await self._next
        if batch is not None:
            self._next = asyncio.create_task(self._read())
        return batch

    async def stop(self) -> None:
        self._next.cancel()
        await asyncio.gather(self._next, return_exceptions=True)


async def _batches(worker: Worker, files: Sequence[FileToRead]) -> AsyncIterator[PieceBatch]:
    for start in range(0, len(files), FILES_AT_ONCE):
        some_files = files[start : start + FILES_AT_ONCE]
        stamps = {file.name: file.stamp for file in some_files}
        walk = _PieceWalk(worker, some_files)
        while not walk.is_done:
            yield PieceBatch(await walk.next_pieces(), stamps)


class _PieceWalk:
    """One worker's way through the pieces of some files.

    After a crash or a time-out it goes one by one, until the piece at fault is found and named.
    """

    def __init__(self, worker: Worker, files: Sequence[FileToRead]) -> None:
        self._worker = worker
        self._run = uuid.uuid4().hex
        self._begin_with(files)

    def _begin_with(self, files: Sequence[FileToRead]) -> None:
        self._files = list(files)
        self._files_ended = 0
        self._position = 0  # among the pieces of all the files
        self._careful_until = 0  # up to this position, it reads one piece a call

    @property
    def is_done(self) -> bool:
        return self._files_ended >= len(self._files)

    async def next_pieces(self) -> list[Piece]:
        if self._position >= self._careful_until:
            try:
                return await self._read(PIECES_AT_ONCE)
            except WorkerError:
                self._careful_until = self._position + PIECES_AT_ONCE
        try:
            return await self._read(1)
        except WorkerError as cause:
            piece = await self._skip_piece()
            piece.skipped = [(piece.where, f"It cannot be read. {cause}")]
            return [piece]

    async def _read(self, most: int) -> list[Piece]:
        reply = await self._worker.call(
            f"{READING}:read_some",
            SECONDS,
            files=msgspec.to_builtins(self._files),
            run=self._run,
            start=self._position,
            most=most,
        )
        pieces = msgspec.convert(reply, list[Piece])
        self._move_past(pieces)
        if not pieces:
            self._files_ended = len(self._files)
        return pieces

    async def _skip_piece(self) -> Piece:
        """Passes over the piece at fault, and returns it unread."""
        try:
            reply = await self._worker.call(
                f"{READING}:piece_at", SECONDS, files=msgspec.to_builtins(self._files), start=self._position
            )
        except WorkerError:  # the file cannot even be opened, so the rest goes on without it
            faulty, *rest = self._files[self._files_ended :]
            self._begin_with(rest)
            return Piece(faulty.name, faulty.name, ends_file=True)
        piece = msgspec.convert(reply, Piece)
        self._move_past([piece])
        self._careful_until = 0
        return piece

    def _move_past(self, pieces: list[Piece]) -> None:
        self._position += len(pieces)
        self._files_ended += sum(piece.ends_file for piece in pieces)
