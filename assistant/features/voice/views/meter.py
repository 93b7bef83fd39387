"""A row of bars that move with the user's voice."""

import math
from collections import deque

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from assistant.ui.theme import color

BAR_WIDTH = 3
GAP = 2
HEIGHT = 24
RANGE_DB = 50  # from an empty bar to a full one
FAINTEST_PEAK = 1e-9  # silence has no logarithm


class Meter(QWidget):
    """The microphone's level over the last moments, the newest on the right."""

    def __init__(self, bars: int) -> None:
        super().__init__()
        self.setAccessibleName("Microphone level")
        self.setFixedSize(bars * (BAR_WIDTH + GAP) - GAP, HEIGHT)
        self.levels = deque([0.0] * bars, maxlen=bars)

    def add(self, peak: float) -> None:
        """Shifts in a bar for a block of sound, whose `peak` is from 0 to 1."""
        decibels = 20 * math.log10(peak + FAINTEST_PEAK)
        self.levels.append(max(1 + decibels / RANGE_DB, 0))
        self.update()

    def reset(self) -> None:
        self.levels.extend([0.0] * len(self.levels))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = BAR_WIDTH / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            for index, level in enumerate(self.levels):
                height = BAR_WIDTH + min(level, 1) * (HEIGHT - BAR_WIDTH)
                bar = QRectF(index * (BAR_WIDTH + GAP), (HEIGHT - height) / 2, BAR_WIDTH, height)
                painter.setBrush(color("accent" if level else "outline"))
                painter.drawRoundedRect(bar, radius, radius)
