"""Makes a meeting of a recording that the user has brought."""

import asyncio
import hashlib
from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.core.importing.importer import Saving
from assistant.features.library import storing
from assistant.features.library.tables import StoredDocument
from assistant.features.meetings.book import MeetingBook, add_lines, add_meeting
from assistant.features.meetings.tables import Meeting, MeetingLine
from assistant.features.voice.ears import Ears
from assistant.inference.speech.scribe import Said, Scribe
from assistant.inference.worker import Worker
from assistant.native.decoders import decoder_for
from assistant.native.programs import environment

TABLES = (*storing.TABLES, Meeting, MeetingLine)


class Recordings:
    """Only the text is kept. A file has no sides, so its lines have no speaker."""

    def __init__(self, book: MeetingBook, ears: Ears, new_worker: Callable[[], Worker]) -> None:
        self._book = book
        self._ears = ears
        self._new_worker = new_worker

    async def store(self, path: Path, saving: Saving) -> None:
        identity = f"recording {await asyncio.to_thread(_digest_of, path)}"
        known = select(StoredDocument.id).filter_by(identity=identity)
        if await saving.write(lambda db: db.scalar(known), ()):
            saving.report.unchanged += 1
            return
        said, seconds = await self._transcribe(path, saving)
        if not said:
            raise InvalidInput(f"{path.name}: no speech is heard in it.")
        ended_at = datetime.fromtimestamp(path.stat().st_mtime, UTC)

        def add(db: Session) -> int:
            meeting = add_meeting(identity, path.stem, (), ended_at - timedelta(seconds=seconds), db)
            meeting.ended_at = ended_at
            add_lines(meeting.id, said, db)
            saving.report.added += 1
            return meeting.id

        await self._book.file(await saving.write(add, TABLES))

    async def _transcribe(self, path: Path, saving: Saving) -> tuple[list[Said], float]:
        """Returns its phrases, and its length in seconds."""
        decoder = decoder_for(path)
        scribe = Scribe(self._new_worker(), await self._ears.fetch())
        said = []
        done = 0.0
        try:
            async for phrases, done, total in scribe.read(path, decoder, environment()):
                said += phrases
                saving.progress(int(done), int(max(total, done)))
        finally:
            await scribe.close()
        return said, done


def _digest_of(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()[:32]
