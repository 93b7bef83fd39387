"""A column of cards that is changed in place, so that the reader keeps their place in it."""

from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple

from PySide6.QtWidgets import QVBoxLayout, QWidget

from assistant.ui.widgets.layout import discard


class Block(NamedTuple):
    """One card or heading. It is built anew only when what it `shows` has changed."""

    key: Hashable
    shows: object
    build: Callable[[], QWidget]


class Feed(QVBoxLayout):
    """Lays blocks out from top to bottom."""

    def __init__(self) -> None:
        super().__init__()
        self._built: dict[Hashable, tuple[object, QWidget]] = {}
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(12)

    def display(self, blocks: Sequence[Block]) -> None:
        wanted = {block.key: block.shows for block in blocks}
        for key, (shows, widget) in list(self._built.items()):
            if key not in wanted or wanted[key] != shows:
                del self._built[key]
                self.removeWidget(widget)
                discard(widget)
        for index, block in enumerate(blocks):
            if block.key not in self._built:
                self._built[block.key] = (block.shows, block.build())
            _, widget = self._built[block.key]
            if self.indexOf(widget) != index:
                self.removeWidget(widget)
                self.insertWidget(index, widget)
                widget.show()

    def widget_of(self, key: Hashable) -> QWidget | None:
        return self._built[key][1] if key in self._built else None
