"""The overlay's rows for what features add: their pages, settings and actions, and what Search finds."""

from collections.abc import Mapping, Sequence

from assistant.base.setting import Section
from assistant.core.control.actions import Actions
from assistant.core.extension.pages import Page, Place
from assistant.core.launcher import own_rows
from assistant.core.launcher.rows import Row, RowSource
from assistant.core.launcher.saved_rows import SavedRows
from assistant.core.search.service import Search
from assistant.store.settings import SettingsManager


def built_in_sources(
    pages: Mapping[Place, Sequence[Page]], settings: SettingsManager, actions: Actions, search: Search
) -> tuple[RowSource, ...]:
    async def of_the_app() -> list[Row]:
        sections = dict.fromkeys([*Section, "Hotkeys", *(page.title for page in pages[Place.SETTINGS])])
        switched = {action.label for action in actions.all if action.has_a_row}
        without_an_action = [each for each in settings.declared.values() if each.label not in switched]
        return [
            *(own_rows.page_row(page.id, page.title, page.icon) for page in pages[Place.MAIN_WINDOW]),
            *own_rows.action_rows(actions.all),
            *own_rows.setting_rows(list(sections), without_an_action),
        ]

    saved = SavedRows(search)
    return RowSource(listed=of_the_app, search=own_rows.quit_rows), RowSource(
        search=saved.search, recall=saved.recall, tool="search"
    )
