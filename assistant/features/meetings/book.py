"""Stores meetings, and keeps each one's document in the library up to date."""

from collections.abc import Callable, Sequence
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import uuid4

import msgspec
from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import elapsed_text, now
from assistant.base.errors import InvalidInput
from assistant.base.events import Events
from assistant.base.text import as_markdown_text, one_line, storable
from assistant.core.importing.report import Imported
from assistant.core.search.service import Search
from assistant.features.library import storing
from assistant.features.library.documents import Document, Genre, Passage
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.tables import Origin, StoredDocument, StoredSource
from assistant.features.meetings.events import MEETINGS_TOPIC
from assistant.features.meetings.note import Kind, Note, note_of
from assistant.features.meetings.tables import Meeting, MeetingLine, Side
from assistant.inference.speech.scribe import Said
from assistant.inference.worker import Worker
from assistant.privacy.masking import mask
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.schema import row_with

DOCUMENT_OF = "assistant.features.meetings.filing:document_of"
FILING_SECONDS = 120
LONGEST_TITLE = 200
LONGEST_NOTES = 100_000
CUT_OFF = "The app stopped here, before the notes were ended."
SIDES = {True: Side.ME, False: Side.THEM, None: None}


class MeetingBook:
    """All reading and writing of meetings."""

    def __init__(
        self, database: Database, events: Events, search: Search, new_worker: Callable[[], Worker]
    ) -> None:
        self._database = database
        self._search = search
        self._new_worker = new_worker
        self._write = AnnouncedWrite(database, events, MEETINGS_TOPIC)
        self._write_library = AnnouncedWrite(database, events, LIBRARY_TOPIC)

    async def all(self) -> Sequence[Meeting]:
        """The latest first."""
        query = select(Meeting).order_by(Meeting.started_at.desc(), Meeting.id.desc())
        return await self._database.read(lambda db: db.scalars(query).all())

    async def has(self, meeting: Meeting) -> bool:
        """After a restore, its id may be another's."""
        query = select(Meeting.id).filter_by(id=meeting.id, started_at=meeting.started_at)
        return await self._database.read(lambda db: db.scalar(query)) is not None

    async def note(self, meeting_id: int) -> Note:
        return await self._database.read(partial(_note, meeting_id))

    async def begin(self, title: str, attendees: Sequence[str], started_at: datetime) -> Meeting:
        identity = f"meeting {uuid4().hex}"
        return await self._write(partial(add_meeting, identity, title, attendees, started_at))

    async def discard(self, meeting: Meeting) -> None:
        """For one that could not begin. If it was the first, its source goes too."""

        def remove(db: Session) -> None:
            db.execute(delete(StoredDocument).filter_by(id=meeting.document_id))
            is_empty = ~select(StoredDocument.id).where(StoredDocument.source_id == StoredSource.id).exists()
            db.connection().execute(delete(StoredSource).filter_by(kind=Origin.MEETINGS).where(is_empty))

        await self._write(remove)

    async def add(self, meeting_id: int, said: Sequence[Said]) -> None:
        await self._write(partial(add_lines, meeting_id, said))

    async def remark(self, meeting_id: int, seconds: float, text: str) -> None:
        def add(db: Session) -> None:
            meeting = row_with(db, Meeting, meeting_id, "meeting")
            meeting.remarks = [*meeting.remarks, [seconds, text]]

        await self._write(add)

    async def set_notes(self, meeting_id: int, notes: str) -> None:
        if len(notes) > LONGEST_NOTES:
            raise InvalidInput(f"The notes are not saved: they may have up to {LONGEST_NOTES:,} characters.")
        await self.change(meeting_id, notes=storable(notes))

    async def rename(self, meeting_id: int, title: str) -> None:
        if title := one_line(storable(title), LONGEST_TITLE):
            await self.change(meeting_id, title=title)

    async def sum_up_again(self, meeting_id: int) -> None:
        await self.change(meeting_id, points=[], turns_read=0, is_summed_up=False)

    async def store_points(
        self, read: Meeting, points: object, turns_read: int, *, is_the_last: bool
    ) -> None:
        """Nothing is stored if the user has meanwhile had it begun anew."""
        values = {"points": points, "turns_read": turns_read}
        if is_the_last:
            values |= {"is_summed_up": True, "is_filed": False}
        change = update(Meeting).filter_by(id=read.id, turns_read=read.turns_read).values(values)
        await self._write(lambda db: db.execute(change))

    async def change(self, meeting_id: int, **values: Any) -> None:
        """A job then brings its document up to date."""
        change = update(Meeting).filter_by(id=meeting_id).values(is_filed=False, **values)
        await self._write(lambda db: db.execute(change))
        self._write_library.announce()

    async def delete(self, meeting_id: int) -> Meeting:
        """Erases it with its document, from the backups too."""
        meeting = await self._database.read(lambda db: row_with(db, Meeting, meeting_id, "meeting"))
        identity = await self._database.read(partial(_identity_of, meeting))
        try:
            await self._write_library.erase([delete(StoredDocument).filter_by(identity=identity)])
        finally:
            self._write.announce()
        return meeting

    async def file(self, meeting_id: int) -> None:
        """Makes the meeting's document. One that was never ended was cut off, and ends at its last line."""
        await self._database.write(partial(_end_if_cut_off, meeting_id))
        note = await self.note(meeting_id)
        identity = await self._database.read(partial(_identity_of, note.meeting))
        call = msgspec.to_builtins(_as_a_call(note) | {"identity": identity})
        worker = self._new_worker()  # the shared one may be busy for minutes
        try:
            document = msgspec.convert(await worker.call(DOCUMENT_OF, FILING_SECONDS, call=call), Document)
        finally:
            await worker.close()
        await self._write_library(partial(_store_document, note.meeting, document))
        self._write.announce()
        await self._search.index_words()


def add_meeting(
    identity: str, title: str, attendees: Sequence[str], started_at: datetime, db: Session
) -> Meeting:
    """Its document has no text until it is filed."""
    title = one_line(storable(title), LONGEST_TITLE)
    source = storing.find_or_add_source(db, Origin.MEETINGS, "meetings:", "Meetings")
    empty = Document(Genre.TRANSCRIPT, title, [], time=started_at, identity=identity, key=identity)
    [document_id] = storing.add(db, source.id, [(None, empty)])
    meeting = Meeting(document_id=document_id, title=title, attendees=list(attendees), started_at=started_at)
    db.add(meeting)
    db.flush()
    return meeting


def add_lines(meeting_id: int, said: Sequence[Said], db: Session) -> None:
    row_with(db, Meeting, meeting_id, "meeting")
    for is_mine, start, text in said:
        db.add(
            MeetingLine(meeting_id=meeting_id, seconds=start, side=SIDES[is_mine], text=mask(storable(text)))
        )


def _note(meeting_id: int, db: Session) -> Note:
    meeting = row_with(db, Meeting, meeting_id, "meeting")
    lines = select(MeetingLine).filter_by(meeting_id=meeting_id).order_by(MeetingLine.seconds, MeetingLine.id)
    return note_of(meeting, db.scalars(lines).all())


def _identity_of(meeting: Meeting, db: Session) -> str:
    return row_with(db, StoredDocument, meeting.document_id, "meeting").identity


def _end_if_cut_off(meeting_id: int, db: Session) -> None:
    meeting = row_with(db, Meeting, meeting_id, "meeting")
    if meeting.ended_at is None:
        seconds = db.scalar(select(func.max(MeetingLine.seconds)).filter_by(meeting_id=meeting_id)) or 0
        meeting.ended_at = min(meeting.started_at + timedelta(seconds=seconds), now())
        meeting.remarks = [*meeting.remarks, [seconds, CUT_OFF]]


def _as_a_call(note: Note) -> dict[str, object]:
    """The fields of a `CallNotes`."""
    meeting = note.meeting
    summary = []
    for kind in (Kind.SUMMARY, Kind.DECISION):
        if points := note.of_kind(kind):
            summary += [f"# {kind}", *(as_markdown_text(point.cited) for point in points)]
    return {
        "title": meeting.title,
        "time": meeting.started_at,
        "attendees": meeting.attendees,
        "own_notes": "\n\n".join(meeting.notes.splitlines()),  # Markdown would run the lines together
        "summary": "\n\n".join(summary),
        "actions": [(point.cited, point.owner) for point in note.of_kind(Kind.ACTION)],
        "transcript": [Passage(turn.text, elapsed_text(turn.seconds), turn.speaker) for turn in note.turns],
    }


def _store_document(read: Meeting, document: Document, db: Session) -> None:
    """What has changed meanwhile stays to be filed."""
    meeting = row_with(db, Meeting, read.id, "meeting")
    storing.renew(db, db.get_one(StoredDocument, meeting.document_id), document, Imported(""))
    fields = ("title", "notes", "is_summed_up")
    meeting.is_filed = all(getattr(meeting, field) == getattr(read, field) for field in fields)
