"""The left of the Journal page: the calendar, the recent moods, and what has come up on several days."""

from collections.abc import Sequence
from datetime import date, timedelta
from functools import partial

from msgspec import Struct
from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from assistant.base.clock import date_text, now
from assistant.features.journal.browsing import Browsing
from assistant.features.journal.entries import Entries, JournalStats, Moods
from assistant.features.journal.review_content import Recurring, by_title
from assistant.features.journal.tables import monday_of
from assistant.features.journal.views.month import Month
from assistant.features.journal.views.moods import CHART_DAYS, MoodChart
from assistant.features.journal.views.review_card import recurring_chips
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.layout import STRETCH, clear, column, frame, label, row, scrolling, styled

WIDTH = 268
MOODS_AROUND = timedelta(days=45)  # enough for the calendar and for the chart


class Surroundings(Struct, frozen=True):
    """What the overview shows around one day."""

    chart_end: date
    moods: Moods
    recurring: Sequence[Recurring]
    stats: JournalStats


async def surroundings_of(day: date, entries: Entries, browsing: Browsing) -> Surroundings:
    """Reads them in the core. The chart ends with the day's week, but goes no further than it must."""
    sunday = monday_of(day) + timedelta(days=6)
    chart_end = min(sunday, max(now().astimezone().date(), day))
    chart_start = chart_end - timedelta(days=CHART_DAYS - 1)
    return Surroundings(
        chart_end,
        await entries.moods(day - MOODS_AROUND, day + MOODS_AROUND),
        await browsing.recurring(chart_start, chart_end),
        await entries.stats(),
    )


class JournalOverview(QFrame):
    """Shows the weeks around the open day, and lets the user ask for another day or for an import."""

    day_picked = Signal(date)
    month_stepped = Signal(int)  # -1 or 1
    thing_picked = Signal(Recurring)
    import_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._month_name = label(kind="strong", wrap=False)
        self._month = Month()
        self._month.picked.connect(self.day_picked)
        self._chart = MoodChart()
        self._chart.picked.connect(self.day_picked)
        self._recurring = column(gap=4)
        self._trends = frame(column(label("Mood", "strong"), self._chart, 8, self._recurring))
        self._stats = label(kind="small")
        before = Button("The month before", partial(self.month_stepped.emit, -1), "icon", "left")
        after = Button("The month after", partial(self.month_stepped.emit, 1), "icon", "right")
        bring_in = Button("Import…", self.import_requested.emit, "link", "download")
        content = column(
            row(self._month_name, STRETCH, before, after, gap=0),
            self._month,
            self._trends,
            STRETCH,
            self._stats,
            row(bring_in, STRETCH),
            margins=16,
        )
        styled(self, "column")
        self.setLayout(row(scrolling(content)))
        self.setFixedWidth(WIDTH)

    def display(self, day: date, surroundings: Surroundings) -> None:
        _weekday, _number, month_and_year = date_text(day).split(" ", 2)
        self._month_name.setText(month_and_year)
        self._month.display(day, surroundings.moods)
        self._chart.display(surroundings.chart_end, surroundings.moods)
        self._trends.setVisible(bool(surroundings.moods))
        self._stats.setText(surroundings.stats.text if surroundings.stats.entries else "")
        clear(self._recurring)
        if surroundings.recurring:
            self._recurring.addWidget(label("On how many of these days", "strong"))
        for title, things in by_title(surroundings.recurring):
            self._recurring.addWidget(label(title, "group"))
            self._recurring.addWidget(recurring_chips(things, self.thing_picked.emit))
