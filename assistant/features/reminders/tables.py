"""The tables of reminders and of the items on lists."""

from datetime import datetime
from typing import Any

from sqlalchemy import JSON, ColumnElement, DateTime
from sqlalchemy.orm import Mapped, mapped_column

from assistant.features.reminders.data import REMINDER_DATA
from assistant.store.import_rules import ImportRules
from assistant.store.schema import Created, Key, Table
from assistant.store.tables import NO_ID_REUSE, OfUser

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
    created_at: Mapped[Created]

    @property
    def is_timer(self) -> bool:
        return self.timer_seconds is not None

    @property
    def next_at(self) -> datetime | None:
        """When it next rings, because it is due or because a snooze ends."""
        times = [time for time in (self.due_at, self.snoozed_until) if time]
        return min(times, default=None)

    @classmethod
    def expired_at(cls, moment: datetime) -> ColumnElement[bool]:
        """One that is still to come never expires."""
        is_over = cls.due_at.is_(None) & cls.snoozed_until.is_(None) & cls.rang_at.is_(None)
        return (cls.created_at < moment) & (is_over | cls.canceled_at.is_not(None))

    def in_words(self) -> str:
        if self.canceled_at:
            state = "cancelled"
        elif self.next_at:
            state = f"{self.next_at.astimezone():%Y-%m-%d %H:%M}"
        else:
            state = "over"
        if self.repeat:
            state += f", {self.repeat}"
        return f"{self.text or 'Timer'} ({state})"


class ListItem(Table):
    """One line of a list. A list has no row of its own: it exists while items carry its name."""

    __tablename__ = "list_items"
    __table_args__ = NO_ID_REUSE
    category = REMINDER_DATA
    dated_by = "created_at"
    noun = "list item"
    importing = ImportRules(same_by=(("list_name", "text", "removed_at"),))

    item_id: Mapped[Key]
    user_id: Mapped[OfUser]
    list_name: Mapped[str]
    text: Mapped[str]
    created_at: Mapped[Created]
    removed_at: Mapped[datetime | None]  # kept for a while, for Undo

    @classmethod
    def expired_at(cls, moment: datetime) -> ColumnElement[bool]:
        return cls.removed_at < moment

    def in_words(self) -> str:
        return "" if self.removed_at else f"{self.list_name}: {self.text}"
