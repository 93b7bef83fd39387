"""Reading saved chats from the database."""

from dataclasses import replace
from datetime import datetime

from msgspec import Struct, convert
from sqlalchemy import ColumnElement, Select, exists, func, select
from sqlalchemy.orm import Session, selectinload

from assistant.base.categories import Category
from assistant.base.text import one_line
from assistant.base.values import Sender
from assistant.core.chats.chat import Chat
from assistant.core.chats.citations import citations_in
from assistant.core.chats.snapshot import Turn
from assistant.core.senses.attachments import Attachment
from assistant.core.tools.step import Call, Step, Subject
from assistant.store.tables import Conversation, InteractionSession, LLMRequest, Message, ToolExecution

EXCERPT = 90
READ_FOR_EXCERPT = EXCERPT * 3  # some of it is markup and white space
_NO_PROSE = ("|", "$$", "\\[", "```")  # the start of a table's row, a formula or code
BEFORE_WORD = 12  # characters of an excerpt


class ChatSummary(Struct, frozen=True):
    """A saved chat as a list shows it."""

    id: int
    title: str
    updated_at: datetime
    excerpt: str
    is_pinned: bool = False


def search_chats(db: Session, words: list[str], limit: int, *, of_commands: bool | None) -> list[ChatSummary]:
    """Return the newest chats that have every word, each with an excerpt around the first word.

    `of_commands` picks those that hold only instant commands, or the others. Then the pinned come first.
    """
    first = words[0] if words else ""
    newest_match = _messages_with(first).order_by(Message.message_id.desc()).limit(1).scalar_subquery()
    query = select(Conversation, newest_match if first else func.substr(newest_match, 1, READ_FOR_EXCERPT))
    for word in words:
        is_in_title = func.instr(func.casefold(Conversation.title), word) > 0
        query = query.where(is_in_title | _messages_with(word).exists())
    if of_commands is not None:
        query = query.where(_holds_only_commands() == of_commands).order_by(Conversation.is_pinned.desc())
    rows = db.execute(query.order_by(Conversation.updated_at.desc()).limit(limit))
    return [
        ChatSummary(
            row.conversation_id, row.title, row.updated_at, _excerpt(text or "", first), row.is_pinned
        )
        for row, text in rows
    ]


def _holds_only_commands() -> ColumnElement[bool]:
    """An answer from what is saved also takes no model, but it runs no tool."""
    turns = exists().where(InteractionSession.conversation_id == Conversation.conversation_id)
    has_a_call = InteractionSession.tool_executions.any() | InteractionSession.pending_command.is_not(None)
    return turns.where(has_a_call) & ~turns.where(~InteractionSession.is_command)


def _messages_with(word: str) -> Select[str]:
    texts = select(Message.text).join(InteractionSession)
    texts = texts.where(InteractionSession.conversation_id == Conversation.conversation_id)
    if not word:
        return texts
    return texts.where(func.instr(func.casefold(Message.text), word) > 0)


def _excerpt(text: str, word: str) -> str:
    start = max(text.casefold().find(word) - BEFORE_WORD, 0)
    prose = [line for line in text[start:].splitlines() if word or not line.startswith(_NO_PROSE)]
    without_markup = (" ".join(prose).strip() or text[start:]).replace("**", "").replace("`", "").lstrip("# ")
    excerpt = one_line(without_markup, EXCERPT)
    return f"…{excerpt}" if start else excerpt


def load_chat(db: Session, chat_id: int) -> Chat | None:
    """Read a saved chat with all its turns. What lives only in memory is missing from them."""
    conversation = db.get(Conversation, chat_id)
    if conversation is None:
        return None
    sessions = (
        select(InteractionSession).filter_by(conversation_id=chat_id).order_by(InteractionSession.session_id)
    )
    sessions = sessions.options(
        selectinload(InteractionSession.messages),
        selectinload(InteractionSession.errors),
        selectinload(InteractionSession.attachments),
        selectinload(InteractionSession.tool_executions),
        selectinload(InteractionSession.requests).selectinload(LLMRequest.response),
    )
    cited = citations_in(db, chat_id)
    turns = [replace(_turn_of(session), cited=cited[session.session_id]) for session in db.scalars(sessions)]
    return Chat(
        chat_id,
        conversation.title,
        tuple(turns),
        tone=conversation.tone,
        tone_is_chosen=conversation.tone_is_chosen,
        is_pinned=conversation.is_pinned,
    )


def _turn_of(session: InteractionSession) -> Turn:
    said = {message.sender: message for message in session.messages}
    question = said.get(Sender.USER)
    reply = said.get(Sender.ASSISTANT)
    request = session.requests[-1] if session.requests else None
    error = session.errors[-1] if session.errors else None
    return Turn(
        question=question.text if question else "",
        started_at=session.started_at,
        answer=reply.text if reply else "",
        reasoning=reply.reasoning if reply and reply.reasoning else "",
        model=request.model_name if request else "",
        result=session.result_status,
        problem=error.message if error else "",
        remedy=error.remedy if error else None,
        finish_reason=request.response.finish_reason if request and request.response else None,
        is_retry=session.is_retry,
        edit_of=session.edit_of,
        steps=tuple(map(step_of, session.tool_executions)),
        is_command=session.is_command,
        pending=session.pending_command,
        pasted=session.has_pasted_text,
        categories=frozenset(map(Category.named, session.categories)),
        typed_to=session.typed_to,
        warnings=tuple(session.warnings),
        attachments=tuple(Attachment(row.kind, row.name, row.text) for row in session.attachments),
    )


def step_of(row: ToolExecution) -> Step:
    return Step(
        Call(row.tool_name, row.tool_args),
        row.action,
        row.outcome,
        row.result_summary,
        row.result_details,
        row.is_outside_text,
        row.tool_exec_id,
        can_undo=row.undo_call is not None,
        undone=row.undone_at is not None,
        categories=frozenset(map(Category.named, row.categories)),
        subject=convert(row.subject, Subject | None),
    )
