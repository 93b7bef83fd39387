"""Fathom's API: its meetings with their action items, and each one's transcript and summary."""

from collections.abc import AsyncIterator, Mapping, Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any, TypeVar

import msgspec

from assistant.base.errors import InvalidInput
from assistant.features.library.connections.remote import Gone, Listed, Moment, Remote, unreadable
from assistant.features.library.documents import Passage

T = TypeVar("T")
ROOT = "/external/v1"


class _Meetings(msgspec.Struct):
    """One page of the list. Each entry is read alone, so that a bad one spoils no other."""

    items: list[Any]
    next_cursor: str | None = None


class _Person(msgspec.Struct):
    name: str | None = None
    email: str | None = None

    @property
    def shown(self) -> str:
        return self.name or self.email or ""


class _Action(msgspec.Struct):
    description: str
    completed: bool = False
    assignee: _Person | None = None


class _Meeting(msgspec.Struct):
    """A meeting, as the list has it."""

    recording_id: int
    created_at: Moment
    recording_start_time: Moment | None = None
    title: str | None = None
    meeting_title: str | None = None  # the calendar's
    url: str | None = None
    calendar_invitees: list[_Person] | None = None
    action_items: list[_Action] | None = None


class _Speaker(msgspec.Struct):
    display_name: str | None = None


class _Utterance(msgspec.Struct):
    text: str
    timestamp: str = ""
    speaker: _Speaker = msgspec.field(default_factory=_Speaker)


class _Transcript(msgspec.Struct):
    transcript: list[_Utterance] | None


class _SummaryText(msgspec.Struct):
    markdown_formatted: str | None = None


class _Summary(msgspec.Struct):
    summary: _SummaryText | None


class Fathom(Remote):
    """Fetches each meeting once."""

    title = "Fathom"
    address = "https://api.fathom.ai"
    where_the_key_is = "Make an API key in Fathom's settings, under API Access."
    pace = (28, 60)  # that of transcripts and summaries

    def headers(self) -> Mapping[str, str]:
        return {"X-Api-Key": self._login.key}

    async def check(self) -> None:
        await self._meetings(None, None)

    async def listed(self, since: datetime | None, folder_ids: Sequence[str]) -> AsyncIterator[Listed]:
        async for entry in self._pages(partial(self._meetings, since)):
            try:
                meeting = msgspec.convert(entry, _Meeting)
            except msgspec.ValidationError:
                yield unreadable(entry, "recording_id")
                continue
            title = meeting.meeting_title or meeting.title or "Untitled call"
            yield Listed(str(meeting.recording_id), title, meeting.created_at, record=meeting)

    async def _meetings(self, since: datetime | None, cursor: str | None) -> tuple[list[Any], str | None]:
        after = f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if since else None
        found = await self._get(
            f"{ROOT}/meetings", _Meetings, include_action_items="true", created_after=after, cursor=cursor
        )
        return found.items, found.next_cursor

    async def fetch(self, item: Listed) -> object:
        meeting: _Meeting = item.record
        utterances = await self._transcript(item)
        summary = await self._summary(item)
        return {
            "identity": f"fathom {item.key}",
            "title": item.title,
            "time": meeting.recording_start_time or meeting.created_at,
            "url": meeting.url or "",
            "attendees": [person.shown for person in meeting.calendar_invitees or () if person.shown],
            "summary": summary,
            "actions": list(map(_words_and_owner, meeting.action_items or ())),
            "transcript": [
                Passage(each.text, each.timestamp.removeprefix("00:"), each.speaker.display_name or "")
                for each in utterances
            ],
        }

    async def _transcript(self, item: Listed) -> list[_Utterance]:
        found = await self._part_of(item, "transcript", _Transcript)
        if found and found.transcript:
            return found.transcript
        self._wait_if_new(item)
        raise InvalidInput("It has no transcript.")

    async def _summary(self, item: Listed) -> str:
        found = await self._part_of(item, "summary", _Summary)
        if found and found.summary and found.summary.markdown_formatted:
            return found.summary.markdown_formatted
        self._wait_if_new(item)
        return ""

    async def _part_of(self, item: Listed, part: str, shape: type[T]) -> T | None:
        try:
            return await self._get(f"{ROOT}/recordings/{item.key}/{part}", shape)
        except Gone:
            await self.require_rights()
            return None


def _words_and_owner(action: _Action) -> tuple[str, str]:
    words = f"✓ {action.description}" if action.completed else action.description
    return words, action.assignee.shown if action.assignee else ""
