"""Outbound requests and categories."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "outbound_requests",
        sa.Column("request_id", sa.Integer(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=False),
        sa.Column("destination", sa.Text(), nullable=False),
        sa.Column("purpose", sa.Text(), nullable=False),
        sa.Column("categories", sa.JSON(), nullable=False),
        sa.Column("sent_bytes", sa.Integer(), nullable=False),
        sa.Column("received_bytes", sa.Integer(), nullable=True),
        sa.PrimaryKeyConstraint("request_id", name=op.f("pk_outbound_requests")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("outbound_requests", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_outbound_requests_sent_at"), ["sent_at"], unique=False)

    with op.batch_alter_table("interaction_sessions", schema=None) as batch_op:
        batch_op.add_column(sa.Column("categories", sa.JSON(), server_default="[]", nullable=False))
        batch_op.add_column(sa.Column("typed_to", sa.Text(), server_default="", nullable=False))
