"""The Activity tab, which lists the library's background runs."""

from collections.abc import Iterable
from itertools import groupby

from PySide6.QtWidgets import QProgressBar, QWidget

from assistant.base.clock import moment_text
from assistant.base.values import WorkStatus
from assistant.features.library.events import LIBRARY_TOPIC, RUNS_TOPIC
from assistant.features.library.runs import TitledRun, state_of
from assistant.features.library.views.live import LibraryPart
from assistant.ui.live import card, words
from assistant.ui.widgets.controls import Icon, empty_state
from assistant.ui.widgets.layout import column, frame, label, row

MOST_LISTED = 300
ABOUT = "Reading, checking feeds and compiling show here, with their progress."
ICONS_AND_COLORS = {
    WorkStatus.DONE: ("check", "muted"),
    WorkStatus.FAILED: ("alert", "danger"),
    WorkStatus.RUNNING: ("retry", "accent"),
}


class ActivityTab(LibraryPart[list[TitledRun]]):
    """Shows each run with its outcome or its progress."""

    topics = (LIBRARY_TOPIC, RUNS_TOPIC)

    async def read(self) -> list[TitledRun]:
        return _folded(await self.library.runs.newest(MOST_LISTED))

    def parts(self, runs: list[TitledRun]) -> Iterable[QWidget]:
        if not runs:
            return [empty_state("clock", "Nothing has run yet", label(ABOUT, "muted"))]
        return [card(*self.some("runs", runs, _run_row))]


def _folded(runs: list[TitledRun]) -> list[TitledRun]:
    """Finished runs in a row with one title, such as the model's reading of each page, share a line."""

    def sameness(titled: TitledRun) -> tuple[str, int | None]:
        is_done = titled.run.status is WorkStatus.DONE
        return titled.title, None if is_done else titled.run.id

    folded = []
    for _, group in groupby(runs, sameness):
        newest, *earlier = group
        times = f" ({len(earlier) + 1} times)" if earlier else ""
        folded.append(TitledRun(newest.run, newest.title + times))
    return folded


def _run_row(titled: TitledRun) -> QWidget:
    run, title = titled
    status, text = state_of(run)
    about = column(words(title, "strong"), words(text or "Working…", "small"), gap=2)
    if status is WorkStatus.RUNNING:
        bar = QProgressBar(textVisible=False, maximum=run.total, value=run.done)
        bar.setAccessibleName(title)
        about.addWidget(bar)
    when = label(moment_text(run.started_at), "small", wrap=False)
    return frame(row(Icon(*ICONS_AND_COLORS[status]), about, when, gap=12, grow=about))
