"""A model's reply, streamed through its guard."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from assistant.base.errors import StorageError
from assistant.base.tasks import finish
from assistant.core.guardrails.reply_checks import Guarded
from assistant.core.llm.call_syntax import without_calls
from assistant.core.llm.calls import CallCollector, ModelCall
from assistant.core.llm.client import LLMClient, Target
from assistant.core.llm.prompt import Prompt
from assistant.core.llm.tool_formats import chosen_call
from assistant.core.llm.wire import Delta

if TYPE_CHECKING:
    from assistant.core.guardrails.guard import Guard


class _Blocked(Exception):
    """Raised into a model's stream to stop it, once a guardrail has blocked the reply."""


def _texts_in(value: object) -> Iterator[str]:
    """Yields each plain value in nested lists and dictionaries, as text."""
    if isinstance(value, dict):
        yield from _texts_in(list(value.values()))
    elif isinstance(value, list):
        for member in value:
            yield from _texts_in(member)
    else:
        yield str(value)


class Reply:
    """Collects a model's reply as it streams, and parts its words from its calls of tools.

    `text` and `reasoning` are what may be shown so far. `tools` names those that were offered.
    """

    def __init__(
        self, guard: "Guard | None", tools: set[str] | None = None, *, is_choice: bool = False
    ) -> None:
        self._guard = guard
        self._tools = tools
        self._collector = CallCollector()
        self._is_choice = is_choice  # of a tool, as JSON: it has no words to show
        self.raw = ""
        self._thoughts = ""
        self.text = ""
        self.reasoning = ""
        self.finish_reason: str | None = None
        self.calls: list[ModelCall] = []
        self.reasoning_details: list[dict[str, Any]] = []
        self.guarded = Guarded("")

    def _said(self, *, is_whole: bool) -> str:
        if self._is_choice:
            return ""
        if self._tools is None:
            return self.raw
        return without_calls(self.raw, self._tools, finished=is_whole)

    def _calls(self) -> list[ModelCall]:
        if self._is_choice:
            return chosen_call(self.raw)
        if self._tools is None:
            return []
        return self._collector.finish(self.raw, self._thoughts, self._tools)

    def _take(self, delta: Delta) -> None:
        self.raw += delta.answer
        self._thoughts += delta.reasoning
        self.reasoning_details += delta.reasoning_details
        self.finish_reason = delta.finish_reason or self.finish_reason
        for piece in delta.calls:
            self._collector.add(piece)
        said = self._said(is_whole=False)
        if self._guard is None:
            self.text = said
            self.reasoning = self._thoughts
            return
        self.text = self._guard.shown(said)
        if delta.reasoning:
            self.reasoning = self._guard.reasoning(self._thoughts, is_whole=False)

    async def _conclude(self) -> None:
        """Settles the text, the reasoning and the calls of a reply that is whole. A block drops the calls."""
        said = self._said(is_whole=True)
        calls = self._calls()
        if self._guard is None:
            self.guarded = Guarded(said)
        else:
            arguments = _texts_in([call.parsed() or call.arguments for call in calls])
            self.guarded = await self._guard.conclude(said, arguments)
            self.reasoning = self._guard.reasoning(self._thoughts, is_whole=True)
        self.text = self.guarded.with_notice
        self.calls = [] if self.guarded.notice else calls

    async def stream(
        self, llm: LLMClient, target: Target, prompt: Prompt, show: Callable[[Delta], object]
    ) -> None:
        """Asks the model, and takes in its reply. A block stops the model.

        `show` is called at each change, and last of all however the reply ends.
        """
        guard = self._guard

        def receive(delta: Delta) -> None:
            self._take(delta)
            show(delta)
            if guard and guard.blocker:
                raise _Blocked

        try:
            with suppress(_Blocked):
                await llm.complete(target, prompt, receive)
            await self._conclude()
        finally:
            if guard is None:  # what was held back as the possible start of a call is shown after all
                self.text = self._said(is_whole=True)
            show(Delta())
            if guard:
                with suppress(StorageError):
                    await finish(asyncio.ensure_future(guard.log()))
