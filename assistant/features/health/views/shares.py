"""A bar that is divided into its parts, such as a night into its stages, and the key to their colours."""

from collections.abc import Iterable, Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPaintEvent
from PySide6.QtWidgets import QLayout, QWidget

from assistant.ui.theme import color
from assistant.ui.widgets.layout import STRETCH, label, row

BAR_HEIGHT = 12
# Each stage's name, the attribute of a day that holds it, and its colour.
SLEEP_STAGES = (
    ("Deep", "deep_sleep_minutes", "chart_strong"),
    ("REM", "rem_sleep_minutes", "accent_fill"),
    ("Light", "light_sleep_minutes", "chart_faint"),
)
ZONE_TINTS = ("chart_faint", "accent_fill", "green", "yellow", "red")  # from heart-rate zone 1 to 5


class SharesBar(QWidget):
    """Draws amounts side by side, each in its colour, so that they fill the width."""

    def __init__(self, name: str, tints_and_amounts: Sequence[tuple[str, float]]) -> None:
        super().__init__()
        self._parts = tints_and_amounts
        self.setAccessibleName(name)
        self.setFixedHeight(BAR_HEIGHT)

    def paintEvent(self, event: QPaintEvent) -> None:
        total = sum(amount for _, amount in self._parts) or 1
        outline = QPainterPath()
        outline.addRoundedRect(QRectF(self.rect()), 3, 3, Qt.SizeMode.AbsoluteSize)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setClipPath(outline)
            left = 0.0
            for tint, amount in self._parts:
                width = self.width() * amount / total
                painter.fillRect(QRectF(left, 0, width, self.height()), color(tint))
                left += width


def swatch(tint: str) -> QWidget:
    square = SharesBar("", [(tint, 1)])
    square.setFixedSize(10, 10)
    return square


def legend(names_and_tints: Iterable[tuple[str, str]]) -> QLayout:
    keys = [row(swatch(tint), label(name, "small", wrap=False), gap=4) for name, tint in names_and_tints]
    return row(*keys, STRETCH, gap=12)
