from typing import Any

from msgspec import Struct

from assistant.base.values import Trigger
from assistant.core.control.actions import Action
from assistant.core.core import Core
from assistant.core.extension.feature import Feature, view
from assistant.core.extension.pages import Page
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.core.tools.tool import tools_of
from assistant.core.tools.undo import ChangeLog
from assistant.features.journal.entries import Entries
from assistant.features.journal.extraction import USE_MODEL, Extractor
from assistant.features.journal.importing import importer
from assistant.features.journal.nudges import ReviewNudges
from assistant.features.journal.openings import read_opening
from assistant.features.journal.reviews import Reviews
from assistant.features.journal.searchable import DAYS, ENTRIES, WEEKS
from assistant.features.journal.tools import JournalTools

JOURNAL = "JOURNAL"


class Journal(Struct, frozen=True):
    entries: Entries
    reviews: Reviews


class CaptureRequested(Struct, frozen=True):
    focus_was: int | None


def feature(core: Core) -> Feature:
    reviews = Reviews(core.database, core.events, core.added.week_notes)
    journal = Journal(Entries(core.database, core.events, core.eraser), reviews)
    tools = JournalTools(journal.entries)
    nudges, (read_locally, ask_model) = ReviewNudges(journal.entries, journal.reviews), Extractor(core).jobs

    async def capture(_: Trigger) -> None:
        core.events.publish(CaptureRequested(core.sensors.focused_handle()))

    def attach(shell: Any) -> None:
        def on_event(event: object) -> None:
            if isinstance(event, CaptureRequested):
                from assistant.features.journal.capture import Capture

                shell.window(JOURNAL, lambda: Capture(shell, journal.entries)).summon(event.focus_was)

        shell.bridge.announced.connect(on_event)

    def declare_commands(commands: Commands) -> None:
        from assistant.features.journal.cli import declare

        declare(core, commands)

    return Feature(
        terminal=TerminalCommands(("journal",), declare_commands),
        settings=(USE_MODEL,),
        pages=(
            Page(
                "journal",
                "Journal",
                "book",
                view(f"{__package__}.page:JournalPage", journal),
                ("journal_entries",),
            ),
        ),
        tools=tools_of("Journal", tools, nudges),
        hooks=(ChangeLog(tools.last_change),),
        service=journal,
        actions=(Action(JOURNAL, "Write in the journal", "J", capture, takes_typing=True),),
        attach=attach,
        nudges=nudges.triggers,
        jobs=(read_locally, *journal.reviews.jobs, ask_model),
        evidence=(ENTRIES, DAYS, WEEKS),
        importers=(importer(core),),
        openings=(read_opening,),
    )
