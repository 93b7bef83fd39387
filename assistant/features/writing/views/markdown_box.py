"""The box in which a draft is typed."""

import re
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import (
    QFont,
    QFontDatabase,
    QKeyEvent,
    QResizeEvent,
    QSyntaxHighlighter,
    QTextCharFormat,
    QTextCursor,
)
from PySide6.QtWidgets import QPlainTextEdit

from assistant.features.writing.actions import TextAction
from assistant.features.writing.views.positions import selected, units_in
from assistant.ui.theme import color, theme
from assistant.ui.widgets.layout import shortcut, styled

LINE_WIDTH = 720
LEAST_MARGIN = 16
LONGEST_MARKED = 10_000  # characters of a line
HEADING_PIXELS = {"#": 22, "##": 19, "###": 16}
# What Qt keeps with each line, for the next.
IN_PROSE = 0
IN_CODE = 1
_HEADING = re.compile(r"(#{1,3}) ")
_LIST_ITEM = re.compile(
    r"(?P<indent> *)(?:(?P<bullet>[-*+>])|(?P<number>\d{1,8})(?P<dot>[.)])) (?P<checkbox>\[[ xX]\] )?"
)
_LOOKS = {
    "bold": re.compile(r"\*\*[^*]+\*\*|^#{1,6} .*"),
    "italic": re.compile(r"(?<![*\w])([*_])[^*_\s][^*_]*\1(?![*\w])"),
    "quiet": re.compile(r"^>.*|^#{1,6} |\]\([^()\s]*\)"),
    "accent": re.compile(r"\[[^\[\]]+\](?=\()|\[\[[^\[\]]+\]\]|^ *(?:[-*+]|\d+[.)]) "),
    "code": re.compile(r"`[^`]+`"),
}


class _Highlighter(QSyntaxHighlighter):
    """Gives Markdown its look, line by line."""

    def highlightBlock(self, text: str) -> None:
        is_fence = text.startswith("```")
        was_in_code = self.previousBlockState() == IN_CODE
        goes_on_in_code = not was_in_code if is_fence else was_in_code
        self.setCurrentBlockState(IN_CODE if goes_on_in_code else IN_PROSE)
        if is_fence or was_in_code:
            self._mark(0, units_in(text), "code")
            return
        for look, pattern in _LOOKS.items():
            for match in pattern.finditer(text[:LONGEST_MARKED]):
                self._mark(units_in(text[: match.start()]), units_in(match[0]), look)
        if heading := _HEADING.match(text):
            larger = QTextCharFormat()
            larger.setFontWeight(QFont.Weight.DemiBold)
            larger.setProperty(QTextCharFormat.Property.FontPixelSize, HEADING_PIXELS[heading[1]])
            self.setFormat(heading.end(), units_in(text), larger)

    def _mark(self, start: int, length: int, look: str) -> None:
        form = self.format(start)
        if look == "bold":
            form.setFontWeight(QFont.Weight.DemiBold)
        elif look == "italic":
            form.setFontItalic(True)
        elif look == "code":
            form.setFontFamilies([QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont).family()])
        else:
            form.setForeground(color("muted" if look == "quiet" else "accent"))
        self.setFormat(start, length, form)


class MarkdownBox(QPlainTextEdit):
    """A plain editor that knows Markdown: its marks stay in sight, and lists go on by themselves."""

    def __init__(self, offer_actions: Callable[[TextAction | None], object]) -> None:
        super().__init__(placeholderText="Write in Markdown. It is saved as you type.", tabChangesFocus=True)
        self.offer_actions = offer_actions  # a hotkey looks for this on the widget that has the focus
        styled(self, "page").setAccessibleName("Draft")
        self._highlighter = _Highlighter(self.document())
        theme().changed.connect(self._highlighter.rehighlight)
        for keys, mark in (("Ctrl+B", "**"), ("Ctrl+I", "*")):
            shortcut(keys, self, partial(self._wrap, mark)).setContext(Qt.ShortcutContext.WidgetShortcut)

    def resizeEvent(self, event: QResizeEvent) -> None:
        side = max((self.width() - LINE_WIDTH) // 2, LEAST_MARGIN)
        self.setViewportMargins(side, 8, side, 0)
        super().resizeEvent(event)

    def _wrap(self, mark: str) -> None:
        """Puts the mark around the selection, or takes it off. With none, the caret goes between two."""
        cursor = self.textCursor()
        start = cursor.selectionStart()
        words = selected(cursor)
        is_marked = len(words) > 2 * len(mark) and words.startswith(mark) and words.endswith(mark)
        cursor.insertText(words[len(mark) : -len(mark)] if is_marked else f"{mark}{words}{mark}")
        if words:
            end = cursor.position()
            cursor.setPosition(start)
            cursor.setPosition(end, QTextCursor.MoveMode.KeepAnchor)
        else:
            cursor.setPosition(start + len(mark))
        self.setTextCursor(cursor)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._break_line()
            self.ensureCursorVisible()
        else:
            super().keyPressEvent(event)

    def _break_line(self) -> None:
        cursor = self.textCursor()
        line = cursor.block().text()
        item = _LIST_ITEM.match(line)
        if not item or cursor.hasSelection() or cursor.positionInBlock() < item.end():
            self.insertPlainText("\n")
        elif item[0] == line:  # an empty item ends the list
            cursor.movePosition(QTextCursor.MoveOperation.StartOfBlock, QTextCursor.MoveMode.KeepAnchor)
            cursor.insertText("\n")
        else:
            self.insertPlainText(f"\n{_next_item(item)}")


def _next_item(item: re.Match[str]) -> str:
    """How the item after this one of a list begins."""
    mark = item["bullet"] or f"{int(item['number']) + 1}{item['dot']}"
    checkbox = "[ ] " if item["checkbox"] else ""
    return f"{item['indent']}{mark} {checkbox}"
