"""The tables of reminders, of lists and of their items."""

from datetime import date, datetime
from typing import Any

from sqlalchemy import JSON, ColumnElement, DateTime, func
from sqlalchemy.orm import Mapped, mapped_column

from assistant.base.clock import local_time
from assistant.features.reminders.data import REMINDER_DATA
from assistant.store.import_rules import ImportRules
from assistant.store.schema import Created, Key, Table
from assistant.store.tables import NO_ID_REUSE, OfUser, OptionalJson

ALARM = "Alarm"  # the text of a reminder that was given none


class Reminder(Table):
    """A timer or a reminder. It is over once it neither waits nor rings."""

    __tablename__ = "reminders"
    __table_args__ = NO_ID_REUSE
    category = REMINDER_DATA
    dated_by = "created_at"
    noun = "reminder"
    importing = ImportRules(same_by=(("text", "due_at", "repeat", "canceled_at"),))

    reminder_id: Mapped[Key]
    user_id: Mapped[OfUser]
    text: Mapped[str]
    timer_seconds: Mapped[int | None]
    paused_seconds: Mapped[int | None]  # what is left of a timer while it is paused, and so not due
    due_at: Mapped[datetime | None] = mapped_column(index=True)
    repeat: Mapped[str | None]  # in words, as `Repeat` writes them
    first_on_clock: Mapped[datetime | None] = mapped_column(DateTime)  # of a repeat: wall-clock time, no zone
    answers: Mapped[list[dict[str, Any]] | None] = mapped_column(JSON(none_as_null=True))  # of a repeat
    snoozed_until: Mapped[datetime | None]
    rang_at: Mapped[datetime | None]  # when it was due, until the user has dealt with it
    answered_at: Mapped[datetime | None]  # when they last did
    answered_for: Mapped[datetime | None]  # and when it had been due
    was_missed: Mapped[bool] = mapped_column(default=False)
    canceled_at: Mapped[datetime | None]
    earlier: Mapped[OptionalJson]  # see `versions`
    created_at: Mapped[Created]

    @property
    def is_timer(self) -> bool:
        return self.timer_seconds is not None

    @property
    def goes_on_repeating(self) -> bool:
        """Once the last time of a repeat with an end has come, it is like a single reminder."""
        return bool(self.repeat and self.due_at)

    @property
    def next_at(self) -> datetime | None:
        """When it next rings, because it is due or because a snooze ends."""
        times = [time for time in (self.due_at, self.snoozed_until) if time]
        return min(times, default=None)

    @classmethod
    def expired_at(cls, moment: datetime) -> ColumnElement[bool]:
        """One that is still to come never expires."""
        return (cls.created_at < moment) & ~cls.is_active()

    @classmethod
    def is_active(cls) -> ColumnElement[bool]:
        """The condition for those that ring, or are still to ring."""
        waits_or_rings = func.coalesce(cls.due_at, cls.snoozed_until, cls.rang_at, cls.paused_seconds)
        return cls.canceled_at.is_(None) & waits_or_rings.is_not(None)

    def in_words(self) -> str:
        if self.canceled_at:
            state = "cancelled"
        elif self.next_at:
            state = f"{local_time(self.next_at):%Y-%m-%d %H:%M}"
        elif self.paused_seconds is not None:
            state = "paused"
        else:
            state = "over"
        if self.repeat:
            state += f", {self.repeat}"
        return f"{self.text or 'Timer'} ({state})"


class NamedList(Table):
    """A list that the user has made. Any other exists only while items carry its name."""

    __tablename__ = "lists"
    __table_args__ = NO_ID_REUSE
    category = REMINDER_DATA
    dated_by = "created_at"
    noun = "list"
    importing = ImportRules(same_by=(("name", "removed_at"),))

    list_id: Mapped[Key]
    name: Mapped[str]
    created_at: Mapped[Created]
    removed_at: Mapped[datetime | None]  # kept for a while, for Undo

    @classmethod
    def expired_at(cls, moment: datetime) -> ColumnElement[bool]:
        return cls.removed_at < moment

    def in_words(self) -> str:
        return "" if self.removed_at else self.name


class ListItem(Table):
    """One line of a list."""

    __tablename__ = "list_items"
    __table_args__ = NO_ID_REUSE
    category = REMINDER_DATA
    dated_by = "created_at"
    noun = "list item"
    importing = ImportRules(same_by=(("list_name", "text", "removed_at", "completed_at"),))

    item_id: Mapped[Key]
    user_id: Mapped[OfUser]
    list_name: Mapped[str]
    text: Mapped[str]
    due_on: Mapped[date | None]
    created_at: Mapped[Created]
    completed_at: Mapped[datetime | None]
    removed_at: Mapped[datetime | None]  # kept for a while, for Undo
    earlier: Mapped[OptionalJson]  # see `versions`

    @classmethod
    def expired_at(cls, moment: datetime) -> ColumnElement[bool]:
        return func.coalesce(cls.completed_at, cls.removed_at) < moment

    def in_words(self) -> str:
        if self.removed_at:
            return ""
        return f"{self.list_name}: {self.text}" + (" (done)" if self.completed_at else "")
