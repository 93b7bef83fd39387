"""The saved chats: finding, opening, renaming and deleting them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from weakref import WeakSet, WeakValueDictionary

from sqlalchemy import delete, select, update

from assistant.base.categories import Category
from assistant.base.errors import InvalidInput
from assistant.base.events import Changed, Events, Forgetting, Topic
from assistant.base.text import one_line, storable
from assistant.base.values import Tone
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import Turn
from assistant.core.chats.stored import ChatSummary, load_chat, search_chats
from assistant.core.tools.step import StepUndone
from assistant.privacy.origins import WORDS_ERASED
from assistant.store.database import Database
from assistant.store.tables import Conversation, InteractionSession, ToolExecution

MAX_TITLE = 200
MAX_SEARCH_WORDS = 32


class Chats:
    """Finds and changes saved chats, and keeps those that are open in step with the database."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._events = events
        # The overlay and the main window share one object for a chat that both show.
        self._open: WeakValueDictionary[int, Chat] = WeakValueDictionary()
        self._asked_in: WeakSet[Chat] = WeakSet()
        events.subscribe(self._on_event)

    def keep_current(self, chat: Chat) -> None:
        """Show an Undo or an erasure in this chat too, though it may never be saved."""
        self._asked_in.add(chat)

    def _in_memory(self) -> set[Chat]:
        return {*self._open.values(), *self._asked_in}

    def _on_event(self, event: object) -> None:
        if not isinstance(event, StepUndone):
            return
        for chat in self._in_memory():
            if any(_has_step(turn, event.id) for turn in chat.turns):
                chat.turns = tuple(_with_step_undone(turn, event.id) for turn in chat.turns)
                self._events.publish(chat.updated())

    async def search(
        self, query: str = "", limit: int = 200, *, of_commands: bool | None = None
    ) -> list[ChatSummary]:
        """Return the newest chats that have every word of `query` in their title or messages."""
        words = storable(query).casefold().split()[:MAX_SEARCH_WORDS]
        return await self._database.read(lambda db: search_chats(db, words, limit, of_commands=of_commands))

    async def latest(self) -> Chat | None:
        newest = await self.search(limit=1)
        return await self.open(newest[0].id) if newest else None

    async def open(self, chat_id: int) -> Chat | None:
        """Return the one object for a saved chat, or None if it has been deleted."""
        if chat_id in self._open:
            return self._open[chat_id]
        chat = await self._load(chat_id)
        return self._open.setdefault(chat_id, chat) if chat else None

    async def open_with_turn(self, session_id: int) -> Chat | None:
        """Return the chat that holds a saved turn."""
        its_chat = select(InteractionSession.conversation_id).filter_by(session_id=session_id)
        chat_id = await self._database.read(lambda db: db.scalar(its_chat))
        return await self.open(chat_id) if chat_id else None

    async def _load(self, chat_id: int) -> Chat | None:
        return await self._database.read(partial(load_chat, chat_id=chat_id))

    def saved_as(self, chat: Chat, chat_id: int, title: str) -> None:
        """Note the id and the title under which a turn of the chat has been saved."""
        is_news = (chat.id, chat.title) != (chat_id, title)
        chat.id = chat_id
        chat.title = title
        self._open[chat_id] = chat
        if is_news:
            self._events.publish(chat.updated())

    def _mark_unsaved(self, chat: Chat) -> None:
        if chat.id is not None:
            self._open.pop(chat.id, None)
        chat.id = None
        chat.title = ""

    async def reload_open(self) -> None:
        """Bring the open chats up to date, after another process wrote or rows expired."""
        await self._drop_erased_private_turns()
        for chat_id, chat in list(self._open.items()):
            before = chat.turns
            stored = await self._load(chat_id)
            if chat.id != chat_id:  # it was gone, and has been saved anew
                self._open.pop(chat_id, None)
                continue
            if chat.busy or chat.turns is not before:
                _reload_earlier_turns(chat, before, stored)
            else:
                self._reload_whole(chat, stored)
            self._events.publish(chat.updated())

    def _reload_whole(self, chat: Chat, stored: Chat | None) -> None:
        turns = [turn for turn in chat.turns if turn.private]
        if stored:
            chat.title = stored.title
            chat.is_pinned = stored.is_pinned
            chat.tone = stored.tone
            chat.tone_is_chosen = stored.tone_is_chosen
            turns += [_with_unstored_parts(turn, chat.turns) for turn in stored.turns]
        else:
            self._mark_unsaved(chat)
        chat.turns = tuple(sorted(turns, key=lambda turn: turn.started_at))

    async def _drop_erased_private_turns(self) -> None:
        """Their words are only in memory, so no erasure of the database has reached them."""
        chats = list(self._asked_in)
        step_ids = [step_id for chat in chats for step_id in _private_step_ids(chat)]
        if not step_ids:
            return
        blanked = select(ToolExecution.tool_exec_id).filter_by(result_summary=WORDS_ERASED)
        blanked = blanked.where(ToolExecution.tool_exec_id.in_(step_ids))
        erased = await self._database.read(lambda db: set(db.scalars(blanked)))

        def is_erased(turn: Turn) -> bool:
            return turn.private and turn.result is not None and any(step.id in erased for step in turn.steps)

        for chat in chats:
            earlier = chat.turns[:-1] if chat.busy else chat.turns
            running = chat.turns[len(earlier) :]
            kept = [turn for turn in earlier if not is_erased(turn)]
            if len(kept) < len(earlier):
                chat.turns = (*kept, *running)
                self._events.publish(chat.updated())

    async def drop_erased(self) -> None:
        """Take from the chats in memory all that is not stored."""
        for chat in self._in_memory():
            stored = await self._load(chat.id) if chat.id else None
            if chat.busy:
                continue
            if stored:
                chat.id = stored.id
                chat.title = stored.title
                chat.turns = stored.turns
            else:
                self._mark_unsaved(chat)
                chat.turns = ()
            self._events.publish(chat.updated())

    async def rename(self, chat_id: int, title: str) -> None:
        title = one_line(storable(title), MAX_TITLE)
        if not title:
            raise InvalidInput("A chat needs a name.")
        renaming = update(Conversation).filter_by(conversation_id=chat_id).values(title=title)
        await self._database.write(lambda db: db.execute(renaming))
        if chat := self._open.get(chat_id):
            chat.title = title
            self._events.publish(chat.updated())
        self._events.publish(Changed(Topic.CHATS))

    async def pin(self, chat: Chat, is_pinned: bool) -> None:
        pinning = update(Conversation).filter_by(conversation_id=chat.id).values(is_pinned=is_pinned)
        await self._database.write(lambda db: db.execute(pinning))
        chat.is_pinned = is_pinned
        self._events.publish(chat.updated())
        self._events.publish(Changed(Topic.CHATS))

    async def choose_tone(self, chat: Chat, tone: Tone | None) -> None:
        """Fix the chat's tone. With none, it is chosen anew from the next message."""
        chat.tone = tone
        chat.tone_is_chosen = tone is not None
        change = update(Conversation).filter_by(conversation_id=chat.id)
        change = change.values(tone=tone, tone_is_chosen=chat.tone_is_chosen)
        await self._database.write(lambda db: db.execute(change))
        self._events.publish(chat.updated())

    async def delete(self, chat_id: int) -> None:
        """Erase a chat, from the backups too. Stop a running turn of it first."""
        if row := await self._database.read(lambda db: db.get(Conversation, chat_id)):
            self._events.publish(Forgetting(all_data=False))
            # With its time: in a copy from before a restore, the id may be another chat's.
            deletion = delete(Conversation).filter_by(conversation_id=chat_id, created_at=row.created_at)
            await self._database.erase([deletion])
        if chat := self._open.pop(chat_id, None):
            chat.id = None
            chat.title = ""
            chat.turns = ()
            self._events.publish(chat.updated())
        self._events.publish(Changed(Topic.CHATS))


def _has_step(turn: Turn, step_id: int) -> bool:
    return any(step.id == step_id for step in turn.steps)


def _with_step_undone(turn: Turn, step_id: int) -> Turn:
    if not _has_step(turn, step_id):
        return turn
    steps = [replace(step, undone=True) if step.id == step_id else step for step in turn.steps]
    return replace(turn, steps=tuple(steps))


def _private_step_ids(chat: Chat) -> list[int | None]:
    private = [turn for turn in chat.turns if turn.private]
    return [step.id for turn in private for step in turn.steps]


def _reload_earlier_turns(chat: Chat, before: Sequence[Turn], stored: Chat | None) -> None:
    """Reload all but the newest turn of a chat that is in use, where that turn is ahead of the database."""
    saved = {turn.started_at for turn in before if turn.result and not turn.private}
    still_stored = {turn.started_at: turn for turn in stored.turns} if stored else {}
    earlier = []
    for turn in chat.turns[:-1]:
        if turn.started_at not in saved:
            earlier.append(turn)
        elif turn.started_at in still_stored:
            earlier.append(_with_unstored_parts(still_stored[turn.started_at], before))
    chat.turns = (*earlier, *chat.turns[-1:])
    if stored:
        chat.title = stored.title


def _with_unstored_parts(turn: Turn, in_memory: Sequence[Turn]) -> Turn:
    """Complete a turn that was read from the database with what only its twin in memory has."""
    twin = next((known for known in in_memory if known.started_at == turn.started_at), turn)
    files = [attached for attached in twin.attachments if attached.category is Category.FILES]
    had_files = any(file.is_usable for file in files)
    if had_files and turn.model and not turn.attachments:  # they were stored, and have expired
        others = tuple(attached for attached in twin.attachments if attached.category is not Category.FILES)
        twin = replace(twin, attachments=others, offered=())
    return replace(
        turn,
        attachments=twin.attachments,
        offered=twin.offered,
        emotion=twin.emotion,
        help_line=twin.help_line if turn.question == twin.question else "",  # it would tell what was erased
    )
