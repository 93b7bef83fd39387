"""The one way to a language model, whether it is built in or on a server."""

import asyncio
import contextlib
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path

from assistant.base.categories import Category
from assistant.base.errors import AssistantError, ModelError, Unavailable, WorkerError
from assistant.base.events import Events
from assistant.base.values import Remedy, RequestStatus
from assistant.core.llm import wire
from assistant.core.llm.exchange import Exchange
from assistant.core.llm.failures import NoToolCalls
from assistant.core.llm.keys import ApiKeys
from assistant.core.llm.presets import DEFAULT_CONTEXT_TOKENS, PRESETS, Preset, preset_for
from assistant.core.llm.prompt import Outline, Prompt, build_prompt, require_fit, text_of
from assistant.core.llm.quirks import Quirks
from assistant.core.llm.whereabouts import Whereabouts
from assistant.core.llm.wire import Delta, Server
from assistant.core.models.manager import ModelManager
from assistant.core.models.settings import BASE_URL, CONTEXT_TOKENS, MODEL, PROVIDER, TIMEOUT
from assistant.inference.llama import ModelServer
from assistant.privacy.addresses import host_of, is_loopback
from assistant.privacy.net import Network
from assistant.privacy.sharing import Clearance, Part, Recipient, SharingGate
from assistant.store.settings import SettingsManager

DRAFT_STEP = 200  # a draft is sent ahead again once it has grown by this many characters
WARM_UP_DELAY_SECONDS = 0.02  # so that the slow imports overlap with the start of the model


@dataclass(frozen=True)
class Target:
    """The model that a question would go to right now."""

    name: str
    context_tokens: int
    file: Path | None = None  # of an embedded model
    base_url: str = "http://127.0.0.1"
    weak: bool = False
    may_see: bool = False  # it is on a server, which has refused no picture so far
    call_opening: str = ""  # see `Model`
    options: dict[str, object] = field(default_factory=dict)
    remote_host: str = ""  # the machine that it runs on, if that is not this one
    approved: frozenset[Category] = frozenset()  # what the user has allowed that machine in this chat

    @property
    def identity(self) -> object:
        """What tells this model from any other, as a key for what was learnt about it."""
        return self.file, self.base_url, self.name

    @property
    def is_small(self) -> bool:
        """Whether it is one of a few billion parameters, as those are that the app runs itself."""
        return self.file is not None and not self.weak

    @property
    def is_local(self) -> bool:
        return not self.remote_host

    @property
    def recipient(self) -> Recipient:
        """The model's machine, as the sharing gate knows it."""
        return Recipient(self.remote_host, self.approved)


class _Answered(Exception):
    """Raised into a model's stream to stop it, once it has shown that it answers."""


class LLMClient:
    """Knows which model is chosen and where it runs, builds prompts for it, and streams its replies."""

    def __init__(
        self,
        settings: SettingsManager,
        network: Network,
        events: Events,
        keys: ApiKeys,
        models: ModelManager,
        embedded: ModelServer,
    ) -> None:
        self._settings = settings
        self._network = network
        self._keys = keys
        self._models = models
        self._embedded = embedded
        self._gate = SharingGate(settings)
        self._whereabouts = Whereabouts(network, events)
        self._sent_ahead: object = None
        self._lacks_tool_calls: dict[object, bool] = {}
        self._quirks: dict[object, Quirks] = defaultdict(Quirks)  # by the target's identity

    def target(self) -> Target:
        """Returns the chosen model, as far as it is known without asking. Any thread may call it.

        Raises `Unavailable`, with what is missing, if there is none.
        """
        provider = self._settings.get(PROVIDER)
        if provider == "none":
            raise Unavailable(
                "No model is chosen. Choose one in Settings (llm.provider).", Remedy.MODEL_SETTINGS
            )
        if provider == "embedded":
            return self._embedded_target()
        return self._server_target()

    def _embedded_target(self) -> Target:
        chosen = self._models.chosen()
        context_tokens = self._settings.get(CONTEXT_TOKENS) or DEFAULT_CONTEXT_TOKENS
        if isinstance(chosen, Path):
            return Target(chosen.stem, context_tokens, chosen)
        file = self._models.folder.path_of(chosen)
        return Target(
            chosen.title,
            context_tokens,
            file,
            weak=chosen.weak,
            call_opening=chosen.call_opening,
            options=chosen.request_options,
        )

    def _server_target(self) -> Target:
        base_url = self._settings.get(BASE_URL)
        if not base_url:
            raise Unavailable(
                "The server has no address. Enter it in Settings (llm.base_url).", Remedy.MODEL_SETTINGS
            )
        preset = preset_for(base_url)
        usual_tokens = preset.context_tokens if preset else DEFAULT_CONTEXT_TOKENS
        model = self._settings.get(MODEL)
        target = Target(
            model or host_of(base_url),
            self._settings.get(CONTEXT_TOKENS) or usual_tokens,
            base_url=base_url,
            options={"model": model} if model else {},
            remote_host=self._whereabouts.known_host(base_url, model),
        )
        quirks = self._quirks.get(target.identity) or Quirks()
        context_tokens = min(target.context_tokens, quirks.context_tokens or target.context_tokens)
        return replace(target, context_tokens=context_tokens, may_see=not quirks.is_blind)

    def _chosen(self) -> Target | None:
        try:
            return self.target()
        except Unavailable:
            return None

    @property
    def is_available(self) -> bool:
        """Whether a model is chosen and installed."""
        return self._chosen() is not None

    @property
    def is_capable(self) -> bool:
        """Whether there is a model that is more than the weak starter."""
        target = self._chosen()
        return target is not None and not target.weak

    @property
    def may_see(self) -> bool:
        target = self._chosen()
        return target is not None and target.may_see

    @property
    def remote_host(self) -> str:
        """The other machine that the model runs on. Empty where it runs here, or there is none."""
        target = self._chosen()
        return target.remote_host if target else ""

    async def locate(self) -> None:
        """Brings `target` up to date on where the model runs. Call it before a prompt is built."""
        with contextlib.suppress(AssistantError):  # the request itself will meet, and report, the same fault
            await self._located(self.target(), wire.PROPS_SECONDS)

    async def _located(self, target: Target, seconds: float) -> Target:
        if target.file:
            return target
        server = await self._remote(target.base_url)
        model = str(target.options.get("model", ""))
        host = await self._whereabouts.host(server, model, seconds)
        if host == target.remote_host:
            return target
        return replace(target, remote_host=host, approved=frozenset())  # approvals were for another machine

    def clearance(self, target: Target) -> Clearance:
        """Says which of the user's data this model may be given."""
        return self._gate.clearance(target.recipient)

    def prompt(self, target: Target, outline: Outline) -> Prompt:
        """Makes a prompt of those parts of the outline that the model may get, and has room for."""
        return build_prompt(outline, self.clearance(target), target.context_tokens)

    async def _remote(self, base_url: str) -> Server:
        return Server(base_url, f"The server at {host_of(base_url)}", await self._keys.get(base_url))

    @asynccontextmanager
    async def _server(self, target: Target) -> AsyncIterator[Server]:
        """Gives the server to ask. The built-in one is started if need be, and kept up meanwhile."""
        if target.file is None:
            yield await self._remote(target.base_url)
            return
        try:
            async with self._embedded.use(target.file, target.context_tokens) as access:
                yield Server(access.base_url, "The built-in model", access.key)
        except WorkerError as cause:
            raise ModelError(RequestStatus.SERVER_DOWN, str(cause), cause.remedy) from cause

    async def lacks_tool_calls(self, target: Target) -> bool:
        """Whether the server has said that this model cannot call tools."""
        if target.identity not in self._lacks_tool_calls:
            preset = preset_for(target.base_url)
            if target.file is None and preset and preset.key_variable:
                return False  # a hosted service is no llama.cpp
            async with self._server(target) as server:
                self._lacks_tool_calls[target.identity] = await wire.lacks_tool_calls(self._network, server)
        return self._lacks_tool_calls[target.identity]

    async def complete(self, target: Target, prompt: Prompt, on_delta: Callable[[Delta], None]) -> None:
        """Streams the reply into `on_delta`. An empty delta comes first, once the model is there."""
        require_fit(prompt, target.context_tokens)
        seconds = self._settings.get(TIMEOUT)
        target = await self._located(target, seconds)
        errand = self._gate.release(prompt.parts, target.recipient)
        body = _body_of(target, prompt)
        self._sent_ahead = None
        try:
            async with self._server(target) as server:
                send = partial(wire.stream_chat, self._network, server, errand=errand)
                exchange = Exchange(send, self._quirks[target.identity], seconds)
                await (exchange.with_built_in if target.file else exchange.with_server)(body, on_delta)
        except NoToolCalls:
            self._lacks_tool_calls[target.identity] = True
            raise
        except TimeoutError as cause:
            message = (
                f"The model timed out after {seconds} s of silence. Retry, or raise the time-out in Settings."
            )
            raise ModelError(RequestStatus.TIMEOUT, message, Remedy.MODEL_SETTINGS) from cause

    async def send_ahead(self, target: Target, prompt: Prompt) -> None:
        """Gets ready for a question that is still being typed. Only the embedded model is sent anything."""
        with contextlib.suppress(AssistantError):  # the question itself will meet, and report, the same fault
            asyncio.get_running_loop().call_later(WARM_UP_DELAY_SECONDS, self._warm_up, target)
            async with self._server(target) as server:
                if target.file and prompt.tokens <= target.context_tokens:
                    await self._fill_cache(server, target, prompt)

    async def _fill_cache(self, server: Server, target: Target, prompt: Prompt) -> None:
        """Has the model read the prompt, unless it has just read nearly the same."""
        *earlier, draft = prompt.messages
        state = (server, earlier, prompt.options, len(text_of(draft)) // DRAFT_STEP)
        if state == self._sent_ahead:
            return
        self._sent_ahead = state
        body = _body_of(target, prompt) | {"max_tokens": 1}
        errand = self._gate.release(prompt.parts, target.recipient)
        async for _ in wire.stream_chat(self._network, server, body, errand):
            pass

    def _warm_up(self, target: Target) -> None:
        with contextlib.suppress(AssistantError):
            self._network.warm_up(target.base_url)

    async def list_models(self, base_url: str) -> list[str]:
        return await wire.list_models(self._network, await self._remote(base_url))

    async def test(self) -> float:
        """Asks the chosen model for a word, and returns the seconds until it began."""
        target = self.target()
        loop = asyncio.get_running_loop()
        started = loop.time()

        def stop_at_first_word(delta: Delta) -> None:
            if delta.answer or delta.reasoning:
                raise _Answered

        try:
            prompt = self.prompt(target, Outline([Part("Be brief.")], Part("Say OK.")))
            await self.complete(target, prompt, stop_at_first_word)
        except _Answered:
            return loop.time() - started
        raise empty_answer()

    async def find_local_servers(self) -> list[Preset]:
        """Returns the well-known servers that answer on this machine. It runs only when the user asks."""

        async def answers(preset: Preset) -> bool:
            try:
                await wire.list_models(self._network, Server(preset.base_url, preset.name, None))
            except ModelError as error:
                return error.status is RequestStatus.AUTH_FAILED
            return True

        local = [preset for preset in PRESETS if is_loopback(preset.base_url)]
        answered = await asyncio.gather(*map(answers, local))
        return [preset for preset, is_there in zip(local, answered, strict=True) if is_there]


def _body_of(target: Target, prompt: Prompt) -> dict[str, object]:
    messages = prompt.messages
    if not target.may_see:
        messages = [message | {"content": text_of(message)} for message in messages]
    opening = [{"role": "assistant", "content": prompt.opening}] if prompt.opening else []
    return {**target.options, "messages": messages + opening, **prompt.options}


def empty_answer() -> ModelError:
    """Makes the error for a model that ended its reply without saying anything."""
    message = "The model gave no answer. Retry, or choose another model in Settings."
    return ModelError(RequestStatus.REJECTED, message, Remedy.MODEL_SETTINGS)
