"""Asking a capable model for a reply that nobody watches come in."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, TypeVar

import msgspec

from assistant.base.categories import Category
from assistant.base.errors import InvalidInput, ModelError, Postponed, PrivacyRefusal, Unavailable
from assistant.base.values import RequestStatus
from assistant.core.llm.client import LLMClient, Target
from assistant.core.llm.failures import unquoted
from assistant.core.llm.prompt import Outline, json_object_in, schema_of
from assistant.core.llm.wire import Delta
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.sharing import Part

T = TypeVar("T")
FAIRLY_SURE = 3.0


class BackgroundModel:
    """Asks for whole replies, for jobs and guardrails. Privacy mode interrupts a request."""

    def __init__(self, llm: LLMClient, privacy: PrivacyManager) -> None:
        self._llm = llm
        self._privacy = privacy

    def target_for(self, category: Category) -> Target | None:
        """The chosen model, if it is capable and may read this category now."""
        try:
            target = self._llm.target()
        except Unavailable:
            return None
        if target.weak or (target.remote_host and self._privacy.is_on):
            return None
        return target if self._llm.clearance(target).allows(category) else None

    async def whole_reply(
        self,
        target: Target,
        categories: frozenset[Category],
        instructions: str,
        text: str,
        schema: dict[str, Any] | None,
        most_tokens: int = 0,
    ) -> str:
        """The model's reply to `text`. One with no schema that was cut off comes back empty."""
        options: dict[str, object] = {"temperature": 0}
        if most_tokens:
            options["max_tokens"] = most_tokens
        if schema:
            options["response_format"] = {
                "type": "json_schema",
                "json_schema": {"name": "reply", "schema": schema},
            }
        deltas = await self._deltas(target, categories, instructions, text, options)
        if not schema and any(delta.finish_reason not in (None, "stop") for delta in deltas):
            return ""
        return "".join(delta.answer for delta in deltas)

    async def _deltas(
        self,
        target: Target,
        categories: frozenset[Category],
        instructions: str,
        text: str,
        options: dict[str, object],
    ) -> list[Delta]:
        outline = Outline([Part(instructions)], Part(text, categories), options=options)
        prompt = self._llm.prompt(target, outline)
        deltas: list[Delta] = []
        with self._privacy.interrupting():
            await self._llm.complete(target, prompt, deltas.append)
        return deltas

    async def log_odds(
        self,
        target: Target,
        categories: frozenset[Category],
        instructions: str,
        text: str,
        words: tuple[str, str],
    ) -> float | None:
        """How much likelier the model is to answer with the first word than with the second.

        A small model's answer leans one way, but its odds still rank texts. Where a server gives no odds,
        the answer counts as fairly sure. It is None where the answer is neither word.
        """
        options: dict[str, object] = {"temperature": 0, "max_tokens": 2, "logprobs": True, "top_logprobs": 5}
        with _usable():
            deltas = await self._deltas(target, categories, instructions, text, options)
        answer = "".join(delta.answer for delta in deltas).strip().lower()
        first, second = words
        likely = next((delta.likely_tokens for delta in deltas if delta.answer.strip()), ())
        chances = {token.strip().lower(): chance for token, chance in reversed(likely)}
        if first in chances or second in chances:
            least = min(chances.values())
            return chances.get(first, least) - chances.get(second, least)
        if answer.startswith(words):
            return FAIRLY_SURE if answer.startswith(first) else -FAIRLY_SURE
        return None

    async def text_reply(
        self, target: Target, categories: frozenset[Category], instructions: str, text: str, most_tokens: int
    ) -> str:
        """A reply in plain words, for a job. It is empty where it was cut off."""
        with _usable():
            return await self.whole_reply(target, categories, instructions, text, None, most_tokens)

    async def json_reply(
        self,
        target: Target,
        categories: frozenset[Category],
        instructions: str,
        text: str,
        schema: dict[str, Any],
        most_tokens: int,
    ) -> str:
        """The JSON object in the reply. The text is cut so that it surely fits the model's context."""
        text = text[: target.context_tokens]
        reply = await self.whole_reply(target, categories, instructions, text, schema, most_tokens)
        return json_object_in(reply)

    async def ask_for(
        self,
        kind: type[T],
        target: Target,
        categories: frozenset[Category],
        instructions: str,
        text: str,
        most_tokens: int,
    ) -> T:
        """The reply as a `kind`."""
        with _usable():
            reply = await self.json_reply(
                target, categories, instructions, text, schema_of(kind), most_tokens
            )
            return msgspec.json.decode(reply, type=kind)


@contextmanager
def _usable() -> Iterator[None]:
    """Turns a failure into one for a job. A server's own words could quote the user, so none repeats them."""
    try:
        yield
    except PrivacyRefusal as error:
        raise Postponed(str(error)) from error
    except (ModelError, msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        postpone_if_away(error)
        raise InvalidInput("The model gave no usable reply.") from None


def postpone_if_away(error: Exception) -> None:
    """Raises `Postponed` where the fault is the server's, and not that of what was sent."""
    if isinstance(error, ModelError) and error.status not in (RequestStatus.REJECTED, RequestStatus.TIMEOUT):
        raise Postponed(unquoted(error)) from None
