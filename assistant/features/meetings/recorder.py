"""Takes the notes of one meeting at a time, in the tray app."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AbstractContextManager, AsyncExitStack, suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

from msgspec.structs import replace

from assistant.base.clock import clock_text
from assistant.base.errors import AssistantError, StorageError, Unavailable, WorkerError
from assistant.base.events import Events
from assistant.base.locks import holding
from assistant.base.tasks import Tasks
from assistant.core.extension.popups import Popup
from assistant.core.extension.schedule import Appointment, Schedule, appointments_in
from assistant.core.tools.step import Call
from assistant.features.meetings.book import MeetingBook
from assistant.features.meetings.capture import Capture
from assistant.features.meetings.events import Taking, TakingChanged
from assistant.features.meetings.tables import Meeting
from assistant.features.voice.ears import Ears
from assistant.inference.speech.scribe import Scribe
from assistant.inference.worker import Worker

STEP_SECONDS = 1
QUIET_SECONDS = 15 * 60  # then the user has forgotten to stop
LONGEST_SECONDS = 8 * 3600
MOST_RESTARTS = 3  # of the speech model's process, in a row
QUIT_SECONDS = 8
EARLY = timedelta(minutes=10)  # an event so soon is the one that is being joined


class Recorder:
    """Each phrase is stored as soon as it is known."""

    def __init__(
        self,
        book: MeetingBook,
        ears: Ears,
        events: Events,
        schedules: Sequence[Schedule],
        new_capture: Callable[[], Capture],
        new_worker: Callable[[], Worker],
        sparing_the_processor: Callable[[], AbstractContextManager[None]],
        lock: Path,
    ) -> None:
        self._book = book
        self._ears = ears
        self._events = events
        self._schedules = schedules
        self._new_capture = new_capture
        self._new_worker = new_worker
        self._sparing_the_processor = sparing_the_processor
        self._lock = lock  # while it is held, a meeting without an end is running, and was not cut off
        self._tasks = Tasks()
        self._starting = asyncio.Lock()
        self._capture: Capture | None = None
        self.taking: Taking | None = None

    async def start(self, title: str) -> Taking:
        """Returns once it records."""
        async with self._starting, AsyncExitStack() as held:
            if self.taking:
                raise Unavailable(f"The notes of “{self.taking.title}” are still being taken.")
            await held.enter_async_context(holding(self._lock))
            capture = self._new_capture()
            meeting = await self._begin_meeting(title, datetime.fromtimestamp(capture.began, UTC))
            taking = Taking(meeting.id, meeting.title, meeting.started_at)
            self._capture = capture
            self._announce(taking)  # the indicator comes before any sound
            held.callback(self._announce, None)
            held.push_async_callback(capture.close)
            try:
                await capture.begin()
            except BaseException:
                await self._book.discard(meeting)
                raise
            held.enter_context(self._sparing_the_processor())
            self._tasks.start(self._take(meeting, capture, held.pop_all()))
            return replace(taking, remark=" ".join(text for _, text in capture.remarks))

    def stop(self) -> Taking:
        """Stops listening. The last words are written down afterwards."""
        taking, capture = self._running()
        capture.stop()
        return taking

    def mute(self, *, is_muted: bool) -> Taking:
        taking, capture = self._running()
        capture.mute(is_muted=is_muted)
        self._show(is_muted=is_muted)
        return taking

    def _running(self) -> tuple[Taking, Capture]:
        if self.taking is None or self._capture is None:
            raise Unavailable("No notes are being taken.")
        return self.taking, self._capture

    async def until_ended(self) -> None:
        await self._tasks.wait()

    async def close(self) -> None:
        if self.taking and self._capture:
            self._capture.stop("Ended, since the app was quit.")
        with suppress(TimeoutError):
            async with asyncio.timeout(QUIT_SECONDS):
                await self._tasks.wait()
        await self._tasks.cancel()

    async def _begin_meeting(self, title: str, started_at: datetime) -> Meeting:
        event = await self._event_at(started_at)
        untitled = f"Meeting at {clock_text(started_at.astimezone())}"
        title = title.strip() or (event.title if event else untitled)
        return await self._book.begin(title, event.attendees if event else (), started_at)

    async def _event_at(self, moment: datetime) -> Appointment | None:
        """Of several, one with other people in it, and then the one that begins nearest to now."""
        events = []
        with suppress(AssistantError):
            events = await appointments_in(self._schedules, moment, moment + EARLY)
        timed = [each for each in events if each.end and not each.is_all_day]
        return min(
            timed,
            key=lambda each: (not (each.attendees or each.link), abs(each.start - moment)),
            default=None,
        )

    async def _take(self, meeting: Meeting, capture: Capture, held: AsyncExitStack) -> None:
        async with held:
            try:
                await self._write_down(meeting, capture)
            except AssistantError as error:
                capture.fail(f"Ended. {error}")
            await capture.close()
            if not await self._book.has(meeting):
                return
            if capture.why_it_ended:
                self._events.publish(_popup(meeting, capture.why_it_ended))
            await self._end(meeting, capture)

    async def _write_down(self, meeting: Meeting, capture: Capture) -> None:
        if self._ears.missing:
            capture.remark("The speech model is being downloaded. The text follows, and nothing is missed.")
        await self._pass_on(meeting, capture)
        scribe = Scribe(self._new_worker(), await self._ears.fetch())
        try:
            await self._keep_up(meeting, capture, scribe)
        finally:
            await scribe.close()

    async def _keep_up(self, meeting: Meeting, capture: Capture, scribe: Scribe) -> None:
        last_words = 0.0
        restarts = 0
        is_last = False
        while not is_last and await self._book.has(meeting):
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
                last_words = capture.seconds
                await self._store(partial(self._book.add, meeting.id, said), capture)
            _stop_if_forgotten(capture, last_words)
            await self._pass_on(meeting, capture)
            if capture.is_listening and not capture.is_behind:
                await asyncio.sleep(STEP_SECONDS)

    async def _store(self, write: Callable[[], Awaitable[None]], capture: Capture) -> None:
        """A locked file or a full disk must not end a call. Its sound waits meanwhile."""
        while True:
            try:
                await write()
            except StorageError as error:
                if not capture.is_listening:
                    raise
                self._show(remark=f"The text is not being saved, and waits. {error}")
                await asyncio.sleep(STEP_SECONDS)
            else:
                return

    async def _pass_on(self, meeting: Meeting, capture: Capture) -> None:
        """Stores and shows what the capture has to say."""
        self._show(is_listening=capture.is_listening)
        while capture.remarks:
            seconds, text = capture.remarks.popleft()
            await self._store(partial(self._book.remark, meeting.id, seconds, text), capture)
            self._show(remark=text)

    def _show(self, **changes: object) -> None:
        assert self.taking
        taking = replace(self.taking, **changes)
        if taking != self.taking:
            self._announce(taking)

    async def _end(self, meeting: Meeting, capture: Capture) -> None:
        await self._pass_on(meeting, capture)
        await self._book.change(
            meeting.id, ended_at=meeting.started_at + timedelta(seconds=capture.heard_until)
        )
        with suppress(WorkerError):  # a job files it then
            await self._book.file(meeting.id)

    def _announce(self, taking: Taking | None) -> None:
        self.taking = taking
        self._events.publish(TakingChanged(taking))


def _popup(meeting: Meeting, why: str) -> Popup:
    choices = (("Open", Call("show_meeting", {"meeting_id": meeting.id})),)
    return Popup("meeting ended", "microphone", "The notes have ended", why, choices, goes_at_a_choice=True)


def _stop_if_forgotten(capture: Capture, last_words: float) -> None:
    if capture.seconds - last_words > QUIET_SECONDS:
        capture.stop("Ended, since nobody had spoken for a quarter of an hour.")
    elif capture.seconds > LONGEST_SECONDS:
        capture.stop("Ended after eight hours, which is the limit.")
