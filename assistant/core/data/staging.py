"""Reading an export into a scratch database of its own format, which the migrations then bring up to date."""

import re
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec
import sqlalchemy as sa
from sqlalchemy.exc import IntegrityError

from assistant.base.categories import Category, saved_on_purpose
from assistant.base.errors import InvalidInput
from assistant.base.paths import make_private_file
from assistant.base.text import one_line, storable
from assistant.core.data.export import MANIFEST, checksum_of
from assistant.core.files.bundles import Member
from assistant.core.files.text import MAX_BYTES, parsed_json
from assistant.core.importing.importer import Aged, ImportFinding
from assistant.core.importing.sorting import Sorting
from assistant.privacy.retention import tables
from assistant.store import upgrade
from assistant.store.connection import explaining_errors, make_engine
from assistant.store.import_rules import SET_UP
from assistant.store.keys import new_key
from assistant.store.schema import Table

FORMAT_WITHOUT_MANIFEST = "0010"
MARKS = ("users.json", "interaction_sessions.json")  # every export has these tables
_FOLDERS_OF_COPIES = "journal|reviews|chats|drafts|wiki"
TAKEN_AS = Category.CHATS  # stands for all that an export may hold
COPIES = "The Markdown files that it came with only repeat its tables."


def restorable_tables() -> list[type[Table]]:
    """Parents before their children."""
    chosen = (each for each in reversed(tables()) if not each.is_derived and not each.importing.never)
    return sorted(chosen, key=lambda each: each.importing.relinked is not None)


class Staged:
    """An export's rows, in today's tables. The file is encrypted with a key that is kept nowhere."""

    def __init__(self, folder: Path, prefix: str) -> None:
        self.prefix = prefix  # of the tables' files, in the report
        self.files: dict[str, Member] = {}  # those that rows name, such as photos
        self.skipped: list[tuple[str, str]] = []
        self.notes: dict[str, None] = {}
        self._file = folder / "staged.db"
        self._key = new_key()
        make_private_file(self._file)

    @contextmanager
    def connection(self) -> Iterator[sa.Connection]:
        engine = make_engine(self._file, foreign_keys=False, key=self._key, wal=False)
        try:
            with explaining_errors(self._file), engine.begin() as connection:
                yield connection
        finally:
            engine.dispose()

    def migrate(self, revision: str) -> None:
        with explaining_errors(self._file):
            upgrade.migrate(self._file, key=self._key, to=revision)

    def count(self, table: type[Table], *conditions: Any) -> int:
        with self.connection() as connection:
            return connection.scalar(sa.select(sa.func.count()).select_from(table).where(*conditions)) or 0

    def expired(self, table: type[Table], moment: datetime) -> int:
        condition = table.expired_at(moment)
        return 0 if condition is None else self.count(table, condition)


def read(sorting: Sorting) -> list[ImportFinding]:
    names = {each.name for each in sorting.bundle.members}
    folders = [each.folder for each in sorting.bundle.members if each.base_name == MARKS[0]]
    findings = []
    for folder in (each for each in folders if each + MARKS[1] in names):
        staged = _stage(sorting, folder)
        # What was only sensed expires by default, and would have done so where it came from.
        kept = (
            it
            for it in restorable_tables()
            if it.category in {*saved_on_purpose(), Category.CHATS, Category.FILES}
        )
        aged = [
            Aged(it.category, it.noun, staged.count(it), partial(staged.expired, it))
            for it in kept
            if it.noun
        ]
        findings.append(ImportFinding("export", staged, aged=aged))
    return findings


@dataclass(frozen=True)
class _Manifest:
    """What an export says of itself: the format of its tables, and its other files."""

    format: str = FORMAT_WITHOUT_MANIFEST
    files: dict[str, int | None] | None = None  # but for the tables; a readable copy has its checksum

    def has_stored_file(self, name: str) -> bool:
        return name.startswith("files/") and name in (self.files or ())

    def has_copy(self, name: str, member: Member) -> bool:
        """As it was exported."""
        if self.files is None:
            categories = "|".join(Category.all()).lower()
            return bool(re.fullmatch(rf"(?:(?:{_FOLDERS_OF_COPIES})/.+|{categories})\.md", name))
        with suppress(InvalidInput):
            return name in self.files and self.files[name] == checksum_of(member.text())
        return False


def _manifest_of(sorting: Sorting, root: str) -> _Manifest:
    member = next((each for each in sorting.bundle.members if each.name == root + MANIFEST), None)
    if member is None:
        if not root and (sorting.bundle.path.parent / MANIFEST).exists():
            raise InvalidInput("It is only a part of an export. Import the folder that it lies in.")
        return _Manifest()
    sorting.take(member, TAKEN_AS)
    try:
        manifest = msgspec.convert(parsed_json(member.whole(MAX_BYTES)), _Manifest)
    except (InvalidInput, msgspec.ValidationError):
        raise InvalidInput(f"Its {MANIFEST} is damaged.") from None
    if manifest.format not in upgrade.revisions():
        raise InvalidInput("It was exported by a newer version of Assistant. Update Assistant to import it.")
    return manifest


def _stage(sorting: Sorting, tables_folder: str) -> Staged:
    root = tables_folder.removesuffix("json/")
    manifest = _manifest_of(sorting, root)
    staged = Staged(Path(sorting.resources.enter_context(TemporaryDirectory())), tables_folder)
    of_tables = []
    for member in (each for each in sorting.files() if each.name.startswith(root)):
        name = member.name.removeprefix(root)
        if member.folder == tables_folder and member.suffix == ".json":
            of_tables.append(member)
        elif manifest.has_stored_file(name):
            staged.files[name] = member
        elif manifest.has_copy(name, member):
            staged.notes[COPIES] = None
        else:
            continue
        sorting.take(member, TAKEN_AS)
    staged.migrate(manifest.format)
    with staged.connection() as connection, _without_triggers(connection):
        for member in of_tables:
            with sorting.looking_at(member):
                _load(connection, member, staged, sorting)
    staged.migrate("head")
    _drop_unknown_values(staged)
    return staged


@contextmanager
def _without_triggers(connection: sa.Connection) -> Iterator[None]:
    triggers = connection.exec_driver_sql("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").all()
    for name, _ in triggers:
        connection.exec_driver_sql(f'DROP TRIGGER "{name}"')
    yield
    for _, definition in triggers:
        connection.exec_driver_sql(definition)


def _load(connection: sa.Connection, member: Member, staged: Staged, sorting: Sorting) -> None:
    name = member.base_name.removesuffix(".json")
    if never := next((each.importing.never for each in tables() if each.__tablename__ == name), ""):
        has_rows = member.size > len("[]\r\n")
        if has_rows and never == SET_UP:
            raise InvalidInput(never)
        if has_rows:
            staged.notes[never] = None
        return
    if name.startswith(("alembic", "sqlite", "search_text")) or not sa.inspect(connection).has_table(name):
        raise InvalidInput("It is no table of this app.")
    if not isinstance(rows := parsed_json(member.whole(MAX_BYTES)), list):
        raise InvalidInput("It is no list of rows.")
    table = sa.Table(name, sa.MetaData(), autoload_with=connection, resolve_fks=False)
    adding = table.insert()
    unknown = set[str]()
    for number, row in enumerate(rows, 1):
        sorting.go_on()
        try:
            unknown |= row.keys() - table.c.keys()
            values = {it.name: _value(it, row[it.name]) for it in table.c if row.get(it.name) is not None}
            connection.execute(adding, values)
        except (msgspec.ValidationError, IntegrityError, AttributeError, OverflowError, ValueError):
            staged.skipped.append(
                (f"{member.name}, row {number}", "A value is missing, or of the wrong kind.")
            )
    staged.skipped += [
        (f"{member.name}, field “{one_line(it, 60)}”", "It is not kept.") for it in sorted(unknown)
    ]


def _value(column: sa.Column[Any], given: Any) -> Any:
    if isinstance(column.type, sa.JSON):
        return given
    if isinstance(column.type, sa.LargeBinary):
        return msgspec.convert(given, str).encode()  # its file's name
    value = msgspec.convert(given, column.type.python_type)
    if isinstance(value, datetime) and value.tzinfo:
        return value.astimezone(UTC).replace(tzinfo=None)
    return storable(value) if isinstance(value, str) else value


def _drop_unknown_values(staged: Staged) -> None:
    """A row with a value that no enumeration has could never be read again."""
    with staged.connection() as connection:
        for table in restorable_tables():
            for column in table.__table__.c:
                if isinstance(column.type, sa.Enum):
                    unknown = sa.delete(table).where(column.not_in(column.type.enums))
                    for key in connection.scalars(unknown.returning(table.key_column())).all():
                        where = f"{staged.prefix}{table.__tablename__}.json, id {key}"
                        staged.skipped.append((where, f"Its “{column.name}” is not known."))
