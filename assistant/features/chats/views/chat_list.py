"""The list of saved chats: a title, when, and a line of what was said."""

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from assistant.core.chats.stored import ChatSummary
from assistant.ui.theme import color
from assistant.ui.wording import when_text

SUMMARY = Qt.ItemDataRole.UserRole
Index = QModelIndex | QPersistentModelIndex


class _ChatRowPainter(QStyledItemDelegate):
    """Draws one chat of the list on two lines."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, 56)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        chat: ChatSummary = index.data(SUMMARY)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _draw_background(painter, option)
        box = option.rect.adjusted(10, 9, -10, -9)
        small = QFont(option.font)
        small.setPixelSize(12)
        when = when_text(chat.updated_at)
        when_width = QFontMetrics(small).horizontalAdvance(when) + 1
        _draw_line(painter, box, chat.title, option.font, "text")
        below = box.adjusted(0, 22, 0, 0)
        _draw_line(painter, below, when, small, "text")
        _draw_line(painter, below.adjusted(when_width + 8, 0, 0, 0), chat.excerpt, small, "muted")
        painter.restore()


def _draw_background(painter: QPainter, option: QStyleOptionViewItem) -> None:
    is_selected = option.state & QStyle.StateFlag.State_Selected
    is_hovered = option.state & QStyle.StateFlag.State_MouseOver
    has_focus = option.state & QStyle.StateFlag.State_HasFocus
    if is_selected or is_hovered:
        painter.setPen(color("accent") if has_focus else Qt.GlobalColor.transparent)
        painter.setBrush(color("accent_soft" if is_selected else "surface"))
        painter.drawRoundedRect(option.rect.toRectF().adjusted(0.5, 1.5, -0.5, -1.5), 8, 8)


def _draw_line(painter: QPainter, box: QRect, text: str, font: QFont, tint: str) -> None:
    painter.setFont(font)
    painter.setPen(color(tint))
    painter.drawText(
        box,
        Qt.TextFlag.TextSingleLine,
        QFontMetrics(font).elidedText(text, Qt.TextElideMode.ElideRight, box.width()),
    )


class ChatList(QListWidget):
    """Lists saved chats, and tells which one the user picks and when they scroll to the end."""

    picked = Signal(int)
    end_reached = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Saved chats")
        self.setItemDelegate(_ChatRowPainter(self))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setVerticalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.itemSelectionChanged.connect(self._selected)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def _scrolled(self, position: int) -> None:
        if 0 < position == self.verticalScrollBar().maximum():
            self.end_reached.emit()

    def _selected(self) -> None:
        for item in self.selectedItems():
            self.picked.emit(item.data(SUMMARY).id)

    def show_chats(self, chats: list[ChatSummary], current_id: int | None) -> None:
        """List these chats. Rows are reused, so that the scroll position stays."""
        self.blockSignals(True)
        while self.count() > len(chats):
            self.takeItem(self.count() - 1)
        for position, chat in enumerate(chats):
            item = self.item(position) or QListWidgetItem(self)
            item.setText(chat.title)
            item.setData(SUMMARY, chat)
        self.blockSignals(False)
        self.mark(current_id)

    def mark(self, chat_id: int | None) -> None:
        """Select a chat's row, without scrolling to it or announcing it as picked."""
        self.blockSignals(True)
        self.setAutoScroll(False)
        ids = [self.item(position).data(SUMMARY).id for position in range(self.count())]
        self.clearSelection()
        self.setCurrentRow(ids.index(chat_id) if chat_id in ids else -1)
        self.setAutoScroll(True)
        self.blockSignals(False)
