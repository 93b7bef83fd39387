"""The Wiki tab."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedWidget, QWidget

from assistant.base.events import Changed
from assistant.base.text import count_text
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.service import Library
from assistant.features.library.views.graph import ICONS
from assistant.features.library.views.wiki_page import WikiPagePane
from assistant.features.library.views.wiki_review import WikiReviewPane
from assistant.features.library.wiki.names import key_of
from assistant.features.library.wiki.tables import WikiPage
from assistant.ui.shell import Shell
from assistant.ui.theme import icon
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_for_text, choose_folder
from assistant.ui.widgets.editing import is_editing
from assistant.ui.widgets.layout import STRETCH, column, frame, row, scrolling, shortcut, styled
from assistant.ui.widgets.search_box import SearchBox

PAGE_ID = Qt.ItemDataRole.UserRole
LIST_WIDTH = 216


class WikiTab(QWidget):
    """The list of pages, beside the one that is open, or beside what waits for review."""

    def __init__(self, shell: Shell, library: Library) -> None:
        super().__init__()
        self._bridge = shell.bridge
        self._wiki = library.wiki
        self._has_opened_a_page = False
        self._review_button = Button("To review", partial(self.open, None), "link", "check")
        self._review = WikiReviewPane(shell, library, self.open)
        self._page = WikiPagePane(shell, library, self.open)
        self._review_area = scrolling(column(self._review, margins=(0, 0, 32, 24)))
        self._page_area = scrolling(column(self._page, margins=(0, 0, 32, 24)))
        self._stack = QStackedWidget()
        self._stack.addWidget(self._review_area)
        self._stack.addWidget(self._page_area)

        self._search = SearchBox(shell.bridge, "Find a page", self._pages_named, self._fill)
        self._search.entered.connect(self._open_first)
        self._list = styled(QListWidget(), "list")
        self._list.setAccessibleName("Pages")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._list.currentItemChanged.connect(self._open_item)
        self.setLayout(row(self._side(), self._stack, gap=24, margins=(32, 0, 0, 0), grow=self._stack))

        shortcut("Ctrl+F", self, self._search.setFocus)
        shortcut("Ctrl+N", self, self._ask_title)
        self._bridge.announced.connect(self._on_event)

    def _side(self) -> QWidget:
        buttons = row(
            Button("New page", self._ask_title, "link", "plus", "Ctrl+N"),
            Button("Export…", self._ask_folder, "link", "download"),
            gap=0,
        )
        side = frame(
            column(
                self._search,
                self._list,
                row(self._review_button, STRETCH),
                buttons,
                gap=4,
                margins=(0, 0, 0, 8),
                grow=self._list,
            )
        )
        side.setFixedWidth(LIST_WIDTH)
        return side

    def showEvent(self, event: QShowEvent) -> None:
        self._search.search()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(LIBRARY_TOPIC):
            self._search.search()

    async def _pages_named(self, query: str) -> tuple[list[WikiPage], int]:
        """The pages with these letters in their titles, and how many things wait for review."""
        wanted = key_of(query)
        pages = [page for page in await self._wiki.pages() if wanted in key_of(page.title)]
        return pages, len(await self._wiki.findings()) + len(await self._wiki.suggestions())

    def _fill(self, found: tuple[list[WikiPage], int]) -> None:
        pages, waiting = found
        self._review_button.relabel(f"{waiting} to review")
        self._review_button.setVisible(bool(waiting))
        bar = self._list.verticalScrollBar()
        scrolled_to = bar.value()
        icons = {kind: icon(name) for kind, name in ICONS.items()}
        with QSignalBlocker(self._list):
            self._list.clear()
            for page in pages:
                item = QListWidgetItem(icons[page.kind], page.title, self._list)
                item.setData(PAGE_ID, page.id)
        self._mark_open_row()
        bar.setValue(scrolled_to)
        if pages and not self._has_opened_a_page:
            self.open(max(pages, key=lambda page: (bool(page.summary), page.documents)).id)

    def _mark_open_row(self) -> None:
        page_ids = [self._list.item(index).data(PAGE_ID) for index in range(self._list.count())]
        open_id = self._page.page_id
        with QSignalBlocker(self._list):
            self._list.setCurrentRow(page_ids.index(open_id) if open_id in page_ids else -1)

    def _open_first(self) -> None:
        self._list.setCurrentRow(0)

    def _open_item(self, item: QListWidgetItem | None) -> None:
        if item:
            self.open(item.data(PAGE_ID))

    def open(self, page_id: int | None) -> None:
        """Shows a page, or with None the review. Notes that are being edited keep their page open."""
        if is_editing(self._page):
            self._page.notice.inform("Save or cancel your notes first.")
        else:
            self._switch_to(page_id)
        self._mark_open_row()

    def _switch_to(self, page_id: int | None) -> None:
        self._has_opened_a_page = True
        self._page.page_id = page_id
        self._page.notice.dismiss()
        self._page_area.verticalScrollBar().setValue(0)
        if page_id:
            self._stack.setCurrentWidget(self._page_area)
            self._page.load()
        else:
            self._stack.setCurrentWidget(self._review_area)
            self._review.load()

    def _ask_title(self) -> None:
        def create(title: str) -> None:
            self._bridge.run(self._wiki.create(title), self.open)

        about = "It quotes what your sources say under that name."
        ask_for_text(self.window(), "New page", about, "Make it", create)

    def _ask_folder(self) -> None:
        choose_folder(self.window(), "Export as an Obsidian vault, into a new or empty folder", self._export)

    def _export(self, folder: Path) -> None:
        notice = self._page.notice if self._page.page_id else self._review.notice

        def confirm(count: int) -> None:
            notice.confirm(f"{count_text(count, 'page')} written to {folder}.")

        self._bridge.run(self._wiki.export(folder), confirm, notice.fail)
