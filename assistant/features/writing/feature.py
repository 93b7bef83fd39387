"""Wires the actions on a selection, the user's style and the drafts into the app."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.values import Ability
from assistant.core.control.actions import Action
from assistant.core.core import Core
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.features.library.service import Library
from assistant.features.writing.action_list import TextActions
from assistant.features.writing.events import TEXT_ACTIONS_TOPIC, ActionsRequested
from assistant.features.writing.service import Writing
from assistant.features.writing.settings import EDIT_SELECTION, PROMPT, SETTINGS_PAGE, TOUCH
from assistant.store.schema import late_tables

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.ui.shell import Shell

# The page of Settings waits under More while all of these tables are empty.
SET_UP = ("documents", "writing_actions", "writing_trials", "voice_samples", "voice_portrait", "policies")


@late_tables(Category.WRITING)
def _import_drafts() -> None:
    import assistant.features.writing.tables  # noqa: F401


@late_tables(Category.SCREEN)
def _import_replacements() -> None:
    import assistant.features.writing.replacements  # noqa: F401


def feature(core: Core) -> Feature:
    actions = TextActions(core.database, core.actions, core.hotkeys, core.sensors, core.events)
    writing = Writing(
        actions,
        core.database,
        core.events,
        core.settings,
        core.privacy,
        core.llm,
        core.guardrails,
        core.jobs,
        partial(core.service, Library),
    )
    edit_selection = Action(
        EDIT_SELECTION,
        "Work on the selected text",
        "E",
        partial(actions.start_on_selection, None),
        takes_typing=True,
        needs=Ability.ASKED_SELECTION,
    )
    settings_page = partial(_settings_page, core, writing)
    calibration = partial(_calibration, writing)
    return Feature(
        terminal=TerminalCommands(
            ("write", "actions", "style", "drafts"), partial(_declare_commands, core, writing)
        ),
        settings=(TOUCH,),
        pages=(
            Page("drafts", "Drafts", "pencil", partial(_drafts_page, writing), ("documents",)),
            Page("writing", SETTINGS_PAGE, "pencil", settings_page, SET_UP, Place.SETTINGS),
            Page("style", "Teach it how you write", "pencil", calibration, place=Place.FIRST_RUN),
        ),
        service=writing,
        load={TEXT_ACTIONS_TOPIC: actions.load},
        actions=(edit_selection,),
        attach=partial(_attach, core, writing),
        evidence=(EvidenceSource("draft", "Draft", "pencil", _load_drafts, _open_draft),),
        hooks=(PROMPT,),
    )


def _attach(core: Core, writing: Writing, shell: "Shell") -> None:
    def on_event(event: object) -> None:
        if isinstance(event, ActionsRequested):
            from assistant.features.writing.views.summoning import summon

            summon(shell, writing, core.sensors, event)

    shell.bridge.announced.connect(on_event)


def _drafts_page(writing: Writing, shell: "Shell") -> "QWidget":
    from assistant.features.writing.views.drafts_page import DraftsPage

    return DraftsPage(shell, writing)


def _settings_page(core: Core, writing: Writing, shell: "Shell") -> "QWidget":
    from assistant.features.writing.views.settings_page import WritingPage

    return WritingPage(shell, writing, core.actions, core.guardrails)


def _calibration(writing: Writing, shell: "Shell") -> "QWidget":
    from assistant.features.writing.views.calibration import Calibration

    return Calibration(shell.bridge, writing.portraits)


def _load_drafts(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    from assistant.features.writing.evidence import draft_items

    return draft_items(db, ids)


def _open_draft(shell: "Shell", draft_id: int) -> None:
    shell.open_page("drafts", draft_id)


def _declare_commands(core: Core, writing: Writing, commands: Commands) -> None:
    from assistant.features.writing.cli.actions import ActionCommands
    from assistant.features.writing.cli.drafts import DraftCommands
    from assistant.features.writing.cli.style import StyleCommands
    from assistant.terminal.downloads import Downloads

    downloads = Downloads(core.models, core.events)
    ActionCommands(writing.actions, writing.suggester, downloads).declare(commands)
    StyleCommands(writing.portraits).declare(commands)
    DraftCommands(writing.drafts, core.service(Library)).declare(commands)
