"""Paused timers, made lists, completed and dated items, edits that can be undone, and what "it" means."""

import json
from datetime import UTC, datetime

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "lists",
        sa.Column("list_id", sa.Integer(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("removed_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("list_id", name=op.f("pk_lists")),
        sqlite_autoincrement=True,
    )
    # What an import recorded of a row, in order to undo it, goes with the row.
    op.execute(
        "CREATE TRIGGER lists_import_gone AFTER DELETE ON lists BEGIN "
        "DELETE FROM import_changes "
        "WHERE owner_table = 'lists' AND owner_key = +OLD.list_id; END"
    )
    op.add_column("list_items", sa.Column("due_on", sa.Date(), nullable=True))
    op.add_column("list_items", sa.Column("completed_at", sa.DateTime(), nullable=True))
    op.add_column("list_items", sa.Column("earlier", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("reminders", sa.Column("paused_seconds", sa.Integer(), nullable=True))
    op.add_column("reminders", sa.Column("earlier", sa.JSON(none_as_null=True), nullable=True))
    op.add_column("tool_executions", sa.Column("subject", sa.JSON(none_as_null=True), nullable=True))
    _keep_undos_as_versions()


def _keep_undos_as_versions() -> None:
    """The Undo of a skip, a snooze or a "done" becomes an earlier version of its reminder."""
    run = op.get_bind().exec_driver_sql
    steps = run(
        "SELECT tool_exec_id, executed_at, undo_call FROM tool_executions "
        "WHERE json_extract(undo_call, '$.name') IN ('ring_again', 'set_next_time') ORDER BY tool_exec_id"
    ).all()
    version = 0
    for step_id, executed_at, stored in steps:
        args = json.loads(stored)["args"]
        if "rang_at" in args:
            replaced = {"rang_at": args["rang_at"], "snoozed_until": None}
        else:
            replaced = {"due_at": args["due_at"], "answers": None}
        made_at = datetime.fromisoformat(executed_at).replace(tzinfo=UTC)
        version = max(int(made_at.timestamp() * 1000), version + 1)
        run(
            "UPDATE reminders SET earlier = json_set(coalesce(earlier, '{}'), ?, json(?)) "
            "WHERE reminder_id = ?",
            (f'$."{version}"', json.dumps(replaced), args["id"]),
        )
        undo = {"name": "restore_reminders", "args": {"ids": [args["id"]], "version": version}}
        run("UPDATE tool_executions SET undo_call = ? WHERE tool_exec_id = ?", (json.dumps(undo), step_id))
