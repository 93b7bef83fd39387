"""Adds, polls and removes calendars, and gives their events."""

import time
import uuid
from collections.abc import Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import follow_zone, local_time, moment_text, now
from assistant.base.errors import AssistantError, InvalidInput, Unavailable
from assistant.base.events import Events
from assistant.core.errors import ErrorHandler
from assistant.core.extension.schedule import Appointment
from assistant.features.calendar.data import CALENDAR_DATA
from assistant.features.calendar.events import CALENDAR_TOPIC
from assistant.features.calendar.tables import Calendar, CalendarEvent
from assistant.inference.worker import Worker
from assistant.privacy.addresses import host_of
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.net import Network
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.schema import row_with
from assistant.store.secrets import Secrets

EXPAND = "assistant.features.calendar.expanding:expand"
EXPAND_SECONDS = 120
MOST_CALENDARS = 30
POLL_EVERY = timedelta(minutes=14)  # jobs are looked for every five
OLD_AFTER = timedelta(hours=6)
# Events are stored for so long around today. Others are worked out when they are asked for.
STORED_BEFORE = timedelta(days=35)
STORED_AFTER = timedelta(days=366)
EXPAND_EVERY = timedelta(days=7)
LONGEST_SPAN = timedelta(days=3660)


class Calendars:
    """Nothing is ever written to a calendar. A poll that fails leaves its last good copy."""

    def __init__(
        self,
        database: Database,
        secrets: Secrets,
        network: Network,
        privacy: PrivacyManager,
        worker: Worker,
        events: Events,
        errors: ErrorHandler,
    ) -> None:
        self._errors = errors
        self._database = database
        self._secrets = secrets
        self._network = network
        self._privacy = privacy
        self._worker = worker
        self._change = AnnouncedWrite(database, events, CALENDAR_TOPIC)
        self._secret_names: set[str] = set()

    async def all(self) -> list[Calendar]:
        return await self._database.read(lambda db: list(db.scalars(select(Calendar).order_by(Calendar.id))))

    async def forget_addresses_of_gone(self) -> None:
        """An erasure takes the rows, and knows nothing of the keyring."""
        names = {calendar.secret_name for calendar in await self.all() if calendar.secret_name}
        gone = self._secret_names - names
        self._secret_names = names
        for name in gone:
            with suppress(Unavailable):
                await self._secrets.set(name, None)

    async def add(self, typed: str) -> Calendar:
        """Reads a file or an address, and keeps it if that is a calendar. One that is there is read again."""
        from assistant.features.calendar.fetching import address_in, text_at, text_of_file

        typed = typed.strip()
        address = address_in(typed)
        place = host_of(address) if address else _full_path(typed)
        present = await self.all()
        for calendar in present:
            if calendar.place == place and (not address or await self._address_of(calendar) == address):
                return await self.refresh(calendar.id)
        if len(present) >= MOST_CALENDARS:
            raise Unavailable(f"There are {MOST_CALENDARS} calendars already, which is the limit.")
        stamp = "" if address else _stamp_of(place)
        text = await (text_at(self._network, address) if address else text_of_file(Path(place)))
        expanded = await self._around_today(text)
        secret_name = f"calendar-{uuid.uuid4().hex}" if address else ""
        if address:
            await self._secrets.set(secret_name, address)
            self._secret_names.add(secret_name)
        name = expanded["name"] or (place if address else Path(place).stem)
        calendar = Calendar(name=name, place=place, secret_name=secret_name, file_stamp=stamp)
        return await self._change(lambda db: _store(db, calendar, text, expanded))

    async def _address_of(self, calendar: Calendar) -> str | None:
        return await self._secrets.read(calendar.secret_name) if calendar.secret_name else None

    async def remove(self, calendar_id: int) -> Calendar:
        calendar = await self._with_id(calendar_id)
        await self._change.erase([delete(Calendar).filter_by(id=calendar.id, created_at=calendar.created_at)])
        await self.forget_addresses_of_gone()
        return calendar

    async def _with_id(self, calendar_id: int) -> Calendar:
        return await self._database.read(lambda db: row_with(db, Calendar, calendar_id, "calendar"))

    async def due(self, limit: int) -> list[str]:
        return [str(each.id) for each in await self.all() if self._is_due(each)][:limit]

    def _is_due(self, calendar: Calendar) -> bool:
        if _is_outdated(calendar):
            return True
        if not calendar.secret_name:
            return _file_has_changed(calendar)
        return not self._privacy.is_on and abs(now() - calendar.tried_at) > POLL_EVERY

    async def poll(self, keys: list[str]) -> None:
        for key in keys:
            await self.refresh(int(key))

    async def refresh(self, calendar_id: int) -> Calendar:
        """Reads the calendar again. A failure becomes its `problem`, and is not raised."""
        calendar = await self._with_id(calendar_id)
        kept = await self._content_of(calendar)
        stamp = "" if calendar.secret_name else _stamp_of(calendar.place)  # before it is read
        try:
            text = await self._text_of(calendar)
            if text != kept or _is_outdated(calendar):
                await self._replace(calendar, text)
            changes: dict[str, Any] = {"read_at": now(), "problem": ""}
        except AssistantError as error:
            if str(error) != calendar.problem:
                self._errors.report(error, "Calendar")
            if _is_outdated(calendar):
                await self._replace(calendar, kept)
            changes = {"read_at": calendar.read_at, "problem": str(error)}
        noting = (
            update(Calendar).filter_by(id=calendar_id).values(tried_at=now(), file_stamp=stamp, **changes)
        )
        await self._change(lambda db: db.execute(noting))
        return await self._with_id(calendar_id)

    async def _replace(self, calendar: Calendar, text: str) -> None:
        expanded = await self._around_today(text)
        await self._change(
            lambda db: _store(db, row_with(db, Calendar, calendar.id, "calendar"), text, expanded)
        )

    async def _content_of(self, calendar: Calendar) -> str:
        content = select(Calendar.content).filter_by(id=calendar.id)
        return await self._database.read(lambda db: db.scalar(content)) or ""

    async def _text_of(self, calendar: Calendar) -> str:
        from assistant.features.calendar.fetching import text_at, text_of_file

        if not calendar.secret_name:
            return await text_of_file(Path(calendar.place))
        address = await self._address_of(calendar)
        if not address:
            raise Unavailable("Its address is not in this machine's keyring. Remove it, and add it again.")
        return await text_at(self._network, address)

    async def _around_today(self, text: str) -> dict[str, Any]:
        return await self._expand(
            text, now() - STORED_BEFORE - EXPAND_EVERY, now() + STORED_AFTER + EXPAND_EVERY
        )

    async def _expand(self, text: str, start: datetime, end: datetime) -> dict[str, Any]:
        span = {"start": local_time(start).isoformat(), "end": local_time(end).isoformat()}
        expanded: dict[str, Any] = await self._worker.call(EXPAND, EXPAND_SECONDS, text=text, **span)
        for event in expanded["events"]:
            event |= {name: datetime.fromisoformat(event[name]) for name in ("starts_at", "ends_at")}
        return expanded

    async def between(self, start: datetime, end: datetime) -> list[Appointment]:
        """The events that overlap this time, in order. One that stands in two calendars comes once."""
        if end - start > LONGEST_SPAN:
            raise InvalidInput("A calendar is read for at most ten years at once.")
        calendars = await self.all()
        if not calendars:
            return []
        for calendar in calendars:
            if _is_outdated(calendar) or (not calendar.secret_name and _file_has_changed(calendar)):
                await self.refresh(calendar.id)
        if now() - STORED_BEFORE <= start and end <= now() + STORED_AFTER:
            stored = select(CalendarEvent).where(
                CalendarEvent.ends_at >= start, CalendarEvent.starts_at < end
            )
            events = await self._database.read(lambda db: list(db.scalars(stored)))
        else:
            events = await self._worked_out(calendars, start, end)
        overlapping = [each for each in events if each.ends_at > start or each.starts_at >= start]
        found = {(each.starts_at, each.ends_at, each.title): _appointment(each) for each in overlapping}
        return [found[key] for key in sorted(found) if key[0] < end]

    async def _worked_out(
        self, calendars: Sequence[Calendar], start: datetime, end: datetime
    ) -> list[CalendarEvent]:
        events = []
        for calendar in calendars:
            expanded = await self._expand(await self._content_of(calendar), start, end)
            events += [CalendarEvent(**event) for event in expanded["events"]]
        return events

    async def doubts(self) -> list[str]:
        return list(filter(None, map(doubt_about, await self.all())))


def doubt_about(calendar: Calendar) -> str:
    """Says how old its copy is, where that could not be renewed."""
    is_old = bool(calendar.secret_name) and now() - calendar.read_at > OLD_AFTER
    if not (calendar.problem or is_old):
        return ""
    age = f"This is “{calendar.name}” as it was {moment_text(calendar.read_at)}."
    return f"{age} It could not be read again. {calendar.problem}" if calendar.problem else age


def _store(db: Session, calendar: Calendar, text: str, expanded: dict[str, Any]) -> Calendar:
    calendar.content = text
    calendar.skipped = expanded["skipped"]
    calendar.problem = ""
    calendar.read_at = calendar.tried_at = calendar.expanded_at = now()
    calendar.expanded_in = _local_zone()
    db.add(calendar)
    db.flush()
    db.execute(delete(CalendarEvent).filter_by(calendar_id=calendar.id))
    if expanded["events"]:
        db.execute(
            insert(CalendarEvent), [event | {"calendar_id": calendar.id} for event in expanded["events"]]
        )
    return calendar


def _appointment(event: CalendarEvent) -> Appointment:
    return Appointment(
        event.title,
        "calendar",
        CALENDAR_DATA,
        local_time(event.starts_at),
        local_time(event.ends_at),
        event.is_all_day,
        event.is_busy,
        event.location,
        event.link,
        tuple(event.attendees or ()),
    )


def _local_zone() -> str:
    follow_zone()
    return f"{time.tzname} {time.timezone}"


def _is_outdated(calendar: Calendar) -> bool:
    """Whether its stored events must be worked out again, though its text is the same."""
    return calendar.expanded_in != _local_zone() or abs(now() - calendar.expanded_at) > EXPAND_EVERY


def _file_has_changed(calendar: Calendar) -> bool:
    return _stamp_of(calendar.place) != calendar.file_stamp


def _stamp_of(file: str) -> str:
    """Changes whenever the file does. It is never held against the clock: another machine may have set it."""
    try:
        status = Path(file).stat()
    except OSError:
        return "gone"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _full_path(typed: str) -> str:
    try:
        return str(Path(typed).expanduser().resolve())
    except (ValueError, RuntimeError, OSError):
        raise InvalidInput("That is neither a file nor a web address.") from None
