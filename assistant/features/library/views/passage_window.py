"""The window that shows a cited passage, marked in the text of its document."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog

from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.library.originals import Originals, PassageInContext
from assistant.features.library.views.reader import Reader
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import column, fit_on_screen


def open_passage(shell: Shell, originals: Originals, passage_id: int) -> None:
    window = shell.window("reader", partial(PassageWindow, shell, originals))
    shell.bridge.run(originals.in_context(passage_id), window.display)


class PassageWindow(QDialog):
    """A reader in a window of its own."""

    def __init__(self, shell: Shell, originals: Originals) -> None:
        super().__init__()
        self._shell = shell
        self._reader = Reader(shell.bridge, originals, Button("Close", self.accept, "primary", keys="Esc"))
        self.setLayout(column(self._reader, margins=24))
        self.setWindowFlag(Qt.WindowType.Window)
        fit_on_screen(self, 720, 640)
        shell.bridge.announced.connect(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == Changed(Topic.DATA):  # the document may have been erased
            self.hide()
            self._reader.clear()

    def display(self, cited: PassageInContext) -> None:
        """Brings the window up with this passage in sight."""
        self.setWindowTitle(one_line(cited.quote.document.title, 80))
        self._shell.present(self)
        self._reader.display(cited, is_marked=True)
        self._reader.setFocus()
