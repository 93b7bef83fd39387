"""The command `meetings`."""

from argparse import Namespace
from datetime import timedelta
from functools import partial
from pathlib import Path

from assistant.base.clock import length_text, local_time
from assistant.base.errors import Unavailable
from assistant.core.extension.terminal import Commands
from assistant.features.meetings.note import SPEAKERS, Kind, Note
from assistant.features.meetings.service import Meetings
from assistant.features.meetings.settings import OTHERS_MAY_HAVE_TO_AGREE
from assistant.features.meetings.tables import Meeting
from assistant.terminal import output
from assistant.terminal.tray_app import ask, ask_after_starting

KEYS = {Kind.SUMMARY: "summary", Kind.DECISION: "decisions", Kind.ACTION: "action_items"}


class MeetingCommands:
    """The tray app takes the notes, since it shows that it does."""

    def __init__(self, meetings: Meetings, home: Path) -> None:
        self._meetings = meetings
        self._home = home

    def declare(self, commands: Commands) -> None:
        family = commands.add_family("meetings", self.list_meetings, "take and read the notes of meetings")
        start = family.add("start", self.start, "write down the microphone and the computer's sound")
        start.add_argument("title", metavar="TITLE", nargs="*", help="default: that of the calendar's event")
        family.add("stop", self.stop, "end the notes, and wait for their last words")
        family.add("mute", partial(self.mute, is_muted=True), "write down only the others")
        family.add("unmute", partial(self.mute, is_muted=False), "write down your side again")
        family.add("list", self.list_meetings, "list the meetings, the latest first")
        family.add_with_id("show", self.show, "print a meeting's note and transcript")
        delete = family.add_with_id("delete", self.delete, "erase a meeting, from the backups too")
        delete.add_argument("--yes", action="store_true", help="do not ask first")

    def start(self, arguments: Namespace) -> None:
        output.note(OTHERS_MAY_HAVE_TO_AGREE)
        begun = ask_after_starting(self._home, "start_meeting", title=" ".join(arguments.title))
        if remark := begun.pop("remark"):
            output.note(remark)
        output.result(
            arguments, begun, f"Taking notes of “{begun['title']}”. `assistant meetings stop` ends them."
        )

    def stop(self, arguments: Namespace) -> None:
        stopped = self._ask_the_recorder("stop_meeting")
        output.result(
            arguments, stopped, f"Stopped. `assistant meetings show {stopped['id']}` prints the note."
        )

    def mute(self, arguments: Namespace, *, is_muted: bool) -> None:
        meeting = self._ask_the_recorder("mute_meeting", is_muted=is_muted)
        sides = "Only the others" if is_muted else "Both sides"
        output.result(arguments, meeting, f"{sides} are written down.")

    def _ask_the_recorder(self, request: str, **details: object) -> dict[str, object]:
        meeting: dict[str, object] | None = ask(self._home, request, **details)
        if meeting is None:
            raise Unavailable("No notes are being taken.")
        return meeting

    async def list_meetings(self, arguments: Namespace) -> None:
        meetings = await self._meetings.book.all()
        if not meetings:
            output.note("There is no meeting yet. `assistant meetings start` begins one.")
        output.table(arguments, [(_record(meeting), self._columns(meeting)) for meeting in meetings])

    def _columns(self, meeting: Meeting) -> list[str]:
        if meeting.ended_at:
            length = length_text(meeting.ended_at - meeting.started_at)
        else:
            length = "running" if self._meetings.are_being_taken() else "cut off"
        return [str(meeting.id), f"{local_time(meeting.started_at):%Y-%m-%d %H:%M}", length, meeting.title]

    async def show(self, arguments: Namespace) -> None:
        note = await self._meetings.book.note(arguments.id)
        output.result(arguments, _note_record(note), note.as_text())

    async def delete(self, arguments: Namespace) -> None:
        note = await self._meetings.book.note(arguments.id)
        output.require_consent(arguments, f"Erase “{note.meeting.title}”? This cannot be undone.")
        meeting = await self._meetings.book.delete(arguments.id)
        output.result(arguments, _record(meeting), f"Erased “{meeting.title}”.")


def _record(meeting: Meeting) -> dict[str, object]:
    return {
        "id": meeting.id,
        "title": meeting.title,
        "start": local_time(meeting.started_at).isoformat(),
        "end": local_time(meeting.ended_at).isoformat() if meeting.ended_at else None,
        "attendees": meeting.attendees,
    }


def _note_record(note: Note) -> dict[str, object]:
    def timed(seconds: float, text: str) -> dict[str, object]:
        time = note.meeting.started_at + timedelta(seconds=seconds)
        return {"time": local_time(time).isoformat(), "seconds": round(seconds, 1), "text": text}

    record = _record(note.meeting) | {
        "notes": note.meeting.notes,
        "remarks": [timed(*remark) for remark in note.remarks],
        "lines": [
            {"speaker": SPEAKERS[line.side] or None} | timed(line.seconds, line.text) for line in note.lines
        ],
    }
    for kind, key in KEYS.items():
        record[key] = [
            timed(point.seconds, point.text) | {"owner": point.owner} for point in note.of_kind(kind)
        ]
    return record
