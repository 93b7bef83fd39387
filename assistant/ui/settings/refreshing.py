"""A part of Settings that reads from the core only while it is in sight."""

from abc import abstractmethod

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.ui.bridge import Bridge, RepeatedRequest


class Refreshing(QWidget):
    """Calls `refresh` whenever it comes into sight, and at each change of its topics while it is."""

    topics: tuple[Topic, ...] = ()

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge = bridge
        self._reading = RepeatedRequest(bridge)
        bridge.announced.connect(self._on_event)

    @abstractmethod
    def refresh(self) -> None: ...

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _on_event(self, event: object) -> None:
        if isinstance(event, Changed) and event.topic in self.topics and self.isVisible():
            self.refresh()
