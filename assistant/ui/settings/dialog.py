from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QDialog, QWidget

from assistant.base.setting import Section
from assistant.core.extension.pages import Page, Place
from assistant.core.llm.settings import BASE_URL, PROVIDER
from assistant.ui.feature_pages import FeaturePages
from assistant.ui.settings.data_page import DataPage
from assistant.ui.settings.failed_jobs import FailedJobs
from assistant.ui.settings.fields import SettingRow
from assistant.ui.settings.hotkey_row import HotkeyRow
from assistant.ui.settings.model_chooser import ModelChooser
from assistant.ui.settings.nudges_page import nudge_rows
from assistant.ui.settings.privacy_page import PauseRow, Requests, sharing_rows
from assistant.ui.settings.problems import Problems
from assistant.ui.settings.senses_page import senses_rows
from assistant.ui.settings.tool_policies import ToolPolicies
from assistant.ui.widgets.layout import STRETCH, column, fit_on_screen, label, row, scrolling, shortcut

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

IN_MODEL_CHOOSER = (PROVIDER, BASE_URL)


def _built(page: Page, shell: "Shell") -> list[QWidget]:
    return [page.build(shell)]


class SettingsDialog(QDialog):
    """Each declared setting appears on its section's page, below what that page has of its own."""

    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self._shell = shell
        self._bridge = bridge = shell.bridge
        self.setWindowTitle("Assistant Settings")
        of_features = {page.title: page for page in shell.core.added.pages[Place.SETTINGS]}
        self.pages = FeaturePages(bridge, of_features)
        pages: list[tuple[str, str, Callable[[], list[QWidget]]]] = [
            (Section.GENERAL, "sliders", list),
            (Section.MODEL, "chip", lambda: [ModelChooser(shell)]),
            ("Hotkeys", "keyboard", self._hotkeys),
            (Section.TOOLS, "bolt", list),
            *((page.title, page.icon, partial(_built, page, shell)) for page in of_features.values()),
            (Section.SENSES, "eye", list),
            (Section.NUDGES, "nudge", list),
            (Section.PRIVACY, "shield", list),
            (Section.DATA, "archive", lambda: [DataPage(shell)]),
            ("Problems", "alert", lambda: [FailedJobs(bridge), Problems(bridge)]),
        ]
        for title, icon, own_part in pages:
            self.pages.add(title, title, icon, partial(self._page, title, own_part))
        self.setLayout(row(self.pages))
        shortcut("Ctrl+W", self, self.close)
        self.setMinimumSize(720, 400)
        fit_on_screen(self, 840, 640)

    def _page(self, title: str, own_part: Callable[[], list[QWidget]]) -> QWidget:
        declared = self._bridge.core.settings.declared.values()
        settings = [each for each in declared if each.section == title and each not in IN_MODEL_CHOOSER]
        if title == Section.SENSES:
            rows = senses_rows(self._shell, settings)
        elif title == Section.NUDGES:
            rows = nudge_rows(self._shell, settings)
        else:
            rows = [*own_part(), *(SettingRow(self._shell, setting) for setting in settings)]
        rows += [ToolPolicies(self._shell)] if title == Section.TOOLS else []
        if title == Section.PRIVACY:
            rows = [
                rows[0],
                PauseRow(self._shell),
                Requests(self._shell),
                *rows[1:],
                *sharing_rows(self._shell),
            ]
        return scrolling(column(label(title, "title"), *rows, STRETCH, gap=16, margins=(32, 24, 32, 24)))

    def _hotkeys(self) -> list[QWidget]:
        hint = label("They are for any application. Click one, then press the new keys.", "muted")
        return [
            hint,
            *(
                HotkeyRow(self._shell, action)
                for action in self._bridge.core.actions.all
                if not action.is_optional
            ),
        ]
