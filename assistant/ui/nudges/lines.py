"""Fitting a text into a number of lines."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFont, QFontMetrics, QTextLayout

QT_ENCODING = "utf-16-le"  # Qt counts positions in its units
BYTES_A_UNIT = 2


def _wrapped(text: str, font: QFont, width: int, most: int) -> list[str]:
    """Break a text into at most so many lines, the last of which has all that is left."""
    layout = QTextLayout(text, font)
    starts: list[int] = []
    layout.beginLayout()
    while len(starts) < most:
        line = layout.createLine()
        if not line.isValid():
            break
        line.setLineWidth(width)
        starts.append(line.textStart() * BYTES_A_UNIT)
    layout.endLayout()
    encoded = text.encode(QT_ENCODING)
    ends = [*starts[1:], None]
    return [encoded[start:end].decode(QT_ENCODING) for start, end in zip(starts, ends, strict=True)]


def fitted(text: str, font: QFont, width: int, most: int) -> str:
    """Cut a text to at most so many lines of this width. A text with no line breaks is wrapped first."""
    lines = text.split("\n")[:most] if "\n" in text else _wrapped(text, font, width, most)
    metrics = QFontMetrics(font)
    return "\n".join(metrics.elidedText(line.strip(), Qt.TextElideMode.ElideRight, width) for line in lines)
