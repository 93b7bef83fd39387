"""Builds Settings and the first run from the core's services. It loads when one of them is first opened."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from assistant.base.setting import Section, Setting
from assistant.core.control.actions import OPEN_WINDOW, TOGGLE_CAMERA
from assistant.core.core import Core
from assistant.core.extension.pages import Page, Place
from assistant.ui.emotion import EmotionCard
from assistant.ui.first_run import FirstRun
from assistant.ui.settings.data_page import DataPage
from assistant.ui.settings.dialog import SettingsDialog, SettingsSection
from assistant.ui.settings.encryption_row import EncryptionRow
from assistant.ui.settings.failed_jobs import FailedJobs
from assistant.ui.settings.fields import SettingRow
from assistant.ui.settings.hotkey_row import hotkey_rows
from assistant.ui.settings.model_chooser import IN_MODEL_CHOOSER, ModelChooser
from assistant.ui.settings.nudges_page import nudge_rows
from assistant.ui.settings.privacy_page import privacy_rows
from assistant.ui.settings.problems import Problems
from assistant.ui.settings.senses_page import senses_rows
from assistant.ui.settings.tool_policies import ToolPolicies
from assistant.ui.shell import Shell

Settings = list[Setting[Any]]


def build_settings_dialog(shell: Shell, core: Core) -> SettingsDialog:
    bridge = shell.bridge

    def rows_for(settings: Settings) -> list[QWidget]:
        return [SettingRow(shell, setting) for setting in settings if setting not in IN_MODEL_CHOOSER]

    def below(build_top: Callable[[], QWidget]) -> Callable[[Settings], list[QWidget]]:
        return lambda settings: [build_top(), *rows_for(settings)]

    def of_feature(page: Page) -> SettingsSection:
        return SettingsSection(page.title, page.icon, below(partial(page.build, shell)), page.tables)

    def hotkeys(_: Settings) -> list[QWidget]:
        return hotkey_rows(shell, list(core.actions.all))

    def tools(settings: Settings) -> list[QWidget]:
        return [*rows_for(settings), ToolPolicies(shell, core.executor)]

    def senses(settings: Settings) -> list[QWidget]:
        return senses_rows(shell, core.permissions, EmotionCard(shell, core.emotions, core.camera), settings)

    def data_page() -> QWidget:
        return DataPage(shell, core.data, core.retention, core.database)

    def problems(_: Settings) -> list[QWidget]:
        return [FailedJobs(bridge, core.jobs), Problems(bridge, core.errors, core.jobs, core.paths)]

    sections = [
        SettingsSection(Section.GENERAL, "sliders", rows_for),
        SettingsSection(Section.MODEL, "chip", below(partial(ModelChooser, shell, core.llm, core.keys))),
        SettingsSection("Hotkeys", "keyboard", hotkeys),
        SettingsSection(Section.TOOLS, "bolt", tools),
        *(of_feature(page) for page in core.added.pages[Place.SETTINGS]),
        SettingsSection(Section.SENSES, "eye", senses),
        SettingsSection(Section.NUDGES, "nudge", partial(nudge_rows, shell, core.nudges)),
        SettingsSection(Section.PRIVACY, "shield", partial(privacy_rows, shell, core.privacy, core.outbound)),
        SettingsSection(Section.DATA, "archive", below(data_page)),
        SettingsSection("Problems", "alert", problems),
    ]
    return SettingsDialog(shell, core.database, sections)


def build_first_run(shell: Shell, core: Core) -> FirstRun:
    for_later = {OPEN_WINDOW, TOGGLE_CAMERA, *(action.name for action in core.nudge_answers.actions)}
    hotkeys = [
        action for action in core.actions.all if not action.is_optional and action.name not in for_later
    ]
    return FirstRun(
        shell,
        core.actions,
        core.helper_models,
        optional_steps=core.added.pages[Place.FIRST_RUN],
        hotkeys=hotkeys,
        model_chooser=ModelChooser(shell, core.llm, core.keys),
        encryption=EncryptionRow(shell.bridge, core.data, core.database),
    )
