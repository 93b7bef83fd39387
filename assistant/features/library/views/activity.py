from collections.abc import Iterable
from itertools import groupby

from PySide6.QtWidgets import QProgressBar, QWidget

from assistant.base.clock import moment_text
from assistant.base.values import WorkStatus
from assistant.features.library.events import LIBRARY_TOPIC, RUNS_TOPIC
from assistant.features.library.runs import state_of
from assistant.features.library.tables import Run
from assistant.features.library.views.live import LibraryPart
from assistant.ui.live import card, words
from assistant.ui.widgets.controls import Icon, empty_state
from assistant.ui.widgets.layout import column, frame, label, row

LISTED = 300
LOOKS = {
    WorkStatus.DONE: ("check", "muted"),
    WorkStatus.FAILED: ("alert", "danger"),
    WorkStatus.RUNNING: ("retry", "accent"),
}


def _line(titled: tuple[Run, str]) -> QWidget:
    (run, title), (status, text) = titled, state_of(titled[0])
    about = column(words(title, "strong"), words(text or "Working…", "small"), gap=2)
    if status is WorkStatus.RUNNING:
        about.addWidget(bar := QProgressBar(textVisible=False, maximum=run.total, value=run.done))
        bar.setAccessibleName(title)
    when = label(moment_text(run.started_at), "small", wrap=False)
    return frame(row(Icon(*LOOKS[status]), about, when, gap=12, grow=about))


class ActivityTab(LibraryPart[list[tuple[Run, str]]]):
    topics = (LIBRARY_TOPIC, RUNS_TOPIC)

    async def read(self) -> list[tuple[Run, str]]:
        """Of finished runs of one kind in a row, such as the model's reading of each page, the newest."""
        runs = groupby(
            await self.library.runs.newest(LISTED),
            lambda it: (it[1], it[0].status is WorkStatus.DONE or -it[0].id),
        )
        return [
            (first, title + f" ({len(more) + 1} times)" * bool(more)) for _, ((first, title), *more) in runs
        ]

    def parts(self, found: list[tuple[Run, str]]) -> Iterable[QWidget]:
        about = label("Reading, checking feeds and compiling show here, with their progress.", "muted")
        return [
            card(*self.some("runs", found, _line))
            if found
            else empty_state("clock", "Nothing has run yet", about)
        ]
