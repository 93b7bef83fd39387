"""Buttons, switches and messages in the look of the app."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRectF, QSize, Qt, QTimer
from PySide6.QtGui import QIcon, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QFrame,
    QLabel,
    QPushButton,
    QWidget,
)

from assistant.ui.theme import color, icon, scaled, theme
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, key_text, label, row, styled

COPIED_SHOWN_MS = 1500
_ICON_TINTS = {"primary": "on_accent", "link": "accent"}  # by a button's kind


class Button(QPushButton):
    """A button in a look of theme.qss. Of kind "icon", it has `text` only as its name and its tip."""

    def __init__(
        self, text: str, action: Callable[[], object], kind: str = "", icon: str = "", keys: str = ""
    ) -> None:
        super().__init__()
        styled(self, kind)
        self._kind = kind
        self._keys = keys
        self._icon = icon
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # a click leaves the caret where the user types
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        icon_size = scaled(14 if kind in ("quiet", "link") else 16)
        self.setIconSize(QSize(icon_size, icon_size))
        self.clicked.connect(lambda: action())
        self.relabel(text, icon)
        theme().changed.connect(self._recolor)

    def relabel(self, text: str, icon: str | None = None) -> None:
        """Change its text, and its icon if one is given."""
        if icon is not None:
            self._icon = icon
        self.setAccessibleName(text)
        if self._kind != "icon":
            caption = text.replace("&", "&&")
            self.setText(f" {caption}" if self._icon else caption)
        if self._keys:
            self.setToolTip(f"{text} ({key_text(self._keys)})")
        elif self._kind == "icon":
            self.setToolTip(text)
        self._recolor()

    def _recolor(self) -> None:
        tint = _ICON_TINTS.get(self._kind, "muted")
        self.setIcon(icon(self._icon, tint) if self._icon else QIcon())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.click()
        else:
            super().keyPressEvent(event)


class KeyHint(Button):
    """A small button that shows its key as a key cap."""

    def __init__(self, text: str, action: Callable[[], object], keys: str, kind: str = "quiet") -> None:
        super().__init__(text, action, kind)
        self.setProperty("hint", True)
        self._cap = label("↑" if keys == "Up" else key_text(keys), "key", wrap=False)
        self.setAccessibleDescription(keys)
        self.setLayout(row(STRETCH, self._cap, gap=0, margins=7 if kind.startswith("choice") else 3))

    def sizeHint(self) -> QSize:
        width = self.fontMetrics().horizontalAdvance(self.text()) + self._cap.sizeHint().width()
        if self._kind.startswith("choice"):
            return QSize(width + 28, 32)
        return QSize(width + 18, 24)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()


class Fold(Button):
    """A small heading that shows and hides what it stands above."""

    def __init__(self, changed: Callable[[], object]) -> None:
        super().__init__("", self._flip, "quiet", "right")
        self.is_open = False
        self._changed = changed

    def _flip(self) -> None:
        self.is_open = not self.is_open
        self._changed()

    def entitle(self, title: str) -> None:
        """Give it its title, and hide it while there is none."""
        self.setVisible(bool(title))
        if title:
            self.relabel(title, "down" if self.is_open else "right")


class CopyButton(Button):
    """Puts the text that `source` gives on the clipboard, and says so for a moment."""

    def __init__(self, source: Callable[[], str], keys: str = "") -> None:
        super().__init__("Copy", self._copy, "quiet", "copy", keys)
        self._source = source

    def _copy(self) -> None:
        QApplication.clipboard().setText(self._source())
        self.relabel("Copied", "check")
        QTimer.singleShot(COPIED_SHOWN_MS, self, lambda: self.relabel("Copy", "copy"))


class Icon(QWidget):
    """Shows one of the app's icons in a colour of the theme."""

    def __init__(self, name: str, tint: str = "muted", size: int = 16) -> None:
        super().__init__()
        self.setFixedSize(scaled(size), scaled(size))
        self.change(name, tint)

    def change(self, name: str, tint: str) -> None:
        self._name = name
        self._tint = tint
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = self.width()
        with QPainter(self) as painter:
            icon(self._name, self._tint, (size, size * 2, size * 3)).paint(painter, self.rect())


class Toggle(QCheckBox):
    """A check box that is drawn as a sliding switch."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setFixedSize(44, 28)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def hitButton(self, position: QPoint) -> bool:
        return self.rect().contains(position)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setOpacity(1 if self.isEnabled() else 0.35)
            if self.hasFocus():
                painter.setPen(QPen(color("accent"), 1.5))
                painter.drawRoundedRect(QRectF(1, 1, 42, 26), 13, 13)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(color("accent_fill" if self.isChecked() else "outline"))
            painter.drawRoundedRect(QRectF(4, 4, 36, 20), 10, 10)
            painter.setBrush(color("on_accent"))
            painter.drawEllipse(QRectF(22 if self.isChecked() else 6, 6, 16, 16))


class Notice(QFrame):
    """A message with the buttons that act on it. Hidden while there is none."""

    def __init__(self) -> None:
        super().__init__()
        self._icon = Icon("info")
        self._text = label()
        self._buttons = row()
        self._text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self._text.setMinimumWidth(1)  # a long path must not widen the window
        self.setLayout(row(self._icon, self._text, self._buttons, margins=(12, 8, 8, 8), grow=self._text))
        self.hide()

    @property
    def text(self) -> str:
        return self._text.text()

    def inform(self, text: str, *buttons: Button) -> None:
        self._say(text, buttons, "surface", "info", "muted")

    def confirm(self, text: str) -> None:
        self._say(text, (), "surface", "check", "accent")

    def fail(self, text: str, *buttons: Button) -> None:
        self._say(text, buttons, "danger", "alert", "danger")

    def _say(self, text: str, buttons: tuple[Button, ...], kind: str, icon_name: str, tint: str) -> None:
        styled(self, kind)
        self._icon.change(icon_name, tint)
        self._text.setText(text)
        clear(self._buttons)
        for button in buttons:
            self._buttons.addWidget(button)
        self.setVisible(bool(text))

    def dismiss(self) -> None:
        self.inform("")


def empty_state(icon_name: str, title: str, text: QLabel, *next_step: Button) -> QWidget:
    """Build what a page shows while it has nothing to list: what it is for, and the next step."""
    heading = label(title, "heading")
    for line in (heading, text):
        line.setAlignment(Qt.AlignmentFlag.AlignCenter)
    picture = row(STRETCH, Icon(icon_name, "accent", 40), STRETCH)
    buttons = row(STRETCH, *next_step, STRETCH)
    return frame(column(STRETCH, picture, 8, heading, text, 8, buttons, STRETCH, margins=24))
