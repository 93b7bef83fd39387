"""The page's column of lists."""

from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.core.tools.step import Call
from assistant.features.reminders.list_names import MAX_LIST_NAME, SHOPPING, TO_DO, proper_name
from assistant.features.reminders.lists import ListContents, Lists
from assistant.features.reminders.views.controls import OutcomeBar, entry_box
from assistant.features.reminders.views.list_section import ListSection
from assistant.ui.bridge import Bridge, RepeatedRequest
from assistant.ui.widgets.layout import STRETCH, clear, column, discard, label


class ListColumn(QWidget):
    """Shows each list, above a box for naming a new one."""

    def __init__(self, bridge: Bridge, lists: Lists, bar: OutcomeBar) -> None:
        super().__init__()
        self._lists = lists
        self._bar = bar
        self._reading = RepeatedRequest(bridge)
        self._sections: dict[str, ListSection] = {}
        self._being_made = ""  # its section is there at once, to take what is typed next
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
            self._being_made = name
            self._bar.act(Call("make_list", {"list_name": name}))
            self._section(name).box.setFocus()
            box.clear()

    def _section(self, name: str) -> ListSection:
        """The list's section, which is made if there is none yet."""
        if name not in self._sections:
            self._sections[name] = ListSection(name, self._bar)
            self._section_column.addWidget(self._sections[name])
        return self._sections[name]

    def _draw(self, lists: dict[str, ListContents]) -> None:
        if self._being_made in lists:
            self._being_made = ""
        names = dict.fromkeys(filter(None, [TO_DO, SHOPPING, *lists, self._being_made]))
        for gone in self._sections.keys() - names.keys():
            discard(self._sections.pop(gone))
        for name in names:
            self._section(name).display(lists.get(name, ListContents([], [])))
