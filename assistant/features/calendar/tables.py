"""The calendars, each with its last good copy, and the events of the months around today."""

from datetime import datetime

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from assistant.features.calendar.data import CALENDAR_DATA
from assistant.store.import_rules import SET_UP, ImportRules
from assistant.store.schema import Key, Lasting, Table, of
from assistant.store.tables import NO_ID_REUSE


class Calendar(Lasting):
    """A file, or a private address. That is a password, and so only its host is stored here."""

    __tablename__ = "calendars"
    __table_args__ = NO_ID_REUSE
    category = CALENDAR_DATA
    noun = "calendar"
    importing = ImportRules(never=SET_UP)

    name: Mapped[str]
    place: Mapped[str]  # the file's path, or the host
    secret_name: Mapped[str]  # of the address in the keyring; empty for a file
    content: Mapped[str] = mapped_column(deferred=True)
    read_at: Mapped[datetime]  # when the content was last known to be right
    tried_at: Mapped[datetime]
    file_stamp: Mapped[str] = mapped_column(server_default="")  # its size and times at the last try
    problem: Mapped[str] = mapped_column(default="")  # of the last try
    skipped: Mapped[list[list[str]]] = mapped_column(JSON)  # each bad event's name, and why
    expanded_at: Mapped[datetime]
    expanded_in: Mapped[str]  # the local zone, on which events with none of their own depend

    def in_words(self) -> str:
        return f"{self.name} ({self.place})"


class CalendarEvent(Table):
    """One occurrence of an event."""

    __tablename__ = "calendar_events"
    category = CALENDAR_DATA
    is_derived = True

    event_id: Mapped[Key]
    calendar_id: Mapped[int] = of("calendars.id")
    title: Mapped[str] = mapped_column(index=True)
    starts_at: Mapped[datetime]
    ends_at: Mapped[datetime] = mapped_column(index=True)
    is_all_day: Mapped[bool]
    is_busy: Mapped[bool]
    location: Mapped[str]
    link: Mapped[str]
    attendees: Mapped[list[str] | None] = mapped_column(JSON(none_as_null=True))
