"""Where the words go: into a turn, or into the application in front."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from assistant.base.errors import AssistantError, Unavailable
from assistant.base.tasks import Tasks
from assistant.base.values import Result, Trigger
from assistant.core.chats.chat import Chat, Turn
from assistant.core.control.actions import OverlayRequested
from assistant.core.core import Core
from assistant.core.senses.context import Context
from assistant.features.voice.desktop_keyboard import DesktopKeyboard
from assistant.features.voice.status import NotDelivered, TalkEnded
from assistant.inference.speech.languages import UNSPACED

CONTINUES_SECONDS = 60
QUICK_SECONDS = 1.5
SHORT_RESULT = 160
Paste = Callable[[str, int | None], Awaitable[None]]  # given the text, and the window that it is for


class Delivery:
    # The windows supply these.
    paste: Paste
    in_overlay: Callable[[], Awaitable[tuple[Chat, Context] | None]]

    def __init__(self, core: Core) -> None:
        self._core, self._turns = core, Tasks()
        self.keyboard = DesktopKeyboard(core)
        self._last_inserted: tuple[int | None, float] = None, -CONTINUES_SECONDS

    async def insert(self, text: str, window: int | None) -> TalkEnded:
        continues = (
            self._last_inserted[0] == window and time.monotonic() - self._last_inserted[1] < CONTINUES_SECONDS
        )
        try:
            await self.paste(f" {text}" if continues and not UNSPACED.match(text) else text, window)
            self._last_inserted = window, time.monotonic()
        except Unavailable as error:
            self._core.events.publish(NotDelivered(text, str(error), error.remedy))
        return TalkEnded()

    async def ask(self, text: str) -> TalkEnded:
        """A command with a short result leaves the focus where it is. All else opens the overlay."""
        core = self._core
        in_sight = await self.in_overlay()
        focus_was = core.sensors.focused_handle()
        chat, context = in_sight or (Chat(), core.context.collect())
        await core.orchestrator.stop(chat)
        # A task of its own: the turn goes on, and is stopped from its window.
        asking = self._turns.start(self._ask(text, chat, context))
        if in_sight:
            return TalkEnded()
        if (await core.router.route(text)).is_command:
            await asyncio.wait([asking], timeout=QUICK_SECONDS)
        if asking.done() and not asking.result():
            return TalkEnded()
        if asking.done() and (turn := asking.result()) and _fits_the_indicator(turn):
            (step,) = turn.steps
            icon = core.executor.tools[step.call.name].traits.icon
            return TalkEnded(step.text, f"“{text}”", icon, undo=step if step.can_undo else None)
        core.events.publish(OverlayRequested(Trigger.USER_HOTKEY, context, focus_was, chat))
        return TalkEnded()

    async def _ask(self, text: str, chat: Chat, context: Context) -> Turn | None:
        try:
            return await self._core.orchestrator.ask(text, chat, Trigger.VOICE, context)
        except AssistantError as error:
            self._core.events.publish(NotDelivered(text, str(error)))
            return None

    async def close(self) -> None:
        await self._turns.cancel()
        await self.keyboard.close()


def _fits_the_indicator(turn: Turn) -> bool:
    is_one_step = turn.result is Result.SUCCESS and len(turn.steps) == 1
    return is_one_step and not turn.help_line and len(turn.answer) <= SHORT_RESULT and "\n" not in turn.answer
