"""What the journal adds to the app."""

from functools import partial
from typing import TYPE_CHECKING

from assistant.base.values import Trigger
from assistant.core.control.actions import Action
from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.core.tools.tool import tools_of
from assistant.core.tools.undo import ChangeLog
from assistant.features.journal.data import JOURNAL_DATA
from assistant.features.journal.entries import Entries
from assistant.features.journal.events import CAPTURE_ACTION, CaptureRequested
from assistant.features.journal.evidence import JournalEvidence
from assistant.features.journal.extractions import Extractions
from assistant.features.journal.importing import journal_importer
from assistant.features.journal.jobs import LocalReadingJob, ModelReadingJob
from assistant.features.journal.nudges import ReviewNudges
from assistant.features.journal.openings import read_opening
from assistant.features.journal.reviews import Reviews
from assistant.features.journal.service import Journal
from assistant.features.journal.settings import USE_MODEL
from assistant.features.journal.tools import JournalTools

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.ui.shell import Shell


def feature(core: Core) -> Feature:
    entries = Entries(core.database, core.events, core.eraser, partial(core.retention.days_of, JOURNAL_DATA))
    reviews = Reviews(core.database, core.events, core.added.week_notes)
    evidence = JournalEvidence(core.database)
    tools = JournalTools(entries, reviews, evidence)
    extractions = Extractions(core.database, core.events, core.jobs.describe)
    local_reading = LocalReadingJob(extractions, core.search, core.helper_models, core.background_worker)
    model_reading = ModelReadingJob(
        extractions, core.settings, core.llm, core.background_model, core.guardrails, local_reading
    )

    async def request_capture(_: Trigger) -> None:
        core.events.publish(CaptureRequested(core.sensors.focused_handle()))

    def attach(shell: "Shell") -> None:
        shell.bridge.announced.connect(partial(_open_capture_on_request, shell, entries))

    def journal_page(shell: "Shell") -> "QWidget":
        from assistant.features.journal.browsing import Browsing
        from assistant.features.journal.views.page import JournalPage

        return JournalPage(shell, entries, reviews, Browsing(core.database, core.search))

    def declare_commands(commands: Commands) -> None:
        from assistant.features.journal.cli import JournalCommands

        JournalCommands(entries, reviews).declare(commands)

    return Feature(
        settings=(USE_MODEL,),
        pages=(Page("journal", "Journal", "book", journal_page, ("journal_entries",)),),
        actions=(
            Action(
                CAPTURE_ACTION,
                "Write in the journal",
                "J",
                request_capture,
                takes_typing=True,
                has_a_row=True,
            ),
        ),
        terminal=TerminalCommands(("journal",), declare_commands),
        tools=tools_of("Journal", tools),
        openings=(read_opening,),
        evidence=(evidence.entries, evidence.days, evidence.weeks),
        importers=(journal_importer(core.events, core.search),),
        jobs=(local_reading.job, *reviews.jobs, model_reading.job),
        nudges=ReviewNudges(entries, reviews).triggers,
        hooks=(ChangeLog(tools.last_change),),
        service=Journal(entries, reviews),
        attach=attach,
    )


def _open_capture_on_request(shell: "Shell", entries: Entries, event: object) -> None:
    if isinstance(event, CaptureRequested):
        from assistant.features.journal.views.capture import Capture

        shell.window(CAPTURE_ACTION, partial(Capture, shell, entries)).summon(event.focus_was)
