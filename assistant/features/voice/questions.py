"""Makes a turn of what the user has asked aloud."""

import asyncio
from collections.abc import Awaitable, Callable

from assistant.base.errors import AssistantError
from assistant.base.events import Events
from assistant.base.tasks import Tasks
from assistant.base.values import Result, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import ChatHandle, Turn
from assistant.core.commands.router import Router
from assistant.core.control.actions import OverlayRequested
from assistant.core.senses.context import Context, ContextCollector
from assistant.core.tools.executor import ToolExecutor
from assistant.core.turns.orchestrator import Orchestrator
from assistant.features.voice.events import NotDelivered, TalkEnded
from assistant.privacy.sensors import Sensors

QUICK_SECONDS = 1.5
SHORT_RESULT = 160  # characters


class SpokenQuestions:
    """Makes a turn of what the user has said, and decides where its answer shows."""

    # Tells what the overlay holds, or None while that is closed. The windows supply it when they start.
    in_overlay: Callable[[], Awaitable[tuple[ChatHandle, Context] | None]]

    def __init__(
        self,
        orchestrator: Orchestrator,
        router: Router,
        executor: ToolExecutor,
        context: ContextCollector,
        sensors: Sensors,
        events: Events,
    ) -> None:
        self._orchestrator = orchestrator
        self._router = router
        self._executor = executor
        self._context = context
        self._sensors = sensors
        self._events = events
        self._turns = Tasks()

    async def warm_up(self) -> None:
        """Starts the worker that reads commands, so that it is ready when the user has finished speaking."""
        await self._router.route("hello")

    async def ask(self, text: str) -> TalkEnded:
        """A command with a short result leaves the focus where it is. All else opens the overlay."""
        if in_sight := await self.in_overlay():
            handle, context = in_sight
            await self._begin_turn(text, Chat.of(handle), context)
            return TalkEnded()

        focus_was = self._sensors.focused_handle()
        chat = Chat()
        context = self._context.collect()
        asking = await self._begin_turn(text, chat, context)
        route = await self._router.route(text)
        if route.is_command:
            await asyncio.wait([asking], timeout=QUICK_SECONDS)
        if asking.done():
            turn = asking.result()
            if turn is None:
                return TalkEnded()
            if _fits_the_indicator(turn):
                return self._outcome_of(turn, text)
        self._events.publish(OverlayRequested(Trigger.USER_HOTKEY, context, focus_was, chat.snapshot()))
        return TalkEnded()

    async def _begin_turn(self, text: str, chat: Chat, context: Context) -> asyncio.Task[Turn | None]:
        """The turn is a task of its own: it outlasts the recording, and is stopped from its window."""
        await self._orchestrator.stop(chat)
        return self._turns.start(self._run_turn(text, chat, context))

    async def _run_turn(self, text: str, chat: Chat, context: Context) -> Turn | None:
        """Returns None where the question was not taken. Its words are then offered for copying."""
        try:
            return await self._orchestrator.ask(text, chat, Trigger.VOICE, context)
        except AssistantError as error:
            self._events.publish(NotDelivered(text, str(error)))
            return None

    def _outcome_of(self, turn: Turn, text: str) -> TalkEnded:
        (step,) = turn.steps
        icon = self._executor.tools[step.call.name].traits.icon
        return TalkEnded(step.text, f"“{text}”", icon, undo=step if step.can_undo else None)

    async def close(self) -> None:
        await self._turns.cancel()


def _fits_the_indicator(turn: Turn) -> bool:
    is_one_step = turn.result is Result.SUCCESS and len(turn.steps) == 1
    is_one_short_line = len(turn.answer) <= SHORT_RESULT and "\n" not in turn.answer
    return is_one_step and is_one_short_line and not turn.help_line
