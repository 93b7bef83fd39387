"""The page of Settings on which calendars are added and removed."""

from collections.abc import Iterable
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QLineEdit, QWidget

from assistant.base.clock import moment_text
from assistant.base.events import Topic
from assistant.features.calendar.events import CALENDAR_TOPIC
from assistant.features.calendar.service import Calendars
from assistant.features.calendar.tables import Calendar
from assistant.ui.bridge import RepeatedRequest
from assistant.ui.live import Live, words
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, Icon
from assistant.ui.widgets.dialogs import ask_before, choose_file
from assistant.ui.widgets.layout import column, frame, label, row

ABOUT = "Your events join Today, the overlay and the briefing. A calendar is only read, and never changed."
WHERE = (
    "Google calls it the secret address in iCal format, Outlook a published ICS link, iCloud a public "
    "calendar, and Nextcloud a subscription link. It is kept in the system keyring."
)
MOST_SKIPPED_SHOWN = 5


class CalendarsPage(Live[list[Calendar]]):
    """A box for an address, above the calendars with the age of their copies."""

    topics = (CALENDAR_TOPIC, Topic.DATA)

    def __init__(self, shell: Shell, calendars: Calendars) -> None:
        super().__init__(shell)
        self._calendars = calendars
        self._adding = RepeatedRequest(shell.bridge)
        self._address = QLineEdit(placeholderText="Paste a calendar's private address")
        self._address.setAccessibleName("Calendar address")
        self._address.returnPressed.connect(self._add_typed)
        buttons = (Button("Add", self._add_typed, "primary"), Button("Choose a file…", self._choose_file))
        form = column(label(ABOUT, "muted"), 8, row(self._address, *buttons), label(WHERE, "small"))
        self.above.insertLayout(0, form)

    async def read(self) -> list[Calendar]:
        return await self._calendars.all()

    def parts(self, found: list[Calendar]) -> Iterable[QWidget]:
        return map(self._row_of, found)

    def _row_of(self, calendar: Calendar) -> QWidget:
        about = words(f"{calendar.place} · read {moment_text(calendar.read_at)}", "small")
        lines = column(words(calendar.name, "strong"), about, gap=2)
        if calendar.problem:
            lines.addWidget(words(calendar.problem, "error"))
        for title, why in calendar.skipped[:MOST_SKIPPED_SHOWN]:
            lines.addWidget(words(f"Skipped “{title}”. {why}", "small"))
        if len(calendar.skipped) > MOST_SKIPPED_SHOWN:
            lines.addWidget(label(f"And {len(calendar.skipped) - MOST_SKIPPED_SHOWN:,} more.", "small"))
        refresh = Button(f"Read {calendar.name} again", partial(self._refresh, calendar), "icon", "retry")
        remove = Button(f"Remove {calendar.name}", partial(self._ask_to_remove, calendar), "icon", "trash")
        return frame(row(Icon("calendar", "accent", 24), 4, lines, refresh, remove, grow=lines))

    def _add_typed(self) -> None:
        if self._address.text().strip():
            self._add(self._address.text())

    def _choose_file(self) -> None:
        choose_file(self, "Choose a calendar", self._add, Path.home(), "Calendars (*.ics *.ICS *.ical)")

    def _add(self, place: str | Path) -> None:
        if not self._adding.is_waiting:
            self.notice.inform("Reading it…", Button("Cancel", self._cancel))
            self._adding.run(self._calendars.add(str(place)), self._added, self.notice.fail)

    def _cancel(self) -> None:
        self._adding.cancel()
        self.notice.dismiss()

    def _added(self, _: Calendar) -> None:
        self._address.clear()
        self.notice.dismiss()

    def _refresh(self, calendar: Calendar) -> None:
        self.act(self._calendars.refresh(calendar.id))

    def _ask_to_remove(self, calendar: Calendar) -> None:
        text = "Its copy and its address go from this machine. The calendar itself stays as it is."
        ask_before(self, f"Remove {calendar.name}?", text, "Remove", partial(self._remove, calendar))

    def _remove(self, calendar: Calendar) -> None:
        self.act(self._calendars.remove(calendar.id))
