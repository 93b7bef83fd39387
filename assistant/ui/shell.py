"""Owns the windows, and is how one of them opens another. All but the overlay are built on first use."""

from collections.abc import Callable
from functools import cached_property, partial
from typing import TYPE_CHECKING, TypeVar, cast

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QDialog, QWidget
from shiboken6 import isValid

from assistant.base.events import Changed, Topic
from assistant.base.setting import Section
from assistant.base.text import one_line
from assistant.base.values import Remedy
from assistant.core.chats.chat import Chat, ChatUpdated
from assistant.core.control.actions import OverlayRequested, WindowRequested
from assistant.core.emotion.camera_watch import CameraChanged, CameraConsentNeeded
from assistant.core.extension.popups import Popup, PopupWithdrawn
from assistant.core.nudges.answers import ExplanationRequested
from assistant.core.nudges.live import NudgeClosed, NudgeShown
from assistant.core.senses.context import Context
from assistant.core.settings import SETUP_DONE, THEME
from assistant.core.tools.step import Approval, Call
from assistant.inference.catalogue import Model
from assistant.native.chime import chime
from assistant.native.heap import give_back_free_memory
from assistant.native.session import Session, current_session
from assistant.native.wayland.abilities import keeps_its_windows_to_itself
from assistant.native.wayland.compositors import let_float
from assistant.privacy.manager import PRIVACY_MODE
from assistant.store.settings import SettingChanged
from assistant.ui.bridge import Bridge
from assistant.ui.chat.panel import ChatPanel
from assistant.ui.clipboard import QtClipboard
from assistant.ui.overlay import Overlay
from assistant.ui.summoning.summoner import Summoner
from assistant.ui.theme import theme
from assistant.ui.tray import Tray
from assistant.ui.widgets.dialogs import tell

if TYPE_CHECKING:
    from assistant.ui.first_run import FirstRun
    from assistant.ui.importing import ImportBar
    from assistant.ui.main_window import MainWindow
    from assistant.ui.notices import Notices
    from assistant.ui.nudges.notice import NudgeNotice
    from assistant.ui.nudges.popup import NudgePopup
    from assistant.ui.paste import Paster
    from assistant.ui.popups import Popups
    from assistant.ui.settings.dialog import SettingsDialog

W = TypeVar("W", bound=QWidget)
REMEDY_SECTIONS = {Remedy.VOICE_SETTINGS: Section.VOICE, Remedy.SENSES_SETTINGS: Section.SENSES}
FLOATING = ("Assistant Settings", "Welcome to Assistant")
TRAY_GRACE_MS = 15_000  # at login, the panel may start after us


class Shell(QObject):
    closing = Signal()  # the core still runs

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self.bridge, self.core = bridge, bridge.core
        self.windows: dict[str, QWidget] = {}
        self.paths = self.core.paths
        self.settings = self.core.settings
        self.hotkeys = self.core.hotkeys
        self.summoner = Summoner(bridge, self.core.sensors, self.hotkeys)
        theme().choose(self.core.settings.get(THEME))
        self.overlay = Overlay(self)
        self.tray = Tray(self)
        self._message: QDialog | None = None
        self._camera_problem = ""
        self._awaiting_approval: dict[Chat, Approval] = {}
        self.core.executor.attended, self.core.clipboard.system = True, QtClipboard(bridge)
        self.core.nudges.overlay_is_open = partial(bridge.on_qt_thread, self.overlay.isVisible)
        bridge.announced.connect(self._on_event)
        bridge.unhandled_failure.connect(self._show_failure)
        for feature in self.core.features:
            if feature.attach:
                feature.attach(self)

    @cached_property
    def main_window(self) -> "MainWindow":
        from assistant.ui.main_window import MainWindow

        return MainWindow(self)

    @cached_property
    def settings_dialog(self) -> "SettingsDialog":
        from assistant.ui.settings.dialog import SettingsDialog

        return SettingsDialog(self)

    @cached_property
    def first_run(self) -> "FirstRun":
        from assistant.ui.first_run import FirstRun

        return FirstRun(self)

    @cached_property
    def popups(self) -> "Popups":
        from assistant.ui.popups import Popups

        return Popups()

    @cached_property
    def unasked_popups(self) -> "Popups | Notices":
        if not keeps_its_windows_to_itself():
            return self.popups
        from assistant.ui.notices import Notices

        return Notices(self)

    @cached_property
    def nudge_popup(self) -> "NudgePopup | NudgeNotice":
        if keeps_its_windows_to_itself():
            from assistant.ui.nudges.notice import NudgeNotice

            return NudgeNotice(self)
        from assistant.ui.nudges.popup import NudgePopup

        return NudgePopup(self)

    @cached_property
    def paster(self) -> "Paster":
        from assistant.ui.paste import Paster

        return Paster(self.bridge, self.core.sensors, self.hotkeys)

    def in_overlay(self) -> tuple[Chat, Context] | None:
        """Return the overlay's chat and what goes with its next question, or None while it is closed."""
        if not self.overlay.isVisible():
            return None
        return self.overlay.panel.chat, self.overlay.panel.context

    def window(self, name: str, build: Callable[[], W]) -> W:
        """A feature's own, built on first use."""
        if name not in self.windows:
            self.windows[name] = build()
        return cast(W, self.windows[name])

    @property
    def importing(self) -> "ImportBar":
        return self.main_window.importing

    @property
    def is_private(self) -> bool:
        return self.settings.get(PRIVACY_MODE)

    def greet(self, *, background: bool) -> None:
        """Show what a start should: the first run, or a window where no tray would lead to one."""
        if not background and not self.core.settings.get(SETUP_DONE):
            self.present(self.first_run)
        elif not (background and current_session() is Session.WAYLAND):  # there its launcher leads to one
            QTimer.singleShot(TRAY_GRACE_MS if background else 0, self, self.stay_reachable)

    def stay_reachable(self) -> None:
        if not self.tray.available:
            self.open_page()

    def _on_event(self, event: object) -> None:
        if isinstance(event, OverlayRequested):
            self.overlay.summon(event)
        elif isinstance(event, WindowRequested):
            setting_up = "first_run" in self.__dict__ and self.first_run.isVisible()
            self.present(self.first_run) if setting_up else self.open_page()
        elif isinstance(event, Popup):
            choices = [(name, partial(self._choose, call)) for name, call in event.choices]
            self.unasked_popups.add(event.key, event.icon, event.title, event.text, choices)
            if event.chimes:
                self.bridge.run(chime())
        elif isinstance(event, PopupWithdrawn):
            self.unasked_popups.withdraw(event.key)
        elif "popups" in self.__dict__ and event == Changed(Topic.DATA):
            self.popups.withdraw_texts()
        elif isinstance(event, NudgeShown):
            self.nudge_popup.present(event)
        elif isinstance(event, NudgeClosed):
            self.nudge_popup.withdraw()
        elif event == ExplanationRequested():
            self.nudge_popup.explain()
        elif isinstance(event, ChatUpdated):
            self._point_to_approval(event.chat)
        elif event == CameraConsentNeeded():
            from assistant.ui.camera_consent import ask_for_camera

            if not (self._message and isValid(self._message) and self._message.isVisible()):
                self._message = ask_for_camera(self.bridge)
            self.present(self._message)
        elif event == CameraChanged() and (problem := self.core.camera.problem) != self._camera_problem:
            self._camera_problem = problem
            if problem:
                self.notify(problem)
        elif event == SettingChanged(THEME):
            theme().choose(self.core.settings.get(THEME))

    def _choose(self, call: Call) -> None:
        self.bridge.run(self.core.orchestrator.act(call))

    def _point_to_approval(self, chat: Chat) -> None:
        """A question that comes up while its chat is out of sight must not wait unnoticed."""
        step = next((step for turn in chat.turns[-1:] for step in turn.steps if step.approval), None)
        key, known = f"approval {id(chat)}", self._awaiting_approval.pop(chat, None)
        if step is None or step.approval is None:
            if known and "unasked_popups" in self.__dict__:
                self.unasked_popups.withdraw(key)
            return
        self._awaiting_approval[chat] = step.approval
        window = QApplication.activeWindow()
        panels = window.findChildren(ChatPanel) if window else []
        if known is not step.approval and not any(
            each.chat is chat and each.composer.isVisible() for each in panels
        ):
            review = ("Review", partial(self.open_page, "chats", chat))
            self.unasked_popups.add(
                key, "shield", "A tool needs your approval", one_line(step.action, 120), [review]
            )

    def open_page(self, page_id: str | None = None, item: object = None) -> None:
        """A page that can show single items has a `show_item` method."""
        page = self.main_window.pages.open(page_id)
        if item is not None:
            page.show_item(item)  # type: ignore[attr-defined]
        self.present(self.main_window)
        self.main_window.pages.enter()

    def open_settings(self, section: str | None = None) -> None:
        self.settings_dialog.pages.open(section)
        self.present(self.settings_dialog)

    def present(self, window: QWidget) -> None:
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.installEventFilter(self)
        if current_session() is Session.WAYLAND and window.windowTitle() in FLOATING:
            let_float(window.windowTitle())
        window.show()
        window.raise_()
        window.activateWindow()
        self.summoner.claim_focus(window)

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and isinstance(window, QWidget):
            QTimer.singleShot(0, window, lambda: _free_pixels(window))
        return False

    def keys_for(self, action: str) -> str:
        """The hotkey to mention for an action; empty where it has none that works."""
        binding = self.core.hotkeys.binding(action)
        return str(binding.combo) if binding.enabled and not binding.problem else ""

    def apply_remedy(self, remedy: Remedy) -> None:
        if remedy is Remedy.LEAVE_PRIVACY_MODE:
            self.bridge.run(self.core.settings.set(PRIVACY_MODE, False))
        else:
            self.open_settings(REMEDY_SECTIONS.get(remedy, Section.MODEL))

    def upgrade_model(self) -> None:
        self.download_model()
        self.open_settings(Section.MODEL)

    def download_model(self, model: Model | None = None) -> None:
        """The download outlives the window that began it, so its end is announced from the tray."""

        def ready(installed: Model) -> None:
            self.notify(" ".join([*self.core.models.notes, f"{installed.title} is ready."]))

        if not self.core.models.progress:
            self.bridge.run(self.core.models.install_and_use(model), ready, self.notify)

    def notify(self, text: str) -> None:
        if "settings_dialog" in self.__dict__ and self.settings_dialog.isActiveWindow():
            return
        if self.tray.icon:
            self.tray.icon.showMessage("Assistant", text, self.tray.icon.icon())
        else:
            self.unasked_popups.add("notice", "info", "Assistant", text, ())

    def _show_failure(self, text: str) -> None:
        self._message = tell("That did not work", text)

    def quit(self) -> None:
        QApplication.exit()

    def close(self) -> None:
        self.closing.emit()
        self.tray.close()
        for window in (*self.__dict__.values(), *self.windows.values()):
            if isinstance(window, QWidget) and isValid(window):
                window.hide()
                window.deleteLater()


def _free_pixels(window: QWidget) -> None:
    """A closed window keeps its widgets, and so what was typed in them."""
    if not window.isVisible():
        window.destroy()
        give_back_free_memory()
