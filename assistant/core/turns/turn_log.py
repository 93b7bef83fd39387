"""Writing a turn to the database: the question first, then the answer as it grows."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.base.text import one_line
from assistant.base.values import AttachmentKind, RequestStatus, Result, Sender, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.chats.citations import store_citations
from assistant.core.chats.snapshot import Turn
from assistant.core.senses.attachments import shortened
from assistant.core.senses.context import Context
from assistant.core.tools.step import Call
from assistant.store.tables import (
    TITLE_LENGTH,
    ContextSnapshot,
    Conversation,
    ErrorLog,
    InteractionSession,
    LLMRequest,
    LLMResponse,
    Message,
    StoredAttachment,
)

SUMMARY_LENGTH = 300


class Begun(Struct, frozen=True):
    """Where a question has been saved."""

    session_id: int
    chat_id: int | None  # None in privacy mode
    title: str


@dataclass(frozen=True)
class SentRequest:
    """A request of a turn to its model, as it is logged."""

    summary: str
    sent_at: datetime
    status: RequestStatus | None = None
    text: str = ""
    finish_reason: str | None = None
    suggested: Call | None = None


def begin(db: Session, chat_id: int | None, turn: Turn, trigger: Trigger, context: Context) -> Begun:
    """Saves the question. Of a private one, only that it was asked."""
    session = InteractionSession(
        trigger_type=trigger,
        started_at=turn.started_at,
        privacy_mode_at_start=turn.private,
        is_retry=turn.is_retry,
        edit_of=turn.edit_of,
        has_pasted_text=turn.pasted,
    )
    title = ""
    if not turn.private:
        conversation = _conversation_for(db, chat_id, turn)
        title = conversation.title
        session.conversation_id = conversation.conversation_id
        session.messages.append(Message(sender=Sender.USER, text=turn.question))
        snapshot = ContextSnapshot(active_app=context.active_app, idle_seconds=context.idle_seconds)
        session.snapshots.append(snapshot)
    db.add(session)
    db.flush()
    return Begun(session.session_id, session.conversation_id, title)


def _conversation_for(db: Session, chat_id: int | None, turn: Turn) -> Conversation:
    conversation = db.get(Conversation, chat_id) if chat_id else None
    if conversation is None:
        conversation = Conversation(title=one_line(turn.question, TITLE_LENGTH))
    conversation.updated_at = turn.started_at
    db.add(conversation)
    db.flush()
    return conversation


def update(
    db: Session, session_id: int, turn: Turn, requests: Sequence[SentRequest], error_type: str = ""
) -> None:
    """Saves the turn as it now stands. Of a private one, only how it ended."""
    session = db.get(InteractionSession, session_id)
    if session is None:
        return  # its chat was deleted meanwhile
    session.result_status = turn.result
    session.ended_at = now() if turn.result else None
    session.errors.clear()  # a tray app that started meanwhile took this turn for abandoned
    if error_type:
        session.errors.append(_error_row(turn, error_type, reached_model=bool(requests)))
    if turn.private:
        return
    session.is_command = turn.is_command
    session.pending_command = turn.pending
    session.categories = sorted(turn.categories)
    session.typed_to = turn.typed_to
    session.has_pasted_text = turn.has_outside_words
    session.warnings = list(turn.warnings)
    if turn.result:
        store_citations(db, session_id, turn.cited)
    if requests and not session.requests:
        _keep_context(db, session, turn)
    _keep_requests(session, turn, requests)
    _keep_answer(session, turn)


def _error_row(turn: Turn, error_type: str, *, reached_model: bool) -> ErrorLog:
    # A server's words may quote the question.
    message = "A question failed in privacy mode." if turn.private else turn.problem
    component = "LLMClient" if reached_model else "Orchestrator"
    return ErrorLog(component=component, error_type=error_type, message=message, remedy=turn.remedy)


def _keep_requests(session: InteractionSession, turn: Turn, requests: Sequence[SentRequest]) -> None:
    for request in requests[len(session.requests) :]:
        row = LLMRequest(request_summary=request.summary, model_name=turn.model, sent_at=request.sent_at)
        session.requests.append(row)
    for row, request in zip(session.requests, requests, strict=True):
        row.status = request.status
        if not (request.text or request.suggested or turn.reasoning):
            continue
        row.response = row.response or LLMResponse()
        row.response.response_text = request.text
        row.response.finish_reason = request.finish_reason
        if request.suggested:
            row.response.suggested_tool = request.suggested.name
            row.response.suggested_tool_args = request.suggested.args


def _keep_answer(session: InteractionSession, turn: Turn) -> None:
    if not (turn.answer or turn.reasoning):
        return
    if session.messages[-1].sender is not Sender.ASSISTANT:
        session.messages.append(Message(sender=Sender.ASSISTANT))
    message = session.messages[-1]
    message.text = turn.answer
    message.reasoning = turn.reasoning or None


def keep_tone(db: Session, chat: Chat) -> None:
    if conversation := db.get(Conversation, chat.id or 0):
        conversation.tone = chat.tone
        conversation.tone_is_chosen = chat.tone_is_chosen


def _keep_context(db: Session, session: InteractionSession, turn: Turn) -> None:
    """Keeps files and the clipboard as the model read them, and of the screen only a summary."""
    usable = [attachment for attachment in turn.attachments if attachment.is_usable]
    for attachment in usable:
        if attachment.category is Category.FILES:
            stored = StoredAttachment(kind=attachment.kind, name=attachment.name, text=attachment.text)
            session.attachments.append(stored)
    captured = {attachment.kind: attachment.text for attachment in usable if attachment.is_automatic}
    if AttachmentKind.WINDOW in captured:
        for snapshot in session.snapshots:
            snapshot.screen_summary = _screen_summary(captured)
    if turn.emotion:
        db.add(turn.emotion.as_row(session.session_id))


def _screen_summary(captured: Mapping[AttachmentKind, str]) -> str:
    title = captured.get(AttachmentKind.TITLE)
    text = shortened(captured[AttachmentKind.WINDOW], SUMMARY_LENGTH)
    summary = ": ".join(part for part in (title, text) if part)
    return " ".join(summary.split())


def begin_outside_chat(db: Session, trigger: Trigger, private: bool) -> int:
    """Opens the session of a button that acts by itself, and returns its id."""
    session = InteractionSession(trigger_type=trigger, privacy_mode_at_start=private)
    db.add(session)
    db.flush()
    return session.session_id


def end_outside_chat(db: Session, session_id: int, result: Result) -> None:
    if session := db.get(InteractionSession, session_id):  # or it was erased meanwhile
        session.result_status = result
        session.ended_at = now()


def close_abandoned(db: Session) -> None:
    """Mark the turns that a killed process left open. What it had saved of them stays."""
    for session in db.scalars(select(InteractionSession).filter_by(result_status=None)):
        session.result_status = Result.FAILED
        session.ended_at = now()
        message = "Assistant was closed before the answer was complete. Retry."
        session.errors.append(ErrorLog(component="Orchestrator", error_type="Interrupted", message=message))
        for request in session.requests:
            request.status = request.status or RequestStatus.CANCELED
