"""The icon in the system tray, and its menu."""

import sys
from collections.abc import Callable
from enum import Enum
from functools import partial

from PySide6.QtCore import QObject, QTimer
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QApplication, QMenu, QSystemTrayIcon

from assistant.base.events import Changed
from assistant.base.values import Trigger
from assistant.core.chats.snapshot import ChatUpdated
from assistant.core.control.actions import (
    ASK,
    DICTATE,
    OPEN_WINDOW,
    TOGGLE_CAMERA,
    TOGGLE_PRIVACY_MODE,
    Actions,
)
from assistant.core.models.manager import DownloadProgress
from assistant.core.nudges.settings import DO_NOT_DISTURB, ENABLED
from assistant.core.senses.emotion.camera_watch import CameraChanged, CameraWatch
from assistant.core.senses.emotion.settings import CAMERA
from assistant.privacy.manager import PAUSES, PrivacyManager
from assistant.store.settings import SettingsManager
from assistant.ui.bridge import Bridge
from assistant.ui.theme import tile

LOOK_AGAIN_MS = 2000  # Qt does not announce a tray that starts after us
ITEMS = {
    ASK: "Ask",
    DICTATE: "Dictate",
    OPEN_WINDOW: "Open",
    TOGGLE_PRIVACY_MODE: "Privacy mode",
    TOGGLE_CAMERA: "Camera",
}


class TrayState(Enum):
    """What the icon shows. Each value is the picture's name and the tool tip."""

    IDLE = "app", "Assistant"
    WORKING = "tray-working", "Assistant is working"
    LISTENING = "tray-listening", "Assistant is listening"
    CAMERA = "tray-camera", "Assistant is using the camera"
    PRIVATE = "tray-private", "Assistant is in privacy mode"


class Tray(QObject):
    """Shows what the app is doing or sensing, and offers the main actions."""

    def __init__(
        self,
        bridge: Bridge,
        actions: Actions,
        settings: SettingsManager,
        privacy: PrivacyManager,
        camera: CameraWatch,
        *,
        is_working: Callable[[], bool],
        keys_for: Callable[[str], str],
        open_settings: Callable[[], None],
    ) -> None:
        super().__init__()
        self._bridge = bridge
        self._actions = actions
        self._settings = settings
        self._privacy = privacy
        self._camera = camera
        self._is_working = is_working
        self._keys_for = keys_for
        self._listening: set[object] = set()
        self.state: TrayState | None = None
        self.icon: QSystemTrayIcon | None = None
        self._build_menu(open_settings)
        bridge.announced.connect(self._on_event)
        self._label_items()
        self._appear()

    def _build_menu(self, open_settings: Callable[[], None]) -> None:
        self.menu = QMenu()
        self._items = {name: self.menu.addAction("", partial(self._run, name)) for name in ITEMS}
        for name in (TOGGLE_CAMERA, TOGGLE_PRIVACY_MODE):
            self._items[name].setCheckable(True)
        pauses = QMenu("Pause for", self.menu)
        self.menu.insertMenu(self._items[TOGGLE_CAMERA], pauses)
        for title, minutes in PAUSES.items():
            pauses.addAction(title, partial(self._pause, minutes))
        self._quiet = self.menu.addAction(DO_NOT_DISTURB.label, self._toggle_quiet)
        self._quiet.setCheckable(True)
        self.menu.addSeparator()
        self.menu.addAction("Settings", lambda: open_settings())
        self.menu.addAction("Quit", lambda: QApplication.exit())

    def insert_after(self, action_name: str, item: QAction) -> None:
        """Puts a feature's item into the menu."""
        items = self.menu.actions()
        self.menu.insertAction(items[items.index(self._items[action_name]) + 1], item)

    @property
    def available(self) -> bool:
        """Whether the desktop has a tray at this moment."""
        return QSystemTrayIcon.isSystemTrayAvailable()

    def _appear(self) -> None:
        """Qt picks the tray's protocol when the icon is made, so it is made once there is a tray."""
        if not self.available:
            QTimer.singleShot(LOOK_AGAIN_MS, self, self._appear)
            return
        self.icon = QSystemTrayIcon(self)
        self.state = None
        self.icon.setContextMenu(self.menu)
        self.icon.activated.connect(self._clicked)
        self._show_state()
        self.icon.show()

    def _run(self, action: str) -> None:
        self._label_items()  # a tick follows the setting, and not the click
        self._bridge.run(self._actions.run(action, Trigger.UI_CLICK))

    def _toggle_quiet(self) -> None:
        self._label_items()
        self._bridge.run(self._settings.set(DO_NOT_DISTURB, not self._settings.get(DO_NOT_DISTURB)))

    def _pause(self, minutes: int) -> None:
        self._bridge.run(self._privacy.pause(minutes))

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        click_opens_the_menu = sys.platform == "darwin"
        if reason == QSystemTrayIcon.ActivationReason.Trigger and not click_opens_the_menu:
            self._run(OPEN_WINDOW)

    def set_listening(self, who: object, *, is_listening: bool) -> None:
        """The icon shows it while anything listens."""
        if is_listening:
            self._listening.add(who)
        else:
            self._listening.discard(who)
        self._show_state()

    def _on_event(self, event: object) -> None:
        if isinstance(event, Changed):
            self._label_items()
        if isinstance(event, Changed | CameraChanged | ChatUpdated | DownloadProgress):
            self._show_state()

    def _label_items(self) -> None:
        for name, title in ITEMS.items():
            keys = self._keys_for(name)
            self._items[name].setText(f"{title}\t{keys}" if keys else title)
        self._items[TOGGLE_CAMERA].setChecked(self._settings.get(CAMERA))
        self._items[TOGGLE_PRIVACY_MODE].setChecked(self._privacy.is_on)
        self._quiet.setChecked(self._settings.get(DO_NOT_DISTURB))
        self._quiet.setVisible(self._settings.get(ENABLED))

    def _present_state(self) -> TrayState:
        if self._listening:
            return TrayState.LISTENING
        if self._camera.is_open:
            return TrayState.CAMERA
        if self._privacy.is_on:
            return TrayState.PRIVATE
        if self._is_working():
            return TrayState.WORKING
        return TrayState.IDLE

    def _show_state(self) -> None:
        state = self._present_state()
        if self.icon and state is not self.state:
            picture, tip = state.value
            self.icon.setIcon(tile(picture))
            self.icon.setToolTip(tip)
        self.state = state

    def close(self) -> None:
        if self.icon:
            self.icon.hide()
        self.menu.deleteLater()
