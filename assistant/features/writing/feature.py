from functools import partial
from typing import Any

from assistant.base.events import Topic
from assistant.base.values import Ability
from assistant.core.control.actions import Action
from assistant.core.core import Core
from assistant.core.extension.feature import Feature, Page, late, view
from assistant.core.search.items import Searchable
from assistant.features.writing.service import ActionsRequested, Writing
from assistant.features.writing.settings import EDIT_SELECTION, PROMPT, SETTINGS_PAGE, TOUCH

VIEWS = f"{__package__}.views"
SET_UP = ("documents", "writing_actions", "writing_trials", "voice_samples", "voice_portrait", "policies")


def feature(core: Core) -> Feature:
    writing = Writing(core)

    def attach(shell: Any) -> None:
        def on_event(event: object) -> None:
            if isinstance(event, ActionsRequested):
                late(f"{VIEWS}.targets:summon")(shell, writing, event)

        shell.bridge.announced.connect(on_event)

    return Feature(
        settings=(TOUCH,),
        pages=(
            Page(
                "drafts", "Drafts", "pencil", view(f"{VIEWS}.drafts_page:DraftsPage", writing), ("documents",)
            ),
        ),
        settings_pages=(
            Page(
                "writing",
                SETTINGS_PAGE,
                "pencil",
                view(f"{VIEWS}.settings_page:WritingPage", writing),
                SET_UP,
            ),
        ),
        optional_steps=(
            Page(
                "style", "Teach it how you write", "pencil", view(f"{VIEWS}.calibration:Calibration", writing)
            ),
        ),
        service=writing,
        open=writing.actions.load,
        reload={Topic.TEXT_ACTIONS: writing.actions.reload},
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
        searchable=(
            Searchable(
                "draft",
                "Draft",
                "pencil",
                late(f"{__package__}.drafts:searchable"),
                lambda shell, draft_id: shell.open_page("drafts", draft_id),
            ),
        ),
        knobs=(PROMPT,),
    )
