"""The command `calendar`."""

from argparse import Namespace
from datetime import date, datetime, time, timedelta

from assistant.base.clock import local_time, moment_text, now, short_date
from assistant.base.errors import InvalidInput, Unavailable
from assistant.core.extension.terminal import Commands
from assistant.core.tools.times_in_words import day_or_moment_in
from assistant.features.calendar.service import Calendars
from assistant.features.calendar.tables import Calendar
from assistant.terminal import output

YEARS = range(1971, 2200)


class CalendarCommands:
    """Adds and lists calendars, and prints their events."""

    def __init__(self, calendars: Calendars) -> None:
        self._calendars = calendars

    def declare(self, commands: Commands) -> None:
        family = commands.add_family("calendar", self.list_calendars, "your calendars and their events")
        add = family.add("add", self.add, "add an .ics file, or a calendar's private address")
        add.add_argument(
            "place", metavar="PLACE", help="or -, which keeps an address out of the shell's history"
        )
        family.add("list", self.list_calendars, "list the calendars")
        family.add("refresh", self.refresh, "read every calendar again")
        family.add_with_id("remove", self.remove, "remove a calendar, and its copy here")
        events = family.add("events", self.events, "list the events of some days")
        events.add_argument("--from", dest="first", metavar="DAY", help="the first day (default: today)")
        events.add_argument("--to", dest="last", metavar="DAY", help="the last day (default: the first)")

    async def add(self, arguments: Namespace) -> None:
        place = output.read_secret("Address") if arguments.place == "-" else arguments.place
        calendar = await self._calendars.add(place)
        if calendar.problem:
            raise Unavailable(calendar.problem)
        output.result(arguments, _record(calendar), f"Added “{calendar.name}”.")
        for title, why in calendar.skipped:
            output.note(f"Skipped “{title}”. {why}")

    async def list_calendars(self, arguments: Namespace) -> None:
        calendars = await self._calendars.all()
        if not calendars:
            output.note("There is no calendar yet. `assistant calendar add PLACE` adds one.")
        output.table(arguments, [(_record(each), _columns(each)) for each in calendars])

    async def refresh(self, arguments: Namespace) -> int:
        refreshed = [await self._calendars.refresh(each.id) for each in await self._calendars.all()]
        await self.list_calendars(arguments)
        return int(any(each.problem for each in refreshed))

    async def remove(self, arguments: Namespace) -> None:
        calendar = await self._calendars.remove(arguments.id)
        output.result(arguments, _record(calendar), f"Removed “{calendar.name}”.")

    async def events(self, arguments: Namespace) -> None:
        first = _day_in(arguments.first) if arguments.first else now().astimezone().date()
        last = _day_in(arguments.last) if arguments.last else first
        if last < first:
            raise InvalidInput("The last day must not come before the first.")
        start, end = (local_time(datetime.combine(day, time())) for day in (first, last + timedelta(days=1)))
        rows = []
        for event in await self._calendars.between(start, end):
            record = {
                "title": event.title,
                "start": event.start.isoformat(),
                "end": (event.end or event.start).isoformat(),
                "all_day": event.is_all_day,
                "location": event.detail,
                "link": event.link,
            }
            day = max(event.start.date(), first)
            rows.append((record, [short_date(day), event.times_on(day), event.title]))
        output.table(arguments, rows)
        for doubt in await self._calendars.doubts():
            output.note(doubt)


def _day_in(words: str) -> date:
    try:
        day = date.fromisoformat(words)
    except ValueError:
        found = day_or_moment_in(words)
        day = found.date() if isinstance(found, datetime) else found
    if day.year not in YEARS:
        raise InvalidInput(f"A day must lie between {YEARS.start} and {YEARS.stop - 1}.")
    return day


def _record(calendar: Calendar) -> dict[str, object]:
    return {
        "id": calendar.id,
        "name": calendar.name,
        "place": calendar.place,
        "read_at": local_time(calendar.read_at).isoformat(),
        "problem": calendar.problem,
        "skipped": [{"where": title, "why": why} for title, why in calendar.skipped],
    }


def _columns(calendar: Calendar) -> list[str]:
    state = f"read {moment_text(calendar.read_at)}. {calendar.problem}".rstrip(". ")
    return [str(calendar.id), calendar.name, calendar.place, state]
