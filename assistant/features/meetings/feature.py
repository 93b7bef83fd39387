"""Wires meetings into the app. Their parts, tables and views are imported only when they are first used."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from assistant.core.control.actions import Action
from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.core.importing.importer import Importer, ImportFinding, Precedence, Saving
from assistant.core.jobs.job import Job
from assistant.core.senses.activity import Follower
from assistant.core.tools.tool import tools_of
from assistant.features.library.data import LIBRARY_DATA
from assistant.features.library.service import Library
from assistant.features.meetings.offer import Offer
from assistant.features.meetings.openings import read_opening
from assistant.features.meetings.service import Meetings, PartBuilders
from assistant.features.meetings.settings import OFFER
from assistant.features.meetings.tools import MeetingTools
from assistant.features.voice.service import Voice
from assistant.features.voice.settings import MICROPHONE
from assistant.inference.worker import Worker
from assistant.store.schema import late_tables

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.core.importing.sorting import Sorting
    from assistant.features.meetings.book import MeetingBook
    from assistant.features.meetings.importing import Recordings
    from assistant.features.meetings.recorder import Recorder
    from assistant.features.meetings.summing_up import Summariser
    from assistant.ui.shell import Shell

TAKE_MEETING_NOTES = "TAKE_MEETING_NOTES"
WORKER_IDLE_SECONDS = 600  # it is ended with its meeting, and must not be before


def feature(core: Core) -> Feature:
    lock = core.paths.home / "meeting.lock"
    meetings = Meetings(
        core.database, core.events, core.privacy, core.permissions, lock, _part_builders(core, lock)
    )
    offer = Offer(core.events, lambda: meetings.taking is not None)
    is_offered = partial(core.settings.get, OFFER)
    return Feature(
        service=meetings,
        settings=(OFFER,),
        pages=(
            Page(
                "meetings", "Meetings", "microphone", partial(_page, meetings), ("meetings",), comes_last=True
            ),
        ),
        actions=(
            Action(
                TAKE_MEETING_NOTES,
                "Take meeting notes",
                "I",
                meetings.set_off,
                is_optional=True,
                has_a_row=True,
            ),
        ),
        terminal=TerminalCommands(("meetings",), partial(_declare_commands, core, meetings)),
        requests={
            "start_meeting": meetings.start_for_a_command,
            "stop_meeting": meetings.stop_for_a_command,
            "mute_meeting": meetings.mute,
        },
        tools=tools_of("Meetings", MeetingTools(meetings, core.events)),
        openings=(read_opening,),
        importers=(_importer(meetings),),
        jobs=(
            Job("file_meetings", "Filing meetings", meetings.due_filing, meetings.file),
            Job(
                "sum_up_meetings",
                "The model's reading of meetings",
                meetings.due_summing_up,
                meetings.sum_up,
                uses_model=True,
            ),
        ),
        hooks=(Follower(offer.observe, is_offered, is_offered),),
        attach=partial(_attach, meetings),
        close=meetings.close,
    )


@late_tables(LIBRARY_DATA)
def _import_tables() -> None:
    import assistant.features.meetings.tables  # noqa: F401


def _part_builders(core: Core, lock: Path) -> PartBuilders:
    voice = core.service(Voice)
    ears = voice.ears

    @contextmanager
    def making_room() -> Iterator[None]:
        """An answer that is read aloud would reach the transcript, and perhaps the others."""
        with voice.speaker.hushed(), core.jobs.sparing_the_processor():
            yield

    def new_worker() -> Worker:
        return Worker(lambda: WORKER_IDLE_SECONDS)

    def book() -> "MeetingBook":
        from assistant.features.meetings.book import MeetingBook

        return MeetingBook(core.database, core.events, core.search, new_worker)

    def recorder(book: "MeetingBook") -> "Recorder":
        from assistant.features.meetings.capture import Capture
        from assistant.features.meetings.recorder import Recorder

        device = partial(core.settings.get, MICROPHONE)
        new_capture = partial(Capture, core.microphone, device, lambda: voice.talk.is_recording)
        schedules = core.added.schedules
        return Recorder(book, ears, core.events, schedules, new_capture, new_worker, making_room, lock)

    def recordings(book: "MeetingBook") -> "Recordings":
        from assistant.features.meetings.importing import Recordings

        return Recordings(book, ears, new_worker)

    def summariser() -> "Summariser":
        from assistant.features.meetings.summing_up import Summariser

        runs = core.service(Library).runs
        return Summariser(
            core.database, core.settings, core.llm, core.background_model, core.guardrails, runs
        )

    return PartBuilders(book, recorder, recordings, summariser)


def _importer(meetings: Meetings) -> Importer:
    def read(sorting: "Sorting") -> list[ImportFinding]:
        """Only a file that was brought by itself. In a folder it may be a song, or a diary's voice note."""
        from assistant.core.files.bundles import RECORDINGS

        if not sorting.bundle.is_single:
            return []
        recordings = [member for member in sorting.files() if member.suffix in RECORDINGS and member.size]
        for member in recordings:
            sorting.take(member, LIBRARY_DATA)
        return [ImportFinding("meeting", Path(member.file)) for member in recordings]

    async def store(path: Path, saving: Saving) -> None:
        await meetings.recordings.store(path, saving)

    return Importer("a meeting's recording", Precedence.WHOLE_FOLDERS, read, store)


def _page(meetings: Meetings, shell: "Shell") -> "QWidget":
    from assistant.features.meetings.views.page import MeetingsPage

    return MeetingsPage(shell, meetings)


def _attach(meetings: Meetings, shell: "Shell") -> None:
    from assistant.features.meetings.views.windows import MeetingWindows

    MeetingWindows(shell, meetings)


def _declare_commands(core: Core, meetings: Meetings, commands: Commands) -> None:
    from assistant.features.meetings.cli import MeetingCommands

    MeetingCommands(meetings, core.paths.home).declare(commands)
