"""The timeline on the Today page."""

from datetime import date, datetime, time, timedelta
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.clock import date_text, now
from assistant.base.events import Changed, Topic
from assistant.base.text import one_line
from assistant.features.timeline.chart import DayChart
from assistant.features.timeline.recorder import Recorder
from assistant.features.timeline.settings import ENABLED
from assistant.features.timeline.spans import Span
from assistant.features.timeline.summary import Summary, length_text, summarise
from assistant.native.wayland.abilities import why_not
from assistant.ui.live import card
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, shortcut

REFRESH_MS = 10_000
TITLES_SHOWN = 6
INVITATION = (
    "Assistant can note which application and window is in front. It stays on this machine, and skips "
    "password managers and private windows."
)


class TimelineCard(QWidget):
    def __init__(self, shell: Shell, recorder: Recorder) -> None:
        super().__init__()
        self._bridge, self._core, self._recorder = shell.bridge, shell.core, recorder
        self._days_back = 0
        self._day, self._chart, self._titles = label(kind="heading", wrap=False), DayChart(), column(gap=6)
        self._figures = {
            name: label(kind="title", wrap=False) for name in ("At the machine", "Longest focus", "Breaks")
        }
        self._later = Button("The day after", partial(self._go, -1), "icon", "right", "Alt+Right")
        earlier = Button("The day before", partial(self._go, 1), "icon", "left", "Alt+Left")
        figures = (
            column(value, label(name, "small", wrap=False), gap=0) for name, value in self._figures.items()
        )
        self._filled = frame(column(row(*figures, STRETCH, gap=48), self._chart, self._titles, gap=20))
        self._nothing = label(kind="muted")
        switch_on = Button(
            "Keep a timeline", lambda: self._bridge.run(self._core.settings.set(ENABLED, True)), "primary"
        )
        switch_on.setEnabled(not (why := why_not(ENABLED.needs)))
        words = column(label("See where your day goes", "strong"), label(why or INVITATION, "muted"), gap=2)
        self._off = frame(row(Icon("chart", "accent", 24), words, switch_on, gap=16, grow=words))
        top = row(self._day, STRETCH, earlier, self._later, gap=2)
        self.setLayout(column(card(top, self._filled, self._nothing, self._off)))
        for part in (self._filled, self._nothing, self._off):
            part.hide()
        self._refreshing = QTimer(self, interval=REFRESH_MS)
        self._refreshing.timeout.connect(self._load)
        shortcut("Alt+Left", self, earlier.click)
        shortcut("Alt+Right", self, self._later.click)
        self._bridge.announced.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._refreshing.start()
        self._load()

    def hideEvent(self, event: QHideEvent) -> None:
        self._refreshing.stop()

    def _on_event(self, event: object) -> None:
        if self.isVisible() and event == Changed(Topic.SETTINGS):
            self._load()

    def _go(self, days: int) -> None:
        self._days_back += days
        self._load()

    def _load(self) -> None:
        day = now().astimezone().date() - timedelta(days=self._days_back)
        self._later.setEnabled(self._days_back > 0)
        start, end = (datetime.combine(each, time()).astimezone() for each in (day, day + timedelta(days=1)))
        self._bridge.run(self._recorder.between(start, end), partial(self._show, day))

    def _show(self, day: date, spans: list[Span]) -> None:
        is_on = self._core.settings.get(ENABLED)
        self._day.setText(date_text(day, with_year=False))
        self._filled.setVisible(bool(spans))
        self._off.setVisible(not spans and not is_on)
        self._nothing.setVisible(not spans and is_on)
        waits = (
            "Privacy mode is on, so nothing is noted."
            if self._core.privacy.is_on
            else "The timeline fills as you work."
        )
        self._nothing.setText("Nothing is recorded for this day." if self._days_back else waits)
        clear(self._titles)
        if spans:
            self._fill(summarise(spans))

    def _fill(self, summary: Summary) -> None:
        longest = max((each.length for each in summary.stretches), default=None)
        values = (
            length_text(summary.total),
            length_text(longest) if longest else "–",
            str(len(summary.breaks)),
        )
        for figure, value in zip(self._figures.values(), values, strict=True):
            figure.setText(value)
        self._chart.display(summary)
        titles = [(spent, title, app) for app, _ in summary.apps for title, spent in summary.titles_in(app)]
        if titles:
            self._titles.addWidget(label("What you worked on", "strong"))
        for spent, title, app in sorted(titles, reverse=True)[:TITLES_SHOWN]:
            name = label(one_line(title, 90), wrap=False)
            name.setMinimumWidth(1)
            where = label(f"{one_line(app, 24)} · {length_text(spent)}", "muted", wrap=False)
            self._titles.addWidget(frame(row(name, where, gap=16, grow=name)))
