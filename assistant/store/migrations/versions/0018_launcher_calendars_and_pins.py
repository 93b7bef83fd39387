"""What was opened from the overlay, calendars, pinned chats and edited questions."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.create_table(
        "calendars",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("place", sa.Text(), nullable=False),
        sa.Column("secret_name", sa.Text(), nullable=False),
        sa.Column("content", sa.Text(), nullable=False),
        sa.Column("read_at", sa.DateTime(), nullable=False),
        sa.Column("tried_at", sa.DateTime(), nullable=False),
        sa.Column("problem", sa.Text(), nullable=False),
        sa.Column("skipped", sa.JSON(), nullable=False),
        sa.Column("expanded_at", sa.DateTime(), nullable=False),
        sa.Column("expanded_in", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_calendars")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "launcher_uses",
        sa.Column("use_id", sa.Integer(), nullable=False),
        sa.Column("row_key", sa.Text(), nullable=False),
        sa.Column("letters", sa.Text(), nullable=False),
        sa.Column("used_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("use_id", name=op.f("pk_launcher_uses")),
    )
    with op.batch_alter_table("launcher_uses", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_launcher_uses_used_at"), ["used_at"], unique=False)

    op.create_table(
        "calendar_events",
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("calendar_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("starts_at", sa.DateTime(), nullable=False),
        sa.Column("ends_at", sa.DateTime(), nullable=False),
        sa.Column("is_all_day", sa.Boolean(), nullable=False),
        sa.Column("is_busy", sa.Boolean(), nullable=False),
        sa.Column("location", sa.Text(), nullable=False),
        sa.Column("link", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["calendar_id"], ["calendars.id"], name=op.f("fk_calendar_events_calendar_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("event_id", name=op.f("pk_calendar_events")),
    )
    with op.batch_alter_table("calendar_events", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_calendar_events_calendar_id"), ["calendar_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_calendar_events_ends_at"), ["ends_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_calendar_events_title"), ["title"], unique=False)

    # Search knows the first event of each title in a calendar.
    op.execute(
        "CREATE TRIGGER calendar_events_index_new AFTER INSERT ON calendar_events WHEN NOT EXISTS ("
        "SELECT 1 FROM calendar_events WHERE title = NEW.title AND +calendar_id = NEW.calendar_id "
        "AND event_id != NEW.event_id) "
        "BEGIN INSERT INTO search_items (kind, ref_id) VALUES ('event', NEW.event_id); END"
    )
    op.execute(
        "CREATE TRIGGER calendar_events_index_gone AFTER DELETE ON calendar_events "
        "BEGIN DELETE FROM search_items WHERE kind = 'event' AND ref_id = OLD.event_id; END"
    )

    op.add_column("conversations", sa.Column("is_pinned", sa.Boolean(), server_default="0", nullable=False))
    op.add_column("interaction_sessions", sa.Column("edit_of", sa.DateTime(), nullable=True))

    # What an import recorded of a row, in order to undo it, goes with the row.
    op.execute(
        "CREATE TRIGGER launcher_uses_import_gone AFTER DELETE ON launcher_uses BEGIN "
        "DELETE FROM import_changes "
        "WHERE owner_table = 'launcher_uses' AND owner_key = +OLD.use_id; END"
    )
