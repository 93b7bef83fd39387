"""The rows of Settings that concern the microphone."""

import asyncio
from collections.abc import Mapping
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.values import Permission, PermissionStatus
from assistant.features.voice.settings import MICROPHONE
from assistant.features.voice.views.meter import Meter
from assistant.privacy.microphone import Microphone
from assistant.privacy.permissions import PermissionManager
from assistant.store.settings import SettingChanged
from assistant.ui.settings.fields import EDITOR_WIDTH, ComboBox, FormRow
from assistant.ui.widgets.controls import Button, Toggle
from assistant.ui.widgets.layout import column

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

LOOK_AGAIN_MS = 2000
TEST_SECONDS = 30
METER_BARS = 30


class MicrophoneRows(QWidget):
    """Lets the user allow the microphone, choose one, and test it."""

    def __init__(self, shell: "Shell", microphone: Microphone, permissions: PermissionManager) -> None:
        super().__init__()
        self._bridge = shell.bridge
        self._settings = shell.settings
        self._tray = shell.tray
        self._microphone = microphone
        self._permissions = permissions
        self._connected: list[str] = []  # the names of the microphones
        self._testing: Future[None] | None = None
        self._build()
        self._looking = QTimer(self, singleShot=True, interval=LOOK_AGAIN_MS)
        self._looking.timeout.connect(self._look_for_devices)
        self._bridge.announced.connect(self._on_event)
        self._list_devices()

    def _build(self) -> None:
        self._allowed = Toggle("Use the microphone")
        self._allowed.clicked.connect(self._allow)
        self._devices = ComboBox()
        self._devices.activated.connect(self._choose)
        self._meter = Meter(METER_BARS)
        self._test = Button("Test", self._toggle_test)
        self._test.setFixedWidth(EDITOR_WIDTH - self._meter.width() - 8)
        self._test_row = FormRow(
            "Level", "Press Test and speak: the bars should move.", self._meter, self._test
        )
        promise = "It is open only while you talk. No sound is saved, or leaves this machine."
        allowed_row = FormRow("Use the microphone", promise, self._allowed)
        devices_row = FormRow("Microphone", "", self._devices)
        self.setLayout(column(allowed_row, devices_row, self._test_row, gap=16))

    def showEvent(self, event: QShowEvent) -> None:
        self._bridge.run(self._permissions.statuses(), self._show_permission)
        self._look_for_devices()

    def hideEvent(self, event: QHideEvent) -> None:
        self._looking.stop()
        self._stop_test()

    def _show_permission(self, statuses: Mapping[Permission, PermissionStatus]) -> None:
        self._allowed.setChecked(statuses[Permission.MIC] is not PermissionStatus.DENIED)

    def _allow(self, is_allowed: bool) -> None:
        status = PermissionStatus.GRANTED if is_allowed else PermissionStatus.DENIED
        self._bridge.run(self._permissions.record(Permission.MIC, status))

    def _look_for_devices(self) -> None:
        def found(names: list[str]) -> None:
            if names != self._connected:
                self._connected = names
                self._list_devices()
            if self.isVisible():
                self._looking.start()

        def failed(why: str) -> None:
            self._test_row.say(why)
            found([])

        self._bridge.run(self._microphone.devices(), found, failed)

    def _list_devices(self) -> None:
        chosen = self._settings.get(MICROPHONE)
        self._devices.clear()
        self._devices.addItem("The system's default", "")
        for name in sorted(self._connected):
            self._devices.addItem(name, name)
        exact_names = {name.casefold(): name for name in ("", *self._connected)}
        if chosen.casefold() in exact_names:
            chosen = exact_names[chosen.casefold()]
        else:
            self._devices.addItem(f"{chosen} (not connected)", chosen)
        self._devices.setCurrentIndex(self._devices.findData(chosen))

    def _choose(self) -> None:
        self._bridge.run(self._settings.set(MICROPHONE, self._devices.currentData()))

    def _on_event(self, event: object) -> None:
        if event == SettingChanged(MICROPHONE):
            self._list_devices()
            if self._testing:
                self._stop_test()
                self._start_test()

    def _toggle_test(self) -> None:
        if self._testing:
            self._stop_test()
        else:
            self._start_test()

    def _start_test(self) -> None:
        self._test_row.say("")
        self._test.relabel("Stop")
        self._tray.set_listening(self, is_listening=True)
        self._testing = self._bridge.run(self._listen(), None, self._test_row.say)
        self._testing.add_done_callback(lambda done: self._bridge.post(partial(self._test_ended, done)))

    def _test_ended(self, testing: Future[None]) -> None:
        if testing is self._testing:
            self._stop_test()

    async def _listen(self) -> None:
        async with self._microphone.open(self._settings.get(MICROPHONE)) as stream:
            ending = asyncio.get_running_loop().call_later(TEST_SECONDS, stream.stop)
            try:
                async for block in stream.blocks():
                    self._bridge.post(partial(self._show_level, block.peak))
            finally:
                ending.cancel()

    def _show_level(self, peak: float) -> None:
        if self._testing:
            self._meter.add(peak)

    def _stop_test(self) -> None:
        testing = self._testing
        if testing is None:
            return
        self._testing = None
        testing.cancel()
        self._test.relabel("Test")
        self._meter.reset()
        self._tray.set_listening(self, is_listening=False)
