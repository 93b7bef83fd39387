"""What every table builds on."""

from collections.abc import Callable, Collection, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from enum import Enum as PythonEnum
from typing import Annotated, Any, ClassVar, TypeVar

from sqlalchemy import (
    ColumnElement,
    DateTime,
    Dialect,
    Enum,
    ForeignKey,
    MetaData,
    Text,
    TypeDecorator,
    Update,
)
from sqlalchemy.orm import DeclarativeBase, Mapped, Session, mapped_column

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.store.import_rules import ImportRules

T = TypeVar("T")
USER_ID = 1  # a profile has one user


ImportTables = Callable[[], None]
_late_tables: dict[ImportTables, tuple[Category, ...]] = {}


def late_tables(*categories: Category) -> Callable[[ImportTables], ImportTables]:
    """Marks a function that imports tables of these categories, so that erasure and export can find them.

    It is for tables that are not imported at the start, where mapping each would take milliseconds.
    """

    def mark(import_tables: ImportTables) -> ImportTables:
        _late_tables[import_tables] = categories
        return import_tables

    return mark


def load_tables(needed: Collection[Category] | None = None) -> None:
    """Imports the late tables of the `needed` categories, or all of them."""
    for import_tables, categories in _late_tables.items():
        if needed is None or any(category in needed for category in categories):
            import_tables()


def is_modelled(name: str | None, kind: str, _parents: object) -> bool:
    """For Alembic: the full-text index is made by a migration, and has no model."""
    return not (kind == "table" and name and name.startswith("search_text"))


def of(target: str, on_delete: str = "CASCADE") -> Any:
    """An indexed foreign key."""
    return mapped_column(ForeignKey(target, ondelete=on_delete), index=True)


def find_row(db: Session, table: type[T], row_id: int) -> T | None:
    """The row with an id that was typed, and so may be too large for SQLite."""
    return db.get(table, row_id) if abs(row_id) < 2**63 else None


def row_with(db: Session, table: type[T], row_id: int, noun: str) -> T:
    """As `find_row`, but raises where there is none."""
    row = find_row(db, table, row_id)
    if row is None:
        raise InvalidInput(f"There is no {noun} {row_id}.")
    return row


def insert_all(db: Session, table: type["Table"], rows: Sequence[dict[str, Any]]) -> list[int]:
    """Inserts rows without the ORM, which would take most of the time. Returns their ids in order."""
    adding = table.metadata.tables[table.__tablename__].insert()
    return sorted(db.scalars(adding.returning(table.key_column()), rows))


class UtcTime(TypeDecorator[datetime]):
    """A time that is stored in UTC, and never handed out without its zone."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.replace(tzinfo=UTC)


Key = Annotated[int, mapped_column(primary_key=True)]
Created = Annotated[datetime, mapped_column(default=now)]
Updated = Annotated[datetime, mapped_column(default=now, onupdate=now)]


class Table(DeclarativeBase):
    """The base of every table. Export, import, erasure and retention derive from what it declares."""

    category: ClassVar[Category]
    dated_by: ClassVar[str | None] = None  # its time column; None where its rows go with another table's
    noun: ClassVar[str] = ""  # what the user would call a row
    is_derived: ClassVar[bool] = False  # an index of other tables, which no export needs
    lasts: ClassVar[timedelta | None] = None  # for rows that soon expire, whatever their category's time
    importing: ClassVar[ImportRules] = ImportRules()

    @classmethod
    def since(cls, moment: datetime) -> ColumnElement[bool] | None:
        """The rows to delete in order to forget all from then on."""
        return cls.__table__.c[cls.dated_by] >= moment if cls.dated_by else None

    @classmethod
    def cut_at(cls, moment: datetime) -> Update | None:
        """For rows that last a while: ends those that ran across `moment` there."""
        return None

    @classmethod
    def expired_at(cls, moment: datetime) -> ColumnElement[bool] | None:
        """The rows that are deleted once all before `moment` has expired."""
        return cls.__table__.c[cls.dated_by] < moment if cls.dated_by else None

    @classmethod
    def copies_before(cls, moment: datetime) -> list[Update]:
        """Blanks what other tables hold of the rows that have expired."""
        return []

    @classmethod
    def made_by(cls, rows: ColumnElement[bool]) -> ColumnElement[bool] | None:
        """The calls of tools that hold these rows' words, where those are to be erased with the rows."""
        return None

    @classmethod
    def quoted_as(cls) -> ColumnElement[str] | None:
        """The words of a row that a result or an answer may quote, and that go with the row."""
        return None

    @classmethod
    def as_files(cls, db: Session) -> Iterable[tuple[str, str]]:
        """The names and texts of its own files in an export."""
        return ()

    @classmethod
    def key_column(cls) -> ColumnElement[Any]:
        return next(iter(cls.__table__.primary_key))

    def in_words(self) -> str:
        """Its line in an export's Markdown. Empty where it has none."""
        return ""

    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        datetime: UtcTime,
        PythonEnum: Enum(PythonEnum, native_enum=False, length=32),
    }


class Lasting(Table):
    """What the user brought, wrote or set up. It can be erased, but does not expire."""

    __abstract__ = True
    dated_by = "created_at"

    id: Mapped[Key] = mapped_column(sort_order=-1)
    created_at: Mapped[Created]

    @classmethod
    def expired_at(cls, moment: datetime) -> ColumnElement[bool] | None:
        return None
