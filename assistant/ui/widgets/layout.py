"""Short ways to build and style layouts."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

from assistant.ui.theme import scaled

W = TypeVar("W", bound=QWidget)
L = TypeVar("L", bound=QBoxLayout)
STRETCH = None
Item = QWidget | QLayout | int | None  # a number is a gap; STRETCH takes the spare room
Margins = int | tuple[int, int, int, int]


def styled(widget: W, kind: str) -> W:
    """Give a widget one of the looks in theme.qss."""
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        if widget.testAttribute(Qt.WidgetAttribute.WA_WState_Polished):
            widget.style().unpolish(widget)
            widget.style().polish(widget)
    return widget


def _fill(
    layout: L, items: tuple[Item, ...], gap: int, margins: Margins, grow: QWidget | QLayout | None
) -> L:
    layout.setSpacing(gap)
    if isinstance(margins, int):
        margins = (margins, margins, margins, margins)
    layout.setContentsMargins(*margins)
    for item in items:
        if item is STRETCH:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item, int(item is grow))
        else:
            layout.addWidget(item, int(item is grow))
    return layout


def row(
    *items: Item, gap: int = 8, margins: Margins = 0, grow: QWidget | QLayout | None = None
) -> QHBoxLayout:
    """Lay items out from left to right. `grow` is the one that takes the spare room."""
    return _fill(QHBoxLayout(), items, gap, margins, grow)


def column(
    *items: Item, gap: int = 8, margins: Margins = 0, grow: QWidget | QLayout | None = None
) -> QVBoxLayout:
    """Lay items out from top to bottom. `grow` is the one that takes the spare room."""
    return _fill(QVBoxLayout(), items, gap, margins, grow)


def frame(layout: QLayout | None = None, kind: str = "") -> QFrame:
    """Wrap a layout in a widget, which can have a look and be hidden."""
    result = styled(QFrame(), kind)
    if layout is not None:
        result.setLayout(layout)
    return result


def label(text: str = "", kind: str = "", *, wrap: bool = True) -> QLabel:
    """Build a label that shows its text as it is, and never as HTML."""
    result = styled(QLabel(text), kind)
    result.setTextFormat(Qt.TextFormat.PlainText)
    result.setWordWrap(wrap)
    return result


def shrinkable(target: QLabel) -> QLabel:
    """Keep a long path or address in a label from widening its window."""
    target.setMinimumWidth(1)
    return target


def show_text(target: QLabel, text: str, kind: str | None = None) -> None:
    """Set a label's text, and hide it while there is none."""
    if kind is not None:
        styled(target, kind)
    target.setText(text)
    target.setVisible(bool(text))


def scrolling(layout: QLayout) -> QScrollArea:
    """Put a layout into an area that scrolls up and down."""
    return make_scrolling(QScrollArea(), layout)


def make_scrolling(area: QScrollArea, layout: QLayout) -> QScrollArea:
    """Like `scrolling`, for an area that exists."""
    content = QWidget()
    content.setObjectName("content")
    content.setLayout(layout)
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    return area


def discard(widget: QWidget) -> None:
    """Hide a widget at once, and delete it when Qt is done with it."""
    widget.hide()
    widget.deleteLater()


def clear(layout: QLayout) -> None:
    """Discard the widgets of a layout."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            discard(widget)


def shortcut(keys: str, window_part: QWidget, action: Callable[[], object]) -> QShortcut:
    """Bind keys to an action, while `window_part` is visible in the active window."""
    result = QShortcut(QKeySequence(keys), window_part)
    result.activated.connect(action)
    return result


def key_text(keys: str) -> str:
    """Spell keys as this system does, such as with ⌘ on macOS."""
    return QKeySequence(keys).toString(QKeySequence.SequenceFormat.NativeText)


def fit_on_screen(window: QWidget, width: int, height: int) -> None:
    """Give a window this size, more for a large system text, or less on a small screen."""
    room = window.screen().availableSize()
    window.resize(min(scaled(width), room.width() - 32), min(scaled(height), room.height() - 56))
