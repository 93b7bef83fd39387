"""The window with the features' pages."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.core.extension.pages import Page
from assistant.privacy.manager import PrivacyManager
from assistant.store.database import Database
from assistant.ui.chat.composer import local_files
from assistant.ui.feature_pages import FeaturePages
from assistant.ui.importing import ImportBar
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.editing import Editable
from assistant.ui.widgets.layout import column, fit_on_screen, shortcut


class MainWindow(QWidget):
    """Holds the features' pages, and imports files that are dropped on it.

    Closing it leaves the app running, so it has Quit: there may be no tray.
    """

    def __init__(
        self,
        shell: Shell,
        pages: Sequence[Page],
        importing: ImportBar,
        privacy: PrivacyManager,
        database: Database,
    ) -> None:
        super().__init__()
        self._privacy = privacy
        self.importing = importing
        self.setWindowTitle("Assistant")
        self._private = Button("Privacy mode", lambda: shell.bridge.run(privacy.toggle()), "nav", "shield")
        self._private.setCheckable(True)
        self._private.setChecked(privacy.is_on)
        settings = Button("Settings", shell.open_settings, "nav", "sliders", "Ctrl+,")
        leave = Button("Quit", shell.quit, "nav", "power", "Ctrl+Q")
        tables = {page.id: page.tables for page in pages}
        self.pages = FeaturePages(shell.bridge, database, tables, self._private, settings, leave)
        for page in pages:
            self.pages.add(page.id, page.title, page.icon, partial(page.build, shell))
        self.setLayout(column(self.pages, importing, gap=0, grow=self.pages))
        self.setAcceptDrops(True)
        shortcut("Ctrl+,", self, shell.open_settings)
        shortcut("Ctrl+Q", self, shell.quit)
        shortcut("Ctrl+W", self, self.close)
        shell.bridge.announced.connect(self._on_event)
        shell.closing.connect(self._save_edits)
        fit_on_screen(self, 1120, 720)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        self.dragMoveEvent(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)  # after a move, its source would delete the file
        event.setAccepted(bool(local_files(event.mimeData())))

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.importing.take(local_files(event.mimeData()))

    def _save_edits(self) -> None:
        if self._privacy.is_on:  # which saves only what it is asked to
            return
        for text in self.findChildren(Editable):
            text.save_at_exit()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.SETTINGS):
            self._private.setChecked(self._privacy.is_on)
        elif event == Changed(Topic.DATA):  # an edited text may be erased, or its id another row's by now
            for text in self.findChildren(Editable):
                text.end()
