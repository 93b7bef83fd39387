from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialog,
    QWidget,
)

from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, label, row


def ask_before(parent: QWidget, title: str, text: str, verb: str, action: Callable[[], object]) -> None:
    dialog = QDialog(parent)
    cancel = Button("Cancel", dialog.reject)
    _lay_out(dialog, title, text, cancel, Button(verb, dialog.accept, "destructive"))
    dialog.accepted.connect(action)
    dialog.open()
    cancel.setFocus()


def tell(title: str, text: str) -> QDialog:
    dialog = QDialog()
    _lay_out(dialog, title, text, Button("Close", dialog.accept, "primary"))
    dialog.show()
    return dialog


def _lay_out(dialog: QDialog, title: str, text: str, *buttons: Button) -> None:
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setLayout(
        column(label(title, "heading"), label(text, "muted"), 8, row(STRETCH, *buttons), margins=24)
    )
    dialog.setFixedSize(440, dialog.heightForWidth(440))
