"""The Settings window."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog, QScrollArea, QWidget

from assistant.base.setting import Setting
from assistant.store.database import Database
from assistant.ui.feature_pages import FeaturePages
from assistant.ui.settings.search import SettingsSearch
from assistant.ui.shell import Shell
from assistant.ui.widgets.layout import STRETCH, column, fit_on_screen, label, row, scrolling, shortcut


class SettingsSection(Struct, frozen=True):
    """One page of Settings."""

    title: str
    icon: str
    rows: Callable[
        [list[Setting[Any]]], list[QWidget]
    ]  # given the settings that are declared under its title
    tables: tuple[str, ...] = ()  # its link waits under More while all of these are empty


class SettingsDialog(QDialog):
    """Shows each declared setting on its section's page. A page is built when it is first opened."""

    def __init__(self, shell: Shell, database: Database, sections: Sequence[SettingsSection]) -> None:
        super().__init__()
        self._settings = shell.settings
        self.setWindowTitle("Assistant Settings")
        tables = {section.title: section.tables for section in sections}
        self.pages = FeaturePages(shell.bridge, database, tables)
        self._search = SettingsSearch(shell.settings, [section.title for section in sections], self.turn_to)
        self.pages.put_on_top(self._search)
        shortcut("Ctrl+F", self, self._search.setFocus)
        for section in sections:
            self.pages.add(section.title, section.title, section.icon, partial(self._build_page, section))
        self.setLayout(row(self.pages))
        shortcut("Ctrl+W", self, self.close)
        self.setMinimumSize(720, 400)
        fit_on_screen(self, 840, 640)

    def turn_to(self, section: str | None, label_text: str = "") -> None:
        """Open a page. The row with that label, if there is one, comes into sight and gets the focus."""
        page = self.pages.open(section)
        if label_text and isinstance(page, QScrollArea):
            QTimer.singleShot(0, page, partial(_bring_into_sight, page, label_text))  # once it is laid out

    def _build_page(self, section: SettingsSection) -> QWidget:
        declared = list(
            self._settings.declared.values()
        )  # in one step: the core may declare another meanwhile
        rows = section.rows([setting for setting in declared if setting.section == section.title])
        title = label(section.title, "title")
        return scrolling(column(title, *rows, STRETCH, gap=16, margins=(32, 24, 32, 24)))


def _bring_into_sight(page: QScrollArea, label_text: str) -> None:
    for control in page.findChildren(QWidget):
        if control.accessibleName() == label_text and control.isVisibleTo(page):
            page.ensureWidgetVisible(control, 0, page.height() // 3)
            control.setFocus()
            return
