"""The full-text index, and the triggers that keep it and the journal in step.

Rebuilding a table drops its triggers: a later migration that does so must make them anew.
"""

from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    _create_index()
    _keep_journal_in_step()


def _trigger(name: str, when: str, *statements: str) -> None:
    body = "".join(f"{each}; " for each in statements)
    op.get_bind().exec_driver_sql(f"CREATE TRIGGER {name} {when} BEGIN {body}END")


def _follow(table: str, kind: str, key: str, columns: str, is_found: str) -> None:
    """Tell the index of each change of a table."""
    mark = (
        f"INSERT INTO search_items (kind, ref_id) VALUES ('{kind}', NEW.{key}) "
        "ON CONFLICT (kind, ref_id) DO UPDATE SET day = NULL, embedded_with = ''"
    )
    drop = f"DELETE FROM search_items WHERE kind = '{kind}' AND ref_id = OLD.{key}"
    changed = f"AFTER UPDATE OF {columns} ON {table}"
    _trigger(f"{table}_index_new", f"AFTER INSERT ON {table} WHEN {is_found}", mark)
    _trigger(f"{table}_index_changed", f"{changed} WHEN {is_found}", mark)
    _trigger(f"{table}_index_hidden", f"{changed} WHEN NOT ({is_found})", drop)
    _trigger(f"{table}_index_gone", f"AFTER DELETE ON {table}", drop)


def _create_index() -> None:
    marks = "categories 'L* N* Co M*'"  # without M*, words of Indic scripts fall apart at each vowel
    op.execute(f'CREATE VIRTUAL TABLE search_text USING fts5(words, tokenize = "porter unicode61 {marks}")')
    op.execute("INSERT INTO search_text (search_text, rank) VALUES ('secure-delete', 1)")
    drop_words = "DELETE FROM search_text WHERE rowid = OLD.item_id"
    _trigger(
        "search_items_stale",
        "AFTER UPDATE OF day ON search_items WHEN NEW.day IS NULL AND OLD.day IS NOT NULL",
        drop_words,
        "DELETE FROM search_embeddings WHERE item_id = OLD.item_id",
    )
    _trigger("search_items_gone", "AFTER DELETE ON search_items WHEN OLD.day IS NOT NULL", drop_words)
    citing, gone = (
        "SELECT session_id FROM citations WHERE item_id = OLD.item_id",
        "'What this showed has since been erased or changed.'",
    )
    commands = f"SELECT session_id FROM interaction_sessions WHERE is_command AND session_id IN ({citing})"
    blank = (
        f"UPDATE tool_executions SET result_summary = {gone}, result_details = '' "
        f"WHERE session_id IN ({citing}) "
        "AND tool_name IN ('search', 'show_journal', 'show_review', 'list_memories', 'forget', 'remember')",
        f"UPDATE messages SET text = {gone} WHERE sender = 'ASSISTANT' AND session_id IN ({commands})",
        "DELETE FROM citations WHERE item_id = OLD.item_id",
    )
    is_edited = "NEW.day IS NULL AND NEW.kind IN ('journal', 'memory')"
    _trigger("search_items_cited", f"BEFORE DELETE ON search_items WHEN EXISTS ({citing})", *blank)
    _trigger("search_items_edited", f"AFTER UPDATE OF day ON search_items WHEN {is_edited}", *blank)
    is_turn = "NEW.result_status IS NOT NULL AND NEW.conversation_id IS NOT NULL AND NOT NEW.is_command"
    _follow("interaction_sessions", "chat", "session_id", "result_status", is_turn)
    _follow("journal_entries", "journal", "id", "raw_text, received_at", "1")
    _follow("daily_reviews", "daily_review", "id", "review_text", "NEW.review_text != ''")
    _follow("weekly_reviews", "weekly_review", "id", "review_text", "NEW.review_text != ''")
    _follow("memories", "memory", "memory_id", "text, superseded_by", "NEW.superseded_by IS NULL")
    op.execute(
        "INSERT INTO search_items (kind, ref_id) "
        f"SELECT 'chat', session_id FROM interaction_sessions AS NEW WHERE {is_turn}"
    )


def _keep_journal_in_step() -> None:
    times = "datetime('now'), datetime('now')"
    due = (
        "INSERT INTO journal_entry_extractions (journal_entry_id, status, created_at, updated_at) "
        f"VALUES (NEW.id, 'PENDING', {times})",
        "INSERT INTO daily_reviews (user_id, review_date, status, created_at, updated_at) "
        f"VALUES (NEW.user_id, NEW.local_date, 'PENDING', {times}) "
        "ON CONFLICT (review_date, user_id) DO UPDATE SET status = 'PENDING'",
    )
    of_day, is_last = (
        "review_date = OLD.local_date",
        "NOT EXISTS (SELECT 1 FROM journal_entries WHERE local_date = OLD.local_date)",
    )
    of_week = "week_start_date = date(OLD.local_date, '-6 days', 'weekday 1')"
    cleared = (
        f"DELETE FROM daily_review_signals WHERE {of_day}",
        f"UPDATE daily_reviews SET review_text = '', mood = NULL, status = 'PENDING' WHERE {of_day}",
        f"DELETE FROM daily_reviews WHERE {of_day} AND {is_last}",
        f"UPDATE weekly_reviews SET review_text = '', inputs_snapshot = '[]', status = 'PENDING' "
        f"WHERE {of_week}",
    )
    unread = "DELETE FROM journal_entry_extractions WHERE journal_entry_id = OLD.id"
    _trigger("journal_entries_new", "AFTER INSERT ON journal_entries", *due)
    _trigger(
        "journal_entries_changed",
        "AFTER UPDATE OF raw_text, local_date ON journal_entries",
        unread,
        *cleared,
        *due,
    )
    _trigger("journal_entries_gone", "AFTER DELETE ON journal_entries", *cleared)
