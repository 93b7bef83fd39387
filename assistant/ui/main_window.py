from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.core.extension.pages import Place
from assistant.ui.chat.composer import local_files
from assistant.ui.feature_pages import FeaturePages
from assistant.ui.importing import ImportBar
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.editing import Editable
from assistant.ui.widgets.layout import column, fit_on_screen, shortcut

if TYPE_CHECKING:
    from assistant.ui.shell import Shell


class MainWindow(QWidget):
    """The features' pages. Closing it leaves the app running, so it has Quit: there may be no tray."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self._core = shell.core
        self.setWindowTitle("Assistant")
        self._privacy = Button(
            "Privacy mode", lambda: shell.bridge.run(self._core.privacy.toggle()), "nav", "shield"
        )
        self._privacy.setCheckable(True)
        self._privacy.setChecked(self._core.privacy.is_on)
        settings = Button("Settings", shell.open_settings, "nav", "sliders", "Ctrl+,")
        pages = {page.id: page for page in self._core.added.pages[Place.MAIN_WINDOW]}
        leave = Button("Quit", shell.quit, "nav", "power", "Ctrl+Q")
        self.pages = FeaturePages(shell.bridge, pages, self._privacy, settings, leave)
        for page in pages.values():
            self.pages.add(page.id, page.title, page.icon, partial(page.build, shell))
        self.importing = ImportBar(shell.bridge)
        self.setLayout(column(self.pages, self.importing, gap=0, grow=self.pages))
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
        if not self._core.privacy.is_on:  # which saves only what it is asked to
            for each in self.findChildren(Editable):
                each.save_at_exit()

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.SETTINGS):
            self._privacy.setChecked(self._core.privacy.is_on)
        elif event == Changed(Topic.DATA):  # its text may be erased, or its id another row's by now
            for each in self.findChildren(Editable):
                each.end()
