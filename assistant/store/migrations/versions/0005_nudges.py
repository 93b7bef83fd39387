"""Nudges."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "proactive_message_log",
        sa.Column("nudge_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("trigger", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("shown_at", sa.DateTime(), nullable=False),
        sa.Column(
            "breakpoint",
            sa.Enum("RETURN", "LULL", "LEFT_APP", name="breakpoint", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("is_question", sa.Boolean(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("why", sa.Text(), nullable=False),
        sa.Column("offer", sa.JSON(), nullable=False),
        sa.Column(
            "outcome",
            sa.Enum(
                "ACCEPTED",
                "HEEDED",
                "SNOOZED",
                "DISMISSED",
                "IGNORED",
                "UNSEEN",
                "NEVER",
                "BAD_TIME",
                "TOO_OFTEN",
                name="nudgeoutcome",
                native_enum=False,
                length=32,
            ),
            nullable=True,
        ),
        sa.Column("answered_at", sa.DateTime(), nullable=True),
        sa.Column("is_cleared", sa.Boolean(), nullable=False),
        sa.Column("is_forgiven", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_proactive_message_log_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("nudge_id", name=op.f("pk_proactive_message_log")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("proactive_message_log", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_proactive_message_log_shown_at"), ["shown_at"], unique=False)

    # The first run offers nudges. Whoever is past it has not agreed to be followed between questions.
    op.execute(
        "INSERT OR IGNORE INTO settings (user_id, key, value, updated_at) "
        "SELECT user_id, 'nudges.enabled', 'false', CURRENT_TIMESTAMP FROM settings "
        "WHERE key = 'setup.done' AND value = 'true'"
    )
