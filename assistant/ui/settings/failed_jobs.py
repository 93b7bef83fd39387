from functools import partial

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.events import Changed, Topic
from assistant.core.jobs.runner import Failure
from assistant.ui.bridge import Bridge
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import clear, column


class FailedJobs(QWidget):
    """Empty while there is none."""

    def __init__(self, bridge: Bridge) -> None:
        super().__init__()
        self._bridge, self._jobs, self._list = bridge, bridge.core.jobs, column()
        self.setLayout(self._list)
        bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._bridge.run(self._jobs.failures(), self._show)

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(Topic.JOBS):
            self._bridge.run(self._jobs.failures(), self._show)

    def _show(self, failures: list[Failure]) -> None:
        clear(self._list)
        for each in failures:
            self._list.addWidget(notice := Notice())
            notice.fail(each.text, Button("Retry", partial(self._retry, each, notice)))

    def _retry(self, failure: Failure, notice: Notice) -> None:
        notice.inform(f"{failure.job.title}: trying again…")
        self._bridge.run(self._jobs.retry(failure.job.name))
