"""Stamps of calendar files."""

import sqlalchemy as sa
from alembic import op

revision = "0023"
down_revision = "0022"


def upgrade() -> None:
    op.add_column("calendars", sa.Column("file_stamp", sa.Text(), server_default="", nullable=False))
