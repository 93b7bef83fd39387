"""One list on the page: its items, those that are completed, and the box that adds to it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtWidgets import QLayout, QLineEdit, QWidget

from assistant.base.clock import date_text
from assistant.base.text import capitalised
from assistant.core.tools.step import Call
from assistant.features.reminders.list_names import SHOPPING, TO_DO
from assistant.features.reminders.list_tools import removal_call
from assistant.features.reminders.lists import ListContents
from assistant.features.reminders.tables import ListItem
from assistant.features.reminders.views.controls import (
    ROWS_AT_FIRST,
    OutcomeBar,
    entry_box,
    focus_named,
    more_button,
    take_focus_from,
)
from assistant.features.reminders.views.editor import Box, Editor
from assistant.features.reminders.wording import due_text
from assistant.ui.widgets.controls import Button, Fold
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, shrinkable


class ListSection(QWidget):
    """It outlives its items, so that its box keeps the focus and its text."""

    def __init__(self, name: str, bar: OutcomeBar) -> None:
        super().__init__()
        self._name = name
        self._bar = bar
        self._contents = ListContents([], [])
        self._row_limit = ROWS_AT_FIRST
        self._editing: int | None = None  # the id of the item
        self._open_rows = column(gap=0)
        self._completed_rows = column(gap=0)
        self._completed = Fold(self._draw)
        self.box = entry_box(f"Add to the {name} list", "Add an item", self._add_item)
        heading = row(label(capitalised(name), "strong"), STRETCH)
        if name not in (TO_DO, SHOPPING):
            deletion = Call("remove_from_list", {"list_name": name, "delete_list": True})
            heading.addWidget(bar.icon_button(f"Delete the {name} list", "trash", deletion))
        fold = row(self._completed, STRETCH)
        self.setLayout(column(heading, self._open_rows, self.box, fold, self._completed_rows, gap=4))

    def display(self, contents: ListContents) -> None:
        self._contents = contents
        if self._editing not in {item.item_id for item in contents.open}:  # else what is being typed stays
            self._editing = None
            self._draw()

    def _add_item(self, box: QLineEdit) -> None:
        self._bar.act(Call("add_to_list", {"items": [box.text()], "list_name": self._name}), then=box.clear)

    def _draw(self) -> None:
        focused = take_focus_from(self)
        completed = self._contents.completed
        self._completed.entitle(f"Completed ({len(completed):,})" if completed else "")
        self._fill(self._completed_rows, completed if self._completed.is_open else [], self._completed_row)
        self._fill(self._open_rows, self._contents.open, self._open_row)
        for editor in self.findChildren(Editor)[-1:] if self._editing else ():
            editor.setFocus()
        if focused and not self._editing:
            focus_named(self, focused, otherwise=self.box)

    def _fill(self, rows: QLayout, items: list[ListItem], row_of: Callable[[ListItem], QWidget]) -> None:
        clear(rows)
        for item in items[: self._row_limit]:
            rows.addWidget(row_of(item))
        if len(items) > self._row_limit:
            rows.addWidget(more_button(len(items) - self._row_limit, self._show_more))

    def _show_more(self) -> None:
        self._row_limit *= 2
        self._draw()

    def _open_row(self, item: ListItem) -> QWidget:
        if item.item_id == self._editing:
            due = date_text(item.due_on) if item.due_on else ""
            boxes = [Box("text", "Text", item.text, ""), Box("due", "Due", due, "Friday")]
            return Editor(boxes, partial(self._save, item), partial(self._edit, None))
        words = column(shrinkable(label(item.text)), gap=0)
        if item.due_on:
            words.addWidget(label(capitalised(due_text(item.due_on)), "small"))
        tick = self._bar.icon_button(f"Tick off {item.text}", "circle", _change(item, done=True))
        edit = Button(f"Edit {item.text}", partial(self._edit, item.item_id), "icon", "pencil")
        return frame(
            row(tick, words, edit, self._remove_button(item), gap=0, margins=(0, 2, 0, 2), grow=words)
        )

    def _completed_row(self, item: ListItem) -> QWidget:
        text = shrinkable(label(item.text, "muted"))
        reopen = self._bar.icon_button(f"Reopen {item.text}", "check", _change(item, done=False))
        return frame(row(reopen, text, self._remove_button(item), gap=0, grow=text))

    def _remove_button(self, item: ListItem) -> Button:
        removal = removal_call([item.item_id])
        return self._bar.icon_button(f"Remove {item.text}", "close", removal, f"Removed: {item.text}")

    def _edit(self, item_id: int | None) -> None:
        self._editing = item_id
        self._draw()

    def _save(self, item: ListItem, changed: dict[str, str]) -> None:
        if "due" in changed:
            changed["due"] = changed["due"] or "none"
        self._bar.act(_change(item, **changed), then=partial(self._edit, None))


def _change(item: ListItem, **args: object) -> Call:
    return Call("change_list_item", {"ids": [item.item_id]} | args)
