"""Adds the Search page, and the openings that search from the overlay."""

from typing import TYPE_CHECKING

from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page
from assistant.features.search.openings import read_opening

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.ui.shell import Shell


def feature(core: Core) -> Feature:
    def search_page(shell: "Shell") -> "QWidget":
        from assistant.features.search.views.page import SearchPage

        return SearchPage(shell, core.search, core.helper_models)

    return Feature(pages=(Page("search", "Search", "search", search_page),), openings=(read_opening,))
