"""The categories of what each call stored or showed. Turns that came after one may repeat it."""

import json
from collections import defaultdict

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"

TOOLS = {
    "REMINDERS": (
        "start_timer add_reminder list_reminders cancel_reminder set_reminders_canceled set_next_time "
        "finish_reminder snooze_reminder ring_again add_to_list remove_from_list show_list "
        "set_items_removed show_briefing undo"
    ),
    "JOURNAL": "add_journal_entry erase_journal_entry show_journal show_review",
    "MEMORY": (
        "remember forget list_memories take_memory_back restore_memory keep_commitment show_briefing undo"
    ),
    "FILES": (
        "read_clipboard write_clipboard restore_clipboard find_files read_file open_file system_status "
        "run_command"
    ),
    "SCREEN": "show_activity recap_work",
    "HEALTH": "show_health show_health_plan show_health_accounts",
    "LABS": "show_lab_results",
    "LIBRARY": "show_picks show_action_items",
}


def upgrade() -> None:
    op.add_column("tool_executions", sa.Column("categories", sa.JSON(), server_default="[]", nullable=False))
    _label_turns(_label_calls())


def _label_calls() -> dict[int, set[str]]:
    """Returns the categories by turn."""
    run = op.get_bind().exec_driver_sql
    by_turn: dict[int, set[str]] = defaultdict(set)
    calls = run("SELECT tool_exec_id, session_id, tool_name FROM tool_executions WHERE approved_by_policy")
    for call_id, session_id, tool in calls.all():
        categories = sorted(category for category, tools in TOOLS.items() if tool in tools.split())
        run(
            "UPDATE tool_executions SET categories = ? WHERE tool_exec_id = ?",
            (json.dumps(categories), call_id),
        )
        by_turn[session_id].update(categories)
    return by_turn


def _label_turns(of_calls: dict[int, set[str]]) -> None:
    run = op.get_bind().exec_driver_sql
    so_far: dict[int, set[str]] = defaultdict(set)
    turns = run(
        "SELECT session_id, conversation_id, is_command, pending_command IS NOT NULL, categories "
        "FROM interaction_sessions WHERE conversation_id IS NOT NULL ORDER BY session_id"
    )
    for session_id, chat_id, is_command, has_question, stored in turns.all():
        own = {*of_calls[session_id]}
        if has_question:  # nearly all commands that ask something back are about reminders and lists
            own.add("REMINDERS")
        so_far[chat_id] |= own
        categories = sorted({*json.loads(stored), *(own if is_command else so_far[chat_id])})
        run(
            "UPDATE interaction_sessions SET categories = ? WHERE session_id = ?",
            (json.dumps(categories), session_id),
        )
