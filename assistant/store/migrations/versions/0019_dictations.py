"""The history of dictations."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.create_table(
        "dictations",
        sa.Column("dictation_id", sa.Integer(), nullable=False),
        sa.Column("heard", sa.Text(), nullable=False),
        sa.Column("pasted", sa.Text(), nullable=False),
        sa.Column("said_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("dictation_id", name=op.f("pk_dictations")),
    )
    with op.batch_alter_table("dictations", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_dictations_said_at"), ["said_at"], unique=False)

    # What an import recorded of a row, in order to undo it, goes with the row.
    op.execute(
        "CREATE TRIGGER dictations_import_gone AFTER DELETE ON dictations BEGIN "
        "DELETE FROM import_changes "
        "WHERE owner_table = 'dictations' AND owner_key = +OLD.dictation_id; END"
    )
