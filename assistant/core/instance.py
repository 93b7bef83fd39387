"""The tray app's side of the local socket: what commands and second starts may ask of it."""

import asyncio
import contextlib
import os
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError
from contextlib import AsyncExitStack
from pathlib import Path

from assistant.base.errors import AssistantError, InvalidInput, explain
from assistant.base.events import Topic
from assistant.base.values import Trigger
from assistant.core.control.actions import Actions
from assistant.core.control.hotkeys import HotkeyManager
from assistant.core.data.keeper import DataKeeper
from assistant.core.data.reloading import Reloader
from assistant.core.data.tasks import do_data_task
from assistant.core.errors import ErrorHandler
from assistant.core.extension.terminal import Request
from assistant.core.jobs.runner import Jobs
from assistant.inference.llama import ModelServer
from assistant.native.local_socket import Channel, Listener, Message
from assistant.privacy.manager import PrivacyManager


class InstanceServer:
    """Answers other processes of the same profile."""

    def __init__(
        self,
        home: Path,
        hotkeys: HotkeyManager,
        actions: Actions,
        privacy: PrivacyManager,
        reloader: Reloader,
        embedded: ModelServer,
        jobs: Jobs,
        data: DataKeeper,
        errors: ErrorHandler,
        requests: Mapping[str, Request],
        on_quit: Callable[[], None],
    ) -> None:
        self._hotkeys = hotkeys
        self._actions = actions
        self._privacy = privacy
        self._reloader = reloader
        self._embedded = embedded
        self._jobs = jobs
        self._data = data
        self._errors = errors
        self._requests = requests
        self._on_quit = on_quit
        self._loop = asyncio.get_running_loop()
        self._listener = Listener(home, self._serve)

    def _serve(self, channel: Channel) -> None:
        """Answers one client, on its own thread. What a request holds is held until the client hangs up."""
        held = AsyncExitStack()

        def let_go() -> asyncio.Future[None]:
            return asyncio.ensure_future(held.aclose())

        with contextlib.suppress(RuntimeError, CancelledError):  # the app is quitting
            try:
                while (request := channel.receive()) is not None:
                    answer = asyncio.run_coroutine_threadsafe(self._answer(request, held), self._loop)
                    channel.send(answer.result())
            finally:
                self._loop.call_soon_threadsafe(let_go)

    async def _answer(self, request: Message, held: AsyncExitStack) -> Message:
        try:
            return await self._handle(request, held)
        except Exception as error:
            if not isinstance(error, AssistantError):
                self._errors.report(error, "App")
            return {"error": explain(error)}

    async def _handle(self, request: Message, held: AsyncExitStack) -> Message:
        match request:
            case {"command": "status"}:
                problems = {binding.action.name: binding.problem for binding in self._hotkeys.bindings}
                return {"pid": os.getpid(), "privacy_mode": self._privacy.is_on, "hotkey_problems": problems}
            case {"command": "trigger", "action": action}:
                await self._actions.run(action, Trigger.USER_HOTKEY)
            case {"command": "release", "action": action}:
                self._actions.release(action)
            case {"command": "changed", "topic": name}:
                if topic := Topic.named(name):
                    await self._reloader.reload(topic)
            case {"command": "use_model", "file": file, "context_tokens": context_tokens}:
                held.enter_context(self._jobs.giving_way())
                access = await held.enter_async_context(self._embedded.use(Path(file), context_tokens))
                return {"base_url": access.base_url, "key": access.key}
            case {"command": "data", "task": task, "arguments": arguments}:
                return await do_data_task(self._data, task, arguments)
            case {"command": "quit"}:
                self._on_quit()
                return {"pid": os.getpid()}
            case {"command": name, **keywords} if name in self._requests:
                return await self._requests[name](**keywords)
            case _:
                raise InvalidInput("The running tray app is another version. Quit it, then start it again.")
        return {}

    def close(self) -> None:
        self._listener.close()
