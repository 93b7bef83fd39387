"""Work that is done while the user types: previewing a command, or getting the model ready."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from msgspec import Struct

from assistant.base.errors import AssistantError
from assistant.base.events import Events
from assistant.base.tasks import Tasks
from assistant.base.text import storable
from assistant.core.chats.chat import Chat
from assistant.core.commands.router import Route, Router
from assistant.core.senses.context import Context
from assistant.core.turns.model_turn import ModelTurns
from assistant.privacy.manager import PrivacyManager

T = TypeVar("T")
MAX_DRAFT = 2**20


class Draft(Struct, frozen=True):
    chat: Chat
    text: str
    context: Context


class Previewed(Struct, frozen=True):
    draft: Draft
    action: str  # empty where Enter would ask the model
    icon: str


def looks_like_question(draft: str) -> bool:
    """Enough typed to be worth loading a model for. Not every script puts spaces between words."""
    draft = draft.strip()
    return len(draft.split(maxsplit=1)) > 1 or draft.endswith("?") or len(draft.encode()) >= 12


class _Latest(Generic[T]):
    """Works on one item at a time, and skips all but the newest of those that came meanwhile."""

    def __init__(self, work: Callable[[T], Awaitable[None]], tasks: Tasks) -> None:
        self._work, self._tasks = work, tasks
        self._next: T | None = None
        self._task: asyncio.Task[None] | None = None

    def offer(self, item: T | None) -> None:
        self._next = item
        if item is not None and (self._task is None or self._task.done()):
            self._task = self._tasks.start(self._run())

    async def _run(self) -> None:
        while (item := self._next) is not None:
            self._next = None
            await self._work(item)


class WhileTyping:
    def __init__(self, router: Router, model: ModelTurns, privacy: PrivacyManager, events: Events) -> None:
        self._router, self._model, self._privacy, self._events = router, model, privacy, events
        self.tasks = Tasks()
        self._routing = _Latest(self._route, self.tasks)
        self._sending = _Latest(self._send_ahead, self.tasks)
        self._current: Draft | None = None

    def typed(self, draft: Draft) -> None:
        self._current = draft if draft.text.strip() and len(draft.text) <= MAX_DRAFT else None
        self._routing.offer(self._current)
        if self._current is None:
            self._sending.offer(None)

    async def _route(self, draft: Draft) -> None:
        route = await self._router.route(storable(draft.text), draft.chat.pending)
        self._events.publish(Previewed(draft, *self._router.preview(route)))
        # A follow-up to a model's answer is a question from its first letter.
        follows_up = bool(draft.chat.turns) and not draft.chat.turns[-1].is_command
        for_model = not route.is_command and (
            follows_up or (looks_like_question(draft.text) and not route.unfinished)
        )
        self._sending.offer((draft, route) if for_model and self._current else None)

    async def _send_ahead(self, routed: tuple[Draft, Route]) -> None:
        draft, route = routed
        if draft.chat.busy:
            return
        with contextlib.suppress(AssistantError):  # the question itself will meet, and report, the same fault
            text, private = storable(draft.text).strip(), self._privacy.is_on
            await self._model.send_ahead(draft.chat, text, route, draft.context, private=private)
