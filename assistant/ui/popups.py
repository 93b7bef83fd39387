"""Cards in the corner of the screen. They never take the focus, and stay until they are dealt with."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QLayout, QWidget

from assistant.base.text import one_line
from assistant.native.wayland.abilities import confines_applications
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.floating import FloatingWindow
from assistant.ui.widgets.layout import STRETCH, column, discard, frame, label, row, show_text, shrinkable

WIDTH = 376
MARGIN = 16
SHOWN_AT_ONCE = 3
MAX_TITLE = 200
MAX_QUOTED = 160
OFFERED = "text "  # begins the key of an offered text
Choices = Sequence[
    tuple[str, Callable[[], object]]
]  # each button's name and action; the first is the main one


class _Entry(NamedTuple):
    """A card, and the rule above it."""

    rule: QWidget
    card: QWidget


class Popups(FloatingWindow):
    """The window that holds the cards. It shows while there is one."""

    def __init__(self) -> None:
        super().__init__("Assistant popup")
        self.never_take_focus()
        self._entries: dict[str, _Entry] = {}
        self._corner = QPoint()
        self._list = column(gap=0)
        self._more = label(kind="small")
        self._more.setContentsMargins(16, 0, 16, 12)
        layout = column(frame(column(self._list, self._more, gap=0), "overlay"))
        layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(layout)

    def add(self, key: str, icon: str, title: str, text: str, choices: Choices) -> None:
        """Show a card, in place of any that has the same key."""
        self._drop(key)
        heading = shrinkable(label(one_line(title, MAX_TITLE), "heading"))
        close = Button("Close", lambda: self.withdraw(key), "icon", "close")
        buttons = [
            Button(name, action, "" if index else "primary") for index, (name, action) in enumerate(choices)
        ]
        words = column(heading, label(text, "muted"), gap=2)
        top = row(Icon(icon, "accent", 24), words, close, gap=12, grow=words)
        top.setAlignment(close, Qt.AlignmentFlag.AlignTop)
        card = frame(column(top, row(STRETCH, *reversed(buttons)), gap=12, margins=(16, 12, 12, 12)))
        self._entries[key] = _Entry(frame(kind="rule"), card)
        for part in self._entries[key]:
            self._list.addWidget(part)
        self._arrange()
        if buttons and confines_applications():  # it gets the focus, and Enter must not close it
            buttons[0].setFocus()

    def offer_text(self, icon: str, title: str, text: str, why: str, others: Choices = ()) -> None:
        """Offer for copying a text that could not be put where it belongs."""
        key = OFFERED + text

        def copy() -> None:
            QGuiApplication.clipboard().setText(text)
            self.withdraw(key)

        self.add(key, icon, title, f"{why}\n“{one_line(text, MAX_QUOTED)}”", [("Copy", copy), *others])

    def withdraw_texts(self) -> None:
        """Take away every card of `offer_text`."""
        for key in list(self._entries):
            if key.startswith(OFFERED):
                self.withdraw(key)

    def withdraw(self, key: str) -> None:
        if key in self._entries:
            self._drop(key)
            self._arrange()

    def _drop(self, key: str) -> None:
        for part in self._entries.pop(key, ()):
            discard(part)

    def _arrange(self) -> None:
        """Keep the newest in sight: a timer that is up must not wait behind old reminders."""
        hidden = max(len(self._entries) - SHOWN_AT_ONCE, 0)
        for index, entry in enumerate(self._entries.values()):
            entry.rule.setVisible(index > hidden)
            entry.card.setVisible(index >= hidden)
        show_text(self._more, f"And {hidden} more" if hidden else "")
        room = self.screen_to_show_on().availableGeometry()
        self.ensurePolished()
        self._list.invalidate()
        self._corner = QPoint(room.right() - WIDTH - MARGIN, room.top() + MARGIN)
        self._place()
        self.setVisible(bool(self._entries))
        if not self._entries:
            self.destroy()  # or a window manager may put it back where it stood inside its frame

    def _place(self) -> None:
        self.put_at(QRect(self._corner, QSize(WIDTH, self.heightForWidth(WIDTH))))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest and self.isVisible():
            self._place()
        return super().event(event)
