"""Settings: whether the microphone may be used, which one, and a test of it."""

import asyncio
from concurrent.futures import Future
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.values import Permission, PermissionStatus
from assistant.features.voice.meter import Meter
from assistant.features.voice.settings import MICROPHONE
from assistant.store.settings import SettingChanged
from assistant.ui.settings.fields import EDITOR_WIDTH, ComboBox, FormRow
from assistant.ui.widgets.controls import Button, Toggle
from assistant.ui.widgets.layout import column

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

LOOK_AGAIN_MS = 2000
TEST_SECONDS = 30


class MicrophoneRows(QWidget):
    def __init__(self, shell: "Shell") -> None:
        super().__init__()
        self._shell, self._bridge, self._core = shell, shell.bridge, shell.core
        self._names: list[str] = []
        self._testing: Future[None] | None = None
        self._allowed, self._devices, self._meter = Toggle("Use the microphone"), ComboBox(), Meter(30)
        self._test = Button("Test", self._start_or_stop)
        self._test.setFixedWidth(EDITOR_WIDTH - self._meter.width() - 8)
        self._row = FormRow("Level", "Press Test and speak: the bars should move.", self._meter, self._test)
        promise = "It is open only while you talk. No sound is saved, or leaves this machine."
        rows = FormRow("Use the microphone", promise, self._allowed), FormRow("Microphone", "", self._devices)
        self.setLayout(column(*rows, self._row, gap=16))
        self._looking = QTimer(self, singleShot=True, interval=LOOK_AGAIN_MS)
        self._looking.timeout.connect(self._look)
        self._allowed.clicked.connect(self._allow)
        self._devices.activated.connect(self._choose)
        self._bridge.announced.connect(self._on_event)
        self._list_devices()

    def showEvent(self, event: QShowEvent) -> None:
        self._bridge.run(
            self._core.permissions.statuses(),
            lambda statuses: self._allowed.setChecked(
                statuses[Permission.MIC] is not PermissionStatus.DENIED
            ),
        )
        self._look()

    def hideEvent(self, event: QHideEvent) -> None:
        self._looking.stop()
        self._stop()

    def _allow(self, is_allowed: bool) -> None:
        status = PermissionStatus.GRANTED if is_allowed else PermissionStatus.DENIED
        self._bridge.run(self._core.permissions.record(Permission.MIC, status))

    def _look(self) -> None:
        def found(names: list[str]) -> None:
            if names != self._names:
                self._names = names
                self._list_devices()
            if self.isVisible():
                self._looking.start()

        def failed(why: str) -> None:
            self._row.say(why)
            found([])

        self._bridge.run(self._core.microphone.devices(), found, failed)

    def _list_devices(self) -> None:
        chosen = self._core.settings.get(MICROPHONE)
        self._devices.clear()
        self._devices.addItem("The system's default", "")
        for name in sorted(self._names):
            self._devices.addItem(name, name)
        known = {name.casefold(): name for name in ("", *self._names)}
        if chosen.casefold() not in known:
            self._devices.addItem(f"{chosen} (not connected)", chosen)
        self._devices.setCurrentIndex(self._devices.findData(known.get(chosen.casefold(), chosen)))

    def _choose(self) -> None:
        self._bridge.run(self._core.settings.set(MICROPHONE, self._devices.currentData()))

    def _on_event(self, event: object) -> None:
        if event == SettingChanged(MICROPHONE):
            self._list_devices()
            if self._testing:
                self._stop()
                self._start_or_stop()

    def _start_or_stop(self) -> None:
        if self._testing:
            self._stop()
            return
        self._row.say("")
        self._test.relabel("Stop")
        self._shell.tray.set_listening(True)
        self._testing = self._bridge.run(self._listen(), None, self._row.say)
        self._testing.add_done_callback(lambda done: self._bridge.post(partial(self._ended, done)))

    def _ended(self, testing: Future[None]) -> None:
        if testing is self._testing:
            self._stop()

    async def _listen(self) -> None:
        async with self._core.microphone.open(self._core.settings.get(MICROPHONE)) as stream:
            ending = asyncio.get_running_loop().call_later(TEST_SECONDS, stream.stop)
            try:
                async for block in stream.blocks():
                    self._bridge.post(partial(self._show_level, block.peak))
            finally:
                ending.cancel()

    def _show_level(self, peak: float) -> None:
        if self._testing:
            self._meter.add(peak)

    def _stop(self) -> None:
        testing, self._testing = self._testing, None
        if testing:
            testing.cancel()
            self._test.relabel("Test")
            self._meter.reset()
            self._shell.tray.set_listening(False)
