"""The Settings window."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from PySide6.QtWidgets import QDialog, QWidget

from assistant.base.setting import Setting
from assistant.store.database import Database
from assistant.ui.feature_pages import FeaturePages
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
        for section in sections:
            self.pages.add(section.title, section.title, section.icon, partial(self._build_page, section))
        self.setLayout(row(self.pages))
        shortcut("Ctrl+W", self, self.close)
        self.setMinimumSize(720, 400)
        fit_on_screen(self, 840, 640)

    def _build_page(self, section: SettingsSection) -> QWidget:
        declared = list(
            self._settings.declared.values()
        )  # in one step: the core may declare another meanwhile
        rows = section.rows([setting for setting in declared if setting.section == section.title])
        title = label(section.title, "title")
        return scrolling(column(title, *rows, STRETCH, gap=16, margins=(32, 24, 32, 24)))
