"""The Search page: one box for everything that is stored."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.core.models.helpers import HelperModels
from assistant.core.search.filters import NO_FILTERS, Filters
from assistant.core.search.items import Hit
from assistant.core.search.service import MAX_QUERY, Search
from assistant.core.search.words import places_of_terms, terms_of
from assistant.features.search.views.filter_bar import FilterBar
from assistant.inference.catalogue import MINILM
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Notice, empty_state
from assistant.ui.widgets.layout import STRETCH, clear, column, label, scrolling, shortcut
from assistant.ui.widgets.results import ResultRow
from assistant.ui.widgets.search_box import SearchBox

HITS = 20
ABOUT = (
    "Your journal, memories, sources, chats, reminders and lists, by their words or their meaning. "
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
        self._choices_request = RepeatedRequest(shell.bridge)
        self._notice = Notice()
        self._rows = column(gap=0)
        self._box = SearchBox(
            shell.bridge,
            "Search everything",
            lambda query: self._find(query, self._filter_bar.filters),
            self._show,
            self._notice.fail,
        )
        self._filter_bar: FilterBar = FilterBar(self._box.search)
        self._box.setMaxLength(MAX_QUERY)
        self._box.entered.connect(self._open_first)
        self._box.stepped_down.connect(self._focus_first)
        title = label("Search", "title")
        results = scrolling(column(self._rows, STRETCH))
        layout = column(
            title,
            column(self._box, self._filter_bar),
            self._notice,
            results,
            gap=16,
            margins=(32, 24, 32, 8),
            grow=results,
        )
        self.setLayout(layout)
        self.setFocusProxy(self._box)
        shortcut("Ctrl+F", self, self._box.setFocus)
        shell.bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event in REDRAWN_BY:
            self._refresh()

    def _refresh(self) -> None:
        self._box.search()
        self._choices_request.run(self._choices(), lambda choices: self._filter_bar.offer(*choices))

    async def _choices(self) -> tuple[dict[str, str], list[str]]:
        labels = {source.kind: source.label for source in await self._search.kinds_in_use()}
        return labels, await self._search.tags()

    def _open_first(self) -> None:
        if self._first:
            self._first.click()

    def _focus_first(self) -> None:
        if self._first:
            self._first.setFocus()

    async def _find(self, query: str, filters: Filters) -> _SearchResults:
        if not query.strip() and filters == NO_FILTERS:
            return _SearchResults([])
        knows_meaning = await self._helper_models.get(MINILM, patience=0)
        hits = await self._search.find(query, HITS, filters)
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
        marked = places_of_terms(terms_of(self._box.text()), hit.excerpt)
        return ResultRow(hit.source.icon, hit.citation.label, hit.excerpt, open_hit, marked)

    def _nothing_found(self) -> QWidget:
        if self._filter_bar.filters != NO_FILTERS:
            return empty_state("search", "Nothing fits", label("Try another kind, time or tag.", "muted"))
        if self._box.text().strip():
            return empty_state("search", "Nothing fits", label("Try other words, or fewer.", "muted"))
        return empty_state("search", "Find it again", label(ABOUT, "muted"))
