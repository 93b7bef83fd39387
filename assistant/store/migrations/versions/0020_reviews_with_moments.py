"""Reviews whose lines lead to their entries, and an entry's corrected mood."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("journal_entries", sa.Column("own_mood", sa.Double(), nullable=True))
    for table in ("daily_reviews", "weekly_reviews"):
        op.add_column(table, sa.Column("content", sa.JSON(), server_default="{}", nullable=False))
        # When an entry's words leave a review's text, they leave its content too.
        op.execute(
            f"CREATE TRIGGER {table}_emptied AFTER UPDATE OF review_text ON {table} "
            f"WHEN NEW.review_text = '' BEGIN UPDATE {table} SET content = '{{}}' WHERE id = NEW.id; END"
        )
