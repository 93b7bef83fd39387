"""The way to the parts of meetings. Each loads on first use."""

from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from filelock import FileLock, Timeout
from msgspec import Struct
from sqlalchemy import text

from assistant.base.errors import InvalidInput, Refused
from assistant.base.events import Events
from assistant.base.values import Permission, PermissionStatus, Remedy, Trigger
from assistant.features.meetings.events import ConsentRequested, MeetingRequested, Taking
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.permissions import PermissionManager
from assistant.store.database import Database

if TYPE_CHECKING:
    from assistant.features.meetings.book import MeetingBook
    from assistant.features.meetings.importing import Recordings
    from assistant.features.meetings.recorder import Recorder
    from assistant.features.meetings.summing_up import Summariser

# Plain SQL, so that the tables stay unloaded.
_UNFILED = text("SELECT id, ended_at FROM meetings WHERE NOT is_filed ORDER BY id")
_UNREAD = text(
    "SELECT id, turns_read FROM meetings WHERE NOT is_summed_up AND ended_at IS NOT NULL ORDER BY id DESC"
)


class PartBuilders(Struct, frozen=True):
    """For each part, the function that imports and makes it."""

    book: "Callable[[], MeetingBook]"
    recorder: "Callable[[MeetingBook], Recorder]"
    recordings: "Callable[[MeetingBook], Recordings]"
    summariser: "Callable[[], Summariser]"


class Meetings:
    """Begins and ends a meeting's notes, with the user's consent, and says what work is due."""

    def __init__(
        self,
        database: Database,
        events: Events,
        privacy: PrivacyManager,
        permissions: PermissionManager,
        lock: Path,
        builders: PartBuilders,
    ) -> None:
        self._database = database
        self._events = events
        self._privacy = privacy
        self._permissions = permissions
        self._lock = lock
        self._builders = builders
        self._recorder: Recorder | None = None

    @cached_property
    def book(self) -> "MeetingBook":
        return self._builders.book()

    @cached_property
    def recordings(self) -> "Recordings":
        return self._builders.recordings(self.book)

    @cached_property
    def summariser(self) -> "Summariser":
        return self._builders.summariser()

    @property
    def recorder(self) -> "Recorder":
        self._recorder = self._recorder or self._builders.recorder(self.book)
        return self._recorder

    @property
    def taking(self) -> Taking | None:
        return self._recorder.taking if self._recorder else None

    async def set_off(self, _trigger: Trigger = Trigger.UI_CLICK) -> None:
        """For a key, a row or a button. The first time, the windows ask. A second press shows the notes."""
        if self.taking:
            self._events.publish(MeetingRequested(self.taking.meeting_id))
        elif await self._was_allowed():
            await self.start_and_show()
        else:
            self._events.publish(ConsentRequested())

    async def start_and_show(self) -> None:
        taking = await self.start()
        self._events.publish(MeetingRequested(taking.meeting_id))

    async def start(self, title: str = "") -> Taking:
        """Calling this is the consent, unless that has been withdrawn."""
        if not await self._was_allowed():
            await self._permissions.record(Permission.MEETINGS, PermissionStatus.GRANTED)
        return await self.recorder.start(title)

    async def _was_allowed(self) -> bool:
        """Raises where it may not even be asked for."""
        self._privacy.require_off("no notes are taken")
        status = (await self._permissions.statuses())[Permission.MEETINGS]
        if status is PermissionStatus.DENIED:
            raise Refused(
                "The sound of meetings is not allowed. See Settings, under Senses.", Remedy.SENSES_SETTINGS
            )
        return status is PermissionStatus.GRANTED

    async def stop(self) -> Taking:
        return self.recorder.stop()

    async def mute(self, *, is_muted: bool) -> dict[str, Any]:
        taking = self.recorder.mute(is_muted=is_muted)
        return {"id": taking.meeting_id, "title": taking.title}

    async def start_for_a_command(self, title: str) -> dict[str, Any]:
        taking = await self.start(title)
        return {"id": taking.meeting_id, "title": taking.title, "remark": taking.remark}

    async def stop_for_a_command(self) -> dict[str, Any]:
        """Returns once the last words are stored."""
        taking = await self.stop()
        await self.recorder.until_ended()
        return {"id": taking.meeting_id, "title": taking.title}

    def are_being_taken(self) -> bool:
        """By any process."""
        try:
            with FileLock(self._lock, mode=0o600, blocking=False):
                return False
        except Timeout:
            return True

    async def due_filing(self, limit: int) -> list[str]:
        unfiled = await self._database.read(lambda db: db.execute(_UNFILED).all())
        ids = [str(meeting_id) for meeting_id, ended_at in unfiled if ended_at or not self.are_being_taken()]
        return ids[:limit]

    async def file(self, ids: list[str]) -> None:
        with suppress(InvalidInput):  # it was deleted meanwhile
            await self.book.file(int(ids[0]))

    async def due_summing_up(self, limit: int) -> list[str]:
        """Each key is a meeting's next part."""
        unread = await self._database.read(lambda db: db.execute(_UNREAD).all())
        if self._privacy.is_on or not unread or not self.summariser.has_a_model:
            return []
        return [f"{meeting_id} {turns_read}" for meeting_id, turns_read in unread[:limit]]

    async def sum_up(self, keys: list[str]) -> None:
        meeting_id, _, _ = keys[0].partition(" ")
        await self.summariser.read_on(self.book, int(meeting_id))

    async def close(self) -> None:
        if self._recorder:
            await self._recorder.close()
