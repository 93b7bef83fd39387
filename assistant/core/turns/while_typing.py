"""Work that is done while the user types: previewing a command, or getting the model ready."""

import asyncio
import contextlib
from collections.abc import Awaitable, Callable
from dataclasses import replace
from typing import Generic, TypeVar

from msgspec import Struct

from assistant.base.errors import AssistantError
from assistant.base.events import Events
from assistant.base.tasks import Tasks
from assistant.base.text import storable
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import ChatHandle
from assistant.core.commands.router import Route, Router
from assistant.core.llm.client import LLMClient
from assistant.core.senses.context import Context, ContextCollector
from assistant.core.turns.disclose import Discloser, NoModel
from assistant.core.turns.gather import Gathered, Gatherer
from assistant.core.turns.prompting import Prompter
from assistant.privacy.manager import PrivacyManager

T = TypeVar("T")
MAX_TYPED = 2**20
PAUSE_SECONDS = 0.25  # in the typing
QUESTION_BYTES = 12  # for scripts that put no spaces between words


class Typed(Struct, frozen=True):
    """What stands in a window's box, and has not been sent."""

    chat: ChatHandle
    text: str
    context: Context


class Previewed(Struct, frozen=True):
    """Announces what Enter would do with what is typed."""

    typed: Typed
    route: Route
    action: str  # empty where Enter would ask the model
    icon: str


def looks_like_question(text: str) -> bool:
    """Whether enough is typed to be worth loading a model for."""
    text = text.strip()
    return len(text.split(maxsplit=1)) > 1 or text.endswith("?") or len(text.encode()) >= QUESTION_BYTES


class _Latest(Generic[T]):
    """Works on one item at a time, and skips all but the newest of those that came meanwhile."""

    def __init__(self, work: Callable[[T], Awaitable[None]], tasks: Tasks) -> None:
        self._work = work
        self._tasks = tasks
        self._next: T | None = None
        self._task: asyncio.Task[None] | None = None

    @property
    def has_newer(self) -> bool:
        return self._next is not None

    def offer(self, item: T | None) -> None:
        self._next = item
        if item is not None and (self._task is None or self._task.done()):
            self._task = self._tasks.start(self._run())

    async def _run(self) -> None:
        while (item := self._next) is not None:
            self._next = None
            await self._work(item)


class WhileTyping:
    """Previews a command as it is typed, and lets a local model read a question before it is sent."""

    def __init__(
        self,
        router: Router,
        llm: LLMClient,
        collector: ContextCollector,
        gatherer: Gatherer,
        discloser: Discloser,
        prompter: Prompter,
        privacy: PrivacyManager,
        events: Events,
        holding_jobs: Callable[[], contextlib.AbstractContextManager[None]],
    ) -> None:
        self._router = router
        self._llm = llm
        self._collector = collector
        self._gatherer = gatherer
        self._discloser = discloser
        self._prompter = prompter
        self._privacy = privacy
        self._events = events
        self._holding_jobs = holding_jobs
        self.tasks = Tasks()
        self._routing = _Latest(self._route, self.tasks)
        self._sending = _Latest(self._send_ahead, self.tasks)
        self._gathering = _Latest(self._gather_ahead, self.tasks)
        self._has_text = False

    def note(self, typed: Typed) -> None:
        """To be called at each change of the box."""
        self._has_text = bool(typed.text.strip()) and len(typed.text) <= MAX_TYPED
        if self._has_text:
            self._routing.offer(typed)
        else:
            self._routing.offer(None)
            self._sending.offer(None)

    async def _route(self, typed: Typed) -> None:
        route = await self._router.route(storable(typed.text), Chat.of(typed.chat).turns)
        action, icon = self._router.preview(route)
        self._events.publish(Previewed(typed, route, action, icon))
        if self._has_text and _is_for_model(typed, route):
            self._sending.offer((typed, route))
            self._gathering.offer(typed)
        else:
            self._sending.offer(None)

    async def _gather_ahead(self, typed: Typed) -> None:
        """Loads the re-ranker, which also remembers its scores for a question that is sent as it stands."""
        await asyncio.sleep(PAUSE_SECONDS)
        chat = Chat.of(typed.chat)
        if self._has_text and not (self._gathering.has_newer or chat.busy):
            with contextlib.suppress(AssistantError):
                await self._gatherer.gather(storable(typed.text), chat.turns, chat.id)

    async def _send_ahead(self, routed: tuple[Typed, Route]) -> None:
        typed, route = routed
        if Chat.of(typed.chat).busy:
            return
        with contextlib.suppress(AssistantError):  # the question itself will meet, and report, the same fault
            await self._let_model_read(typed, route)

    async def _let_model_read(self, typed: Typed, route: Route) -> None:
        chat = Chat.of(typed.chat)
        private = self._privacy.is_on
        await self._llm.locate()  # so that the window can say where the question would go
        context = self._collector.up_to_date(typed.context.unsensed() if private else typed.context)
        earlier = chat.answered_turns(include_private=private)
        disclosure = self._discloser.disclose(earlier, chat.approved, context, Gathered())
        if isinstance(disclosure, NoModel):
            return
        target = disclosure.target
        assignment = self._prompter.assign(chat, storable(typed.text).strip(), route, disclosure)
        if assignment.tools and target.file and await self._llm.lacks_tool_calls(target):
            assignment = replace(assignment, has_native_calls=False)
        prompt = self._prompter.prompt(assignment, choosing=not assignment.has_native_calls)
        with self._holding_jobs() if target.file else contextlib.nullcontext():
            await self._llm.send_ahead(target, prompt)


def _is_for_model(typed: Typed, route: Route) -> bool:
    if route.is_command:
        return False
    last_turn = Chat.of(typed.chat).last_turn
    if last_turn and not last_turn.is_command:  # a follow-up is a question from its first letter
        return True
    return looks_like_question(typed.text) and not route.unfinished
