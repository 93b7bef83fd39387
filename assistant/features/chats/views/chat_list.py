"""The list of saved chats: by date, each with its title and a line of what was said."""

from functools import lru_cache

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QRect, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QPainter
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from assistant.base.clock import MONTHS, day_text, local_time, now
from assistant.base.text import capitalised
from assistant.core.chats.stored import ChatSummary
from assistant.ui.theme import color, font_of_size, scaled

ROW_HEIGHT = 52
HEADING_HEIGHT = 28
SUMMARY = Qt.ItemDataRole.UserRole
Index = QModelIndex | QPersistentModelIndex


def group_of(chat: ChatSummary) -> str:
    """The heading under which a chat is listed."""
    if chat.is_pinned:
        return "Pinned"
    day = local_time(chat.updated_at).date()
    today = now().astimezone().date()
    if (today - day).days < 2:
        return capitalised(day_text(day))
    if (today - day).days < 8:
        return "Last 7 days"
    return f"{MONTHS[day.month - 1]} {day.year if day.year != today.year else ''}".strip()


def _heading_above(index: Index) -> str:
    """Empty but for the first chat of a group."""
    group = group_of(index.data(SUMMARY))
    above = index.sibling(index.row() - 1, 0)
    return "" if above.isValid() and group_of(above.data(SUMMARY)) == group else group


@lru_cache(maxsize=256)
def _legible(excerpt: str) -> str:
    if "\\" not in excerpt and "$" not in excerpt:
        return excerpt
    from assistant.ui.chat.markdown import with_plain_maths

    return with_plain_maths(excerpt)


class _ChatRowPainter(QStyledItemDelegate):
    """Draws one chat of the list on two lines, and above the first of a group its heading."""

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        has_heading = index.data(SUMMARY) is not None and _heading_above(index)
        return QSize(0, scaled(ROW_HEIGHT + HEADING_HEIGHT if has_heading else ROW_HEIGHT))

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        chat: ChatSummary = index.data(SUMMARY)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        place = option.rect
        if heading := _heading_above(index):
            font = font_of_size(12, QFont.Weight.DemiBold)
            _draw_line(painter, place.adjusted(10, scaled(10), -10, 0), heading, font, "muted")
            place = place.adjusted(0, scaled(HEADING_HEIGHT), 0, 0)
        _draw_background(painter, place, option.state)
        box = place.adjusted(10, 8, -10, -8)
        _draw_line(painter, box, chat.title, font_of_size(14), "text")
        _draw_line(
            painter, box.adjusted(0, scaled(20), 0, 0), _legible(chat.excerpt), font_of_size(12), "muted"
        )
        painter.restore()


def _draw_background(painter: QPainter, place: QRect, state: QStyle.StateFlag) -> None:
    is_selected = state & QStyle.StateFlag.State_Selected
    is_hovered = state & QStyle.StateFlag.State_MouseOver
    has_focus = state & QStyle.StateFlag.State_HasFocus
    if is_selected or is_hovered:
        painter.setPen(color("accent") if has_focus else Qt.GlobalColor.transparent)
        painter.setBrush(color("accent_soft" if is_selected else "surface"))
        painter.drawRoundedRect(place.toRectF().adjusted(0.5, 1.5, -0.5, -1.5), 8, 8)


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
        self.scheduleDelayedItemsLayout()  # the headings may have moved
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
