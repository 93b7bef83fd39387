"""Writes one meeting's sound down as it comes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import timedelta
from functools import partial

from assistant.base.errors import StorageError, WorkerError
from assistant.features.meetings.book import MeetingBook
from assistant.features.meetings.capture import Capture
from assistant.features.meetings.tables import Meeting
from assistant.features.voice.ears import Ears
from assistant.inference.speech.scribe import Scribe
from assistant.inference.worker import Worker

STEP_SECONDS = 1
QUIET_SECONDS = 15 * 60  # then the user has forgotten to stop
LONGEST_SECONDS = 8 * 3600
MOST_RESTARTS = 3  # of the speech model's process, in a row


class Writer:
    """Each phrase is stored as soon as it is known. `show` takes the fields of `Taking` that change."""

    def __init__(
        self, book: MeetingBook, meeting: Meeting, capture: Capture, show: Callable[..., None]
    ) -> None:
        self._book = book
        self._meeting = meeting
        self._capture = capture
        self._show = show

    async def write_down(self, ears: Ears, worker: Worker) -> None:
        """Returns once the capture has stopped, and its last words are stored."""
        if ears.missing:
            self._capture.remark(
                "The speech model is being downloaded. The text follows, and nothing is missed."
            )
        await self._pass_on_remarks()
        scribe = Scribe(worker, await ears.fetch())
        try:
            await self._keep_up(scribe)
        finally:
            await scribe.close()

    async def end(self) -> None:
        await self._pass_on_remarks()
        ended_at = self._meeting.started_at + timedelta(seconds=self._capture.heard_until)
        await self._store(partial(self._book.change, self._meeting.id, ended_at=ended_at))
        with suppress(WorkerError, StorageError):  # a job files it then
            await self._book.file(self._meeting.id)

    async def _keep_up(self, scribe: Scribe) -> None:
        capture = self._capture
        last_words = 0.0
        restarts = 0
        is_last = False
        while not is_last and await self._book.has(self._meeting):
            sounds = capture.take()
            is_last = not (capture.is_listening or capture.has_backlog)
            try:
                said = await scribe.hear(sounds, last=is_last)
            except WorkerError:
                restarts += 1
                if restarts > MOST_RESTARTS:
                    raise
                capture.remark("The speech model stopped and began again. A few words may be missing.")
                continue
            if said:
                restarts = 0
                await self._store(partial(self._book.add, self._meeting.id, said))
                last_words = capture.seconds
            self._stop_if_forgotten(last_words)
            await self._pass_on_remarks()
            if capture.is_listening and not capture.is_behind:
                await asyncio.sleep(STEP_SECONDS)

    def _stop_if_forgotten(self, last_words: float) -> None:
        if self._capture.seconds - last_words > QUIET_SECONDS:
            self._capture.stop("Ended, since nobody had spoken for a quarter of an hour.")
        elif self._capture.seconds > LONGEST_SECONDS:
            self._capture.stop("Ended after eight hours, which is the limit.")

    async def _pass_on_remarks(self) -> None:
        while self._capture.remarks:
            seconds, text = self._capture.remarks.popleft()
            await self._store(partial(self._book.remark, self._meeting.id, seconds, text))
            self._show(remark=text, remarked_at=seconds)

    async def _store(self, write: Callable[[], Awaitable[None]]) -> None:
        """Tries until it works: a locked file or a full disk must lose no words. The sound waits."""
        while True:
            try:
                await write()
            except StorageError as error:
                self._show(trouble=f"The text is not being saved, and waits in memory. {error}")
                await asyncio.sleep(STEP_SECONDS)
            else:
                self._show(trouble="")
                return
