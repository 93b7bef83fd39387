from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent, QRegion, QResizeEvent
from PySide6.QtWidgets import QWidget

from assistant.native.desktop import windows_can_be_translucent
from assistant.ui.theme import color

RADIUS = 12


class FloatingWindow(QWidget):
    """Frameless, above the other windows, and with round corners."""

    def __init__(self, title: str) -> None:
        flags = Qt.WindowType.Tool | Qt.WindowType.FramelessWindowHint | Qt.WindowType.WindowStaysOnTopHint
        super().__init__(None, flags)
        self._translucent = windows_can_be_translucent()
        self.setAttribute(Qt.WidgetAttribute.WA_TranslucentBackground, self._translucent)
        self.setAttribute(Qt.WidgetAttribute.WA_MacAlwaysShowToolWindow)
        self.setWindowTitle(title)

    def never_take_focus(self) -> None:
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_X11NetWmWindowTypeNotification)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self._translucent:  # with no compositor, round corners have to be cut out
            outline = QPainterPath()
            outline.addRoundedRect(QRectF(self.rect()), RADIUS, RADIUS)
            self.setMask(QRegion(outline.toFillPolygon().toPolygon()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._translucent:  # what the cut leaves of the corners becomes part of the border
            with QPainter(self) as painter:
                painter.fillRect(event.rect(), color("outline"))
