"""The saved chats: finding, opening, renaming and deleting them."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime
from functools import partial
from itertools import filterfalse
from weakref import WeakSet, WeakValueDictionary

from msgspec import Struct
from sqlalchemy import Select, delete, func, select, update
from sqlalchemy.orm import Session, selectinload

from assistant.base.categories import Category
from assistant.base.errors import InvalidInput
from assistant.base.events import Changed, Events, Forgetting, Topic
from assistant.base.text import one_line, storable
from assistant.base.values import Sender, Tone
from assistant.core.chats.chat import Chat, ChatUpdated, Turn
from assistant.core.chats.citations import citations_in
from assistant.core.senses.attachments import Attachment
from assistant.core.tools.step import Call, Step, StepUndone
from assistant.privacy.origins import WORDS_ERASED
from assistant.store.database import Database
from assistant.store.tables import Conversation, InteractionSession, LLMRequest, Message, ToolExecution

MAX_TITLE = 200
MAX_SEARCH_WORDS = 32
EXCERPT = 90


class ChatSummary(Struct, frozen=True):
    id: int
    title: str
    updated_at: datetime
    excerpt: str


class Chats:
    def __init__(self, database: Database, events: Events) -> None:
        self._database, self._events = database, events
        # The overlay and the main window share one object for a chat that both show.
        self._open: WeakValueDictionary[int, Chat] = WeakValueDictionary()
        self._unsaved: WeakSet[Chat] = WeakSet()
        events.subscribe(self._mark_undone)

    def keep_current(self, chat: Chat) -> None:
        """Show an Undo in this chat too, though it may never be saved."""
        self._unsaved.add(chat)

    def _mark_undone(self, event: object) -> None:
        if not isinstance(event, StepUndone):
            return
        for chat in {*self._open.values(), *self._unsaved}:
            for index, turn in enumerate(chat.turns):
                if any(step.id == event.id for step in turn.steps):
                    steps = tuple(
                        replace(step, undone=step.undone or step.id == event.id) for step in turn.steps
                    )
                    chat.turns = (*chat.turns[:index], replace(turn, steps=steps), *chat.turns[index + 1 :])
                    self._events.publish(ChatUpdated(chat))

    async def search(self, query: str = "", limit: int = 200) -> list[ChatSummary]:
        """The newest chats that have every word of `query` in their title or messages."""
        words = storable(query).casefold().split()[:MAX_SEARCH_WORDS]
        return await self._database.read(lambda db: _search(db, words, limit))

    async def latest(self) -> Chat | None:
        newest = await self.search(limit=1)
        return await self.open(newest[0].id) if newest else None

    async def open(self, chat_id: int) -> Chat | None:
        if chat_id in self._open:
            return self._open[chat_id]
        chat = await self._database.read(lambda db: load_chat(db, chat_id))
        return chat and self._open.setdefault(chat_id, chat)

    def saved_as(self, chat: Chat, chat_id: int, title: str) -> None:
        chat.id, chat.title = chat_id, title
        self._open[chat_id] = chat

    async def reload_open(self) -> None:
        """Another process wrote, or rows expired: bring the chats that are on screen up to date."""
        await self._drop_erased_private_turns()
        for chat_id, chat in list(self._open.items()):
            before = chat.turns
            stored = await self._database.read(partial(load_chat, chat_id=chat_id))
            if chat.id != chat_id:  # it was gone, and has been saved anew
                self._open.pop(chat_id, None)
                continue
            if chat.busy or chat.turns is not before:
                self._update_earlier_turns(chat, before, stored)
                continue
            turns = [turn for turn in before if turn.private]
            if stored:
                chat.title = stored.title
                chat.tone, chat.tone_is_chosen = stored.tone, stored.tone_is_chosen
                turns += [_with_unstored_parts(turn, before) for turn in stored.turns]
            else:
                self._open.pop(chat_id, None)
                chat.id, chat.title = None, ""
            chat.turns = tuple(sorted(turns, key=lambda turn: turn.started_at))
            self._events.publish(ChatUpdated(chat))

    def _update_earlier_turns(self, chat: Chat, before: Sequence[Turn], stored: Chat | None) -> None:
        """Of a chat that is in use, and whose newest turn is ahead of the database."""
        saved = {turn.started_at for turn in before if turn.result and not turn.private}
        still_stored = {turn.started_at: turn for turn in (stored.turns if stored else ())}
        earlier = []
        for turn in chat.turns[:-1]:
            if turn.started_at not in saved:
                earlier.append(turn)
            elif turn.started_at in still_stored:
                earlier.append(_with_unstored_parts(still_stored[turn.started_at], before))
        chat.turns = (*earlier, *chat.turns[-1:])
        chat.title = stored.title if stored else chat.title
        self._events.publish(ChatUpdated(chat))

    async def _drop_erased_private_turns(self) -> None:
        """Their words are only in memory, so no erasure of the database has reached them."""
        chats = list(self._unsaved)
        ids = [step.id for chat in chats for turn in chat.turns if turn.private for step in turn.steps]
        if not ids:
            return
        blanked = select(ToolExecution.tool_exec_id).filter_by(result_summary=WORDS_ERASED)
        blanked = blanked.where(ToolExecution.tool_exec_id.in_(ids))
        erased = await self._database.read(lambda db: set(db.scalars(blanked)))

        def is_erased(turn: Turn) -> bool:
            return turn.private and turn.result is not None and any(step.id in erased for step in turn.steps)

        for chat in chats:
            earlier = chat.turns[:-1] if chat.busy else chat.turns
            if any(map(is_erased, earlier)):
                chat.turns = (*filterfalse(is_erased, earlier), *chat.turns[len(earlier) :])
                self._events.publish(ChatUpdated(chat))

    async def drop_erased(self) -> None:
        """Take from the chats on screen what is no longer stored."""
        for chat in {*self._open.values(), *self._unsaved}:
            stored = await self._database.read(partial(load_chat, chat_id=chat.id)) if chat.id else None
            if not chat.busy:
                if not stored:
                    self._open.pop(chat.id or 0, None)
                chat.id, chat.title, chat.turns = (
                    (stored.id, stored.title, stored.turns) if stored else (None, "", ())
                )
                self._events.publish(ChatUpdated(chat))

    async def rename(self, chat_id: int, title: str) -> None:
        if not (title := one_line(storable(title), MAX_TITLE)):
            raise InvalidInput("A chat needs a name.")
        renaming = update(Conversation).filter_by(conversation_id=chat_id).values(title=title)
        await self._database.write(lambda db: db.execute(renaming))
        if chat := self._open.get(chat_id):
            chat.title = title
            self._events.publish(ChatUpdated(chat))
        self._events.publish(Changed(Topic.CHATS))

    async def choose_tone(self, chat: Chat, tone: Tone | None) -> None:
        """With none, it is chosen anew from the next message."""
        chat.tone, chat.tone_is_chosen = tone, tone is not None
        change = update(Conversation).filter_by(conversation_id=chat.id)
        await self._database.write(lambda db: db.execute(change.values(tone=tone, tone_is_chosen=bool(tone))))
        self._events.publish(ChatUpdated(chat))

    async def delete(self, chat_id: int) -> None:
        """Stop a running turn of the chat first."""
        if row := await self._database.read(lambda db: db.get(Conversation, chat_id)):
            self._events.publish(Forgetting(all_data=False))
            # With its time: in a copy from before a restore, the id may be another chat's.
            await self._database.erase(
                [delete(Conversation).filter_by(conversation_id=chat_id, created_at=row.created_at)]
            )
        if chat := self._open.pop(chat_id, None):
            chat.id, chat.title, chat.turns = None, "", ()
            self._events.publish(ChatUpdated(chat))
        self._events.publish(Changed(Topic.CHATS))


def _with_unstored_parts(turn: Turn, known: Sequence[Turn]) -> Turn:
    same = next((each for each in known if each.started_at == turn.started_at), turn)
    had_files = any(each.is_usable and each.category is Category.FILES for each in same.attachments)
    if had_files and turn.model and not turn.attachments:  # they were stored, and have expired
        others = tuple(each for each in same.attachments if each.category is not Category.FILES)
        same = replace(same, attachments=others, offered=())
    return replace(
        turn,
        attachments=same.attachments,
        offered=same.offered,
        emotion=same.emotion,
        help_line=same.help_line if turn.question == same.question else "",  # it would tell what was erased
    )


def _messages_with(word: str) -> Select[str]:
    found = select(Message.text).join(InteractionSession)
    found = found.where(InteractionSession.conversation_id == Conversation.conversation_id)
    return found.where(func.instr(func.casefold(Message.text), word) > 0) if word else found


def _search(db: Session, words: list[str], limit: int) -> list[ChatSummary]:
    first = words[0] if words else ""
    newest_match = _messages_with(first).order_by(Message.message_id.desc()).limit(1).scalar_subquery()
    query = select(Conversation, newest_match if first else func.substr(newest_match, 1, EXCERPT * 3))
    for word in words:
        query = query.where(
            (func.instr(func.casefold(Conversation.title), word) > 0) | _messages_with(word).exists()
        )
    rows = db.execute(query.order_by(Conversation.updated_at.desc()).limit(limit))
    return [
        ChatSummary(row.conversation_id, row.title, row.updated_at, _excerpt(text or "", first))
        for row, text in rows
    ]


def _excerpt(text: str, word: str) -> str:
    start = max(text.casefold().find(word) - 12, 0)
    excerpt = one_line(text[start:].replace("**", "").replace("`", "").lstrip("# "), EXCERPT)
    return f"…{excerpt}" if start else excerpt


def load_chat(db: Session, chat_id: int) -> Chat | None:
    if (conversation := db.get(Conversation, chat_id)) is None:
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
    turns = (replace(_turn_of(each), cited=cited[each.session_id]) for each in db.scalars(sessions))
    return Chat(
        chat_id,
        conversation.title,
        tuple(turns),
        tone=conversation.tone,
        tone_is_chosen=conversation.tone_is_chosen,
    )


def _turn_of(session: InteractionSession) -> Turn:
    said = {message.sender: message for message in session.messages}
    question, reply = said.get(Sender.USER), said.get(Sender.ASSISTANT)
    request = session.requests[-1] if session.requests else None
    error = session.errors[-1] if session.errors else None
    return Turn(
        question=question.text if question else "",
        started_at=session.started_at,
        answer=reply.text if reply else "",
        reasoning=(reply and reply.reasoning) or "",
        model=request.model_name if request else "",
        result=session.result_status,
        problem=error.message if error else "",
        remedy=error.remedy if error else None,
        finish_reason=request.response.finish_reason if request and request.response else None,
        is_retry=session.is_retry,
        steps=tuple(map(_step_of, session.tool_executions)),
        is_command=session.is_command,
        pending=session.pending_command,
        pasted=session.has_pasted_text,
        categories=frozenset(map(Category.named, session.categories)),
        typed_to=session.typed_to,
        warnings=tuple(session.warnings),
        attachments=tuple(Attachment(row.kind, row.name, row.text) for row in session.attachments),
    )


def _step_of(row: ToolExecution) -> Step:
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
    )
