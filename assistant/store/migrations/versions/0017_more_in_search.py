"""Search also finds reminders, the items of lists and the titles in the timeline."""

from alembic import op

revision = "0017"
down_revision = "0016"

# A window comes to the front many times a day. The first time stands for the next hours.
IS_A_NEW_TITLE = """NEW.title != '' AND NOT EXISTS (
    SELECT 1 FROM activity_spans AS earlier WHERE earlier.title = NEW.title
    AND earlier.started_at >= datetime(NEW.started_at, '-6 hours') AND earlier.started_at < NEW.started_at
)"""


def upgrade() -> None:
    is_a_reminder = "NEW.canceled_at IS NULL AND NEW.timer_seconds IS NULL"
    _follow("reminders", "reminder", "reminder_id", ("text", "due_at", "canceled_at"), is_a_reminder)
    columns = ("text", "due_on", "completed_at", "removed_at")
    _follow("list_items", "list_item", "item_id", columns, "NEW.removed_at IS NULL")
    _follow("activity_spans", "timeline", "span_id", ("title",), IS_A_NEW_TITLE)


def _follow(table: str, kind: str, key: str, columns: tuple[str, ...], is_found: str) -> None:
    """Tell the index of the table's rows, and of each change of them."""
    mark = (
        f"INSERT INTO search_items (kind, ref_id) VALUES ('{kind}', NEW.{key}) "
        "ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''"
    )
    drop = f"DELETE FROM search_items WHERE kind = '{kind}' AND ref_id = OLD.{key}"
    changed = f"AFTER UPDATE OF {', '.join(columns)} ON {table}"
    run = op.get_bind().exec_driver_sql
    for name, when, statement in (
        ("new", f"AFTER INSERT ON {table} WHEN {is_found}", mark),
        ("changed", f"{changed} WHEN {is_found}", mark),
        ("hidden", f"{changed} WHEN NOT ({is_found})", drop),
        ("gone", f"AFTER DELETE ON {table}", drop),
    ):
        run(f"CREATE TRIGGER {table}_index_{name} {when} BEGIN {statement}; END")
    run(
        f"INSERT INTO search_items (kind, ref_id) SELECT '{kind}', {key} FROM {table} AS NEW WHERE {is_found}"
    )
