from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.core.errors import LoggedError
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row
from assistant.ui.wording import when_text

COMPONENT_NAMES = {
    "LLMClient": "Model",
    "Worker": "Model",
    "Orchestrator": "Question",
    "HotkeyManager": "Hotkeys",
    "ContextCollector": "Active app",
    "Router": "Instant commands",
    "ToolExecutor": "Tools",
    "Reminders": "Reminders",
    "Voice": "Voice",
    "Download": "Download",
    "Backups": "Backups",
    "Nudges": "Nudges",
    "Jobs": "Background work",
}


class Problems(QWidget):
    """The errors that were recorded, newest first."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._list = bridge, column()
        folder = QUrl.fromLocalFile(bridge.core.paths.home)
        open_log = Button("Open the log's folder", lambda: QDesktopServices.openUrl(folder), "link")
        hint = label("In a terminal, “assistant doctor” checks this desktop.", "small")
        self.setLayout(column(row(hint, open_log, grow=hint), self._list, gap=16))
        bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._bridge.run(self._bridge.core.errors.recent(), self._show)

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event in (Changed(Topic.ERRORS), Changed(Topic.CHATS)):
            self._bridge.run(self._bridge.core.errors.recent(), self._show)

    def _show(self, errors: list[LoggedError]) -> None:
        clear(self._list)
        if not errors:
            text = label("When something fails, it is listed here with its cause.", "muted")
            self._list.addWidget(empty_state("check", "Nothing has gone wrong", text))
        for error in errors:
            name, message = (
                label(COMPONENT_NAMES.get(error.component, "App"), "strong"),
                label(error.message, "muted"),
            )
            message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
            message.setMinimumWidth(1)
            heading = row(name, STRETCH, label(when_text(error.time), "small", wrap=False))
            self._list.addWidget(frame(column(heading, message, gap=4, margins=12), "card"))
