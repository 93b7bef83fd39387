"""Core tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "users",
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("display_name", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.PrimaryKeyConstraint("user_id", name=op.f("pk_users")),
    )
    op.create_table(
        "conversations",
        sa.Column("conversation_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_conversations_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("conversation_id", name=op.f("pk_conversations")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("conversations", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_conversations_updated_at"), ["updated_at"], unique=False)

    op.create_table(
        "hotkeys",
        sa.Column("hotkey_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("action", sa.Text(), nullable=False),
        sa.Column("key_combo", sa.Text(), nullable=False),
        sa.Column("enabled", sa.Boolean(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_hotkeys_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("hotkey_id", name=op.f("pk_hotkeys")),
        sa.UniqueConstraint("user_id", "action", name=op.f("uq_hotkeys_user_id_action")),
    )
    op.create_table(
        "permission_states",
        sa.Column("permission_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column(
            "permission_type",
            sa.Enum("MIC", "CAMERA", "SCREEN", name="permission", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column(
            "status",
            sa.Enum("GRANTED", "DENIED", "UNKNOWN", name="permissionstatus", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("last_checked_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_permission_states_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("permission_id", name=op.f("pk_permission_states")),
        sa.UniqueConstraint(
            "user_id", "permission_type", name=op.f("uq_permission_states_user_id_permission_type")
        ),
    )
    op.create_table(
        "settings",
        sa.Column("setting_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("key", sa.Text(), nullable=False),
        sa.Column("value", sa.Text(), nullable=False),
        sa.Column("updated_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_settings_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("setting_id", name=op.f("pk_settings")),
        sa.UniqueConstraint("user_id", "key", name=op.f("uq_settings_user_id_key")),
    )
    op.create_table(
        "interaction_sessions",
        sa.Column("session_id", sa.Integer(), nullable=False),
        sa.Column("user_id", sa.Integer(), nullable=False),
        sa.Column("conversation_id", sa.Integer(), nullable=True),
        sa.Column(
            "trigger_type",
            sa.Enum(
                "USER_HOTKEY",
                "UI_CLICK",
                "VOICE",
                "COMMAND_LINE",
                "PROACTIVE",
                name="trigger",
                native_enum=False,
                length=32,
            ),
            nullable=False,
        ),
        sa.Column("started_at", sa.DateTime(), nullable=False),
        sa.Column("ended_at", sa.DateTime(), nullable=True),
        sa.Column("privacy_mode_at_start", sa.Boolean(), nullable=False),
        sa.Column(
            "result_status",
            sa.Enum("SUCCESS", "FAILED", "CANCELED", name="result", native_enum=False, length=32),
            nullable=True,
        ),
        sa.Column("is_retry", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["conversation_id"],
            ["conversations.conversation_id"],
            name=op.f("fk_interaction_sessions_conversation_id"),
            ondelete="CASCADE",
        ),
        sa.ForeignKeyConstraint(
            ["user_id"], ["users.user_id"], name=op.f("fk_interaction_sessions_user_id"), ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("session_id", name=op.f("pk_interaction_sessions")),
        sqlite_autoincrement=True,
    )
    with op.batch_alter_table("interaction_sessions", schema=None) as batch_op:
        batch_op.create_index(
            batch_op.f("ix_interaction_sessions_conversation_id"), ["conversation_id"], unique=False
        )
        batch_op.create_index(
            batch_op.f("ix_interaction_sessions_result_status"), ["result_status"], unique=False
        )

    op.create_table(
        "context_snapshots",
        sa.Column("context_id", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Integer(), nullable=False),
        sa.Column("active_app", sa.Text(), nullable=True),
        sa.Column("idle_seconds", sa.Integer(), nullable=True),
        sa.Column("screen_summary", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_id"],
            ["interaction_sessions.session_id"],
            name=op.f("fk_context_snapshots_session_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("context_id", name=op.f("pk_context_snapshots")),
    )
    with op.batch_alter_table("context_snapshots", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_context_snapshots_session_id"), ["session_id"], unique=False)

    op.create_table(
        "emotion_signals",
        sa.Column("emotion_id", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Integer(), nullable=True),
        sa.Column(
            "state",
            sa.Enum("STRESSED", "FOCUSED", "NEUTRAL", name="emotionstate", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("confidence", sa.Double(), nullable=False),
        sa.Column("timestamp", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_id"],
            ["interaction_sessions.session_id"],
            name=op.f("fk_emotion_signals_session_id"),
            ondelete="SET NULL",
        ),
        sa.PrimaryKeyConstraint("emotion_id", name=op.f("pk_emotion_signals")),
    )
    with op.batch_alter_table("emotion_signals", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_emotion_signals_session_id"), ["session_id"], unique=False)

    op.create_table(
        "error_logs",
        sa.Column("error_id", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Integer(), nullable=True),
        sa.Column("component", sa.Text(), nullable=False),
        sa.Column("error_type", sa.Text(), nullable=False),
        sa.Column("message", sa.Text(), nullable=False),
        sa.Column(
            "remedy",
            sa.Enum(
                "GET_MODEL",
                "MODEL_SETTINGS",
                "LEAVE_PRIVACY_MODE",
                name="remedy",
                native_enum=False,
                length=32,
            ),
            nullable=True,
        ),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_id"],
            ["interaction_sessions.session_id"],
            name=op.f("fk_error_logs_session_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("error_id", name=op.f("pk_error_logs")),
    )
    with op.batch_alter_table("error_logs", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_error_logs_session_id"), ["session_id"], unique=False)

    op.create_table(
        "llm_requests",
        sa.Column("llm_request_id", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Integer(), nullable=False),
        sa.Column("request_summary", sa.Text(), nullable=False),
        sa.Column("model_name", sa.Text(), nullable=False),
        sa.Column("sent_at", sa.DateTime(), nullable=False),
        sa.Column(
            "status",
            sa.Enum(
                "SUCCESS",
                "TIMEOUT",
                "AUTH_FAILED",
                "SERVER_DOWN",
                "RATE_LIMITED",
                "REJECTED",
                "CANCELED",
                name="requeststatus",
                native_enum=False,
                length=32,
            ),
            nullable=True,
        ),
        sa.ForeignKeyConstraint(
            ["session_id"],
            ["interaction_sessions.session_id"],
            name=op.f("fk_llm_requests_session_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("llm_request_id", name=op.f("pk_llm_requests")),
    )
    with op.batch_alter_table("llm_requests", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_llm_requests_session_id"), ["session_id"], unique=False)

    op.create_table(
        "messages",
        sa.Column("message_id", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Integer(), nullable=False),
        sa.Column(
            "sender",
            sa.Enum("USER", "ASSISTANT", name="sender", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("text", sa.Text(), nullable=False),
        sa.Column("reasoning", sa.Text(), nullable=True),
        sa.Column("created_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_id"],
            ["interaction_sessions.session_id"],
            name=op.f("fk_messages_session_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("message_id", name=op.f("pk_messages")),
    )
    with op.batch_alter_table("messages", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_messages_session_id"), ["session_id"], unique=False)

    op.create_table(
        "tool_executions",
        sa.Column("tool_exec_id", sa.Integer(), nullable=False),
        sa.Column("session_id", sa.Integer(), nullable=False),
        sa.Column("tool_name", sa.Text(), nullable=False),
        sa.Column("tool_args", sa.JSON(), nullable=False),
        sa.Column("approved_by_policy", sa.Boolean(), nullable=False),
        sa.Column("executed_at", sa.DateTime(), nullable=False),
        sa.Column(
            "outcome",
            sa.Enum("SUCCESS", "FAILED", "BLOCKED", name="tooloutcome", native_enum=False, length=32),
            nullable=False,
        ),
        sa.Column("result_summary", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(
            ["session_id"],
            ["interaction_sessions.session_id"],
            name=op.f("fk_tool_executions_session_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("tool_exec_id", name=op.f("pk_tool_executions")),
    )
    with op.batch_alter_table("tool_executions", schema=None) as batch_op:
        batch_op.create_index(batch_op.f("ix_tool_executions_session_id"), ["session_id"], unique=False)

    op.create_table(
        "llm_responses",
        sa.Column("llm_response_id", sa.Integer(), nullable=False),
        sa.Column("llm_request_id", sa.Integer(), nullable=False),
        sa.Column("response_text", sa.Text(), nullable=False),
        sa.Column("suggested_tool", sa.Text(), nullable=True),
        sa.Column("suggested_tool_args", sa.JSON(none_as_null=True), nullable=True),
        sa.Column("finish_reason", sa.Text(), nullable=True),
        sa.Column("received_at", sa.DateTime(), nullable=False),
        sa.ForeignKeyConstraint(
            ["llm_request_id"],
            ["llm_requests.llm_request_id"],
            name=op.f("fk_llm_responses_llm_request_id"),
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("llm_response_id", name=op.f("pk_llm_responses")),
        sa.UniqueConstraint("llm_request_id", name=op.f("uq_llm_responses_llm_request_id")),
    )

    op.execute("INSERT INTO users (user_id, created_at) VALUES (1, CURRENT_TIMESTAMP)")
    op.execute(
        "INSERT INTO permission_states (user_id, permission_type, status, last_checked_at) "
        "SELECT 1, column1, 'UNKNOWN', CURRENT_TIMESTAMP FROM (VALUES ('MIC'), ('CAMERA'), ('SCREEN'))"
    )
