"""Colours, the style sheet and icons, in light and dark."""

import json
import re
from functools import cache
from string import Template

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontInfo, QIcon, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer
from PySide6.QtWidgets import QApplication

from assistant.base.paths import RESOURCES

ICONS = RESOURCES / "icons"
ICON_STROKE = "#808591"  # as drawn in the files
_SCHEMES = {"light": Qt.ColorScheme.Light, "dark": Qt.ColorScheme.Dark, "system": Qt.ColorScheme.Unknown}
# In pixels, the largest that a system has by default. Above it, the user has asked for larger text.
USUAL_TEXT_SIZE = 15
LARGEST_TEXT_SCALE = 1.6
_TEXT_SIZE = re.compile(r"(?<=font-size: )\d+")
_Role = QPalette.ColorRole
_PALETTE = {
    "background": (_Role.Window, _Role.Base, _Role.Button),
    "surface": (_Role.AlternateBase, _Role.ToolTipBase),
    "text": (_Role.WindowText, _Role.Text, _Role.ButtonText, _Role.ToolTipText),
    "muted": (_Role.PlaceholderText,),
    "accent": (_Role.Link,),
    "accent_fill": (_Role.Highlight, _Role.Accent),
    "on_accent": (_Role.HighlightedText,),
}


class Theme(QObject):
    """Applies the chosen colours to the whole application, and follows the system's."""

    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._choice = "system"
        self._all: dict[str, dict[str, str]] = json.loads((RESOURCES / "theme.json").read_bytes())
        self.colors: dict[str, str] = {}
        QApplication.setStyle("Fusion")
        QApplication.styleHints().colorSchemeChanged.connect(self._apply)
        self._apply()

    def choose(self, choice: str) -> None:
        """Switch to "light", "dark" or "system"."""
        self._choice = choice
        QApplication.styleHints().setColorScheme(_SCHEMES[choice])  # for the title bars
        self._apply()

    def _apply(self) -> None:
        system_is_dark = QApplication.styleHints().colorScheme() == Qt.ColorScheme.Dark
        colors = self._all.get(self._choice) or self._all["dark" if system_is_dark else "light"]
        if colors is self.colors:
            return
        self.colors = colors
        palette = QPalette(QColor(colors["background"]))
        for name, roles in _PALETTE.items():
            for role in roles:
                palette.setColor(role, QColor(colors[name]))
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.setPalette(palette)
        sheet = Template((RESOURCES / "theme.qss").read_text(encoding="utf-8"))
        sheet_text = sheet.substitute(colors, icons=ICONS.as_posix())
        application.setStyleSheet(_TEXT_SIZE.sub(lambda size: str(scaled(int(size[0]))), sheet_text))
        self.changed.emit()


@cache
def theme() -> Theme:
    """Return the application's one theme, which is applied at the first call."""
    return Theme()


@cache
def _text_scale() -> float:
    system_size = QFontInfo(QApplication.font()).pixelSize()
    return min(max(system_size / USUAL_TEXT_SIZE, 1), LARGEST_TEXT_SCALE)


def scaled(pixels: int) -> int:
    """Return the size of a text, or of what holds one, at the system's size of text."""
    return round(pixels * _text_scale())


@cache
def font_of_size(pixels: int, weight: QFont.Weight = QFont.Weight.Normal) -> QFont:
    """Return the font for text that a widget draws itself."""
    font = QApplication.font()
    font.setPixelSize(scaled(pixels))
    font.setWeight(weight)
    return font


def color(name: str) -> QColor:
    """Return a colour of the present theme, by its name in theme.json."""
    return QColor(theme().colors[name])


def icon(name: str, color_name: str = "muted", sizes: tuple[int, ...] = (16, 32, 48)) -> QIcon:
    """Return an icon of resources/icons, drawn in a colour of the present theme."""
    return _drawn_icon(name, theme().colors[color_name], sizes)


def tile(name: str = "app") -> QIcon:
    """Return an icon with colours of its own, for the tray and the task bar."""
    return _drawn_icon(name, ICON_STROKE, (16, 22, 24, 32, 48, 64, 128))


@cache
def _drawn_icon(name: str, stroke: str, sizes: tuple[int, ...]) -> QIcon:
    drawing = (ICONS / f"{name}.svg").read_bytes()
    renderer = QSvgRenderer(drawing.replace(ICON_STROKE.encode(), stroke.encode()))
    result = QIcon()
    for size in sizes:
        pixmap = QPixmap(size, size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            renderer.render(painter)
        result.addPixmap(pixmap)
    return result
