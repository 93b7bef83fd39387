"""A day as a line of its events, reminders and timers, with a mark at the present."""

from collections.abc import Iterable, Sequence
from datetime import date, datetime, time, timedelta
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from assistant.base.clock import clock_text, date_text, day_text, length_text, local_time, moment_text, now
from assistant.base.events import Topic
from assistant.base.text import capitalised
from assistant.core.extension.schedule import Appointment, Schedule, appointments_in, doubts_about
from assistant.core.turns.orchestrator import Orchestrator
from assistant.privacy.addresses import host_of
from assistant.ui.live import Live, words
from assistant.ui.shell import Shell
from assistant.ui.theme import scaled
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row, shortcut

DAY = timedelta(days=1)
KEYS = {"Ctrl+PgUp": -1, "Alt+Left": -1, "Ctrl+PgDown": 1, "Alt+Right": 1}
TIME_WIDTH = 68
REDRAWN_EVERY_MS = 60_000
JOINED_WITHIN = timedelta(minutes=15)


class _Day(NamedTuple):
    """What the card shows."""

    day: date
    appointments: Sequence[Appointment]
    doubts: Sequence[str]


class DayCard(Live[_Day]):
    """It heads the page, and turns to other days."""

    turned = Signal(int)  # to so many days after today

    def __init__(self, shell: Shell, schedules: Sequence[Schedule], orchestrator: Orchestrator) -> None:
        super().__init__(shell, gap=12)
        self.topics = (Topic.DATA, *(schedule.topic for schedule in schedules))
        self._schedules = schedules
        self._orchestrator = orchestrator
        self._days_ahead = 0
        self._title = label(kind="title", wrap=False)
        self._date = label(kind="muted", wrap=False)
        earlier = Button("Previous day", partial(self._turn, -1), "icon", "left", "Ctrl+PgUp")
        later = Button("Next day", partial(self._turn, 1), "icon", "right", "Ctrl+PgDown")
        head = row(self._title, 4, self._date, STRETCH, earlier, later, gap=4, margins=(0, 0, 0, 8))
        self.above.insertLayout(0, head)
        self._minutes = QTimer(self, interval=REDRAWN_EVERY_MS)
        self._minutes.timeout.connect(self.load)
        for keys, days in KEYS.items():
            shortcut(keys, self, partial(self._turn, days))
        self._entitle(now().astimezone().date())

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._minutes.start()

    def hideEvent(self, event: QHideEvent) -> None:
        self._minutes.stop()
        self.turn_to(now().astimezone().date())

    def turn_to(self, day: date) -> None:
        self._turn((day - now().astimezone().date()).days - self._days_ahead)

    def _turn(self, days: int) -> None:
        if days:
            self._days_ahead += days
            self.load()
            self.turned.emit(self._days_ahead)

    async def read(self) -> _Day:
        day = now().astimezone().date() + self._days_ahead * DAY
        start, end = (local_time(datetime.combine(each, time())) for each in (day, day + DAY))
        found = await appointments_in(self._schedules, start, end)
        return _Day(day, found, await doubts_about(self._schedules))

    def _entitle(self, day: date) -> None:
        name = day_text(day)
        self._title.setText(capitalised(name))
        self._date.setText(date_text(day, with_year=False) if name.islower() else "")

    def parts(self, found: _Day) -> Iterable[QWidget]:
        self._entitle(found.day)
        present = now().astimezone()
        whole_day = [each for each in found.appointments if each.is_all_day]
        timed = [each for each in found.appointments if not each.is_all_day]
        yield from (self._line(each, found.day) for each in whole_day)
        yield from (self._line(each, found.day) for each in timed if each.start <= present)
        if timed and found.day == present.date():
            yield _now_line(present)
        yield from (self._line(each, found.day) for each in timed if each.start > present)
        if not found.appointments:
            nothing = label("No event or reminder.", "muted", wrap=False)
            yield frame(row(nothing, self._calendars_link(), STRETCH))
        for doubt in found.doubts:
            text = words(doubt, "error")
            yield frame(row(text, self._calendars_link(), grow=text))

    def _calendars_link(self) -> Button:
        return Button("Calendars", partial(self.shell.open_settings, "Calendar"), "link", "calendar")

    def _line(self, appointment: Appointment, day: date) -> QWidget:
        is_over = appointment.end is not None and appointment.end <= now()
        begins_today = appointment.start.date() == day and not appointment.is_all_day
        when = clock_text(appointment.start) if begins_today else ""
        if appointment.is_all_day:
            when = "All day"
        title = words(appointment.title, "muted" if is_over else "")
        text = column(title, gap=0)
        if detail := " · ".join(filter(None, (_how_long(appointment, day), appointment.detail))):
            text.addWidget(words(capitalised(detail), "small"))
        picture = Icon(appointment.icon, "muted" if is_over else "accent", 18)
        line = row(_time_label(when, "muted"), picture, text, gap=12, grow=text)
        line.setAlignment(picture, Qt.AlignmentFlag.AlignTop)
        if appointment.link and not is_over:
            line.addWidget(self._join_button(appointment))
        return frame(line)

    def _join_button(self, appointment: Appointment) -> Button:
        def join() -> None:
            self.act(self._orchestrator.act(appointment.join_call))

        button = Button("Join", join, "primary" if appointment.start < now() + JOINED_WITHIN else "link")
        button.setAccessibleName(f"Join {appointment.title}")
        button.setToolTip(f"On {host_of(appointment.link)}")
        return button


def _how_long(appointment: Appointment, day: date) -> str:
    end = appointment.end
    if end is None or end <= appointment.start:
        return ""
    last = (end - timedelta(seconds=1)).date()
    if appointment.is_all_day:
        return f"until {day_text(last)}" if last > day else ""
    if appointment.start.date() == day == last:
        return length_text(end - appointment.start)
    return f"until {moment_text(end)}"


def _time_label(text: str, kind: str) -> QWidget:
    shown = label(text, kind, wrap=False)
    shown.setFixedWidth(scaled(TIME_WIDTH))
    shown.setAlignment(Qt.AlignmentFlag.AlignTop)
    return shown


def _now_line(present: datetime) -> QWidget:
    rule = frame(kind="present")
    return frame(row(_time_label(clock_text(present), "now"), rule, gap=12, grow=rule))
