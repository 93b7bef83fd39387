"""Wiki pages that draw on the journal, and a model's words for a brief."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    _add_journal_mentions()
    op.add_column("briefs", sa.Column("synthesis", sa.Text(), nullable=True))
    op.add_column("briefs", sa.Column("angles", sa.JSON(), server_default="[]", nullable=False))
    for name, change, row in (("gone", "DELETE", "OLD"), ("new", "INSERT", "NEW")):
        op.execute(
            f"CREATE TRIGGER brief_items_{name} AFTER {change} ON brief_items BEGIN "
            f"UPDATE briefs SET synthesis = NULL, angles = '[]' WHERE id = {row}.brief_id; END"
        )
    # Asks for each document to be studied again, for its claims and its action items.
    op.execute(
        "INSERT INTO compile_cursors (kind, cursor) SELECT 'restudy', 'due' "
        "WHERE EXISTS (SELECT 1 FROM source_documents)"
    )


def _add_journal_mentions() -> None:
    table = "wiki_journal_mentions"
    op.create_table(
        table,
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("page_id", sa.Integer(), nullable=False),
        sa.Column("journal_entry_id", sa.Integer(), nullable=False),
        sa.Column("quote", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["page_id"], ["wiki_entries.id"], name=op.f(f"fk_{table}_page_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["journal_entry_id"],
            ["journal_entries.id"],
            name=op.f(f"fk_{table}_journal_entry_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f(f"pk_{table}")),
    )
    for column in ("page_id", "journal_entry_id"):
        op.create_index(op.f(f"ix_{table}_{column}"), table, [column])
    # An entry's old words leave a page at once, and its summary goes with them.
    op.execute(
        "CREATE TRIGGER journal_entries_leave_wiki AFTER UPDATE OF raw_text ON journal_entries BEGIN "
        f"DELETE FROM {table} WHERE journal_entry_id = OLD.id; END"
    )
    op.execute(
        f"CREATE TRIGGER {table}_gone AFTER DELETE ON {table} BEGIN "
        "UPDATE wiki_entries SET summary = NULL, reviewed = '' WHERE id = OLD.page_id; END"
    )
