"""Search, jobs, the journal and memory."""

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "job_runs",
        sa.Column("run_id", sa.Integer(), nullable=False),
        sa.Column("job", sa.Text(), nullable=False),
        sa.Column("item", sa.Text(), nullable=False),
        sa.Column(
            "status",
            sa.Enum("PENDING", "RUNNING", "DONE", "FAILED", name="workstatus", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("attempts", sa.Integer(), nullable=False),
        sa.Column("error", sa.Text(), nullable=False),
        sa.Column("retry_at", sa.DateTime(), nullable=True),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("run_id", name=op.f("pk_job_runs")),
        sa.UniqueConstraint("job", "item", name=op.f("uq_job_runs_job_item")),
    )
    op.create_table(
        "preference_rejections",
        sa.Column("key", sa.Text(), nullable=False),
        sa.PrimaryKeyConstraint("key", name=op.f("pk_preference_rejections")),
    )
    op.create_table(
        "search_items",
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("ref_id", sa.Integer(), nullable=False),
        sa.Column("thread", sa.Integer(), nullable=True),
        sa.Column("at", sa.Integer(), nullable=True),
        sa.Column("day", sa.Integer(), nullable=True),
        sa.Column("embedded_with", sa.Text(), server_default="", nullable=False),
        sa.PrimaryKeyConstraint("item_id", name=op.f("pk_search_items")),
        sa.UniqueConstraint("kind", "ref_id", name=op.f("uq_search_items_kind_ref_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("search_items", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_search_items_day"), ["day"], unique=False)
        batch_op.create_index(batch_op.f("ix_search_items_embedded_with"), ["embedded_with"], unique=False)
        batch_op.create_index("ix_search_items_neighbours", ["kind", "thread", "at"], unique=False)

    op.create_table(
        "soul_narrative",
        sa.Column("section", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("section", name=op.f("pk_soul_narrative")),
    )
    op.create_table(
        "daily_reviews",
        sa.Column("review_date", sa.Date(), nullable=False),
        sa.Column("mood", sa.Double(), nullable=True),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("review_text", sa.Text(), server_default="", nullable=False),
        sa.Column("model", sa.Text(), server_default="", nullable=False),
        sa.Column("prompt_version", sa.Text(), server_default="", nullable=False),
        sa.Column(
            "status",
            sa.Enum("PENDING", "RUNNING", "DONE", "FAILED", name="workstatus", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("error_message", sa.Text(), nullable=True),
        sa.Column("delivered_at", sa.DateTime(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_daily_reviews_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_daily_reviews")),
        sa.UniqueConstraint("review_date", "user_id", name=op.f("uq_daily_reviews_review_date_user_id")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("daily_reviews", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_daily_reviews_status"), ["status"], unique=False)

    op.create_table(
        "journal_entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("source", sa.Text(), nullable=False),
        sa.Column("source_message_id", sa.Text(), nullable=True),
        sa.Column("fingerprint", sa.Text(), nullable=True),
        sa.Column("raw_text", sa.Text(), nullable=False),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.Column("utc_offset_minutes", sa.Integer(), nullable=False),
        sa.Column("local_date", sa.Date(), nullable=False),
        sa.Column("is_starred", sa.Boolean(), nullable=False),
        sa.Column("source_changed_at", sa.DateTime(), nullable=True),
        sa.Column("edited_at", sa.DateTime(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_journal_entries_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_journal_entries")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("journal_entries", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_journal_entries_fingerprint"), ["fingerprint"], unique=False)
        batch_op.create_index(batch_op.f("ix_journal_entries_local_date"), ["local_date"], unique=False)
        batch_op.create_index(batch_op.f("ix_journal_entries_received_at"), ["received_at"], unique=False)
        batch_op.create_index("ix_journal_entries_source", ["source", "source_message_id"], unique=False)

    op.create_table(
        "search_embeddings",
        sa.Column("embedding_id", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("dimensions", sa.Integer(), nullable=False),
        sa.Column("signs", sa.LargeBinary(), nullable=False),
        sa.Column("vector", sa.LargeBinary(), nullable=False),
        sa.ForeignKeyConstraint(
            ["item_id"],
            ["search_items.item_id"],
            name=op.f("fk_search_embeddings_item_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("embedding_id", name=op.f("pk_search_embeddings")),
    )
    with op.batch_alter_table("search_embeddings", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_search_embeddings_item_id"), ["item_id"], unique=False)
        batch_op.create_index("ix_search_embeddings_scan", ["model", "signs"], unique=False)

    op.create_table(
        "weekly_reviews",
        sa.Column("week_start_date", sa.Date(), nullable=False),
        sa.Column("inputs_snapshot", sa.JSON(), server_default="[]", nullable=False),
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("review_text", sa.Text(), server_default="", nullable=False),
        sa.Column("model", sa.Text(), server_default="", nullable=False),
        sa.Column("prompt_version", sa.Text(), server_default="", nullable=False),
        sa.Column(
            "status",
            sa.Enum("PENDING", "RUNNING", "DONE", "FAILED", name="workstatus", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("error_message", sa.Text(), nullable=True),
        sa.Column("delivered_at", sa.DateTime(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_weekly_reviews_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_weekly_reviews")),
        sa.UniqueConstraint(
            "week_start_date", "user_id", name=op.f("uq_weekly_reviews_week_start_date_user_id")
        ),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("weekly_reviews", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_weekly_reviews_status"), ["status"], unique=False)

    op.create_table(
        "daily_review_signals",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("daily_review_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("review_date", sa.Date(), nullable=False),
        sa.Column(
            "signal_type",
            sa.Enum(
                "THEME",
                "EMOTION",
                "BEHAVIOR",
                "NEED",
                "TENSION",
                "PATTERN",
                "TOMORROW_ATTENTION",
                name="signaltype",
                native_enum=False,
                length=32,
            ),
            nullable=False,
        ),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("status", sa.Text(), nullable=True),
        sa.Column("valence", sa.Text(), nullable=True),
        sa.Column("strength", sa.Double(), nullable=False),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("evidence", sa.Text(), nullable=False),
        sa.Column("model", sa.Text(), nullable=False),
        sa.Column("prompt_version", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["daily_review_id"],
            ["daily_reviews.id"],
            name=op.f("fk_daily_review_signals_daily_review_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_daily_review_signals_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_daily_review_signals")),
    )
    with op.batch_alter_table("daily_review_signals", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_daily_review_signals_daily_review_id"), ["daily_review_id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_daily_review_signals_review_date"), ["review_date"], unique=False
        )

    op.create_table(
        "journal_entry_extractions",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("journal_entry_id", sa.Integer(), nullable=False),
        sa.Column("extraction_json", sa.JSON(), server_default="{}", nullable=False),
        sa.Column("mood", sa.Double(), nullable=True),
        sa.Column("depth", sa.Integer(), server_default="0", nullable=False),
        sa.Column("model", sa.Text(), server_default="", nullable=False),
        sa.Column("prompt_version", sa.Text(), server_default="", nullable=False),
        sa.Column(
            "status",
            sa.Enum("PENDING", "RUNNING", "DONE", "FAILED", name="workstatus", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("error_message", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["journal_entry_id"],
            ["journal_entries.id"],
            name=op.f("fk_journal_entry_extractions_journal_entry_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("id", name=op.f("pk_journal_entry_extractions")),
        sa.UniqueConstraint("journal_entry_id", name=op.f("uq_journal_entry_extractions_journal_entry_id")),
    )
    with op.batch_alter_table("journal_entry_extractions", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_journal_entry_extractions_depth"), ["depth"], unique=False)

    op.create_table(
        "citations",
        sa.Column("citation_id", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Integer(), nullable=False),
        sa.Column("item_id", sa.Integer(), nullable=False),
        sa.Column("label", sa.Text(), nullable=False),
        sa.Column("excerpt", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["item_id"], ["search_items.item_id"], name=op.f("fk_citations_item_id"), ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["session_id"],
            ["interaction_sessions.session_id"],
            name=op.f("fk_citations_session_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("citation_id", name=op.f("pk_citations")),
    )
    with op.batch_alter_table("citations", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_citations_item_id"), ["item_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_citations_session_id"), ["session_id"], unique=False)

    op.create_table(
        "preference_candidates",
        sa.Column("candidate_id", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("days", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_id"],
            ["interaction_sessions.session_id"],
            name=op.f("fk_preference_candidates_session_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("candidate_id", name=op.f("pk_preference_candidates")),
        sa.UniqueConstraint("key", name=op.f("uq_preference_candidates_key")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("preference_candidates", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_preference_candidates_session_id"), ["session_id"], unique=False)

    op.create_table(
        "memories",
        sa.Column("memory_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column(
            "kind",
            sa.Enum(
                "PROFILE",
                "GOAL",
                "CONSTRAINT",
                "COMMITMENT",
                "OBSERVATION",
                name="kind",
                native_enum=False,
                length=32,
            ),
            nullable=False,
        ),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("subject", sa.Text(), nullable=False),
        sa.Column(
            "source",
            sa.Enum("TOLD", "WRITTEN", "NOTICED", name="source", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("candidate_id", sa.Integer(), nullable=True),
        sa.Column("superseded_by", sa.Integer(), nullable=True),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("done_at", sa.DateTime(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["candidate_id"],
            ["preference_candidates.candidate_id"],
            name=op.f("fk_memories_candidate_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["superseded_by"],
            ["memories.memory_id"],
            name=op.f("fk_memories_superseded_by"),
            ondelete="SET NULL",
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_memories_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("memory_id", name=op.f("pk_memories")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("memories", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_memories_candidate_id"), ["candidate_id"], unique=False)
        batch_op.create_index(batch_op.f("ix_memories_due_at"), ["due_at"], unique=False)
        batch_op.create_index(batch_op.f("ix_memories_subject"), ["subject"], unique=False)
        batch_op.create_index(batch_op.f("ix_memories_superseded_by"), ["superseded_by"], unique=False)
