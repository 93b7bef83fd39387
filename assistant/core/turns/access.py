"""The windows' one door to chats. Handles come in, and snapshots go out."""

from datetime import datetime

from assistant.base.categories import Category
from assistant.base.events import Events
from assistant.base.values import Tone, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.chats.service import Chats
from assistant.core.chats.snapshot import ChatHandle, ChatSnapshot
from assistant.core.chats.stored import ChatSummary
from assistant.core.commands.router import Route
from assistant.core.llm.client import LLMClient
from assistant.core.senses.context import Context
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.step import Approval, Call, Decision, Step
from assistant.core.turns.disclose import Discloser
from assistant.core.turns.orchestrator import Orchestrator
from assistant.core.turns.while_typing import Typed, WhileTyping

UNKNOWN_TOOL_ICON = "plug"


class ChatAccess:
    """All that a window can do with a chat. Call it through the bridge, unless a method says otherwise."""

    def __init__(
        self,
        chats: Chats,
        orchestrator: Orchestrator,
        while_typing: WhileTyping,
        discloser: Discloser,
        executor: ToolExecutor,
        llm: LLMClient,
        events: Events,
    ) -> None:
        self._chats = chats
        self._orchestrator = orchestrator
        self._while_typing = while_typing
        self._discloser = discloser
        self._executor = executor
        self._llm = llm
        self._events = events

    def new(self) -> ChatSnapshot:
        """Return an empty chat. Any thread may call this."""
        return Chat().snapshot()

    def snapshot(self, handle: ChatHandle) -> ChatSnapshot:
        return Chat.of(handle).snapshot()

    async def search(self, query: str, limit: int, *, of_commands: bool) -> list[ChatSummary]:
        return await self._chats.search(query, limit, of_commands=of_commands)

    async def pin(self, handle: ChatHandle, is_pinned: bool) -> None:
        await self._chats.pin(Chat.of(handle), is_pinned)

    async def open(self, chat_id: int) -> ChatSnapshot | None:
        return _snapshot_if_any(await self._chats.open(chat_id))

    async def open_with_turn(self, session_id: int) -> ChatSnapshot | None:
        return _snapshot_if_any(await self._chats.open_with_turn(session_id))

    async def latest(self) -> ChatSnapshot | None:
        return _snapshot_if_any(await self._chats.latest())

    async def rename(self, chat_id: int, title: str) -> None:
        await self._chats.rename(chat_id, title)

    async def delete(self, chat: ChatSnapshot) -> None:
        """Stop the chat's turn, and erase the chat."""
        await self.stop(chat.handle)
        if chat.id is not None:
            await self._chats.delete(chat.id)

    async def choose_tone(self, handle: ChatHandle, tone: Tone | None) -> None:
        await self._chats.choose_tone(Chat.of(handle), tone)

    def note_typed(self, typed: Typed) -> None:
        self._while_typing.note(typed)

    async def ask(
        self,
        text: str,
        handle: ChatHandle,
        trigger: Trigger,
        context: Context,
        *,
        to_model: bool,
        edit_of: datetime | None = None,
    ) -> None:
        """Run a turn to its end. Raises only when the question was not saved."""
        await self._orchestrator.ask(
            text, Chat.of(handle), trigger, context, to_model=to_model, edit_of=edit_of
        )

    async def carry_out(self, call: Call, words: str, handle: ChatHandle, trigger: Trigger) -> None:
        """Run a call as a turn, in which it can ask for approval."""
        await self._orchestrator.ask(words, Chat.of(handle), trigger, route=Route((call,)))

    async def retry(self, handle: ChatHandle, context: Context) -> None:
        await self._orchestrator.retry(Chat.of(handle), Trigger.UI_CLICK, context)

    async def stop(self, handle: ChatHandle) -> None:
        await self._orchestrator.stop(Chat.of(handle))

    async def undo(self, step: Step) -> None:
        await self._orchestrator.undo(step)

    def decide(self, approval: Approval, decision: Decision) -> None:
        self._executor.decide(approval, decision)

    def icon_of_tool(self, name: str) -> str:
        """Return the icon for a step's card. Any thread may call this."""
        tool = self._executor.tools.get(name)
        return tool.traits.icon if tool else UNKNOWN_TOOL_ICON

    def lists_paths(self, tool_name: str) -> bool:
        """Whether a step's details are paths. Any thread may call this."""
        tool = self._executor.tools.get(tool_name)
        return tool is not None and tool.traits.lists_paths

    def withheld_in(self, chat: ChatSnapshot) -> tuple[str, frozenset[Category]]:
        """Return the chosen server's host, and what it may not get in this chat. Any thread may call this."""
        return self._llm.remote_host, self._discloser.withheld_in(chat)

    async def models_of_server(self, base_url: str) -> list[str]:
        return await self._llm.list_models(base_url)

    @property
    def model_may_see(self) -> bool:
        """Whether the chosen model may take pictures. Any thread may ask."""
        return self._llm.may_see

    def allow(self, handle: ChatHandle, categories: frozenset[Category]) -> None:
        """Let the chosen server have these categories, in this chat and while it is open."""
        chat = Chat.of(handle)
        self._discloser.allow(chat, categories)
        self._events.publish(chat.updated())


def _snapshot_if_any(chat: Chat | None) -> ChatSnapshot | None:
    return chat.snapshot() if chat else None
