"""Meetings and connections."""

import sqlalchemy as sa
from alembic import op

revision = "0022"
down_revision = "0021"


def upgrade() -> None:
    op.create_table(
        "source_connections",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("folders", sa.JSON(), nullable=False),
        sa.Column("listed_all_at", sa.DateTime(), nullable=True),
        sa.Column("service", sa.Text(), nullable=False),
        sa.Column("cursor", sa.DateTime(), nullable=True),
        sa.Column("synced_at", sa.DateTime(), nullable=True),
        sa.Column("next_sync_at", sa.DateTime(), nullable=True),
        sa.Column("retry_after", sa.DateTime(), nullable=True),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["source_id"], ["sources.id"], name=op.f("fk_source_connections_source_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_source_connections")),
        sa.UniqueConstraint("service", name=op.f("uq_source_connections_service")),
    )
    with op.batch_alter_table("source_connections", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_source_connections_source_id"), ["source_id"], unique=False)

    op.create_table(
        "meetings",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("attendees", sa.JSON(), nullable=False),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.Column("notes", sa.Text(), nullable=False),
        sa.Column("remarks", sa.JSON(), nullable=False),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("turns_read", sa.Integer(), nullable=False),
        sa.Column("is_summed_up", sa.Boolean(), nullable=False),
        sa.Column("is_filed", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["document_id"], ["source_documents.id"], name=op.f("fk_meetings_document_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_meetings")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("meetings", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_meetings_document_id"), ["document_id"], unique=False)

    op.create_table(
        "synced_items",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("source_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("version", sa.Text(), nullable=False),
        sa.Column(
            "mark",
            sa.Enum("STORED", "SKIPPED", "WAITING", name="mark", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("reason", sa.Text(), nullable=False),
        sa.Column("action_count", sa.Integer(), nullable=False),
        sa.Column("document_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["document_id"],
            ["source_documents.id"],
            name=op.f("fk_synced_items_document_id"),
            ondelete="SET NULL",
        ),
        sa.ForeignKeyConstraint(
            ["source_id"], ["sources.id"], name=op.f("fk_synced_items_source_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_synced_items")),
        sa.UniqueConstraint("source_id", "key", name=op.f("uq_synced_items_source_id_key")),
    )
    with op.batch_alter_table("synced_items", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_synced_items_document_id"), ["document_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_synced_items_source_id"), ["source_id"], unique=False)

    op.create_table(
        "meeting_lines",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("meeting_id", sa.Integer(), nullable=False),
        sa.Column("seconds", sa.Double(), nullable=False),
        sa.Column("side", sa.Enum("ME", "THEM", name="side", native_enum=False, length=32), nullable=True),
        sa.Column("text", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["meeting_id"], ["meetings.id"], name=op.f("fk_meeting_lines_meeting_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_meeting_lines")),
    )
    with op.batch_alter_table("meeting_lines", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_meeting_lines_meeting_id"), ["meeting_id"], unique=False)

    with op.batch_alter_table("calendar_events", schema=None) as batch_op:
        batch_op.add_column(sa.Column("attendees", sa.JSON(none_as_null=True), nullable=True))

    with op.batch_alter_table("health_accounts", schema=None) as batch_op:
        batch_op.add_column(sa.Column("retry_after", sa.DateTime(), nullable=True))

    op.execute(
        "CREATE TRIGGER meetings_document_gone AFTER DELETE ON meetings BEGIN "
        "DELETE FROM source_documents WHERE id = OLD.document_id; END"
    )

    # What an import recorded of a row, in order to undo it, goes with the row.
    for table in ("meetings", "synced_items", "meeting_lines"):
        op.execute(
            f"CREATE TRIGGER {table}_import_gone AFTER DELETE ON {table} BEGIN "
            f"DELETE FROM import_changes WHERE owner_table = '{table}' AND owner_key = +OLD.id; END"
        )
