"""The tables that all features share. docs/data.md explains them."""

from datetime import datetime
from typing import Annotated, Any

from sqlalchemy import JSON, ColumnElement, ForeignKey, Select, UniqueConstraint, exists, func
from sqlalchemy.orm import Mapped, mapped_column, relationship

from assistant.base.categories import Category
from assistant.base.values import (
    AttachmentKind,
    EmotionState,
    Permission,
    PermissionStatus,
    Remedy,
    RequestStatus,
    Result,
    Sender,
    Tone,
    ToolOutcome,
    Trigger,
)
from assistant.store.import_rules import ANOTHER_PROFILES_LOG, SET_UP, ImportRules, NewIds, Row
from assistant.store.schema import USER_ID, Created, Key, Table, Updated

OfUser = Annotated[int, mapped_column(ForeignKey("users.user_id", ondelete="CASCADE"), default=USER_ID)]
OfSession = Annotated[
    int, mapped_column(ForeignKey("interaction_sessions.session_id", ondelete="CASCADE"), index=True)
]
OptionalJson = Annotated[dict[str, Any] | None, mapped_column(JSON(none_as_null=True))]
# The id of a deleted row is never given out again: another process may still hold it.
NO_ID_REUSE = {"sqlite_autoincrement": True}
TITLE_LENGTH = 60  # of a chat that is named after its first question


def _children(order_by: str) -> Any:
    return relationship(order_by=order_by, cascade="all, delete-orphan", passive_deletes=True)


class User(Table):
    """The profile's one user."""

    __tablename__ = "users"
    category = Category.PROFILE
    importing = ImportRules(never=SET_UP)

    user_id: Mapped[Key]
    display_name: Mapped[str | None]
    created_at: Mapped[Created]


class StoredSetting(Table):
    """The value of a setting that the user has set."""

    __tablename__ = "settings"
    __table_args__ = (UniqueConstraint("user_id", "key"),)
    category = Category.PROFILE
    importing = ImportRules(never=SET_UP)

    setting_id: Mapped[Key]
    user_id: Mapped[OfUser]
    key: Mapped[str]
    value: Mapped[str]  # JSON
    updated_at: Mapped[Updated]


class Hotkey(Table):
    """The keys of an action."""

    __tablename__ = "hotkeys"
    __table_args__ = (UniqueConstraint("user_id", "action"),)
    category = Category.PROFILE
    importing = ImportRules(never=SET_UP)

    hotkey_id: Mapped[Key]
    user_id: Mapped[OfUser]
    action: Mapped[str]
    key_combo: Mapped[str]
    enabled: Mapped[bool]
    updated_at: Mapped[Updated]


class PermissionState(Table):
    """The user's answer about one sensor."""

    __tablename__ = "permission_states"
    __table_args__ = (UniqueConstraint("user_id", "permission_type"),)
    category = Category.PROFILE
    importing = ImportRules(never=SET_UP)

    permission_id: Mapped[Key]
    user_id: Mapped[OfUser]
    permission_type: Mapped[Permission]
    status: Mapped[PermissionStatus]
    last_checked_at: Mapped[Updated]


class Conversation(Table):
    """A chat."""

    __tablename__ = "conversations"
    __table_args__ = NO_ID_REUSE
    category = Category.CHATS
    importing = ImportRules(edited_in=("updated_at",))

    conversation_id: Mapped[Key]
    user_id: Mapped[OfUser]
    title: Mapped[str]
    created_at: Mapped[Created]
    updated_at: Mapped[Created] = mapped_column(index=True)
    tone: Mapped[Tone | None]
    tone_is_chosen: Mapped[bool] = mapped_column(default=False, server_default="0")  # by the user
    is_pinned: Mapped[bool] = mapped_column(default=False, server_default="0")

    @classmethod
    def since(cls, moment: datetime) -> ColumnElement[bool]:
        """A chat goes with its last turn."""
        return ~exists().where(InteractionSession.conversation_id == cls.conversation_id)

    expired_at = since


class InteractionSession(Table):
    """One turn. In privacy mode it has no conversation, and nothing hangs on it but the kind of error."""

    __tablename__ = "interaction_sessions"
    __table_args__ = NO_ID_REUSE
    category = Category.CHATS
    dated_by = "started_at"
    noun = "turn"
    importing = ImportRules(afresh={"pending_command": None})

    session_id: Mapped[Key]
    user_id: Mapped[OfUser]
    conversation_id: Mapped[int | None] = mapped_column(
        ForeignKey("conversations.conversation_id", ondelete="CASCADE"), index=True
    )
    trigger_type: Mapped[Trigger]
    started_at: Mapped[Created]
    ended_at: Mapped[datetime | None]
    privacy_mode_at_start: Mapped[bool]
    result_status: Mapped[Result | None] = mapped_column(index=True)
    is_retry: Mapped[bool] = mapped_column(default=False)  # of the turn before it
    edit_of: Mapped[datetime | None]  # when the turn started whose question this one asks in other words
    is_command: Mapped[bool] = mapped_column(default=False, server_default="0")  # so no model answered
    has_pasted_text: Mapped[bool] = mapped_column(default=False, server_default="0")
    pending_command: Mapped[OptionalJson]  # what an answer to this turn's question would continue
    categories: Mapped[list[str]] = mapped_column(JSON, server_default="[]")  # of what the model read
    typed_to: Mapped[str] = mapped_column(server_default="")  # the server on another machine, if chosen
    warnings: Mapped[list[str]] = mapped_column(JSON, server_default="[]")  # of guardrails

    messages: Mapped[list["Message"]] = _children("Message.message_id")
    snapshots: Mapped[list["ContextSnapshot"]] = _children("ContextSnapshot.context_id")
    attachments: Mapped[list["StoredAttachment"]] = _children("StoredAttachment.attachment_id")
    requests: Mapped[list["LLMRequest"]] = _children("LLMRequest.llm_request_id")
    tool_executions: Mapped[list["ToolExecution"]] = _children("ToolExecution.tool_exec_id")
    errors: Mapped[list["ErrorLog"]] = _children("ErrorLog.error_id")


class Message(Table):
    """A turn's question, or its answer."""

    __tablename__ = "messages"
    category = Category.CHATS
    importing = ImportRules(part_of="session_id")

    message_id: Mapped[Key]
    session_id: Mapped[OfSession]
    sender: Mapped[Sender]
    text: Mapped[str]
    reasoning: Mapped[str | None]
    created_at: Mapped[Created]


class ContextSnapshot(Table):
    """What was in front of the user when they asked."""

    __tablename__ = "context_snapshots"
    category = Category.SCREEN
    dated_by = "created_at"
    noun = "note"
    importing = ImportRules(part_of="session_id")

    context_id: Mapped[Key]
    session_id: Mapped[OfSession]
    active_app: Mapped[str | None]
    idle_seconds: Mapped[int | None]
    screen_summary: Mapped[str | None]
    created_at: Mapped[Created]


class StoredAttachment(Table):
    """The text of a file or of the clipboard, as a model read it."""

    __tablename__ = "attachments"
    category = Category.FILES
    dated_by = "created_at"
    noun = "attachment"
    importing = ImportRules(part_of="session_id")

    attachment_id: Mapped[Key]
    session_id: Mapped[OfSession]
    kind: Mapped[AttachmentKind]
    name: Mapped[str]
    text: Mapped[str]
    created_at: Mapped[Created]


class EmotionBaseline(Table):
    """What is usual for this user, by one source's measure."""

    __tablename__ = "emotion_baselines"
    category = Category.EMOTION
    dated_by = "updated_at"

    source: Mapped[str] = mapped_column(primary_key=True)
    count: Mapped[int]
    mean: Mapped[float]
    variance: Mapped[float]
    leeway: Mapped[float]  # corrections move it
    updated_at: Mapped[Updated]


class EmotionSignal(Table):
    """How the user seemed at one moment."""

    __tablename__ = "emotion_signals"
    category = Category.EMOTION
    dated_by = "timestamp"
    noun = "reading"

    emotion_id: Mapped[Key]
    session_id: Mapped[int | None] = mapped_column(
        ForeignKey("interaction_sessions.session_id", ondelete="SET NULL"), index=True
    )
    state: Mapped[EmotionState]
    confidence: Mapped[float]
    timestamp: Mapped[Created]
    reason: Mapped[str] = mapped_column(server_default="")


class LLMRequest(Table):
    """One request of a turn to a model."""

    __tablename__ = "llm_requests"
    category = Category.CHATS
    importing = ImportRules(part_of="session_id")

    llm_request_id: Mapped[Key]
    session_id: Mapped[OfSession]
    request_summary: Mapped[str]  # sizes and counts, never the prompt
    model_name: Mapped[str]
    sent_at: Mapped[Created]
    status: Mapped[RequestStatus | None]

    response: Mapped["LLMResponse | None"] = relationship(cascade="all, delete-orphan", passive_deletes=True)


class LLMResponse(Table):
    """What the model replied to a request."""

    __tablename__ = "llm_responses"
    category = Category.CHATS

    llm_response_id: Mapped[Key]
    llm_request_id: Mapped[int] = mapped_column(
        ForeignKey("llm_requests.llm_request_id", ondelete="CASCADE"), unique=True
    )
    response_text: Mapped[str]
    suggested_tool: Mapped[str | None]
    suggested_tool_args: Mapped[OptionalJson]
    finish_reason: Mapped[str | None]
    received_at: Mapped[Updated]


def _with_undo_relinked(row: Row, new_ids: NewIds) -> Row:
    """Erasing an entry or a memory finds the call that made it by its Undo. No other Undo comes back."""
    match row["undo_call"]:
        case {"name": str(tool), "args": {"id": int(old_id)}} if old_id in new_ids.get(tool, {}):
            return row | {"undo_call": {"name": tool, "args": {"id": new_ids[tool][old_id]}}}
    return row | {"undo_call": None}


class ToolExecution(Table):
    """A call of a tool, with its result and the call that undoes it."""

    __tablename__ = "tool_executions"
    category = Category.CHATS
    importing = ImportRules(part_of="session_id", afresh={"subject": None}, relinked=_with_undo_relinked)

    tool_exec_id: Mapped[Key]
    session_id: Mapped[OfSession]
    tool_name: Mapped[str]
    tool_args: Mapped[dict[str, Any]] = mapped_column(JSON)
    approved_by_policy: Mapped[bool]
    executed_at: Mapped[Created]
    outcome: Mapped[ToolOutcome]
    result_summary: Mapped[str]
    action: Mapped[str] = mapped_column(server_default="")  # in plain words
    result_details: Mapped[str] = mapped_column(server_default="")
    is_outside_text: Mapped[bool] = mapped_column(server_default="0")
    categories: Mapped[list[str]] = mapped_column(JSON, server_default="[]")  # of what it stored or showed
    subject: Mapped[OptionalJson]  # the kind and the ids of what it was about
    undo_call: Mapped[OptionalJson]
    undone_at: Mapped[datetime | None]

    @classmethod
    def undone_by(cls, tool: str, ids: Select[int]) -> ColumnElement[bool]:
        """The calls that `tool` would undo, given one of these ids."""
        name = func.json_extract(cls.undo_call, "$.name")
        return (name == tool) & func.json_extract(cls.undo_call, "$.args.id").in_(ids)


class ErrorLog(Table):
    """A failure, as the page Problems lists it."""

    __tablename__ = "error_logs"
    category = Category.DIAGNOSTICS
    dated_by = "created_at"
    noun = "error"
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    error_id: Mapped[Key]
    session_id: Mapped[OfSession | None]
    component: Mapped[str]
    error_type: Mapped[str]
    message: Mapped[str]
    remedy: Mapped[Remedy | None]
    created_at: Mapped[Created]


class OutboundRequest(Table):
    """Something that left this machine. Never its content."""

    __tablename__ = "outbound_requests"
    __table_args__ = NO_ID_REUSE
    category = Category.DIAGNOSTICS
    dated_by = "sent_at"
    noun = "request"
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    request_id: Mapped[Key]
    sent_at: Mapped[Created] = mapped_column(index=True)
    destination: Mapped[str]
    purpose: Mapped[str]
    categories: Mapped[list[str]] = mapped_column(JSON)
    sent_bytes: Mapped[int]
    received_bytes: Mapped[int | None]  # None where another program makes the request, or it still runs
