"""What recent imports changed, for undoing them.

Triggers delete a change with the row that owns it, so erasing that row reaches its earlier words too.
A migration that adds a table gives it such a trigger; one that changes a table's columns empties `imports`.
"""

from datetime import timedelta
from typing import Any

from sqlalchemy import ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column
from sqlalchemy.types import UserDefinedType

from assistant.base.categories import Category
from assistant.store.schema import Created, Key, Table
from assistant.store.tables import NO_ID_REUSE

UNDONE_WITHIN = timedelta(days=7)


class AnyKey(UserDefinedType[Any]):
    """A number or a text, as its own table has it. SQLite converts nothing in a column of this type."""

    cache_ok = True

    def get_col_spec(self, **_: Any) -> str:
        return "BLOB"


class Import(Table):
    """One command or one drop, with all its paths. It holds none of the user's words."""

    __tablename__ = "imports"
    __table_args__ = NO_ID_REUSE
    category = Category.DIAGNOSTICS
    dated_by = "created_at"
    lasts = UNDONE_WITHIN
    is_derived = True

    id: Mapped[Key]
    paths_digest: Mapped[str]
    summary: Mapped[str]  # its kinds and counts
    rows: Mapped[int] = mapped_column(default=0)  # how many it says that it added or updated
    created_at: Mapped[Created]
    changed_at: Mapped[Created]


class ImportChange(Table):
    """One row that an import added, changed or replaced."""

    __tablename__ = "import_changes"
    __table_args__ = (
        UniqueConstraint("import_id", "table_name", "row_key"),
        Index("ix_import_changes_owner", "owner_table", "owner_key"),
    )
    category = Category.DIAGNOSTICS
    is_derived = True

    id: Mapped[Key]
    import_id: Mapped[int] = mapped_column(ForeignKey("imports.id", ondelete="CASCADE"))
    table_name: Mapped[str]
    row_key: Mapped[Any] = mapped_column(AnyKey)
    owner_table: Mapped[str]
    owner_key: Mapped[Any] = mapped_column(AnyKey)
    before: Mapped[str | None]  # the row as JSON; None where it was added
    words_digest: Mapped[str | None]  # of its `edited_in` columns, as the import left them
    is_kept: Mapped[bool] = mapped_column(server_default="0")  # only while the import is being undone
