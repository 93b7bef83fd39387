"""The box that a question or a journal entry is typed into."""

import math
import re
from pathlib import Path

from PySide6.QtCore import QMimeData, QRectF, Qt, QUrl, Signal
from PySide6.QtGui import (
    QFontMetrics,
    QImage,
    QKeyEvent,
    QKeySequence,
    QPainter,
    QPixmap,
    QTextCursor,
    QTextDocument,
    QTextImageFormat,
)
from PySide6.QtWidgets import QTextEdit

from assistant.base.text import size_text
from assistant.ui.theme import color
from assistant.ui.widgets.layout import styled

LINES = (1, 6)  # the least and the most that it shows
MARGIN = 2
# Laying out a megabyte takes seconds, so a longer paste stands in the box as one chip.
MAX_PASTE_SHOWN = 20_000
CHIP_CHARACTER = "\ufffc"
_ADDRESS_OR_NOTHING = re.compile(r"(?:(?:https?|data|blob):\S+)?")


def local_files(data: QMimeData) -> list[Path]:
    """Return the files in what was dropped or pasted."""
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class Composer(QTextEdit):
    """A box that grows with its text. Enter sends; Shift+Enter starts a new line."""

    submitted = Signal()
    submitted_to_model = Signal()
    up_in_empty_box = Signal()
    undo_in_empty_box = Signal()
    backspace_in_empty_box = Signal()
    files_given = Signal(list)
    picture_given = Signal(QImage)
    was_reset = Signal()  # by the app, and not emptied by the user

    def __init__(self, kind: str = "", lines: tuple[int, int] = LINES) -> None:
        super().__init__()
        self._lines = lines
        styled(self, kind)
        self._pastes: dict[str, str] = {}
        self.has_pasted = False
        self.setAccessibleName("Question")
        self.setAcceptRichText(False)
        self.setTabChangesFocus(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(MARGIN)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.ensurePolished()
        self._fit()

    def _fit(self) -> None:
        line = self.fontMetrics().lineSpacing()
        least, most = (line * count + 2 * MARGIN for count in self._lines)
        wanted = math.ceil(self.document().size().height())
        height = min(max(wanted, least), most)
        if height != self.maximumHeight():
            self.setFixedHeight(height)

    @property
    def has_one_line(self) -> bool:
        return self.document().size().height() < 2 * self.fontMetrics().lineSpacing()

    def text(self) -> str:
        """Return what is typed, with each long paste in its chip's place."""
        return self._text_of(self.document())

    def _text_of(self, document: QTextDocument) -> str:
        text, *after_chips = document.toPlainText().split(CHIP_CHARACTER)
        cursor = QTextCursor(document)
        for piece in after_chips:
            cursor = document.find(CHIP_CHARACTER, cursor)
            chip_name = cursor.charFormat().toImageFormat().name()
            text += self._pastes.get(chip_name, "") + piece
        return text

    def reset(self) -> None:
        self.clear()
        self._pastes.clear()
        self.has_pasted = False
        self.was_reset.emit()

    def insert_text(self, text: str) -> None:
        """Insert at the caret: a long text as one chip."""
        if len(text) <= MAX_PASTE_SHOWN:
            self.insertPlainText(text)
            return
        name = f"paste:{len(self._pastes)}"
        self._pastes[name] = text
        picture = self._chip(f"Pasted text · {size_text(len(text.encode(errors='replace')))}")
        self.document().addResource(QTextDocument.ResourceType.ImageResource, QUrl(name), picture)
        chip = QTextImageFormat()
        chip.setName(name)
        chip.setVerticalAlignment(chip.VerticalAlignment.AlignMiddle)
        self.textCursor().insertImage(chip)

    def _chip(self, caption: str) -> QPixmap:
        font = self.font()
        scale = self.devicePixelRatioF()
        font.setPixelSize(13)
        box = QRectF(0, 0, QFontMetrics(font).horizontalAdvance(caption) + 24, 22)
        picture = QPixmap((box.size() * scale).toSize())
        picture.setDevicePixelRatio(scale)
        picture.fill(Qt.GlobalColor.transparent)
        with QPainter(picture) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color("accent_soft"))
            painter.drawRoundedRect(box.adjusted(2, 0, -2, 0), 6, 6)
            painter.setPen(color("accent"))
            painter.setFont(font)
            painter.drawText(box, Qt.AlignmentFlag.AlignCenter, caption)
        return picture

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasImage() or super().canInsertFromMimeData(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if files := local_files(source):
            self.files_given.emit(files)
            return
        # A spreadsheet copies its cells as a picture too. A browser copies a picture with its address.
        if source.hasImage() and _ADDRESS_OR_NOTHING.fullmatch(source.text().strip()):
            self.picture_given.emit(QImage(source.imageData()))
            return
        self.has_pasted = True
        self.insert_text(source.text())
        self.ensureCursorVisible()

    def createMimeDataFromSelection(self) -> QMimeData:
        selection = QTextDocument()
        data = QMimeData()
        QTextCursor(selection).insertFragment(self.textCursor().selection())
        data.setText(self._text_of(selection))
        return data

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._enter_pressed(event.modifiers())
        elif event.matches(QKeySequence.StandardKey.Undo) and not self.document().isUndoAvailable():
            if not event.isAutoRepeat():
                self.undo_in_empty_box.emit()
        elif event.key() == Qt.Key.Key_Up and self.document().isEmpty():
            self.up_in_empty_box.emit()
        elif event.key() == Qt.Key.Key_Backspace and self.document().isEmpty() and not event.isAutoRepeat():
            self.backspace_in_empty_box.emit()
        else:
            super().keyPressEvent(event)

    def _enter_pressed(self, modifiers: Qt.KeyboardModifier) -> None:
        if modifiers & Qt.KeyboardModifier.ShiftModifier:
            self.textCursor().insertBlock()
            self.ensureCursorVisible()
        elif modifiers & Qt.KeyboardModifier.ControlModifier:
            self.submitted_to_model.emit()
        else:
            self.submitted.emit()
