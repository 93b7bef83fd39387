"""Draws the rows: an icon, a title and a detail, and on the right what kind of thing it is."""

import re
import sys
from collections.abc import Sequence
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QFileInfo, QModelIndex, QPersistentModelIndex, QRect, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QIcon, QPainter
from PySide6.QtWidgets import (
    QFileIconProvider,
    QListWidget,
    QListWidgetItem,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from assistant.core.launcher.rows import Row
from assistant.ui.theme import color, font_of_size, icon, scaled

Index = QModelIndex | QPersistentModelIndex
HEIGHT = 36
LARGE_HEIGHT = 64
ICON = 20
MARGIN = 8
GAP = 12
_LONG_WHOLE_NUMBER = re.compile(r"(?<![\w.,])[1-9]\d{4,30}\b")


def _height_of(row: Row) -> int:
    return scaled(LARGE_HEIGHT if row.is_large else HEIGHT)


class _RowPainter(QStyledItemDelegate):
    """Draws one row. An answer stands in large type, above what was asked."""

    def __init__(self, rows: "RowList") -> None:
        super().__init__(rows)
        self._list = rows

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _height_of(self._list.rows[index.row()]))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        row = self._list.rows[index.row()]
        is_chosen = index.row() == self._list.currentRow()
        painter.save()
        if is_chosen or option.state & QStyle.StateFlag.State_MouseOver:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color("accent_soft" if is_chosen else "surface"))
            painter.drawRoundedRect(option.rect.adjusted(MARGIN, 0, -MARGIN, 0), 8, 8)
        left = MARGIN + 10
        size = scaled(ICON)
        place = QRect(left, option.rect.center().y() - size // 2 + 1, size, size)
        _icon_of(row, is_chosen=is_chosen).paint(painter, place)
        box = option.rect.adjusted(left + size + GAP + 2, 0, -MARGIN - GAP, 0)
        if row.is_large:
            _draw_answer(painter, box, row)
        else:
            _draw_line(painter, box, row)
        painter.restore()


def _draw_answer(painter: QPainter, box: QRect, row: Row) -> None:
    above = scaled(24)
    _draw(painter, box.adjusted(0, 4, 0, above - box.height()), row.detail, font_of_size(12), "muted")
    large = font_of_size(26, QFont.Weight.DemiBold)
    in_thousands = _LONG_WHOLE_NUMBER.sub(lambda digits: f"{int(digits[0]):,}", row.title)
    _draw(painter, box.adjusted(0, above - 2, 0, -4), in_thousands, large, "text")


def _draw_line(painter: QPainter, box: QRect, row: Row) -> None:
    small = font_of_size(12)
    kind_width = QFontMetrics(small).horizontalAdvance(row.kind_label) + 1
    _draw(painter, box.adjusted(box.width() - kind_width, 0, 0, 0), row.kind_label, small, "muted")
    box = box.adjusted(0, 0, -kind_width - GAP, 0)
    # The end of a command's title, and the start of a detail, tell its time.
    for_detail = min(QFontMetrics(small).horizontalAdvance(row.detail) + GAP + 1, box.width() // 3)
    title_box = box.adjusted(0, 0, -for_detail if row.detail else 0, 0)
    title_width = _draw(painter, title_box, row.title, font_of_size(14), "text", Qt.TextElideMode.ElideMiddle)
    _draw(painter, box.adjusted(title_width + GAP, 1, 0, 0), row.detail, small, "muted")


def _draw(
    painter: QPainter,
    box: QRect,
    text: str,
    font: QFont,
    tint: str,
    cut: Qt.TextElideMode = Qt.TextElideMode.ElideRight,
) -> int:
    """Returns the width that the text took."""
    if not text or box.width() <= 0:
        return 0
    metrics = QFontMetrics(font)
    shown = metrics.elidedText(text, cut, box.width())
    painter.setFont(font)
    painter.setPen(color(tint))
    painter.drawText(box, Qt.TextFlag.TextSingleLine | Qt.AlignmentFlag.AlignVCenter, shown)
    return metrics.horizontalAdvance(shown)


def _icon_of(row: Row, *, is_chosen: bool) -> QIcon:
    own = _desktop_icon(row.picture) if row.picture else QIcon()
    if not own.isNull():
        return own
    size = scaled(ICON)
    return icon(row.icon, "accent" if is_chosen else "muted", (size, size * 2, size * 3))


@lru_cache(64)
def _desktop_icon(picture: str) -> QIcon:
    if sys.platform in ("win32", "darwin"):
        return QFileIconProvider().icon(QFileInfo(picture))
    if Path(picture).is_absolute():
        return QIcon(picture) if Path(picture).is_file() else QIcon()
    return QIcon.fromTheme(picture)


class RowList(QListWidget):
    """Shows rows, of which at most one is chosen. The focus stays in the box, where the arrows choose."""

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self.setAccessibleName("Results")
        self.setItemDelegate(_RowPainter(self))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setMouseTracking(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setViewportMargins(0, 0, 0, MARGIN)
        self.setMinimumHeight(1)
        self.hide()

    @property
    def chosen(self) -> Row | None:
        return self.rows[self.currentRow()] if self.currentRow() >= 0 else None

    @property
    def under_pointer(self) -> int:
        """The row's number, or -1."""
        return self.indexAt(self.viewport().mapFromGlobal(self.cursor().pos())).row()

    @property
    def content_height(self) -> int:
        return sum(map(_height_of, self.rows)) + MARGIN if self.rows else 0

    def show_rows(self, rows: Sequence[Row], chosen: int) -> None:
        self.clear()
        self.rows = rows
        for row in rows:  # a screen reader reads the item's text
            QListWidgetItem(", ".join(filter(None, (row.title, row.detail, row.kind_label))), self)
        self.setCurrentRow(chosen)
        self.setMaximumHeight(self.content_height)
        self.setVisible(bool(rows))

    def sizeHint(self) -> QSize:
        return QSize(0, self.content_height)
