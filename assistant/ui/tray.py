import sys
from enum import Enum
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from assistant.base.events import Changed
from assistant.base.values import Trigger
from assistant.core.chats.chat import ChatUpdated
from assistant.core.control.actions import ASK, OPEN_WINDOW, TOGGLE_CAMERA, TOGGLE_PRIVACY_MODE
from assistant.core.emotion.camera_watch import CameraChanged
from assistant.core.emotion.settings import CAMERA
from assistant.core.models.manager import DownloadProgress
from assistant.core.nudges.settings import DO_NOT_DISTURB, ENABLED
from assistant.privacy.manager import PAUSES
from assistant.ui.theme import tile

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

LOOK_AGAIN_MS = 2000
ITEMS = {ASK: "Ask", OPEN_WINDOW: "Open", TOGGLE_PRIVACY_MODE: "Privacy mode", TOGGLE_CAMERA: "Camera"}


class TrayState(Enum):
    IDLE = "app", "Assistant"
    WORKING = "tray-working", "Assistant is working"
    LISTENING = "tray-listening", "Assistant is listening"
    CAMERA = "tray-camera", "Assistant is using the camera"
    PRIVATE = "tray-private", "Assistant is in privacy mode"


class Tray(QObject):
    def __init__(self, shell: "Shell") -> None:
        super().__init__(shell)
        self._shell, self._core = shell, shell.core
        self._listening = False
        self.state: TrayState | None = None
        self.icon: QSystemTrayIcon | None = None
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
        self.menu.addAction("Settings", lambda: shell.open_settings())
        self.menu.addAction("Quit", shell.quit)
        shell.bridge.announced.connect(self._on_event)
        self._label_items()
        self._appear()

    @property
    def available(self) -> bool:
        return QSystemTrayIcon.isSystemTrayAvailable()

    def _appear(self) -> None:
        """Qt picks the tray's protocol when the icon is made, so it is made once there is a tray."""
        if not self.available:
            QTimer.singleShot(LOOK_AGAIN_MS, self, self._appear)
            return
        self.icon, self.state = QSystemTrayIcon(self), None
        self.icon.setContextMenu(self.menu)
        self.icon.activated.connect(self._clicked)
        self._show_state()
        self.icon.show()

    def _run(self, action: str) -> None:
        self._label_items()  # a tick follows the setting, and not the click
        self._shell.bridge.run(self._core.actions.run(action, Trigger.UI_CLICK))

    def _toggle_quiet(self) -> None:
        self._label_items()
        settings = self._core.settings
        self._shell.bridge.run(settings.set(DO_NOT_DISTURB, not settings.get(DO_NOT_DISTURB)))

    def _pause(self, minutes: int) -> None:
        self._shell.bridge.run(self._core.privacy.pause(minutes))

    def _clicked(self, reason: QSystemTrayIcon.ActivationReason) -> None:
        if (
            reason == QSystemTrayIcon.ActivationReason.Trigger and sys.platform != "darwin"
        ):  # there it opens the menu
            self._run(OPEN_WINDOW)

    def set_listening(self, listening: bool) -> None:
        self._listening = listening
        self._show_state()

    def _on_event(self, event: object) -> None:
        if isinstance(event, Changed):
            self._label_items()
        if isinstance(event, Changed | CameraChanged | ChatUpdated | DownloadProgress):
            self._show_state()

    def _label_items(self) -> None:
        for name, title in ITEMS.items():
            self._items[name].setText(f"{title}\t{keys}" if (keys := self._shell.keys_for(name)) else title)
        self._items[TOGGLE_CAMERA].setChecked(self._core.settings.get(CAMERA))
        self._items[TOGGLE_PRIVACY_MODE].setChecked(self._core.privacy.is_on)
        self._quiet.setChecked(self._core.settings.get(DO_NOT_DISTURB))
        self._quiet.setVisible(self._core.settings.get(ENABLED))

    def _show_state(self) -> None:
        if self._listening:
            state = TrayState.LISTENING
        elif self._core.camera.is_open:
            state = TrayState.CAMERA
        elif self._core.privacy.is_on:
            state = TrayState.PRIVATE
        else:
            state = (
                TrayState.WORKING
                if self._core.orchestrator.is_busy() or self._core.models.progress
                else TrayState.IDLE
            )
        if self.icon and state is not self.state:
            self.icon.setIcon(tile(state.value[0]))
            self.icon.setToolTip(state.value[1])
        self.state = state

    def close(self) -> None:
        if self.icon:
            self.icon.hide()
        self.menu.deleteLater()
