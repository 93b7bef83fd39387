"""The editor of a setting that lists folders."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import choose_folder
from assistant.ui.widgets.layout import clear, column, frame, label, row, shrinkable


class FolderList(QWidget):
    """Lists folders, each with a button that removes it, above one that adds another."""

    edited = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._folders: tuple[str, ...] = ()
        self._rows = column(gap=0)
        self.setLayout(column(self._rows, Button("Add a folder…", self._choose, icon="plus"), gap=4))

    def folders(self) -> tuple[str, ...]:
        return self._folders

    def show_folders(self, folders: Sequence[str]) -> None:
        self._folders = tuple(folders)
        clear(self._rows)
        for folder in folders:
            name = shrinkable(label(folder))
            others = [other for other in folders if other != folder]
            remove = Button(f"Remove {folder}", partial(self._change, others), "icon", "close")
            self._rows.addWidget(frame(row(name, remove, grow=name)))

    def _change(self, folders: Sequence[str]) -> None:
        self.show_folders(folders)
        self.edited.emit()

    def _choose(self) -> None:
        choose_folder(self, "Choose a folder", self._add, Path.home())

    def _add(self, folder: Path) -> None:
        self._change([*self._folders, str(folder)])
