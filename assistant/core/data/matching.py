"""Finding the stored row that an exported one is, whatever its id."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from datetime import datetime
from typing import Any

from sqlalchemy import Column, LargeBinary, UniqueConstraint

from assistant.store.schema import Table

Values = Mapping[Any, Any]


def compared_columns(table: type[Table]) -> list[Column[Any]]:
    columns = table.metadata.tables[table.__tablename__].columns
    return [column for column in columns if not isinstance(column.type, LargeBinary)]


def has_own_ids(table: type[Table]) -> bool:
    """Rather than a name for its key."""
    return table.key_column().type.python_type is int


class Matcher:
    """Holds hashes only. A stored row stands for one exported row, so that twins stay two."""

    def __init__(self, table: type[Table]) -> None:
        self._key = str(table.key_column().key)
        self._rules = table.importing
        columns = [each for each in compared_columns(table) if each.name != self._key]
        self._content = [
            it.name for it in columns if not it.foreign_keys and it.name not in self._rules.afresh
        ]
        owners = [it.name for it in columns if any(link.ondelete == "CASCADE" for link in it.foreign_keys)]
        made_at = "created_at" if "created_at" in table.__table__.c else table.dated_by
        self._origin = [*owners, made_at] if made_at else [*owners, *self._content]
        constraints = table.__table__.constraints  # type: ignore[attr-defined]
        self._unique = [each.columns.keys() for each in constraints if isinstance(each, UniqueConstraint)]
        if not has_own_ids(table):
            self._unique.append([self._key])
        self._by_unique: dict[int, Any] = {}
        self._by_likeness: dict[int, list[Any]] = defaultdict(list)
        self._free: dict[Any, int] = {}  # the stored rows that no exported one is yet, with their contents
        self._exported: set[int] = set()

    def learn_stored(self, rows: Iterable[Values]) -> None:
        for row in rows:
            self._free[row[self._key]] = self._content_of(row)
            self._by_unique |= dict.fromkeys(self._unique_keys(row), row[self._key])
            for likeness in self._likenesses(row):
                self._by_likeness[likeness].append(row[self._key])

    def learn_exported(self, rows: Iterable[Values]) -> None:
        self._exported = set(map(self._content_of, rows)) if self._free else set()

    def match(self, row: Values) -> Any:
        """The key of the stored row, or None. `row` has this profile's ids in its foreign keys."""
        for unique in self._unique_keys(row):
            if unique in self._by_unique:
                return self._by_unique[unique]
        content = self._content_of(row)
        candidates = [
            key for it in self._likenesses(row) for key in self._by_likeness.get(it, ()) if key in self._free
        ]
        same = (key for key in candidates if self._free[key] == content)
        # One that equals another exported row is left for that.
        changed = (key for key in candidates if self._free[key] not in self._exported)
        found = next(same, None) or next(changed, None)
        self._free.pop(found, None)
        return found

    def _content_of(self, row: Values) -> int:
        return hash(repr([row[name] for name in self._content]))

    def _unique_keys(self, row: Values) -> Iterator[int]:
        for names in self._unique:
            values = [row[name] for name in names]
            if None not in values:
                yield hash(repr((names, values)))

    def _likenesses(self, row: Values) -> Iterator[int]:
        yield hash(repr([row[name] for name in self._origin]))
        for names in self._rules.same_by:
            values = [_to_the_minute(row[name]) for name in names]
            if any(each is not None for each in values):
                yield hash(repr((names, values)))


def _to_the_minute(value: object) -> object:
    return value.replace(second=0, microsecond=0) if isinstance(value, datetime) else value
