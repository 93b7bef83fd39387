"""A window's pages, with the sidebar that leads to them."""

from collections.abc import Callable, Collection

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QButtonGroup, QScrollArea, QScrollBar, QStackedWidget, QWidget

from assistant.ui.theme import scaled
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, column, frame, row, shortcut

WIDTH = 176
PAGES_WITH_KEYS = 9
SCROLLING: dict[int, QScrollBar.SliderAction] = {
    Qt.Key.Key_PageDown: QScrollBar.SliderAction.SliderPageStepAdd,
    Qt.Key.Key_PageUp: QScrollBar.SliderAction.SliderPageStepSub,
}


class SidebarPages(QWidget):
    """A sidebar beside the chosen page. A page is built when it is first opened."""

    def __init__(self, *footer: QWidget) -> None:
        super().__init__()
        self._links: dict[str, Button] = {}
        self._builders: dict[str, Callable[[], QWidget]] = {}
        self._built: dict[str, QWidget] = {}
        self._first_controls: dict[QWidget, QWidget | None] = {}
        self._under_more: Collection[str] = ()
        self._more_is_open = False

        self._group = QButtonGroup(self)
        self._stack = QStackedWidget()
        self._above_more = column(gap=2)
        self._more = Button("More", self._flip_more, "nav", "right")
        self._below_more = column(gap=2)
        self._top = column()
        links = column(self._top, self._above_more, self._more, self._below_more, gap=2)
        sidebar = frame(column(links, STRETCH, *footer, gap=2, margins=(8, 16, 8, 8)), "sidebar")
        sidebar.setFixedWidth(scaled(WIDTH))
        self._more.hide()
        self.setLayout(row(sidebar, self._stack, gap=0, grow=self._stack))

    def put_on_top(self, widget: QWidget) -> None:
        self._top.addWidget(widget)
        self._top.addSpacing(8)

    def add(self, page_id: str, title: str, icon: str, build: Callable[[], QWidget]) -> None:
        number = len(self._links) + 1
        keys = f"Ctrl+{number}" if number <= PAGES_WITH_KEYS else ""
        link = Button(title, lambda: self.open(page_id), "nav", icon, keys)
        link.setCheckable(True)
        shortcut(keys, self, lambda: self.enter(page_id))
        self._group.addButton(link)
        self._above_more.addWidget(link)
        self._links[page_id] = link
        self._builders[page_id] = build

    def open(self, page_id: str | None = None) -> QWidget:
        """Turn to a page, and return it. With no id, that is the page that is open already, or the first."""
        if page_id is None and (current := self._stack.currentWidget()):
            return current
        page_id = page_id or next(iter(self._links))
        if page_id not in self._built:
            self._build(page_id)
        link = self._links[page_id]
        link.setChecked(True)
        self._show_links()
        if not self._stack.isAncestorOf(self.window().focusWidget() or link):
            link.setFocus()
        self._stack.setCurrentWidget(self._built[page_id])
        return self._built[page_id]

    def _build(self, page_id: str) -> None:
        page = self._builders[page_id]()
        self._built[page_id] = page
        self._first_controls[page] = page.focusProxy()
        page.setFocusProxy(None)  # type: ignore[arg-type]  # Tab would skip all that stands before it
        self._stack.addWidget(page)

    def enter(self, page_id: str | None = None) -> None:
        """Open a page, and focus the control that it named as its focus proxy, or else its link."""
        page = self.open(page_id)
        first = self._first_controls.get(page)
        if first and first.isVisibleTo(page):
            first.setFocus()
        elif link := self._group.checkedButton():
            link.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Scroll the page with a key that the focused control has no use for."""
        areas = [area for area in self._stack.findChildren(QScrollArea) if area.isVisible()]
        if areas and event.key() in SCROLLING:
            widest = max(areas, key=QScrollArea.width)
            widest.verticalScrollBar().triggerAction(SCROLLING[event.key()])
        else:
            super().keyPressEvent(event)

    def put_under_more(self, page_ids: Collection[str]) -> None:
        """Fold the links of these pages, and of no others, away under More. Their keys still work."""
        self._under_more = page_ids
        for page_id, link in self._links.items():
            self._above_more.removeWidget(link)
            self._below_more.removeWidget(link)
            place = self._below_more if page_id in page_ids else self._above_more
            place.addWidget(link)
        self._more.setVisible(bool(page_ids))
        self._show_links()

    def _flip_more(self) -> None:
        self._more_is_open = not self._more_is_open
        self._more.relabel("More", "down" if self._more_is_open else "right")
        self._show_links()

    def _show_links(self) -> None:
        for page_id, link in self._links.items():
            link.setVisible(self._more_is_open or page_id not in self._under_more or link.isChecked())
