"""Speaks the OpenAI chat protocol, in all the forms in which real servers answer it."""

import json
from collections.abc import AsyncGenerator, AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Any

from assistant.base.errors import ModelError, NetworkError
from assistant.base.text import storable
from assistant.base.values import Remedy, RequestStatus
from assistant.core.llm.calls import Fragment
from assistant.core.llm.failures import refusal, status_of_streamed_error
from assistant.privacy.net import ConnectionLost, Network, NetworkTimeout
from assistant.privacy.outbound import Errand

if TYPE_CHECKING:
    from assistant.privacy.response import Response

MAX_BODY_BYTES = 16_000_000
MAX_ERROR_BYTES = 65_536
LIST_SECONDS = 10
PROPS_SECONDS = 3


@dataclass(frozen=True)
class Server:
    """Where a request goes, and the key that it goes with."""

    base_url: str
    name: str  # as a sentence starts with it
    key: str | None = field(repr=False)

    @property
    def root(self) -> "Server":
        """The same server at the address of its own API, beside the OpenAI-compatible one."""
        return replace(self, base_url=self.base_url.removesuffix("/v1"))


@dataclass(frozen=True)
class Delta:
    """One piece of a reply that streams in."""

    answer: str = ""
    reasoning: str = ""
    finish_reason: str | None = None
    prompt_read: float | None = None  # the share of a long prompt that llama.cpp has read
    calls: tuple[Fragment, ...] = ()
    reasoning_details: tuple[dict[str, Any], ...] = ()  # OpenRouter wants them back with the calls' results
    prompt_tokens: int = 0  # that the server says it has read
    likely_tokens: tuple[tuple[str, float], ...] = ()  # where asked for: each with the log of its chance

    @property
    def size(self) -> int:
        """Its characters. A piece of a call counts for one more, so that endless empty ones add up too."""
        words = (
            len(self.answer) + len(self.reasoning) + sum(len(str(each)) for each in self.reasoning_details)
        )
        return words + sum(1 + len(call.arguments) for call in self.calls)


@asynccontextmanager
async def _call(
    network: Network,
    server: Server,
    path: str,
    errand: Errand,
    body: object = None,
    silence_seconds: float | None = None,
) -> AsyncIterator["Response"]:
    """Makes a request, and turns each way in which it can fail into a `ModelError`."""
    headers = {"Authorization": f"Bearer {server.key}"} if server.key else {}
    method = "POST" if body else "GET"
    url = server.base_url + path
    try:
        async with network.request(
            method, url, headers=headers, json=body, silence_seconds=silence_seconds, errand=errand
        ) as reply:
            if reply.status != 200:
                text = await reply.text(MAX_ERROR_BYTES)
                wait = reply.header("retry-after")
                raise refusal(reply.status, text, server=server.name, key=server.key, retry_after=wait)
            yield reply
    except ConnectionLost as cause:
        raise _cut_short(server) from cause
    except NetworkTimeout as cause:
        raise ModelError(RequestStatus.TIMEOUT, f"{cause} Check that it is running properly.") from cause
    except NetworkError as cause:
        message = f"{cause} Check that the server is running and that its address is right, then retry."
        raise ModelError(RequestStatus.SERVER_DOWN, message, Remedy.MODEL_SETTINGS) from cause


async def list_models(network: Network, server: Server) -> list[str]:
    errand = Errand("Listing the models")
    async with _call(network, server, "/models", errand, silence_seconds=LIST_SECONDS) as reply:
        text = await reply.text(MAX_BODY_BYTES)
    try:
        return sorted(storable(str(model["id"])) for model in json.loads(text)["data"] or [])
    except (ValueError, KeyError, TypeError) as cause:
        raise _not_understood(server) from cause


async def lacks_tool_calls(network: Network, server: Server) -> bool:
    """Whether llama.cpp says that its model's chat template takes no tools. Other answers prove nothing."""
    errand = Errand("Asking what the model can do")
    try:
        async with _call(network, server.root, "/props", errand, silence_seconds=PROPS_SECONDS) as reply:
            abilities = json.loads(await reply.text(MAX_BODY_BYTES))["chat_template_caps"]
        return abilities.get("supports_tools") is False or abilities.get("supports_tool_calls") is False
    except (ModelError, ValueError, KeyError, TypeError, AttributeError):
        return False


async def ask_about_models(
    network: Network, server: Server, path: str, body: object, seconds: float
) -> dict[str, Any]:
    """Asks Ollama's own API. It returns nothing if the server has none, and raises if it gives no answer."""
    errand = Errand("Asking where the model runs")
    try:
        async with _call(network, server.root, path, errand, body, seconds) as reply:
            said = json.loads(await reply.text(MAX_BODY_BYTES))
    except (ValueError, RecursionError):
        return {}
    except ModelError as error:
        if isinstance(error.__cause__, NetworkError):
            raise
        return {}
    return said if isinstance(said, dict) else {}


async def stream_chat(
    network: Network, server: Server, body: dict[str, object], errand: Errand
) -> AsyncGenerator[Delta]:
    """Yields the reply to a chat request piece by piece, and raises if it breaks off."""
    async with _call(network, server, "/chat/completions", errand, {"stream": True} | body) as reply:
        if "text/event-stream" not in reply.header("content-type"):  # some answer in one piece
            yield _parse(await reply.text(MAX_BODY_BYTES), server)
            return
        finished = False
        async for data in reply.events():
            if data.strip() == "[DONE]":
                return
            delta = _parse(data, server)
            finished = finished or delta.finish_reason is not None
            yield delta
        if not finished:
            raise _cut_short(server)


def _parse(data: str, server: Server) -> Delta:
    try:
        chunk = json.loads(data)
        if error := chunk.get("error"):
            raise refusal(status_of_streamed_error(error), data, server=server.name, key=server.key)
        choice = (chunk.get("choices") or [{}])[0]
        part = choice.get("delta") or choice.get("message") or {}
        progress = chunk.get("prompt_progress")
        calls = _listed(part.get("tool_calls") or part.get("function_call"))
        return Delta(
            answer=_text(part.get("content")),
            reasoning=_text(part.get("reasoning_content") or part.get("reasoning")),
            finish_reason=_text(choice.get("finish_reason")) or None,
            prompt_read=progress["processed"] / max(progress["total"], 1) if progress else None,
            calls=tuple(_fragment(call) for call in calls),
            reasoning_details=tuple(map(dict, _listed(part.get("reasoning_details")))),
            prompt_tokens=int((chunk.get("usage") or {}).get("prompt_tokens") or 0),
            likely_tokens=_likely_tokens(choice.get("logprobs") or {}),
        )
    except (ValueError, AttributeError, LookupError, TypeError, RecursionError) as cause:
        raise _not_understood(server) from cause


def _likely_tokens(logprobs: Any) -> tuple[tuple[str, float], ...]:
    """What the piece's first token might have been."""
    first = (logprobs.get("content") or [{}])[0]
    return tuple((_text(each["token"]), float(each["logprob"])) for each in first.get("top_logprobs") or ())


def _listed(calls: Any) -> list[Any]:
    if isinstance(calls, dict):
        return [calls]
    return calls or []


def _fragment(call: Any) -> Fragment:
    function = call.get("function") or call
    arguments = function.get("arguments")
    if arguments is None:
        arguments = ""
    elif not isinstance(arguments, str):
        arguments = json.dumps(arguments)
    return Fragment(
        call.get("index"),
        storable(str(call.get("id") or "")),
        _text(function.get("name")),
        storable(arguments),
    )


def _text(content: Any) -> str:
    if isinstance(content, list):
        return "".join(_text(part.get("text")) for part in content)
    return storable(content or "")


def _cut_short(server: Server) -> ModelError:
    return ModelError(
        RequestStatus.SERVER_DOWN, f"{server.name} broke off in the middle of the answer. Retry."
    )


def _not_understood(server: Server) -> ModelError:
    message = (
        f"{server.name} sent something that is not an OpenAI-compatible reply. "
        "Check its address in Settings; it usually ends in /v1."
    )
    return ModelError(RequestStatus.SERVER_DOWN, message, Remedy.MODEL_SETTINGS)
