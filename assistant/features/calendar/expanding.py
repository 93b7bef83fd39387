"""Turns iCalendar text into single events. It runs in a worker, since its libraries are large."""

import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time
from typing import Any
from urllib.parse import urlsplit

import icalendar
import recurring_ical_events

from assistant.base.clock import follow_zone, local_time
from assistant.base.errors import InvalidInput
from assistant.base.text import one_line, storable

MOST_EVENTS = 100_000  # of one calendar, in the days that are asked for
LONGEST_TITLE = 300
LONGEST_LINK = 2000
MOST_ATTENDEES = 50
TOO_OFTEN = ("SECONDLY", "MINUTELY")
UNREADABLE = "Its times or its repeat cannot be read."
TIMES = ("DTSTART", "DTEND", "DURATION", "RRULE", "RDATE", "EXDATE", "RECURRENCE-ID")
CALL_FIELDS = ("CONFERENCE", "X-GOOGLE-CONFERENCE", "X-MICROSOFT-SKYPETEAMSMEETINGURL")
# Anyone can send an invitation, so of the links in its text only these count as a call.
CALL_ADDRESS = re.compile(
    r"(?:[\w-]+\.)*(?:zoom\.us/(?:j|my|w)/|meet\.google\.com/|teams\.(?:microsoft|live)\.com/(?:l/meetup-join|meet)/"
    r"|webex\.com/|meet\.jit\.si/|whereby\.com/|facetime\.apple\.com/join)"
)
_LINK = re.compile(r"https://[^\s<>\"'\\]+")
NO_CALENDAR = "That is no calendar. It must be in the iCalendar format, as an .ics file is."


def expand(text: str, start: str, end: str) -> dict[str, Any]:
    """Gives the calendar's name, its events between two moments, and the names of the bad ones with why."""
    follow_zone()
    calendars = _parsed(text)
    span = datetime.fromisoformat(start), datetime.fromisoformat(end)
    events: list[dict[str, Any]] = []
    skipped = []
    for calendar in calendars:
        for series in _series_in(calendar):
            try:
                events += _occurrences(series, calendar, *span)
            except Exception as error:  # the libraries raise errors of many kinds
                why = str(error) if isinstance(error, InvalidInput) else UNREADABLE
                skipped.append([_title_of(series[0]), why])
            if len(events) > MOST_EVENTS:
                raise InvalidInput(
                    f"It has more than {MOST_EVENTS:,} events in that time, which is the limit."
                )
    name = calendars[0].get("X-WR-CALNAME") or calendars[0].get("NAME") or ""
    return {"name": _line(name), "events": events, "skipped": skipped}


def _parsed(text: str) -> list[Any]:
    text = text.lstrip("\ufeff \t\n")
    if not text[:15].upper().startswith("BEGIN:VCALENDAR"):
        raise InvalidInput(NO_CALENDAR)
    if not text.rstrip()[-13:].upper().endswith("END:VCALENDAR"):
        raise InvalidInput("The calendar is cut off before its end.")
    try:
        calendars: list[Any] = icalendar.Calendar.from_ical(text.encode(errors="replace"), multiple=True)
    except ValueError as cause:
        raise InvalidInput(f"The calendar is damaged: {one_line(str(cause), 120)}") from None
    if not calendars:
        raise InvalidInput("The calendar is damaged: one of its parts has no end.")
    return calendars


def _series_in(calendar: Any) -> list[list[Any]]:
    """An event and its exceptions share an id. Each series is read alone, so a bad one spoils no other."""
    series: dict[object, list[Any]] = defaultdict(list)
    for number, event in enumerate(calendar.walk("VEVENT")):
        series[str(event.get("UID", "")) or number].append(event)
    return list(series.values())


def _occurrences(series: list[Any], calendar: Any, start: datetime, end: datetime) -> list[dict[str, Any]]:
    alone = icalendar.Calendar()
    if zone := calendar.get("X-WR-TIMEZONE"):
        alone["X-WR-TIMEZONE"] = zone
    for event in series:
        _check(event)
        alone.add_component(event)
    found = recurring_ical_events.of(alone).between(start, end)
    return [_record_of(each) for each in found if str(each.get("STATUS", "")).upper() != "CANCELLED"]


def _check(event: Any) -> None:
    """Raises for what the libraries would take in silence, and get wrong."""
    for name, _ in event.errors:
        if name in TIMES:
            raise InvalidInput(UNREADABLE)
    if "DTSTART" not in event:
        raise InvalidInput("It has no start.")
    for name in ("DTSTART", "DTEND"):
        zone = event[name].params.get("TZID") if name in event else None
        if zone and isinstance(event[name].dt, datetime) and event[name].dt.tzinfo is None:
            raise InvalidInput(f"Its time zone, “{_line(zone)}”, is unknown.")
    if "DTEND" in event and _moment(event["DTEND"].dt) < _moment(event["DTSTART"].dt):
        raise InvalidInput("It ends before it starts.")
    for rule in _all_of(event, "RRULE"):
        if str(rule["FREQ"][0]).upper() in TOO_OFTEN or len(rule.get("BYSECOND", ())) > 1:
            raise InvalidInput("It repeats more than once an hour.")


def _record_of(event: Any) -> dict[str, Any]:
    is_all_day = not isinstance(event["DTSTART"].dt, datetime)
    unless_stated = "TRANSPARENT" if is_all_day else "OPAQUE"  # a birthday takes no time
    is_free = str(event.get("TRANSP", unless_stated)).upper() == "TRANSPARENT"
    is_free |= str(event.get("X-MICROSOFT-CDO-BUSYSTATUS", "")).upper() == "FREE"
    return {
        "title": _title_of(event),
        "starts_at": _moment(event["DTSTART"].dt).isoformat(),
        "ends_at": _moment(event["DTEND"].dt).isoformat(),
        "is_all_day": is_all_day,
        "is_busy": not is_free,
        "location": _line(_LINK.sub("", str(event.get("LOCATION", ""))).strip(" ,;")),
        "link": next(_call_links(event), ""),
        "attendees": list(dict.fromkeys(_attendees(event)))[:MOST_ATTENDEES],
    }


def _attendees(event: Any) -> Iterator[str]:
    """Their names, or else their addresses. Rooms, and those who have declined, are left out."""
    for person in (*_all_of(event, "ORGANIZER"), *_all_of(event, "ATTENDEE")):
        marks = {str(person.params.get(name, "")).upper() for name in ("CUTYPE", "PARTSTAT")}
        if marks.isdisjoint({"ROOM", "RESOURCE", "DECLINED"}):
            yield _line(person.params.get("CN") or re.sub(r"(?i)^mailto:", "", str(person)))


def _moment(value: date) -> datetime:
    """A day, and a time with no zone, are on the local clock."""
    return local_time(value if isinstance(value, datetime) else datetime.combine(value, time()))


def _call_links(event: Any) -> Iterator[str]:
    for name in (*CALL_FIELDS, "LOCATION", "URL", "DESCRIPTION"):
        for link in _LINK.findall(" ".join(map(str, _all_of(event, name)))):
            is_a_call = name in CALL_FIELDS or CALL_ADDRESS.match(link.removeprefix("https://"))
            if is_a_call and len(link) <= LONGEST_LINK and link.isprintable() and urlsplit(link).hostname:
                yield link.rstrip(".,;)")


def _all_of(event: Any, name: str) -> list[Any]:
    found = event.get(name, [])
    return found if isinstance(found, list) else [found]


def _title_of(event: Any) -> str:
    return _line(" ".join(map(str, _all_of(event, "SUMMARY")))) or "Untitled"


def _line(value: object) -> str:
    return one_line(storable(str(value)), LONGEST_TITLE)
