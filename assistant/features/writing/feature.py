from functools import partial
from typing import Any

from assistant.base.categories import Category
from assistant.base.values import Ability
from assistant.core.control.actions import Action
from assistant.core.core import Core
from assistant.core.evidence.source import EvidenceSource
from assistant.core.extension.feature import Feature, late, view
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.features.writing.events import TEXT_ACTIONS_TOPIC
from assistant.features.writing.service import ActionsRequested, Writing
from assistant.features.writing.settings import EDIT_SELECTION, PROMPT, SETTINGS_PAGE, TOUCH
from assistant.store.schema import late_tables

VIEWS = f"{__package__}.views"
SET_UP = ("documents", "writing_actions", "writing_trials", "voice_samples", "voice_portrait", "policies")


@late_tables(Category.WRITING)
def _import_drafts() -> None:
    import assistant.features.writing.tables  # noqa: F401


@late_tables(Category.SCREEN)
def _import_replacements() -> None:
    import assistant.features.writing.replacements  # noqa: F401


def feature(core: Core) -> Feature:
    writing = Writing(core)

    def attach(shell: Any) -> None:
        def on_event(event: object) -> None:
            if isinstance(event, ActionsRequested):
                late(f"{VIEWS}.targets:summon")(shell, writing, event)

        shell.bridge.announced.connect(on_event)

    def declare_commands(commands: Commands) -> None:
        from assistant.features.writing.cli.arguments import declare

        declare(core, commands)

    return Feature(
        terminal=TerminalCommands(("write", "actions", "style", "drafts"), declare_commands),
        settings=(TOUCH,),
        pages=(
            Page(
                "drafts", "Drafts", "pencil", view(f"{VIEWS}.drafts_page:DraftsPage", writing), ("documents",)
            ),
            Page(
                "writing",
                SETTINGS_PAGE,
                "pencil",
                view(f"{VIEWS}.settings_page:WritingPage", writing),
                SET_UP,
                Place.SETTINGS,
            ),
            Page(
                "style",
                "Teach it how you write",
                "pencil",
                view(f"{VIEWS}.calibration:Calibration", writing),
                place=Place.FIRST_RUN,
            ),
        ),
        service=writing,
        load={TEXT_ACTIONS_TOPIC: writing.actions.reload},
        actions=(
            Action(
                EDIT_SELECTION,
                "Work on the selected text",
                "E",
                partial(writing.start, None),
                takes_typing=True,
                needs=Ability.ASKED_SELECTION,
            ),
        ),
        attach=attach,
        evidence=(
            EvidenceSource(
                "draft",
                "Draft",
                "pencil",
                late(f"{__package__}.drafts:searchable"),
                lambda shell, draft_id: shell.open_page("drafts", draft_id),
            ),
        ),
        hooks=(PROMPT,),
    )
