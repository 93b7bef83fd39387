"""A model's reply, streamed through its guard."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import TYPE_CHECKING

from assistant.base.errors import StorageError
from assistant.base.tasks import finish
from assistant.core.guardrails.reply_checks import Guarded
from assistant.core.llm.calls import CallCollector, ModelCall, without_calls
from assistant.core.llm.client import LLMClient, Target
from assistant.core.llm.prompt import Prompt
from assistant.core.llm.tool_formats import chosen_call
from assistant.core.llm.wire import Delta

if TYPE_CHECKING:
    from assistant.core.guardrails.guard import Guard


class _Blocked(Exception):
    pass


def _texts_in(value: object) -> Iterator[str]:
    if isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _texts_in(each)
    else:
        yield str(value)


class Reply:
    """`text` and `reasoning` are what may be shown so far. `tools` names those that were offered."""

    def __init__(
        self, guard: "Guard | None", tools: set[str] | None = None, *, is_choice: bool = False
    ) -> None:
        self._guard, self._tools, self._collector = guard, tools, CallCollector()
        self._is_choice = is_choice  # of a tool, as JSON: it has no words to show
        self.raw = self._thoughts = self.text = self.reasoning = ""
        self.finish_reason: str | None = None
        self.calls, self.guarded = list[ModelCall](), Guarded("")

    def _said(self, *, is_whole: bool) -> str:
        if self._is_choice:
            return ""
        return self.raw if self._tools is None else without_calls(self.raw, self._tools, finished=is_whole)

    def _calls(self) -> list[ModelCall]:
        if self._is_choice:
            return chosen_call(self.raw)
        return [] if self._tools is None else self._collector.finish(self.raw, self._thoughts, self._tools)

    def _take(self, delta: Delta) -> None:
        self.raw, self._thoughts = self.raw + delta.answer, self._thoughts + delta.reasoning
        self.finish_reason = delta.finish_reason or self.finish_reason
        for piece in delta.calls:
            self._collector.add(piece)
        self.text, self.reasoning = self._said(is_whole=False), self._thoughts
        if guard := self._guard:
            self.text = guard.shown(self.text)
            self.reasoning = (
                guard.reasoning(self._thoughts, is_whole=False) if delta.reasoning else guard.thoughts
            )

    async def stream(
        self, llm: LLMClient, target: Target, prompt: Prompt, show: Callable[[Delta], object]
    ) -> None:
        """`show` is called at each change, and last of all however it ends. A block stops the model."""
        guard = self._guard

        def receive(delta: Delta) -> None:
            self._take(delta)
            show(delta)
            if guard and guard.blocker:
                raise _Blocked

        try:
            with suppress(_Blocked):
                await llm.complete(target, prompt, receive)
            said, calls = self._said(is_whole=True), self._calls()
            arguments = _texts_in([each.parsed() or each.arguments for each in calls])
            self.guarded = await guard.conclude(said, arguments) if guard else Guarded(said)
            self.text, self.calls = self.guarded.with_notice, [] if self.guarded.notice else calls
            self.reasoning = guard.reasoning(self._thoughts, is_whole=True) if guard else self._thoughts
        finally:
            self.text = self.text if guard else self._said(is_whole=True)
            show(Delta())
            if guard:
                with suppress(StorageError):
                    await finish(asyncio.ensure_future(guard.log()))
