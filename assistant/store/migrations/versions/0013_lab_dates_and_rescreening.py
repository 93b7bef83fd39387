"""The date that a lab report itself states; and a note that the library is to be screened again."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("biomarker_report", sa.Column("stated_day", sa.Text(), nullable=True))
    # A source that is gone from here can still be in a backup, and has left its number behind.
    op.execute(
        "INSERT INTO compile_cursors (kind, cursor) SELECT 'rescreen', 'due' "
        "WHERE EXISTS (SELECT 1 FROM sqlite_sequence WHERE name = 'source_passages' AND seq > 0)"
    )
