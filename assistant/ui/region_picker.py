"""A still of the screen, on which the user drags a rectangle."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, QRectF, Qt
from PySide6.QtGui import (
    QCloseEvent,
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
    QRegion,
    QScreen,
)
from PySide6.QtWidgets import QWidget

from assistant.base.picture import Picture, Rect
from assistant.native.session import Session, current_session
from assistant.ui.theme import color

HINT = "Drag over what you want read.  Enter takes it all.  Esc cancels."
LEAST_SIDE = 8


def area_of(screen: QScreen) -> Rect:
    """Return a screen's area in the system's own units: pixels, but points on macOS and Wayland."""
    place = screen.geometry()
    has_points = current_session() in (Session.MACOS, Session.WAYLAND)
    scale = 1 if has_points else screen.devicePixelRatio()
    return Rect.at(place.x(), place.y(), round(place.width() * scale), round(place.height() * scale))


class RegionPicker(QWidget):
    """Covers the screen with a still of it, and gives `ended` the part that is chosen, or None."""

    def __init__(self, picture: Picture, screen: QScreen, ended: Callable[[Picture | None], object]) -> None:
        super().__init__(None, Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint)
        self._picture = picture
        self._ended = ended
        self._image = QImage(
            bytes(picture.pixels), picture.width, picture.height, QImage.Format.Format_RGB32
        ).copy()
        self._from: QPoint | None = None
        self._dragged = QRect()
        self._chosen: Picture | None = None
        self.setWindowTitle("Choose a region")
        self.setAccessibleName(HINT)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setGeometry(screen.geometry())

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawImage(self.rect(), self._image)
            painter.setClipRegion(QRegion(self.rect()) - QRegion(self._dragged))
            painter.fillRect(self.rect(), QColor(0, 0, 0, 110))
            painter.setClipping(False)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self._from is None:
                self._paint_hint(painter)
            else:
                painter.setPen(QPen(color("accent_fill"), 2))
                painter.drawRect(self._dragged)

    def _paint_hint(self, painter: QPainter) -> None:
        width = self.fontMetrics().horizontalAdvance(HINT) + 32
        pill = QRectF((self.width() - width) / 2, 48, width, 40)
        painter.setPen(color("outline"))
        painter.setBrush(color("background"))
        painter.drawRoundedRect(pill, 12, 12)
        painter.setPen(color("text"))
        painter.drawText(pill, Qt.AlignmentFlag.AlignCenter, HINT)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._from = event.position().toPoint()
        else:
            self.close()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._from is not None:
            self._dragged = QRect(self._from, event.position().toPoint()).normalized()
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.mouseMoveEvent(event)
        if min(self._dragged.width(), self._dragged.height()) >= LEAST_SIDE:
            self._choose(self._dragged)
        self._from = None
        self._dragged = QRect()
        self.update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._choose(self.rect())
        elif event.key() == Qt.Key.Key_Escape:
            self.close()

    def _choose(self, part: QRect) -> None:
        scale = self._picture.width / self.width()
        left = self._picture.place.left + round(part.x() * scale)
        top = self._picture.place.top + round(part.y() * scale)
        area = Rect.at(left, top, round(part.width() * scale), round(part.height() * scale))
        self._chosen = self._picture.cut(area)
        self.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        self._ended(self._chosen)
