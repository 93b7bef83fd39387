import math
from collections import deque

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from assistant.ui.theme import color

BAR, STEP, HEIGHT = 3, 5, 24
RANGE_DB = 50


class Meter(QWidget):
    """The microphone's level over the last moments, the newest on the right."""

    def __init__(self, bars: int) -> None:
        super().__init__()
        self.setAccessibleName("Microphone level")
        self.setFixedSize(bars * STEP - (STEP - BAR), HEIGHT)
        self.levels = deque([0.0] * bars, maxlen=bars)

    def add(self, peak: float) -> None:
        self.levels.append(max(1 + 20 * math.log10(peak + 1e-9) / RANGE_DB, 0))
        self.update()

    def reset(self) -> None:
        self.levels.extend([0.0] * len(self.levels))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index, level in enumerate(self.levels):
                height = BAR + min(level, 1) * (HEIGHT - BAR)
                painter.setBrush(color("accent" if level else "outline"))
                painter.drawRoundedRect(
                    QRectF(index * STEP, (HEIGHT - height) / 2, BAR, height), BAR / 2, BAR / 2
                )
