"""Small dialogs. None of them blocks: each calls back with the answer."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QFileDialog,
    QLineEdit,
    QPlainTextEdit,
    QWidget,
)

from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, label, row, styled

WIDTH = 440


def ask_before(parent: QWidget, title: str, text: str, verb: str, action: Callable[[], object]) -> QDialog:
    """Ask before something that cannot be undone. Cancel has the focus."""
    dialog = QDialog(parent)
    cancel = Button("Cancel", dialog.reject)
    lay_out(dialog, title, text, cancel, Button(verb, dialog.accept, "destructive"))
    dialog.accepted.connect(action)
    dialog.open()
    cancel.setFocus()
    return dialog


def ask_for_text(
    parent: QWidget, title: str, text: str, verb: str, action: Callable[[str], object], given: str = ""
) -> None:
    """Ask for one line of text, which starts as `given`."""
    dialog = QDialog(parent)
    field = QLineEdit(given)
    field.selectAll()
    field.setAccessibleName(title)
    cancel = Button("Cancel", dialog.reject)
    lay_out(dialog, title, text, cancel, Button(verb, dialog.accept, "primary"), content=[field])
    field.returnPressed.connect(dialog.accept)
    dialog.accepted.connect(lambda: action(field.text()))
    dialog.open()
    field.setFocus()


def _choose(
    parent: QWidget,
    title: str,
    start: Path | None,
    mode: QFileDialog.FileMode,
    then: Callable[[list[Path]], object],
    kinds: str = "",
) -> QFileDialog:
    def hand_over(names: list[str]) -> None:
        if names:
            then([Path(name) for name in names])

    dialog = QFileDialog(parent, title, str(start or ""), kinds)
    dialog.setFileMode(mode)
    if mode is QFileDialog.FileMode.AnyFile:
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.filesSelected.connect(hand_over)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
    return dialog


def choose_files(
    parent: QWidget, title: str, then: Callable[[list[Path]], object], start: Path | None = None
) -> QFileDialog:
    return _choose(parent, title, start, QFileDialog.FileMode.ExistingFiles, then)


def choose_file(
    parent: QWidget, title: str, then: Callable[[Path], object], start: Path, kinds: str = ""
) -> None:
    _choose(parent, title, start, QFileDialog.FileMode.ExistingFile, lambda paths: then(paths[0]), kinds)


def choose_new_file(parent: QWidget, title: str, then: Callable[[Path], object], suggested: Path) -> None:
    _choose(parent, title, suggested, QFileDialog.FileMode.AnyFile, lambda paths: then(paths[0]))


def choose_folder(
    parent: QWidget, title: str, then: Callable[[Path], object], start: Path | None = None
) -> None:
    _choose(parent, title, start, QFileDialog.FileMode.Directory, lambda paths: then(paths[0]))


def tell(title: str, text: str) -> QDialog:
    """Show a message in a window of its own, which lasts only while the caller keeps it."""
    dialog = QDialog()
    lay_out(dialog, title, text, Button("Close", dialog.accept, "primary"))
    dialog.show()
    return dialog


def reading_box(name: str, height: int) -> QPlainTextEdit:
    """Build a box for a text that is shown exactly as it is."""
    box = styled(QPlainTextEdit(readOnly=True, tabChangesFocus=True), "surface")
    box.setAccessibleName(name)
    box.setFixedHeight(height)
    return box


def show_text_of(parent: QWidget, title: str, text: str) -> None:
    """Show a long text in a dialog."""
    dialog = QDialog(parent)
    box = reading_box(title, 240)
    box.setPlainText(text)
    lay_out(dialog, title, "", Button("Close", dialog.accept, "primary"), content=[box])
    dialog.open()


def lay_out(
    dialog: QDialog, title: str, text: str, *buttons: Button, content: Sequence[QWidget] = ()
) -> None:
    """Fill a dialog with a heading, a text, any `content` and its buttons. It is deleted when it closes."""
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    words = [label(title, "heading")]
    if text:
        words.append(label(text, "muted"))
    dialog.setLayout(column(*words, *content, 8, row(STRETCH, *buttons), margins=24))
    dialog.setFixedSize(WIDTH, dialog.heightForWidth(WIDTH))
