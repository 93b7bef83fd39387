"""Takes the notes of one meeting at a time, in the tray app."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, AsyncExitStack, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from msgspec.structs import replace

from assistant.base.clock import clock_text, local_time
from assistant.base.errors import AssistantError, StorageError, Unavailable
from assistant.base.events import Events
from assistant.base.locks import holding
from assistant.base.tasks import Tasks
from assistant.core.extension.schedule import Appointment, Schedule, appointments_in
from assistant.core.popups import Popup
from assistant.core.tools.step import Call
from assistant.features.meetings.book import MeetingBook
from assistant.features.meetings.capture import Capture
from assistant.features.meetings.events import Taking, TakingChanged
from assistant.features.meetings.tables import Meeting
from assistant.features.meetings.writer import Writer
from assistant.features.voice.ears import Ears
from assistant.inference.worker import Worker

QUIT_SECONDS = 8
EARLY = timedelta(minutes=10)  # an event so soon is the one that is being joined


class Recorder:
    """Begins and ends the notes, and announces their state."""

    def __init__(
        self,
        book: MeetingBook,
        ears: Ears,
        events: Events,
        schedules: Sequence[Schedule],
        new_capture: Callable[[], Capture],
        new_worker: Callable[[], Worker],
        making_room: Callable[[], AbstractContextManager[None]],
        lock: Path,
    ) -> None:
        self._book = book
        self._ears = ears
        self._events = events
        self._schedules = schedules
        self._new_capture = new_capture
        self._new_worker = new_worker
        self._making_room = making_room
        self._lock = lock  # while it is held, a meeting without an end is running, and was not cut off
        self._tasks = Tasks()
        self._starting = asyncio.Lock()
        self._has_changed = asyncio.Event()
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
            held.enter_context(self._making_room())
            self._tasks.start(self._take(meeting, capture, held.pop_all()))
            return replace(taking, remark=" ".join(text for _, text in capture.remarks))

    def stop(self) -> Taking:
        """Stops listening. The last words are written down afterwards."""
        taking, capture = self._running()
        capture.stop()
        return taking

    def mute(self, *, is_muted: bool) -> Taking:
        taking, capture = self._running()
        if is_muted != taking.is_muted:
            capture.mute(is_muted=is_muted)
        self._show(is_muted=is_muted)
        return taking

    def _running(self) -> tuple[Taking, Capture]:
        if self.taking is None or self._capture is None:
            raise Unavailable("No notes are being taken.")
        return self.taking, self._capture

    async def until_ended(self) -> None:
        """Raises where the last words cannot be saved yet."""
        while self.taking:
            if self.taking.trouble:
                raise StorageError(self.taking.trouble)
            self._has_changed.clear()
            await self._has_changed.wait()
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
        untitled = f"Meeting at {clock_text(local_time(started_at))}"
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
        writer = Writer(self._book, meeting, capture, self._show)
        async with held:
            held.callback(self._tasks.start(self._show_when_deaf(capture)).cancel)
            try:
                await writer.write_down(self._ears, self._new_worker())
            except AssistantError as error:
                capture.fail(f"Ended. {error}")
            await capture.close()
            if not await self._book.has(meeting):
                return
            if capture.why_it_ended:
                self._events.publish(_popup(meeting, capture.why_it_ended))
            await writer.end()

    async def _show_when_deaf(self, capture: Capture) -> None:
        await capture.until_deaf()
        self._show(is_listening=False)

    def _show(self, **changes: object) -> None:
        assert self.taking
        taking = replace(self.taking, **changes)
        if taking != self.taking:
            self._announce(taking)

    def _announce(self, taking: Taking | None) -> None:
        self.taking = taking
        self._has_changed.set()
        self._events.publish(TakingChanged(taking))


def _popup(meeting: Meeting, why: str) -> Popup:
    choices = (("Open", Call("show_meeting", {"meeting_id": meeting.id})),)
    return Popup("meeting ended", "microphone", "The notes have ended", why, choices, goes_at_a_choice=True)
