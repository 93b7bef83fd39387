"""The page's column of lists."""

from functools import partial
from typing import NamedTuple

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from assistant.core.tools.step import Call
from assistant.features.reminders.list_tools import removal_call
from assistant.features.reminders.lists import MAX_LIST_NAME, SHOPPING, TO_DO, Lists, proper_name
from assistant.features.reminders.tables import ListItem
from assistant.features.reminders.views.controls import ROWS_AT_FIRST, OutcomeBar, entry_box, more_button
from assistant.features.reminders.wording import capitalised
from assistant.ui.bridge import Bridge, RepeatedRequest
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, shrinkable


class _ListSection(NamedTuple):
    """The widgets of one list. They outlive its items, so that the box keeps the focus and its text."""

    rows: QVBoxLayout
    box: QLineEdit


class ListColumn(QWidget):
    """Shows each list with a box for adding to it, above a box for naming a new list."""

    def __init__(self, bridge: Bridge, lists: Lists, bar: OutcomeBar) -> None:
        super().__init__()
        self._lists = lists
        self._bar = bar
        self._reading = RepeatedRequest(bridge)
        self._row_limit = ROWS_AT_FIRST
        self._sections: dict[str, _ListSection] = {}
        self._section_column = column(gap=24)
        new_box = entry_box("New list", "Name a new list", self._start_list)
        title = label("Lists", "title")
        self.setLayout(column(title, self._section_column, new_box, STRETCH, gap=16, margins=24))

    def load(self) -> None:
        self._reading.run(self._lists.by_name(), self._draw)

    def forget(self) -> None:
        """Drops every list from view, with its name."""
        self._reading.drop()
        clear(self._section_column)
        self._sections = {}

    def _start_list(self, box: QLineEdit) -> None:
        if name := proper_name(box.text()[:MAX_LIST_NAME]):
            self._section(name).box.setFocus()
            box.clear()

    def _add_item(self, list_name: str, box: QLineEdit) -> None:
        self._bar.act(Call("add_to_list", {"items": [box.text()], "list_name": list_name}), then=box.clear)

    def _section(self, name: str) -> _ListSection:
        """The list's section, which is made if there is none yet."""
        if name not in self._sections:
            rows = column(gap=0)
            box = entry_box(f"Add to the {name} list", "Add an item", partial(self._add_item, name))
            heading = label(capitalised(name), "strong")
            self._section_column.addWidget(frame(column(heading, rows, box, gap=4)))
            self._sections[name] = _ListSection(rows, box)
        return self._sections[name]

    def _draw(self, lists: dict[str, list[ListItem]]) -> None:
        for name in dict.fromkeys([TO_DO, SHOPPING, *self._sections, *lists]):
            rows = self._section(name).rows
            clear(rows)
            items = lists.get(name, [])
            for item in items[: self._row_limit]:
                rows.addWidget(self._item_row(item))
            if len(items) > self._row_limit:
                rows.addWidget(more_button(len(items) - self._row_limit, self._show_more))

    def _show_more(self) -> None:
        self._row_limit *= 2
        self.load()

    def _item_row(self, item: ListItem) -> QWidget:
        text = shrinkable(label(item.text))
        removal = removal_call([item.item_id])
        tick = self._bar.icon_button(f"Tick off {item.text}", "circle", removal, f"Ticked off: {item.text}")
        return frame(row(tick, text, gap=4, grow=text))
