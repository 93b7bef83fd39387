"""Fitting a text into a number of lines."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QTextLayout


def _wrapped(text: str, font: QFont, width: int, most: int) -> list[str]:
    """The last line has all that is left."""
    layout, starts = QTextLayout(text, font), list[int]()
    layout.beginLayout()
    while len(starts) < most and (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        starts.append(line.textStart() * 2)
    layout.endLayout()
    units = text.encode("utf-16-le")  # Qt counts in these
    return [
        units[start:end].decode("utf-16-le") for start, end in zip(starts, [*starts[1:], None], strict=True)
    ]


def fitted(text: str, font: QFont, width: int, most: int) -> str:
    """A text of several lines keeps them, and each is cut; one line is wrapped first."""
    lines = text.split("\n")[:most] if "\n" in text else _wrapped(text, font, width, most)
    metrics = QFontMetrics(font)
    return "\n".join(metrics.elidedText(each.strip(), Qt.TextElideMode.ElideRight, width) for each in lines)
