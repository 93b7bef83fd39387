"""The background work that has failed."""

from functools import partial

from assistant.base.events import Topic
from assistant.core.jobs.runner import Failure, Jobs
from assistant.ui.bridge import Bridge
from assistant.ui.settings.refreshing import Refreshing
from assistant.ui.widgets.controls import Button, Notice
from assistant.ui.widgets.layout import clear, column


class FailedJobs(Refreshing):
    """Lists each failed job with a button to try it again. It is empty while there is none."""

    topics = (Topic.JOBS,)

    def __init__(self, bridge: Bridge, jobs: Jobs) -> None:
        super().__init__(bridge)
        self._jobs = jobs
        self._list = column()
        self.setLayout(self._list)

    def refresh(self) -> None:
        self._reading.run(self._jobs.failures(), self._show)

    def _show(self, failures: list[Failure]) -> None:
        clear(self._list)
        for failure in failures:
            notice = Notice()
            self._list.addWidget(notice)
            notice.fail(failure.text, Button("Retry", partial(self._retry, failure, notice)))

    def _retry(self, failure: Failure, notice: Notice) -> None:
        notice.inform(f"{failure.job.title}: trying again…")
        self._bridge.run(self._jobs.retry(failure.job.name))
