"""What every table builds on."""

from datetime import UTC, datetime
from enum import Enum as PythonEnum
from typing import Annotated, Any, ClassVar

from sqlalchemy import DateTime, Dialect, Enum, MetaData, Text, TypeDecorator
from sqlalchemy.orm import DeclarativeBase, mapped_column

from assistant.base.clock import now
from assistant.base.values import Category

USER_ID = 1  # a profile has one user


class UtcTime(TypeDecorator[datetime]):
    """Stored in UTC, and never handed out without its time zone."""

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
    """Each table names its data `category`, so that nothing stored is of unknown kind."""

    category: ClassVar[Category]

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
