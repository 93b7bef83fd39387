"""Opens the core, builds each window from the services that it uses, and hands the core's events to them."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QDialog
from shiboken6 import isValid

from assistant.base.events import Changed, Topic
from assistant.base.paths import Paths
from assistant.core.attendant import Attendant
from assistant.core.chats.snapshot import ChatHandle
from assistant.core.control.actions import OverlayRequested, WindowRequested
from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Place
from assistant.core.nudges.answers import ExplanationRequested
from assistant.core.nudges.live import NudgeClosed, NudgeShown
from assistant.core.popups import Popup, PopupWithdrawn
from assistant.core.senses.context import Context
from assistant.core.senses.emotion.camera_watch import CameraChanged, CameraConsentNeeded
from assistant.core.settings import SETUP_DONE, THEME
from assistant.core.tools.step import Call
from assistant.native.chime import chime
from assistant.native.session import Session, current_session
from assistant.native.wayland.abilities import confines_applications
from assistant.privacy.manager import PRIVACY_MODE
from assistant.store.settings import SettingChanged
from assistant.ui.bridge import Bridge
from assistant.ui.chat.approval_reminder import ApprovalReminder
from assistant.ui.chat_services import ChatServices
from assistant.ui.clipboard import QtClipboard
from assistant.ui.overlay import Overlay
from assistant.ui.shell import POPUPS, SETTINGS, Shell
from assistant.ui.theme import theme
from assistant.ui.tray import Tray
from assistant.ui.widgets.dialogs import tell

if TYPE_CHECKING:
    from assistant.ui.first_run import FirstRun
    from assistant.ui.importing import ImportBar
    from assistant.ui.main_window import MainWindow
    from assistant.ui.nudges.notice import NudgeNotice
    from assistant.ui.nudges.popup import NudgePopup
    from assistant.ui.settings.dialog import SettingsDialog

Features = Sequence[Callable[[Core], Feature]]
MAIN_WINDOW = "main window"
FIRST_RUN = "first run"
TRAY_GRACE_MS = 15_000  # at login, the panel may start after us


class Windows(Shell):
    """All of the tray app's windows. Only the overlay and the tray are built at the start."""

    def __init__(self, bridge: Bridge, paths: Paths, features: Features) -> None:
        attendant = Attendant(
            can_approve=True,
            clipboard=QtClipboard(bridge),
            overlay_is_open=partial(bridge.on_qt_thread, lambda: self.overlay.isVisible()),
            until_drawn=bridge.until_drawn,
        )
        core = bridge.start(lambda: Core(paths, features, attendant=attendant).running())
        bridge.connect_to(core.events, core.errors)
        super().__init__(
            bridge, paths, core.settings, core.hotkeys, core.sensors, core.models, core.llm.target
        )
        self.core = core
        self.chat_services = ChatServices(
            core.chat_access,
            core.added.evidence,
            core.context,
            core.screen,
            core.permissions,
            core.emotions,
            core.camera,
        )
        self._message: QDialog | None = None
        self._camera_problem = ""

        theme().choose(core.settings.get(THEME))
        self.overlay: Overlay = self.window("overlay", self._build_overlay)
        self.tray = self._build_tray()
        ApprovalReminder(self)
        bridge.announced.connect(self._on_event)
        bridge.unhandled_failure.connect(self._show_failure)
        for feature in core.features:
            if feature.attach:
                feature.attach(self)

    def _build_overlay(self) -> Overlay:
        core = self.core
        return Overlay(self, self.chat_services, core.launcher, core.actions, core.events)

    def _build_tray(self) -> Tray:
        core = self.core
        tray = Tray(
            self.bridge,
            core.actions,
            core.settings,
            core.privacy,
            core.camera,
            is_working=lambda: core.orchestrator.is_busy() or bool(core.models.progress),
            keys_for=self.keys_for,
            open_settings=self.open_settings,
        )
        tray.setParent(self)
        return tray

    @property
    def main_window(self) -> "MainWindow":
        return self.window(MAIN_WINDOW, self._build_main_window)

    def _build_main_window(self) -> "MainWindow":
        from assistant.ui.importing import ImportBar
        from assistant.ui.main_window import MainWindow

        core = self.core
        importing = ImportBar(self.bridge, core.imports, core.orchestrator)
        return MainWindow(self, core.added.pages[Place.MAIN_WINDOW], importing, core.privacy, core.database)

    @property
    def importing(self) -> "ImportBar":
        return self.main_window.importing

    @property
    def settings_dialog(self) -> "SettingsDialog":
        from assistant.app.setup_windows import build_settings_dialog

        return self.window(SETTINGS, partial(build_settings_dialog, self, self.core))

    @property
    def first_run(self) -> "FirstRun":
        from assistant.app.setup_windows import build_first_run

        return self.window(FIRST_RUN, partial(build_first_run, self, self.core))

    @cached_property
    def nudge_popup(self) -> "NudgePopup | NudgeNotice":
        core = self.core
        if confines_applications():
            from assistant.ui.nudges.notice import NudgeNotice

            return NudgeNotice(self, core.nudges, core.nudge_answers)
        from assistant.ui.nudges.popup import NudgePopup

        return self.window("nudge", partial(NudgePopup, self, core.nudges, core.nudge_answers))

    def open_page(self, page_id: str | None = None, item: object = None) -> None:
        page = self.main_window.pages.open(page_id)
        if item is not None:
            page.show_item(item)  # type: ignore[attr-defined]
        self.present(self.main_window)
        self.main_window.pages.enter()

    def open_settings(self, section: str | None = None, label: str = "") -> None:
        self.settings_dialog.turn_to(section, label)
        self.present(self.settings_dialog)

    def in_overlay(self) -> tuple[ChatHandle, Context] | None:
        if not self.overlay.isVisible():
            return None
        return self.overlay.panel.chat.handle, self.overlay.panel.context

    def greet(self, *, background: bool) -> None:
        """Show what a start should: the first run, or a window where no tray would lead to one."""
        if not background and not self.settings.get(SETUP_DONE):
            self.present(self.first_run)
        elif not background:
            QTimer.singleShot(0, self, self.stay_reachable)
        elif current_session() is not Session.WAYLAND:  # there its launcher leads to a window
            QTimer.singleShot(TRAY_GRACE_MS, self, self.stay_reachable)

    def _on_event(self, event: object) -> None:
        match event:
            case OverlayRequested():
                self.overlay.summon(event)
            case WindowRequested():
                self._show_a_window()
            case Popup():
                self._show_popup(event)
            case PopupWithdrawn():
                self.unasked_popups.withdraw(event.key)
            case Changed(topic=Topic.DATA) if POPUPS in self.windows:
                self.popups.withdraw_texts()
            case SettingChanged() if event == SettingChanged(PRIVACY_MODE) and POPUPS in self.windows:
                self.popups.withdraw_texts()
            case NudgeShown():
                self.nudge_popup.present(event)
            case NudgeClosed():
                self.nudge_popup.withdraw()
            case ExplanationRequested():
                self.nudge_popup.explain()
            case CameraConsentNeeded():
                self._ask_for_camera()
            case CameraChanged():
                self._tell_camera_problem()
            case SettingChanged() if event == SettingChanged(THEME):
                theme().choose(self.settings.get(THEME))

    def _show_a_window(self) -> None:
        if FIRST_RUN in self.windows and self.first_run.isVisible():
            self.present(self.first_run)
        else:
            self.open_page()

    def _show_popup(self, popup: Popup) -> None:
        choices = [(name, partial(self._act, popup, call)) for name, call in popup.choices]
        self.unasked_popups.add(popup.key, popup.icon, popup.title, popup.text, choices)
        if popup.chimes:
            self.bridge.run(chime())

    def _act(self, popup: Popup, call: Call) -> None:
        if popup.goes_at_a_choice:
            self.unasked_popups.withdraw(popup.key)
        self.bridge.run(self.core.orchestrator.act(call))

    def _ask_for_camera(self) -> None:
        from assistant.ui.camera_consent import ask_for_camera

        if not (self._message and isValid(self._message) and self._message.isVisible()):
            self._message = ask_for_camera(self.bridge, self.settings)
        self.present(self._message)

    def _tell_camera_problem(self) -> None:
        problem = self.core.camera.problem
        if problem and problem != self._camera_problem:
            self.notify(problem)
        self._camera_problem = problem

    def _show_failure(self, text: str) -> None:
        self._message = tell("That did not work", text)

    def close(self) -> None:
        """Let the views save what is typed in them, and take every window away. The core still runs."""
        self.closing.emit()
        self.tray.close()
        for window in (*self.windows.values(), self._message):
            if window and isValid(window):
                window.hide()
                window.deleteLater()
