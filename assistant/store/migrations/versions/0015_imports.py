"""What imports changed; an entry's tags, place and photos; the hashes of deleted entries."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"

# The tables that an import can change, by the name of their key.
IMPORTABLE = {
    "id": (
        "action_items biomarker_report biomarker_results brief_items briefs comments cycle_answers cycles "
        "document_versions documents feed_items feeds journal_changes journal_entries journal_photos "
        "knowledge_edges policies recommendation_outcomes recommendations recovery rewrite_events "
        "selection_replacements sleep source_documents source_files source_weightings sources "
        "studio_workspaces voice_portrait voice_samples wiki_entries wiki_link_candidates "
        "withings_heart_rate withings_weight workout writing_actions writing_trials "
    ),
    "attachment_id": "attachments",
    "candidate_id": "preference_candidates",
    "context_id": "context_snapshots",
    "conversation_id": "conversations",
    "digest": "journal_deletions",
    "emotion_id": "emotion_signals",
    "item_id": "list_items",
    "key": "preference_rejections",
    "llm_request_id": "llm_requests",
    "llm_response_id": "llm_responses",
    "memory_id": "memories",
    "message_id": "messages",
    "reminder_id": "reminders",
    "section": "soul_narrative",
    "session_id": "interaction_sessions",
    "source": "emotion_baselines",
    "span_id": "activity_spans",
    "tool_exec_id": "tool_executions",
}


def upgrade() -> None:
    _extend_journal()
    op.add_column("workout", sa.Column("altitude_change_meter", sa.Double(), nullable=True))
    op.add_column("workout", sa.Column("used_gps", sa.Boolean(), nullable=True))
    _add_ledger()


def _extend_journal() -> None:
    for name, empty in (("tags", "[]"), ("properties", "{}"), ("earlier_texts", "[]")):
        op.add_column("journal_entries", sa.Column(name, sa.JSON(), server_default=empty, nullable=False))
    op.add_column("journal_entries", sa.Column("place", sa.Text(), server_default="", nullable=False))
    op.create_table(
        "journal_photos",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("journal_entry_id", sa.Integer(), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("content", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["journal_entry_id"],
            ["journal_entries.id"],
            name=op.f("fk_journal_photos_journal_entry_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_journal_photos")),
        sa.UniqueConstraint(
            "journal_entry_id", "digest", name=op.f("uq_journal_photos_journal_entry_id_digest")
        ),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "journal_deletions",
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("digest", name=op.f("pk_journal_deletions")),
    )


def _add_ledger() -> None:
    op.create_table(
        "imports",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("paths_digest", sa.Text(), nullable=False),
        sa.Column("summary", sa.Text(), nullable=False),
        sa.Column("rows", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("changed_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_imports")),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "import_changes",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("import_id", sa.Integer(), nullable=False),
        sa.Column("table_name", sa.Text(), nullable=False),
        sa.Column("row_key", sa.BLOB(), nullable=False),
        sa.Column("owner_table", sa.Text(), nullable=False),
        sa.Column("owner_key", sa.BLOB(), nullable=False),
        sa.Column("before", sa.Text(), nullable=True),
        sa.Column("words_digest", sa.Text(), nullable=True),
        sa.Column("is_kept", sa.Boolean(), server_default="0", nullable=False),
        sa.ForeignKeyConstraint(
            ["import_id"], ["imports.id"], name=op.f("fk_import_changes_import_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_import_changes")),
        sa.UniqueConstraint(
            "import_id", "table_name", "row_key", name=op.f("uq_import_changes_import_id_table_name_row_key")
        ),
    )
    op.create_index("ix_import_changes_owner", "import_changes", ["owner_table", "owner_key"])
    for key, tables in IMPORTABLE.items():
        for table in tables.split():
            # The plus drops the key's type, with which SQLite would not use the index.
            op.get_bind().exec_driver_sql(
                f"CREATE TRIGGER {table}_import_gone AFTER DELETE ON {table} BEGIN "
                "DELETE FROM import_changes "
                f"WHERE owner_table = '{table}' AND owner_key = +OLD.\"{key}\"; END"
            )
