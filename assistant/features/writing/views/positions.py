"""Converts between Qt's text, which counts in UTF-16 units, and Python's."""

from PySide6.QtGui import QTextCursor, QTextDocument

from assistant.features.writing.anchors import Span


def _plain(text: str) -> str:
    return text.replace("\u2029", "\n").replace("\u2028", "\n")


def text_of(document: QTextDocument) -> str:
    """The document's exact text. `toPlainText` would turn each no-break space into a plain one."""
    return _plain(document.toRawText())


def selected(cursor: QTextCursor) -> str:
    return _plain(cursor.selectedText())


def units_in(text: str) -> int:
    """The text's length as Qt counts it."""
    return len(text.encode("utf-16-le", "surrogatepass")) // 2


def span_of(cursor: QTextCursor) -> Span:
    """Where the cursor's selection starts and ends, in Python's characters."""
    before = QTextCursor(cursor.document())
    before.setPosition(cursor.selectionStart(), QTextCursor.MoveMode.KeepAnchor)
    start = len(before.selectedText())
    return start, start + len(cursor.selectedText())


def cursor_over(document: QTextDocument, start: int, end: int) -> QTextCursor:
    """A cursor that selects between two of Qt's positions, as far as the document reaches."""
    cursor = QTextCursor(document)
    last = document.characterCount() - 1
    cursor.setPosition(min(start, last))
    cursor.setPosition(min(end, last), QTextCursor.MoveMode.KeepAnchor)
    return cursor
