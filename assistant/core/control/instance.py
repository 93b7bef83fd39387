"""The tray app's side of the local socket: what commands and second starts may ask of it."""

import asyncio
import contextlib
import os
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import AsyncExitStack
from pathlib import Path

from assistant.base.errors import AssistantError, InvalidInput, explain
from assistant.base.events import Topic
from assistant.base.values import Trigger
from assistant.core.core import Core
from assistant.core.data.tasks import do_data_task
from assistant.native.local_socket import Channel, Listener, Message


class InstanceServer:
    def __init__(self, core: Core, on_quit: Callable[[], None]) -> None:
        self._core, self._on_quit = core, on_quit
        self._loop = asyncio.get_running_loop()
        self._listener = Listener(core.paths.home, self._serve)

    def _serve(self, channel: Channel) -> None:
        """On the client's own thread. What a request holds is held until the client hangs up."""
        held = AsyncExitStack()
        with contextlib.suppress(RuntimeError, CancelledError):  # the app is quitting
            try:
                while (request := channel.receive()) is not None:
                    channel.send(
                        asyncio.run_coroutine_threadsafe(self._answer(request, held), self._loop).result()
                    )
            finally:
                self._loop.call_soon_threadsafe(lambda: asyncio.ensure_future(held.aclose()))

    async def _answer(self, request: Message, held: AsyncExitStack) -> Message:
        try:
            return await self._handle(request, held)
        except Exception as error:
            if not isinstance(error, AssistantError):
                self._core.errors.report(error, "App")
            return {"error": explain(error)}

    async def _handle(self, request: Message, held: AsyncExitStack) -> Message:
        core = self._core
        match request:
            case {"command": "status"}:
                problems = {binding.action.name: binding.problem for binding in core.hotkeys.bindings}
                return {"pid": os.getpid(), "privacy_mode": core.privacy.is_on, "hotkey_problems": problems}
            case {"command": "trigger", "action": action}:
                await core.actions.run(action, Trigger.USER_HOTKEY)
            case {"command": "release", "action": action}:
                core.actions.release(action)
            case {"command": "changed", "topic": topic}:
                await core.reload(Topic(topic))
            case {"command": "use_model", "file": file, "context_tokens": context_tokens}:
                access = await held.enter_async_context(core.embedded.use(Path(file), context_tokens))
                return {"base_url": access.base_url, "key": access.key}
            case {"command": "data", "task": task, "arguments": arguments}:
                return await do_data_task(core, task, arguments)
            case {"command": "quit"}:
                self._on_quit()
                return {"pid": os.getpid()}
            case _:
                raise InvalidInput("The running tray app is another version. Quit it, then start it again.")
        return {}

    def close(self) -> None:
        self._listener.close()
