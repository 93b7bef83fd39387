from collections.abc import Callable

from PySide6.QtWidgets import QButtonGroup, QStackedWidget, QWidget

from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, frame, row, shortcut


class SidebarPages(QWidget):
    """A sidebar beside the chosen page. A page is built when it is first opened."""

    def __init__(self, *footer: QWidget) -> None:
        super().__init__()
        self._links, self._group, self._stack = column(gap=2), QButtonGroup(self), QStackedWidget()
        self._entries: dict[str, tuple[Button, Callable[[], QWidget]]] = {}
        self._built: dict[str, QWidget] = {}
        sidebar = frame(column(self._links, STRETCH, *footer, gap=2, margins=(8, 16, 8, 8)), "sidebar")
        sidebar.setFixedWidth(176)
        self.setLayout(row(sidebar, self._stack, gap=0, grow=self._stack))

    def add(self, page_id: str, title: str, icon: str, build: Callable[[], QWidget]) -> None:
        keys = f"Ctrl+{len(self._entries) + 1}" if len(self._entries) < 9 else ""
        link = Button(title, lambda: self.open(page_id), "nav", icon, keys)
        link.setCheckable(True)
        shortcut(keys, self, link.click)
        self._group.addButton(link)
        self._links.addWidget(link)
        self._entries[page_id] = link, build

    def open(self, page_id: str | None = None) -> QWidget:
        """With no id, the page that is open already, or the first."""
        if page_id is None and (current := self._stack.currentWidget()):
            return current
        page_id = page_id or next(iter(self._entries))
        link, build = self._entries[page_id]
        if page_id not in self._built:
            self._built[page_id] = build()
            self._stack.addWidget(self._built[page_id])
        link.setChecked(True)
        if not self._stack.isAncestorOf(self.window().focusWidget() or link):
            link.setFocus()
        self._stack.setCurrentWidget(self._built[page_id])
        return self._built[page_id]
