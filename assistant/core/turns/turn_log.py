"""Writing a turn to the database: the question first, then the answer as it grows."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.text import one_line
from assistant.base.values import AttachmentKind, Category, RequestStatus, Result, Sender, Trigger
from assistant.core.chats.chat import Chat, Turn
from assistant.core.search.citations import store_citations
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
    session_id: int
    chat_id: int | None
    title: str


@dataclass(frozen=True)
class Request:
    summary: str
    sent_at: datetime
    status: RequestStatus | None = None
    text: str = ""
    finish_reason: str | None = None
    suggested: Call | None = None


def begin(db: Session, chat_id: int | None, turn: Turn, trigger: Trigger, context: Context) -> Begun:
    session = InteractionSession(
        trigger_type=trigger,
        started_at=turn.started_at,
        privacy_mode_at_start=turn.private,
        is_retry=turn.is_retry,
        has_pasted_text=turn.pasted,
    )
    title = ""
    if not turn.private:
        conversation = db.get(Conversation, chat_id) if chat_id else None
        conversation = conversation or Conversation(title=one_line(turn.question, TITLE_LENGTH))
        conversation.updated_at = turn.started_at
        db.add(conversation)
        db.flush()
        session.conversation_id, title = conversation.conversation_id, conversation.title
        session.messages.append(Message(sender=Sender.USER, text=turn.question))
        session.snapshots.append(
            ContextSnapshot(active_app=context.active_app, idle_seconds=context.idle_seconds)
        )
    db.add(session)
    db.flush()
    return Begun(session.session_id, session.conversation_id, title)


def update(
    db: Session, session_id: int, turn: Turn, requests: Sequence[Request], error_type: str = ""
) -> None:
    if (session := db.get(InteractionSession, session_id)) is None:
        return  # its chat was deleted meanwhile
    session.result_status, session.ended_at = turn.result, now() if turn.result else None
    session.errors.clear()  # a tray app that started meanwhile took this turn for abandoned
    if error_type:
        # A server's words may quote the question.
        message = "A question failed in privacy mode." if turn.private else turn.problem
        component = "LLMClient" if requests else "Orchestrator"
        session.errors.append(
            ErrorLog(component=component, error_type=error_type, message=message, remedy=turn.remedy)
        )
    if turn.private:
        return
    session.is_command, session.pending_command = turn.is_command, turn.pending
    session.categories, session.typed_to = sorted(turn.categories), turn.typed_to
    session.has_pasted_text, session.warnings = turn.has_outside_words, list(turn.warnings)
    if turn.result:
        store_citations(db, session_id, turn.cited)
    if requests and not session.requests:
        _keep_context(db, session, turn)
    for request in requests[len(session.requests) :]:
        session.requests.append(
            LLMRequest(request_summary=request.summary, model_name=turn.model, sent_at=request.sent_at)
        )
    for row, request in zip(session.requests, requests, strict=True):
        row.status = request.status
        if request.text or request.suggested or turn.reasoning:
            response = row.response = row.response or LLMResponse()
            response.response_text, response.finish_reason = request.text, request.finish_reason
            if request.suggested:
                response.suggested_tool, response.suggested_tool_args = (
                    request.suggested.name,
                    request.suggested.args,
                )
    if turn.answer or turn.reasoning:
        if session.messages[-1].sender is not Sender.ASSISTANT:
            session.messages.append(Message(sender=Sender.ASSISTANT))
        session.messages[-1].text, session.messages[-1].reasoning = turn.answer, turn.reasoning or None


def keep_tone(db: Session, chat: Chat) -> None:
    if conversation := db.get(Conversation, chat.id or 0):
        conversation.tone, conversation.tone_is_chosen = chat.tone, chat.tone_is_chosen


def _keep_context(db: Session, session: InteractionSession, turn: Turn) -> None:
    """Files and the clipboard as the model read them. Of the screen, only a summary of what capture took."""
    usable = [each for each in turn.attachments if each.is_usable]
    for each in usable:
        if each.category is Category.FILES:
            session.attachments.append(StoredAttachment(kind=each.kind, name=each.name, text=each.text))
    taken = {each.kind: each.text for each in usable if each.is_automatic}
    for snapshot in session.snapshots if AttachmentKind.WINDOW in taken else ():
        parts = (taken.get(AttachmentKind.TITLE), shortened(taken[AttachmentKind.WINDOW], SUMMARY_LENGTH))
        snapshot.screen_summary = " ".join(": ".join(filter(None, parts)).split())
    if turn.emotion:
        db.add(turn.emotion.as_row(session.session_id))


def begin_outside_chat(db: Session, trigger: Trigger, private: bool) -> int:
    """The session of a button that acts by itself."""
    db.add(session := InteractionSession(trigger_type=trigger, privacy_mode_at_start=private))
    db.flush()
    return session.session_id


def end_outside_chat(db: Session, session_id: int, result: Result) -> None:
    if session := db.get(InteractionSession, session_id):  # or it was erased meanwhile
        session.result_status, session.ended_at = result, now()


def close_abandoned(db: Session) -> None:
    """Mark the turns that a killed process left open. What it had saved of them stays."""
    for session in db.scalars(select(InteractionSession).filter_by(result_status=None)):
        session.result_status, session.ended_at = Result.FAILED, now()
        message = "Assistant was closed before the answer was complete. Retry."
        session.errors.append(ErrorLog(component="Orchestrator", error_type="Interrupted", message=message))
        for request in session.requests:
            request.status = request.status or RequestStatus.CANCELED
