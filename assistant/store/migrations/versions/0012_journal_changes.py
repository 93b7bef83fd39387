"""The journal's latest changes, for undoing them."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "journal_changes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column(
            "kind",
            sa.Enum("ADDED", "EDITED", "ERASED", "IMPORTED", name="changekind", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("journal_entry_id", sa.Integer(), nullable=True),
        sa.Column("text_before", sa.Text(), nullable=True),
        sa.Column("edited_at_before", sa.DateTime(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["journal_entry_id"],
            ["journal_entries.id"],
            name=op.f("fk_journal_changes_journal_entry_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_journal_changes")),
    )
    op.create_index("ix_journal_changes_journal_entry_id", "journal_changes", ["journal_entry_id"])
