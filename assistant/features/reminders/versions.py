"""Keeps what an edit replaced in the row itself, so that an Undo needs to hold no words."""

from collections.abc import Callable, Sequence
from datetime import date, datetime
from typing import Any, TypeVar

import msgspec
from sqlalchemy import Date, DateTime

from assistant.base.clock import now
from assistant.base.errors import Unavailable
from assistant.features.reminders.data import KEPT_FOR_UNDO
from assistant.features.reminders.tables import ListItem, Reminder
from assistant.store.schema import UtcTime

Row = TypeVar("Row", Reminder, ListItem)
MOST_VERSIONS = 20
_WRITTEN_AS_TEXT: dict[type, type[date]] = {UtcTime: datetime, DateTime: datetime, Date: date}


def edit(rows: Sequence[Row], change: Callable[[Row], object]) -> int:
    """Changes each row, and returns the version that `restore` takes to bring them all back."""
    taken = [int(version) for row in rows for version in row.earlier or {}]
    version = max(_version_at(now()), max(taken, default=0) + 1)
    for row in rows:
        before = _values(row)
        change(row)
        after = _values(row)
        replaced = {name: value for name, value in before.items() if value != after[name]}
        kept = list((row.earlier or {}).items())[1 - MOST_VERSIONS :]
        row.earlier = dict(kept) | {str(version): replaced}
    return version


def restore(rows: Sequence[Row], version: int) -> None:
    """Takes back what that edit changed, and nothing else."""
    edited = [row for row in rows if str(version) in (row.earlier or {})]
    if not edited:
        raise Unavailable("That can no longer be undone.")
    for row in edited:
        earlier = dict(row.earlier or {})
        for name, value in earlier.pop(str(version)).items():
            kind = _WRITTEN_AS_TEXT.get(type(row.__table__.columns[name].type))
            setattr(row, name, kind.fromisoformat(value) if kind and value else value)
        row.earlier = earlier or None


def forget_old(rows: Sequence[Row]) -> None:
    """Drops the versions that are too old for Undo."""
    oldest = _version_at(now() - KEPT_FOR_UNDO)
    for row in rows:
        recent = {version: values for version, values in (row.earlier or {}).items() if int(version) > oldest}
        row.earlier = recent or None


def _version_at(moment: datetime) -> int:
    return int(moment.timestamp() * 1000)


def _values(row: Row) -> dict[str, Any]:
    names = (column.name for column in row.__table__.columns if column.name != "earlier")
    return {name: msgspec.to_builtins(getattr(row, name)) for name in names}
