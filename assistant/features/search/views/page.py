"""The Search page: one box for everything that is stored."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.core.models.helpers import HelperModels
from assistant.core.search.items import Hit
from assistant.core.search.service import MAX_QUERY, Search
from assistant.inference.catalogue import MINILM
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Notice, empty_state
from assistant.ui.widgets.layout import STRETCH, clear, column, label, scrolling, shortcut
from assistant.ui.widgets.results import ResultRow
from assistant.ui.widgets.search_box import SearchBox

HITS = 20
ABOUT = (
    "Chats, journal entries, reviews, memories and your sources, by their words or their meaning. "
    "Try “trouble sleeping last March”."
)
DOWNLOADING = "The model for meaning is being downloaded."
STILL_INDEXING = "Some items are still being indexed, and are found by keyword only."
REDRAWN_BY = (Changed(Topic.DATA), Changed(Topic.MODELS))


class _SearchResults(NamedTuple):
    """The hits for a query, and why they may be incomplete."""

    hits: list[Hit]
    caveat: str = ""


class SearchPage(QWidget):
    """Searches as the user types, and opens a hit on its own feature's page."""

    def __init__(self, shell: Shell, search: Search, helper_models: HelperModels) -> None:
        super().__init__()
        self._shell = shell
        self._search = search
        self._helper_models = helper_models
        self._first: ResultRow | None = None
        self._notice = Notice()
        self._rows = column(gap=0)
        self._box = SearchBox(shell.bridge, "Search everything", self._find, self._show, self._notice.fail)
        self._box.setMaxLength(MAX_QUERY)
        self._box.entered.connect(self._open_first)
        self._box.stepped_down.connect(self._focus_first)
        title = label("Search", "title")
        results = scrolling(column(self._rows, STRETCH))
        layout = column(
            title, self._box, self._notice, results, gap=16, margins=(32, 24, 32, 8), grow=results
        )
        self.setLayout(layout)
        self.setFocusProxy(self._box)
        shortcut("Ctrl+F", self, self._box.setFocus)
        shell.bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._box.search()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event in REDRAWN_BY:
            self._box.search()

    def _open_first(self) -> None:
        if self._first:
            self._first.click()

    def _focus_first(self) -> None:
        if self._first:
            self._first.setFocus()

    async def _find(self, query: str) -> _SearchResults:
        if not query.strip():
            return _SearchResults([])
        knows_meaning = await self._helper_models.get(MINILM, patience=0)
        hits = await self._search.find(query, HITS)
        if not knows_meaning:
            return _SearchResults(hits, f"By keyword only. {self._helper_models.failure or DOWNLOADING}")
        if await self._search.is_behind():
            return _SearchResults(hits, STILL_INDEXING)
        return _SearchResults(hits)

    def _show(self, results: _SearchResults) -> None:
        clear(self._rows)
        self._notice.inform(results.caveat)
        rows = [self._row(hit) for hit in results.hits]
        self._first = rows[0] if rows else None
        widgets: Sequence[QWidget] = rows or [self._nothing_found()]
        for widget in widgets:
            self._rows.addWidget(widget)
            widget.show()

    def _row(self, hit: Hit) -> ResultRow:
        open_hit = partial(hit.source.open, self._shell, hit.ref_id)
        return ResultRow(hit.source.icon, hit.citation.label, hit.excerpt, open_hit)

    def _nothing_found(self) -> QWidget:
        if self._box.text().strip():
            return empty_state("search", "Nothing fits", label("Try other words, or fewer.", "muted"))
        return empty_state("search", "Find it again", label(ABOUT, "muted"))
