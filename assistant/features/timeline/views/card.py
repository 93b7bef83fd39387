"""The timeline's card on the Today page."""

from datetime import timedelta

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QLayout, QWidget

from assistant.base.clock import length_text, now
from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.timeline.service import TimelineRecorder
from assistant.features.timeline.settings import ENABLED
from assistant.features.timeline.spans import Span
from assistant.features.timeline.summary import TimelineSummary, summarise
from assistant.features.timeline.views.chart import DayChart
from assistant.native.wayland.abilities import why_not
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row

REFRESH_MS = 10_000
TITLES_SHOWN = 6
INVITATION = (
    "Assistant can note which application and window is in front. It stays on this machine, and skips "
    "password managers and private windows."
)


class TimelineCard(QWidget):
    """Shows one day of the timeline at a time, or offers to switch the timeline on."""

    def __init__(self, shell: Shell, recorder: TimelineRecorder) -> None:
        super().__init__()
        self._shell = shell
        self._recorder = recorder
        self._reading = RepeatedRequest(shell.bridge)
        self._days_back = 0

        heading = label("At the machine", "heading", wrap=False)
        self._filled = self._build_day()
        self._nothing = label(kind="muted")
        self._invitation = self._build_invitation()
        self.setLayout(column(heading, self._filled, self._nothing, self._invitation, gap=12))
        for part in (self._filled, self._nothing, self._invitation):
            part.hide()

        self._refreshing = QTimer(self, interval=REFRESH_MS)
        self._refreshing.timeout.connect(self._load)
        shell.bridge.announced.connect(self._on_event)

    def _build_day(self) -> QWidget:
        self._total = label(kind="heading", wrap=False)
        self._longest_focus = label(kind="heading", wrap=False)
        self._breaks = label(kind="heading", wrap=False)
        self._chart = DayChart()
        self._titles = column(gap=6)
        figures = row(
            _captioned(self._total, "In all"),
            _captioned(self._longest_focus, "Longest focus"),
            _captioned(self._breaks, "Breaks"),
            STRETCH,
            gap=48,
        )
        return frame(column(figures, self._chart, self._titles, gap=20))

    def _build_invitation(self) -> QWidget:
        obstacle = why_not(ENABLED.needs)
        switch_on = Button("Keep a timeline", self._switch_on, "primary")
        switch_on.setEnabled(not obstacle)
        words = column(
            label("See where your day goes", "strong"), label(obstacle or INVITATION, "muted"), gap=2
        )
        return frame(row(Icon("chart", "accent", 24), words, switch_on, gap=16, grow=words))

    def showEvent(self, event: QShowEvent) -> None:
        self._refreshing.start()
        self._load()

    def hideEvent(self, event: QHideEvent) -> None:
        self._refreshing.stop()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(Topic.SETTINGS):
            self._load()

    def _switch_on(self) -> None:
        self._shell.bridge.run(self._shell.settings.set(ENABLED, True))

    def turn_by(self, days_ahead: int) -> bool:
        self._days_back = -days_ahead
        self._load()
        return days_ahead <= 0

    def _load(self) -> None:
        day = now().astimezone().date() - timedelta(days=self._days_back)
        self._reading.run(self._recorder.on_day(day), self._show)

    def _show(self, spans: list[Span]) -> None:
        is_on = self._shell.settings.get(ENABLED)
        self._filled.setVisible(bool(spans))
        self._invitation.setVisible(not spans and not is_on)
        self._nothing.setVisible(not spans and is_on)
        self._nothing.setText(self._why_empty())
        clear(self._titles)
        if spans:
            summary = summarise(spans)
            self._show_figures(summary)
            self._chart.display(summary)
            self._show_titles(summary)

    def _why_empty(self) -> str:
        if self._days_back:
            return "Nothing is recorded for this day."
        if self._shell.is_private:
            return "Privacy mode is on, so nothing is noted."
        return "The timeline fills as you work."

    def _show_figures(self, summary: TimelineSummary) -> None:
        longest = max((stretch.length for stretch in summary.stretches), default=None)
        self._total.setText(length_text(summary.total))
        self._longest_focus.setText(length_text(longest) if longest else "–")
        self._breaks.setText(str(len(summary.breaks)))

    def _show_titles(self, summary: TimelineSummary) -> None:
        titles = []
        for app, _ in summary.apps:
            titles += [(spent, title, app) for title, spent in summary.titles_in(app)]
        if titles:
            self._titles.addWidget(label("What you worked on", "strong"))
        for spent, title, app in sorted(titles, reverse=True)[:TITLES_SHOWN]:
            self._titles.addWidget(_title_row(title, app, spent))


def _captioned(figure: QLabel, caption: str) -> QLayout:
    return column(figure, label(caption, "small", wrap=False), gap=0)


def _title_row(title: str, app: str, spent: timedelta) -> QWidget:
    name = label(one_line(title, 90), wrap=False)
    name.setMinimumWidth(1)  # so that a long title does not widen the window
    where = label(f"{one_line(app, 24)} · {length_text(spent)}", "muted", wrap=False)
    return frame(row(name, where, gap=16, grow=name))
