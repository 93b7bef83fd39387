"""Adding a staged export to the profile, table by table. Nothing that is stored is overwritten."""

import asyncio
from collections import Counter
from collections.abc import Iterator
from datetime import datetime
from functools import partial
from itertools import groupby
from typing import Any

from sqlalchemy import ColumnElement, Enum, LargeBinary, String, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import local_time
from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, listed
from assistant.core.data.matching import Matcher, compared_columns, has_own_ids
from assistant.core.data.staging import Staged, restorable_tables
from assistant.core.files.text import MAX_BYTES
from assistant.core.importing.importer import Saving
from assistant.core.importing.report import STAYS_DELETED
from assistant.store.database import Database
from assistant.store.import_rules import Row
from assistant.store.schema import USER_ID, Table

ROWS_AT_ONCE = 500
FILES_AT_ONCE = 10
DIFFERS = "It is here already with other words, which stay."
OWNER_MISSING = "What it belongs to was not imported."
_OF_WORDS = ("text", "title", "instruction", "notes", "comment", "replacement", "digest")


async def merge(database: Database, staged: Staged, saving: Saving) -> None:
    saving.report.skipped += staged.skipped
    new_ids: dict[str, dict[Any, Any]] = {"users": {USER_ID: USER_ID}}
    counts = {table: await asyncio.to_thread(staged.count, table) for table in restorable_tables()}
    added = Counter[type[Table]]()
    done = 0
    for table in (each for each, count in counts.items() if count):
        merger = _Merger(table, staged, saving, new_ids)
        await database.read(merger.learn_stored)
        for keys in await asyncio.to_thread(merger.plan):
            rows = await asyncio.to_thread(merger.rows_with, keys)
            added[table] += await saving.write(partial(merger.store, rows), [table])
            done += len(keys)
            saving.progress(done, sum(counts.values()))
    for category in Category.all():
        kinds = [
            count_text(count, it.noun)
            for it, count in added.items()
            if it.category is category and it.noun and count
        ]
        if kinds:
            saving.report.note(f"{category.label}: {listed(kinds)} added.")
    saving.report.note(*staged.notes)


class _Merger:
    """Of one table. Only rows that the user has a word for are counted."""

    def __init__(
        self, table: type[Table], staged: Staged, saving: Saving, new_ids: dict[str, dict[Any, Any]]
    ) -> None:
        self._table = table
        self._rules = table.importing
        self._key = table.key_column()
        self._staged = staged
        self._report = saving.report
        self._new_ids = new_ids
        self._own_ids = new_ids.setdefault(table.__tablename__, {})
        if self._rules.taken_back_by:
            new_ids[self._rules.taken_back_by] = self._own_ids
        self._matcher = Matcher(table)
        self._whole_owners: set[Any] = set()  # those that have their parts already
        links = table.__table__.foreign_keys
        self._links = [each for each in links if each.column.table is not table.__table__]
        self._own_links = [each.parent.name for each in links if each not in self._links]
        self._files = [each.name for each in table.__table__.c if isinstance(each.type, LargeBinary)]
        self._adding = insert(table.__table__).returning(self._key)  # type: ignore[arg-type]

    def learn_stored(self, db: Session) -> None:
        self._matcher.learn_stored(db.execute(select(*compared_columns(self._table))).mappings())
        if self._rules.part_of:
            self._whole_owners = set(db.scalars(select(self._owner).distinct()))

    @property
    def _owner(self) -> ColumnElement[Any]:
        return self._table.__table__.c[self._rules.part_of] if self._rules.part_of else self._key

    def plan(self) -> list[list[Any]]:
        """The keys of each transaction's rows. The parts of one owner are never split."""
        with self._staged.connection() as connection:
            self._matcher.learn_exported(connection.execute(select(self._table.__table__)).mappings())
            rows = connection.execute(select(self._owner, self._key).order_by(self._owner, self._key)).all()
        size = FILES_AT_ONCE if self._files else ROWS_AT_ONCE
        batches: list[list[Any]] = [[]]
        for _, parts in groupby(rows, lambda row: row[0]):
            if len(batches[-1]) >= size and not self._own_links:
                batches.append([])
            batches[-1] += [key for _, key in parts]
        return batches

    def rows_with(self, keys: list[Any]) -> list[Row]:
        rows = select(self._table.__table__).order_by(self._owner, self._key)
        with self._staged.connection() as connection:
            return [
                dict(row)
                for start in range(0, len(keys), ROWS_AT_ONCE)
                for row in connection.execute(
                    rows.where(self._key.in_(keys[start : start + ROWS_AT_ONCE]))
                ).mappings()
            ]

    def store(self, rows: list[Row], db: Session) -> int:
        """Returns how many it added."""
        added = []
        for row in rows:
            try:
                if self._take(db, row):
                    added.append(row)
            except InvalidInput as cause:
                if self._table.noun or str(cause) != OWNER_MISSING:  # or its owner has been named
                    self._report.skipped.append((self._where(row), str(cause)))
        for row in added:
            if links := {name: self._own_ids.get(row[name]) for name in self._own_links if row[name]}:
                own = self._key == self._own_ids[row[str(self._key.key)]]
                db.connection().execute(update(self._table).where(own).values(self._as_it_was(row) | links))
        if added and self._rules.after:
            self._rules.after(db)
        return len(added)

    def _where(self, row: Row) -> str:
        """With its first time, by which the user can find it."""
        place = f"{self._staged.prefix}{self._table.__tablename__}.json, id {row[str(self._key.key)]}"
        time = next((each for each in row.values() if isinstance(each, datetime)), None)
        return f"{place} ({local_time(time):%Y-%m-%d %H:%M})" if time else place

    def _as_it_was(self, row: Row) -> Row:
        """What an update would otherwise set to now."""
        return {each.name: row[each.name] for each in self._table.__table__.c if each.onupdate}

    def _take(self, db: Session, exported: Row) -> bool:
        """Returns whether it is new."""
        old_key = exported[str(self._key.key)]
        row = self._with_ids_of_this_profile(exported)
        is_counted = bool(self._table.noun)
        stored_key = self._matcher.match(row)
        if self._rules.part_of and row[self._rules.part_of] in self._whole_owners:
            self._report.unchanged += is_counted
            self._own_ids[old_key] = stored_key
            return False
        if stored_key is not None:
            self._own_ids[old_key] = stored_key
            self._compare(db, stored_key, row)
            return False
        if self._rules.was_deleted and self._rules.was_deleted(db, row):
            raise InvalidInput(STAYS_DELETED)
        if self._rules.adapted and (adapted := self._rules.adapted(row)) != row:
            self._report.note(self._rules.note)
            row = adapted
        self._own_ids[old_key] = self._insert(db, row)
        self._report.added += is_counted
        return True

    def _with_ids_of_this_profile(self, exported: Row) -> Row:
        row = exported | dict(self._rules.afresh) | dict.fromkeys(self._own_links)
        for link in (each for each in self._links if row[each.parent.name] is not None):
            name = link.parent.name
            row[name] = self._new_ids.get(link.column.table.name, {}).get(row[name])
            if row[name] is None and link.ondelete == "CASCADE":
                raise InvalidInput(OWNER_MISSING)
        return self._rules.relinked(row, self._new_ids) if self._rules.relinked else row

    def _compare(self, db: Session, key: object, row: Row) -> None:
        chosen = select(*compared_columns(self._table)).where(self._key == key)
        stored = dict(db.connection().execute(chosen).mappings().first() or row)
        changes = self._rules.completed(stored, row) if self._rules.completed else {}
        if changes:
            db.connection().execute(update(self._table).where(self._key == key).values(changes))
            self._report.updated += 1
        if any(row[name] and row[name] != (stored | changes)[name] for name in self._words()):
            raise InvalidInput(DIFFERS)
        if self._table.noun and not changes:
            self._report.unchanged += 1

    def _words(self) -> Iterator[str]:
        """The columns that may hold the user's words."""
        for column in self._table.__table__.c:
            is_text = isinstance(column.type, String) and not isinstance(column.type, Enum)
            if is_text and (column.name in self._rules.edited_in or column.name in _OF_WORDS):
                yield column.name

    def _insert(self, db: Session, row: Row) -> Any:
        values = row | {name: self._file_named(row[name].decode()) for name in self._files}
        if has_own_ids(self._table):
            del values[str(self._key.key)]
        try:
            return db.connection().scalar(self._adding, values)
        except IntegrityError:
            raise InvalidInput("It clashes with what is stored.") from None

    def _file_named(self, name: str) -> bytes:
        if name not in self._staged.files:
            raise InvalidInput("Its file is not in the export.")
        return self._staged.files[name].whole(MAX_BYTES)
