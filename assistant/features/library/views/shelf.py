"""The Read tab: a list of the library's documents, beside the one that is open."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QWidget

from assistant.base.clock import day_and_month, local_time, now
from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.library.documents import Genre
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.service import Library
from assistant.features.library.shelf import SHELVES, Shelved
from assistant.features.library.views.reader import Reader
from assistant.ui.settings.fields import choice
from assistant.ui.shell import Shell
from assistant.ui.theme import icon
from assistant.ui.widgets.layout import column, frame, label, row, shortcut, styled
from assistant.ui.widgets.search_box import SearchBox

LIST_WIDTH = 280
ROWS_AT_A_TIME = 200
ICONS = {
    Genre.HIGHLIGHTS: "book",
    Genre.FEED_ITEM: "feed",
    Genre.TRANSCRIPT: "microphone",
    Genre.ARTICLE: "globe",
}


class ReadTab(QWidget):
    """Lists the newest documents first, and reads on when the list is scrolled to its end."""

    found_empty = Signal()  # the library has no document at all

    def __init__(self, shell: Shell, library: Library) -> None:
        super().__init__()
        self._originals = library.originals
        self._shelf = next(iter(SHELVES))
        self._count = ROWS_AT_A_TIME
        self._documents: list[Shelved] = []
        self._open: Shelved | None = None

        self._search = SearchBox(shell.bridge, "Find by title or author", self._find, self._fill)
        self._shelves = choice("Kind of document", SHELVES)
        self._shelves.currentTextChanged.connect(self._choose_shelf)
        self._list = self._new_list()
        self._search.stepped_down.connect(self._list.setFocus)
        self._nothing = label("No document is like that.", "muted")
        self._reader = Reader(shell.bridge, self._originals)
        side = frame(column(self._search, self._shelves, self._nothing, self._list, grow=self._list))
        side.setFixedWidth(LIST_WIDTH)
        self._nothing.hide()
        self.setLayout(row(side, self._reader, gap=24, margins=(32, 0, 32, 24), grow=self._reader))
        shortcut("Ctrl+F", self, self._search.take_focus)
        shell.bridge.announced.connect(self._on_event)

    def _new_list(self) -> QListWidget:
        documents = styled(QListWidget(), "list")
        documents.setAccessibleName("Documents")
        documents.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        documents.currentRowChanged.connect(self._open_row)
        documents.verticalScrollBar().valueChanged.connect(self._read_on_at_the_end)
        return documents

    def showEvent(self, event: QShowEvent) -> None:
        self._search.search()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.DATA):  # the document may have been erased
            self._open = None
            self._reader.clear()
        if self.isVisible() and event in (Changed(LIBRARY_TOPIC), Changed(Topic.DATA)):
            self._search.search()

    def _choose_shelf(self, shelf: str) -> None:
        self._shelf = shelf
        self._count = ROWS_AT_A_TIME
        self._search.search()

    def _read_on_at_the_end(self, position: int) -> None:
        if position == self._list.verticalScrollBar().maximum() and len(self._documents) == self._count:
            self._count += ROWS_AT_A_TIME
            self._search.search()

    async def _find(self, query: str) -> list[Shelved]:
        return await self._originals.on_shelf(self._shelf, query, self._count)

    def _fill(self, documents: list[Shelved]) -> None:
        self._nothing.setVisible(not documents)
        if not documents and not self._search.text() and self._shelves.currentIndex() == 0:
            self.found_empty.emit()
        if documents == self._documents and self._open:
            return
        self._documents = documents
        ids = [document.id for document in documents]
        open_row = ids.index(self._open.id) if self._open and self._open.id in ids else 0
        bar = self._list.verticalScrollBar()
        scrolled_to = bar.value()
        icons = {genre: icon(ICONS.get(genre, "file")) for genre in Genre}
        with QSignalBlocker(self._list):
            self._list.clear()
            for document in documents:
                QListWidgetItem(icons[document.genre], _row_text(document), self._list)
            self._list.setCurrentRow(open_row)
        self._list.doItemsLayout()
        bar.setValue(scrolled_to)
        self._open_row(open_row)

    def _open_row(self, index: int) -> None:
        if not 0 <= index < len(self._documents):
            self._open = None
            self._reader.clear()
        elif self._documents[index] != self._open:
            self._open = self._documents[index]
            self._reader.open_at(self._open.first_passage_id)


def _row_text(document: Shelved) -> str:
    day = local_time(document.dated_at).date()
    when = day_and_month(day, with_year=day.year != now().year)
    return f"{one_line(document.title, 100)}\n{when} · {one_line(document.author or document.source, 60)}"
