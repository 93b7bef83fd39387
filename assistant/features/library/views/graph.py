"""The drawing of a wiki page in the middle of its neighbours."""

import math
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF, QResizeEvent, QTransform
from PySide6.QtWidgets import QWidget

from assistant.base.text import one_line
from assistant.features.library.wiki.reading import PageLink
from assistant.features.library.wiki.tables import PageKind, WikiPage
from assistant.ui.chat.chips import chip
from assistant.ui.theme import color
from assistant.ui.widgets.layout import frame, label, row

ICONS = {
    PageKind.PERSON: "person",
    PageKind.CONCEPT: "circle",
    PageKind.THEME: "spark",
    PageKind.BRIEF: "list",
}
MOST_NEIGHBOURS = 10
ROW_HEIGHT = 48
MARGIN = 8  # above and below the rows
LINE_GAP = 6  # between a line's end and a name
LABEL_PIXELS = 11
LABEL_PADDING = 3
# How far along a line each of these stands. The arrows of backlinks stop short, or they would overlap.
ARROW_AT = 0.97
BACKLINK_ARROW_AT = 0.75
LABEL_AT = 0.6
_ARROW = QPolygonF([QPointF(5, 0), QPointF(-3, 3.5), QPointF(-3, -3.5)])


class Neighbours(QWidget):
    """Shows the linked pages in two columns, so that no names overlap, with a labelled arrow for each."""

    def __init__(self, title: str, links: list[PageLink], open_page: Callable[[int], object]) -> None:
        super().__init__()
        one_for_each_page = {link.other.id: link for link in links}
        self._links = list(one_for_each_page.values())[:MOST_NEIGHBOURS]
        name = label(one_line(title, 22), "strong", wrap=False)
        self._centre = frame(row(name, margins=(12, 6, 12, 6)), "surface")
        self._chips = [_page_chip(link.other, open_page) for link in self._links]
        for widget in (self._centre, *self._chips):
            widget.setParent(self)
        self.setFixedHeight(2 * MARGIN + ROW_HEIGHT * math.ceil(len(self._links) / 2))
        self.setAccessibleName("Neighbours")

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place(self._centre, across=0.5, rows_below_middle=0)
        for across, chips in ((1, self._chips[0::2]), (0, self._chips[1::2])):
            middle_row = (len(chips) - 1) / 2
            for number, page_chip in enumerate(chips):
                self._place(page_chip, across, number - middle_row)

    def _place(self, widget: QWidget, across: float, rows_below_middle: float) -> None:
        """`across` is 0 for the left edge, and 1 for the right."""
        widget.adjustSize()
        x = across * (self.width() - widget.width())
        y = (self.height() - widget.height()) / 2 + ROW_HEIGHT * rows_below_middle
        widget.move(round(x), round(y))

    def paintEvent(self, event: QPaintEvent) -> None:
        font = self.font()
        font.setPixelSize(LABEL_PIXELS)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setFont(font)
            for link, page_chip in zip(self._links, self._chips, strict=True):
                near, far = self._line_to(page_chip)
                if link.is_backlink:
                    _draw_arrow(painter, far, near, BACKLINK_ARROW_AT)
                else:
                    _draw_arrow(painter, near, far, ARROW_AT)
                _draw_label(painter, near + (far - near) * LABEL_AT, link.edge.relation.label)

    def _line_to(self, page_chip: QWidget) -> tuple[QPointF, QPointF]:
        """The end of the line at the centre, and the end at the neighbour."""
        centre = QRectF(self._centre.geometry())
        other = QRectF(page_chip.geometry())
        if other.left() < centre.left():
            near_x = centre.left() - LINE_GAP
            far_x = other.right() + LINE_GAP
        else:
            near_x = centre.right() + LINE_GAP
            far_x = other.left() - LINE_GAP
        return QPointF(near_x, centre.center().y()), QPointF(far_x, other.center().y())


def _page_chip(page: WikiPage, open_page: Callable[[int], object]) -> QWidget:
    return chip(page.title, one_line(page.title, 20), ICONS[page.kind], partial(open_page, page.id), None)


def _draw_arrow(painter: QPainter, start: QPointF, end: QPointF, tip_at: float) -> None:
    painter.setPen(QPen(color("outline"), 1.2))
    painter.setBrush(color("outline"))
    painter.drawLine(start, end)
    direction = end - start
    tip = start + direction * tip_at
    angle = math.atan2(direction.y(), direction.x())
    painter.drawPolygon(QTransform().translate(tip.x(), tip.y()).rotateRadians(angle).map(_ARROW))


def _draw_label(painter: QPainter, centre: QPointF, text: str) -> None:
    box = QRectF(painter.fontMetrics().boundingRect(f" {text} "))
    box.adjust(-LABEL_PADDING, 0, LABEL_PADDING, 0)
    box.moveCenter(centre)
    painter.fillRect(box, color("background"))
    painter.setPen(color("muted"))
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)
