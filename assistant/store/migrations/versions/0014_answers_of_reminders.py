"""Which times of a repeating reminder have been dealt with. The app fills it in from the stored times."""

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"


def upgrade() -> None:
    op.add_column("reminders", sa.Column("answers", sa.JSON(none_as_null=True), nullable=True))
    for name in ("answered_at", "answered_for"):
        op.add_column("reminders", sa.Column(name, sa.DateTime(), nullable=True))
