"""Events as Search indexes and shows them. All that share a title are one item, which tells of the next."""

from collections.abc import Sequence
from datetime import date, timedelta
from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import clock_text, date_text, local_time, now
from assistant.base.text import listed
from assistant.core.evidence.source import EvidenceSource, Item
from assistant.features.calendar.data import CALENDAR_DATA
from assistant.features.calendar.tables import CalendarEvent
from assistant.store.database import Database

if TYPE_CHECKING:
    from assistant.ui.shell import Shell

KIND = "event"
MOST_ATTENDEES = 12


def events_as_evidence(database: Database) -> EvidenceSource:
    def open_day(shell: "Shell", event_id: int) -> None:
        def day_of(db: Session) -> date | None:
            return next((item.time.date() for item in _load(db, [event_id]).values()), None)

        shell.bridge.run(database.read(day_of), lambda day: shell.open_page("today", day))

    return EvidenceSource(KIND, "Calendar", "calendar", _load, open_day, called="calendars")


def _load(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    titles = select(CalendarEvent.event_id, CalendarEvent.title).where(CalendarEvent.event_id.in_(ids))
    return {event_id: _item_of(_next_or_last(db, title)) for event_id, title in db.execute(titles).all()}


def _next_or_last(db: Session, title: str) -> CalendarEvent:
    named = select(CalendarEvent).filter_by(title=title).limit(1)
    coming = db.scalar(named.where(CalendarEvent.ends_at > now()).order_by(CalendarEvent.starts_at))
    return coming or db.scalars(named.order_by(CalendarEvent.starts_at.desc())).one()


def _item_of(event: CalendarEvent) -> Item:
    start = local_time(event.starts_at)
    clock = "" if event.is_all_day else f" at {clock_text(start)}"
    place = f", at {event.location}" if event.location else ""
    last = (local_time(event.ends_at) - timedelta(seconds=1)).date()
    until = f" until {date_text(last)}" if last > start.date() else ""
    when = f"on {date_text(start.date())}{clock}{until}{place}"
    verb = "is" if event.ends_at > now() else "was"
    sentence = f"{event.title} {verb} {when}."
    if event.attendees:
        sentence += f" It {verb} a meeting with {listed(event.attendees[:MOST_ATTENDEES])}."
    return Item(sentence, start, frozenset({CALENDAR_DATA}), event.title)
