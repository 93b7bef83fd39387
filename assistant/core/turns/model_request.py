"""One request of a turn to its model, whose reply is shown as it streams in."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.base.errors import ModelError
from assistant.base.values import RequestStatus
from assistant.core.chats.snapshot import Turn
from assistant.core.guardrails.reply_checks import Occasion
from assistant.core.guardrails.service import Guardrails
from assistant.core.guardrails.streaming import Reply
from assistant.core.llm.calls import ModelCall
from assistant.core.llm.client import LLMClient
from assistant.core.llm.prompt import Prompt, text_of
from assistant.core.llm.wire import Delta
from assistant.core.tools.step import Call
from assistant.core.turns.claims import OPENING
from assistant.core.turns.prompting import Assignment, Prompter
from assistant.core.turns.running_turn import RunningTurn
from assistant.core.turns.turn_log import SentRequest

# An answer is a chat in any case, and the user's name has no switch that could let it go later.
NOT_INHERITED = frozenset({Category.CHATS, Category.PROFILE})
COMPLETE_ENDINGS = ("tool_calls", "function_call", "stop")
LEAST_SHOWN_PROGRESS = 0.1  # of reading the prompt; outside these, the figure would only flicker
MOST_SHOWN_PROGRESS = 0.9


@dataclass(frozen=True)
class ModelReply:
    """What came of a request, beside the text that the turn now shows."""

    calls: list[ModelCall]
    reasoning_details: list[dict[str, Any]]
    is_blocked: bool  # by a guardrail
    held_back: str  # its text, where the turn does not show that


class Requester:
    """Sends a turn's requests, and streams each reply through the guardrails into the turn."""

    def __init__(self, llm: LLMClient, prompter: Prompter, guardrails: Guardrails) -> None:
        self._llm = llm
        self._prompter = prompter
        self._guardrails = guardrails

    async def request(
        self,
        run: RunningTurn,
        assignment: Assignment,
        *,
        choosing: bool = False,
        claims: Callable[[str], bool] | None = None,
    ) -> ModelReply:
        """With `choosing`, the model only says which tool it wants, and the user is shown none of that.

        With `claims`, a text is held back if it is short, if that is true of it, or if it is not English.
        """
        target = assignment.disclosure.target
        prompt = self._prompter.prompt(assignment, choosing=choosing)
        for warning in prompt.warnings:
            run.warn(warning)
        before = run.turn
        run.requests += (SentRequest(prompt.summary, now()),)
        run.change(
            categories=before.categories | (prompt.categories - NOT_INHERITED),
            withheld=prompt.withheld,
            turns_left_out=prompt.turns_left_out,
            finish_reason=None,
        )
        occasion = Occasion(run.session_id, prompt.categories, _text_read(prompt))
        judge = replace(target, approved=prompt.categories)  # it only gets its own reply back
        guard = await self._guardrails.guard(occasion, judge)
        reply = Reply(guard, {tool.name for tool in assignment.tools}, is_choice=choosing)

        def is_held_back() -> bool:
            if claims is None or reply.guarded.notice:
                return False
            return assignment.is_translated or len(reply.text) <= OPENING or claims(reply.text)

        def show(delta: Delta) -> None:
            _show_progress(run, before, reply, delta, "" if is_held_back() else reply.text, choosing=choosing)

        await reply.stream(self._llm, target, prompt, show)
        calls = reply.calls
        if calls:
            run.change_request(suggested=as_call(calls[0]))
        if calls and not choosing and not _are_whole(calls, reply.finish_reason):
            raise gave_up("The model was cut off in the middle of a tool call, so nothing ran. Retry.")
        if calls or choosing:  # the last request of a turn gets its status when the turn ends
            run.change_request(status=RequestStatus.SUCCESS)
        return ModelReply(
            calls,
            reply.reasoning_details,
            is_blocked=bool(reply.guarded.notice),
            held_back=reply.text if is_held_back() else "",
        )


def as_call(call: ModelCall) -> Call:
    """A model's call as the executor takes it. Arguments that cannot be read count as none."""
    return Call(call.name, call.parsed() or {})


def gave_up(message: str) -> ModelError:
    """The error for a model that answered, but not in a way that can be used."""
    return ModelError(RequestStatus.REJECTED, message)


def _text_read(prompt: Prompt) -> str:
    messages = (message for message in prompt.messages if message["role"] != "system")
    return "\n".join(map(text_of, messages))


def _are_whole(calls: list[ModelCall], finish_reason: str | None) -> bool:
    if finish_reason is None:  # then only closed arguments show it
        return all(call.arguments for call in calls)
    return finish_reason in COMPLETE_ENDINGS


def _show_progress(
    run: RunningTurn, before: Turn, reply: Reply, delta: Delta, shown: str, *, choosing: bool
) -> None:
    """Adds what is `shown` of the reply to what the turn held `before` the request."""
    logged = reply.raw if choosing and not reply.guarded.notice else reply.text
    run.change_request(text=logged, finish_reason=reply.finish_reason)
    run.change(
        answer="\n\n".join(text for text in (before.answer, shown) if text),
        reasoning=before.reasoning + reply.reasoning,
        finish_reason=None if choosing else reply.finish_reason,
        waiting_for=_activity(delta),
        warnings=tuple(dict.fromkeys((*before.warnings, *reply.guarded.warnings))),
    )


def _activity(delta: Delta) -> str:
    share_read = delta.prompt_read
    if share_read is not None and LEAST_SHOWN_PROGRESS < share_read < MOST_SHOWN_PROGRESS:
        return f"Reading, {share_read:.0%}"
    return "Thinking"
