"""The list of pages, beside the one that is open, or else what waits for review."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLineEdit, QListWidget, QListWidgetItem, QStackedWidget, QWidget

from assistant.base.events import Changed
from assistant.base.text import count_text
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.service import Library
from assistant.features.library.views.graph import ICONS
from assistant.features.library.views.wiki_page import WikiPage
from assistant.features.library.views.wiki_review import Review
from assistant.features.library.wiki.names import key_of
from assistant.features.library.wiki.tables import Page
from assistant.ui.shell import Shell
from assistant.ui.theme import icon
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import (
    ask_for_text,
    choose_folder,
)
from assistant.ui.widgets.editing import is_editing
from assistant.ui.widgets.layout import column, frame, row, scrolling, shortcut, styled

ID = Qt.ItemDataRole.UserRole


class WikiTab(QWidget):
    def __init__(self, shell: Shell, library: Library) -> None:
        super().__init__()
        self._bridge, self._wiki = shell.bridge, library.wiki
        self._pages: Sequence[Page] = ()
        self._review, self._page = Review(shell, library, self.open), WikiPage(shell, library, self.open)
        self._filter, self._list, self._stack = (
            QLineEdit(placeholderText="Find a page"),
            styled(QListWidget(), "list"),
            QStackedWidget(),
        )
        self._filter.setAccessibleName("Find a page")
        self._list.setAccessibleName("Pages")
        self._list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._areas = [scrolling(column(each, margins=(0, 0, 32, 24))) for each in (self._review, self._page)]
        for area in self._areas:
            self._stack.addWidget(area)
        tools = row(
            Button("New page", self._create, "link", "plus", "Ctrl+N"),
            Button("Export…", self._export, "link", "download"),
            gap=0,
        )
        side = frame(column(self._filter, self._list, tools, margins=(0, 0, 0, 8), grow=self._list))
        side.setFixedWidth(216)
        self.setLayout(row(side, self._stack, gap=24, margins=(32, 0, 0, 0), grow=self._stack))
        self._filter.textChanged.connect(lambda: self._fill(self._pages))
        self._filter.returnPressed.connect(lambda: self._bridge.run(self._wiki.pages(), self._open_first))
        self._list.currentItemChanged.connect(lambda item: self.open(item.data(ID)) if item else None)
        shortcut("Ctrl+F", self, self._filter.setFocus)
        shortcut("Ctrl+N", self, self._create)
        self._bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._bridge.run(self._wiki.pages(), self._fill)

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(LIBRARY_TOPIC):
            self._bridge.run(self._wiki.pages(), self._fill)

    def _fill(self, pages: Sequence[Page]) -> None:
        self._pages, wanted, bar = pages, key_of(self._filter.text()), self._list.verticalScrollBar()
        place, pictures = bar.value(), {kind: icon(name) for kind, name in ICONS.items()}
        self._list.blockSignals(True)
        self._list.clear()
        QListWidgetItem(icon("check"), "To review", self._list)
        for page in (each for each in pages if not wanted or wanted in key_of(each.title)):
            QListWidgetItem(pictures[page.kind], page.title, self._list).setData(ID, page.id)
        self._mark()
        bar.setValue(place)

    def _open_first(self, pages: Sequence[Page]) -> None:
        self._fill(pages)
        self._list.setCurrentRow(min(self._list.count() - 1, 1))

    def _mark(self) -> None:
        items = (self._list.item(at) for at in range(self._list.count()))
        self._list.blockSignals(True)
        self._list.setCurrentRow(
            next((at for at, it in enumerate(items) if (it.data(ID) or 0) == self._page.page_id), -1)
        )
        self._list.blockSignals(False)

    def open(self, page_id: int | None) -> None:
        """With none, the review."""
        if is_editing(self._page):
            self._page.notice.inform("Save or cancel your notes first.")
        else:
            self._page.page_id = page_id or 0
            self._page.notice.dismiss()
            self._areas[1].verticalScrollBar().setValue(0)
            self._stack.setCurrentIndex(bool(page_id))
            (self._page if page_id else self._review).load()
        self._mark()

    def _create(self) -> None:
        about = "It quotes what your sources say under that name."
        ask_for_text(
            self.window(),
            "New page",
            about,
            "Make it",
            lambda it: self._bridge.run(self._wiki.create(it), self.open),
        )

    def _export(self) -> None:
        def write(folder: Path) -> None:
            notice = (self._page if self._page.page_id else self._review).notice
            self._bridge.run(
                self._wiki.export(folder),
                lambda count: notice.confirm(f"{count_text(count, 'page')} written to {folder}."),
                notice.fail,
            )

        choose_folder(self.window(), "Export as an Obsidian vault, into a new or empty folder", write)
