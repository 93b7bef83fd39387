"""Granola's API: its notes, each with a summary and a transcript."""

from collections.abc import AsyncIterator, Mapping, Sequence
from contextlib import suppress
from datetime import UTC, datetime
from functools import partial
from typing import Any

import msgspec

from assistant.base.clock import elapsed_text
from assistant.base.errors import InvalidInput
from assistant.features.library.connections.remote import (
    Gone,
    Id,
    Listed,
    Moment,
    Remote,
    TooLarge,
    unreadable,
)
from assistant.features.library.documents import Passage

PAGE_SIZE = 30
TRANSCRIPT_PAGE_SIZE = 100


class _Paged(msgspec.Struct, kw_only=True):
    """One page of any list."""

    has_more: bool = msgspec.field(name="hasMore")
    cursor: str | None = None


class _Notes(_Paged):
    """Each entry is read alone, so that a bad one spoils no other."""

    notes: list[Any]


class _Folder(msgspec.Struct):
    id: Id
    name: str


class _Folders(_Paged):
    folders: list[_Folder]


class _Entry(msgspec.Struct):
    """A note, as the list has it."""

    id: Id
    created_at: Moment
    updated_at: Moment | None = None
    deleted_at: str | None = None
    title: str | None = None


class _Person(msgspec.Struct):
    name: str | None = None
    email: str | None = None


class _Speaker(msgspec.Struct):
    """On a phone, all come from the microphone, and only their labels tell them apart."""

    source: str = ""
    name: str | None = None
    diarization_label: str | None = None

    @property
    def shown(self) -> str:
        return self.name or self.diarization_label or ("Me" if self.source == "microphone" else "Them")


class _Utterance(msgspec.Struct):
    text: str
    speaker: _Speaker = msgspec.field(default_factory=_Speaker)
    start_time: Moment | None = None


class _Transcript(_Paged):
    transcript: list[_Utterance]


class _Note(msgspec.Struct):
    """A note with its content."""

    id: Id
    created_at: Moment
    owner: _Person | None = None
    web_url: str | None = None
    summary_markdown: str | None = None
    summary_text: str | None = None
    private_notes_markdown: str | None = None
    attendees: list[_Person] | None = None
    transcript: list[_Utterance] | None = None


class Granola(Remote):
    """Fetches each note once. Granola lists one only when it has a summary."""

    title = "Granola"
    address = "https://public-api.granola.ai"
    where_the_key_is = "Make an API key in Granola's settings. That needs a Business or Enterprise plan."
    pace = (20, 5)
    has_folders = True

    def headers(self) -> Mapping[str, str]:
        return {"Authorization": f"Bearer {self._login.key}"}

    async def check(self) -> None:
        await self._get("/v1/notes", _Notes, page_size=1)

    async def folders(self) -> dict[str, str]:
        async def page(cursor: str | None) -> tuple[list[_Folder], str | None]:
            found = await self._get("/v1/folders", _Folders, page_size=PAGE_SIZE, cursor=cursor)
            return found.folders, self._after(found)

        return {folder.id: folder.name async for folder in self._pages(page)}

    async def listed(self, since: datetime | None, folder_ids: Sequence[str]) -> AsyncIterator[Listed]:
        for folder_id in folder_ids or [""]:
            async for each in self._pages(partial(self._notes, since, folder_id or None)):
                try:
                    entry = msgspec.convert(each, _Entry)
                except msgspec.ValidationError:
                    yield unreadable(each, "id")
                    continue
                if not entry.deleted_at:
                    changed_at = entry.updated_at or entry.created_at
                    yield Listed(entry.id, entry.title or "Untitled call", changed_at, record=entry)

    async def _notes(
        self, since: datetime | None, folder_id: str | None, cursor: str | None
    ) -> tuple[list[Any], str | None]:
        after = f"{since.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}" if since else None
        found = await self._get(
            "/v1/notes", _Notes, page_size=PAGE_SIZE, updated_after=after, folder_id=folder_id, cursor=cursor
        )
        return found.notes, self._after(found)

    def _after(self, page: _Paged) -> str | None:
        return self._next_cursor(page.cursor, has_more=page.has_more)

    async def fetch(self, item: Listed) -> object:
        try:
            note = await self._note(item.key)
        except Gone:
            self._wait_if_new(item)
            raise
        summary = note.summary_markdown or note.summary_text or ""
        if not (summary or note.transcript or note.private_notes_markdown):
            self._wait_if_new(item)
            raise InvalidInput("It has no summary and no transcript.")
        return {
            "identity": f"granola {note.id}",
            "title": item.title,
            "time": note.created_at,
            "url": note.web_url or "",
            "attendees": [name for person in note.attendees or () if (name := person.name or person.email)],
            "own_notes": note.private_notes_markdown or "",
            "summary": summary,
            "transcript": _passages(note),
        }

    async def _note(self, note_id: str) -> _Note:
        path = f"/v1/notes/{note_id}"
        with suppress(TooLarge):
            return await self._get(path, _Note, include="transcript")

        async def page(cursor: str | None) -> tuple[list[_Utterance], str | None]:
            found = await self._get(
                f"{path}/transcript", _Transcript, page_size=TRANSCRIPT_PAGE_SIZE, cursor=cursor
            )
            return found.transcript, self._after(found)

        note = await self._get(path, _Note)
        note.transcript = [utterance async for utterance in self._pages(page)]
        return note


def _passages(note: _Note) -> list[Passage]:
    """The microphone is that of the note's owner, who may be a colleague."""
    utterances = note.transcript or []
    owner = note.owner.name if note.owner else None
    began = min((each.start_time for each in utterances if each.start_time), default=note.created_at)
    passages = []
    for utterance in utterances:
        moment = elapsed_text((utterance.start_time - began).total_seconds()) if utterance.start_time else ""
        speaker = utterance.speaker.shown
        passages.append(Passage(utterance.text, moment, owner if owner and speaker == "Me" else speaker))
    return passages
