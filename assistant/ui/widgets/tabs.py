"""Rows of tabs."""

from collections.abc import Callable, Iterable, Mapping
from functools import partial

from PySide6.QtWidgets import QButtonGroup, QWidget

from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import column, frame, row, shortcut


class Tabs(QWidget):
    """A row of names, of which one is chosen."""

    def __init__(self, names: Iterable[str], changed: Callable[[], object], *, small: bool = False) -> None:
        super().__init__()
        self._changed = changed
        self._group = QButtonGroup(self)
        kind = "quiet" if small else "nav"
        self._buttons = {name: Button(name, partial(self.choose, name), kind) for name in names}
        for button in self._buttons.values():
            button.setCheckable(True)
            self._group.addButton(button)
        self.chosen = next(iter(self._buttons))
        self._buttons[self.chosen].setChecked(True)
        self.setLayout(row(*self._buttons.values(), gap=2))

    def choose(self, name: str) -> None:
        self.chosen = name
        self._buttons[name].setChecked(True)
        if any(button.hasFocus() for button in self._buttons.values()):
            self._buttons[name].setFocus()
        self._changed()

    def turn_with_keys(self, page: QWidget) -> None:
        """Let Ctrl+Tab and Ctrl+Shift+Tab choose the next and the previous tab, while `page` shows."""

        def turn(step: int) -> None:
            names = list(self._buttons)
            self.choose(names[(names.index(self.chosen) + step) % len(names)])

        shortcut("Ctrl+Tab", page, partial(turn, 1))
        shortcut("Ctrl+Shift+Tab", page, partial(turn, -1))


class LazyTabs(Tabs):
    """Tabs that show the chosen one's view in `body`. A view is built when its tab is first chosen."""

    def __init__(self, builders: Mapping[str, Callable[[], QWidget]]) -> None:
        super().__init__(builders, self._show_chosen)
        self._builders = builders
        self._column = column(gap=0)
        self.body = frame(self._column)
        self.built: dict[str, QWidget] = {}
        self._show_chosen()

    def _show_chosen(self) -> None:
        chosen = self.chosen
        if chosen not in self.built:
            self.built[chosen] = self._builders[chosen]()
            self._column.addWidget(self.built[chosen])
        focused = self.window().focusWidget()
        for name, view in self.built.items():
            if name == chosen:
                continue
            if focused and view.isAncestorOf(focused):  # or the focus could leave the page
                self._buttons[chosen].setFocus()
            view.hide()
        self.built[chosen].show()
