"""Asking a capable model for a reply that nobody watches come in."""

from typing import TYPE_CHECKING, Any, TypeVar

import msgspec

from assistant.base.errors import InvalidInput, ModelError, PrivacyRefusal, Unavailable
from assistant.base.values import Category, RequestStatus
from assistant.core.jobs.job import Postponed
from assistant.core.llm.client import Target
from assistant.core.llm.failures import unquoted
from assistant.core.llm.prompt import Outline, json_object_in, schema_of
from assistant.core.llm.wire import Delta
from assistant.privacy.sharing import Part

if TYPE_CHECKING:
    from assistant.core.core import Core

T = TypeVar("T")


def target_for(core: "Core", category: Category) -> Target | None:
    """None where there is no capable model that may read this."""
    try:
        target = core.llm.target()
    except Unavailable:
        return None
    if target.weak or (target.remote_host and core.privacy.is_on):
        return None
    return target if core.llm.clearance(target).allows(category) else None


async def whole_reply(
    core: "Core",
    target: Target,
    categories: frozenset[Category],
    instructions: str,
    text: str,
    schema: dict[str, Any] | None,
    most_tokens: int = 0,
) -> str:
    """Empty where it was cut off."""
    options: dict[str, object] = {"temperature": 0} | ({"max_tokens": most_tokens} if most_tokens else {})
    if schema:
        options["response_format"] = {
            "type": "json_schema",
            "json_schema": {"name": "reply", "schema": schema},
        }
    prompt = core.llm.prompt(target, Outline([Part(instructions)], Part(text, categories), options=options))
    deltas: list[Delta] = []
    with core.privacy.interrupting():
        await core.llm.complete(target, prompt, deltas.append)
    is_cut = not schema and any(each.finish_reason not in (None, "stop") for each in deltas)
    return "" if is_cut else "".join(each.answer for each in deltas)


async def reply_of(
    core: "Core",
    target: Target,
    categories: frozenset[Category],
    instructions: str,
    text: str,
    schema: dict[str, Any],
    most_tokens: int,
) -> str:
    text = text[: target.context_tokens]
    reply = await whole_reply(core, target, categories, instructions, text, schema, most_tokens)
    return json_object_in(reply)


def postpone_if_away(error: Exception) -> None:
    """Raises where the fault is the server's, and not that of what was sent."""
    if isinstance(error, ModelError) and error.status not in (RequestStatus.REJECTED, RequestStatus.TIMEOUT):
        raise Postponed(unquoted(error)) from None


async def ask_for(
    kind: type[T],
    core: "Core",
    target: Target,
    categories: frozenset[Category],
    instructions: str,
    text: str,
    most_tokens: int,
) -> T:
    """A server's own words could quote the user, so a refusal does not repeat them."""
    try:
        reply = await reply_of(core, target, categories, instructions, text, schema_of(kind), most_tokens)
        return msgspec.json.decode(reply, type=kind)
    except PrivacyRefusal as error:
        raise Postponed(str(error)) from error
    except (ModelError, msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        postpone_if_away(error)
        raise InvalidInput("The model gave no usable reply.") from None
