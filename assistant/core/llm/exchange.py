"""One request to a model: sent, adapted to the server's objections, and relayed as it streams in."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import replace

from assistant.core.llm.failures import Objection, PromptWasCut
from assistant.core.llm.prompt import text_of
from assistant.core.llm.quirks import Body, Quirks
from assistant.core.llm.reasoning import ThinkSplitter
from assistant.core.llm.wire import Delta

MAX_ANSWER_CHARACTERS = 1_000_000
# A word is at least one token, so a server that counts fewer has cut the prompt. None cuts a shorter one.
FEWEST_WORDS_CUT = 1000
LEAST_TOKENS_A_WORD = 0.9

OnDelta = Callable[[Delta], None]


class Exchange:
    """Sends a request, and again each time that the server's answer teaches how to put it better."""

    def __init__(
        self, send: Callable[[Body], AsyncGenerator[Delta]], quirks: Quirks, silence_seconds: float
    ) -> None:
        self._send = send
        self._quirks = quirks
        self._silence_seconds = silence_seconds
        self._has_heard = False  # from the model, in the present try

    async def with_built_in(self, body: Body, on_delta: OnDelta) -> None:
        """The built-in server refuses a prompt that is too long, and takes all that the app sends."""
        await self._relay(body | {"return_progress": True}, on_delta)

    async def with_server(self, body: Body, on_delta: OnDelta) -> None:
        words = sum(len(text_of(message).split()) for message in body["messages"])
        if words >= FEWEST_WORDS_CUT:
            body = body | {"stream_options": {"include_usage": True}}
        if "max_tokens" in body and not self._quirks.thinks:
            tokens_read = await self._with_room_to_think(body, on_delta)
        else:
            tokens_read = await self._adapting(body, on_delta)
        if words >= FEWEST_WORDS_CUT and 0 < tokens_read < words * LEAST_TOKENS_A_WORD:
            self._quirks.context_tokens = tokens_read
            raise PromptWasCut(tokens_read)

    async def _with_room_to_think(self, body: Body, on_delta: OnDelta) -> int:
        """Nobody watches a capped reply come in, so one that was spent on thinking can be asked for again."""
        deltas: list[Delta] = []
        tokens_read = await self._adapting(body, deltas.append)
        was_cut_off = any(delta.finish_reason == "length" for delta in deltas)
        has_thought = any(delta.reasoning for delta in deltas) or not any(delta.answer for delta in deltas)
        if was_cut_off and has_thought and not self._quirks.thinks:
            self._quirks.thinks = True
            return await self._adapting(body, on_delta)
        for delta in deltas:
            on_delta(delta)
        return tokens_read

    async def _adapting(self, body: Body, on_delta: OnDelta) -> int:
        while True:
            adapted = self._quirks.adapted(body)
            try:
                return await self._relay(adapted, on_delta)
            except Objection as objection:
                if self._has_heard or not self._quirks.learn_from(objection.words, adapted):
                    raise

    async def _relay(self, body: Body, on_delta: OnDelta) -> int:
        """Hands the deltas on with the reasoning split off, until they end, fall silent or come to too much.

        Returns the tokens of the prompt that the server says it has read, or 0.
        """
        splitter = ThinkSplitter()
        size = 0
        tokens_read = 0
        try:
            async with (
                aclosing(self._send(body)) as deltas,
                asyncio.timeout(self._silence_seconds) as silence,
            ):
                on_delta(Delta())
                async for delta in deltas:
                    if delta != Delta():  # an empty chunk is no sign of an answer
                        silence.reschedule(asyncio.get_running_loop().time() + self._silence_seconds)
                    reasoning, answer = splitter.feed(delta.answer)
                    size += delta.size
                    tokens_read = delta.prompt_tokens or tokens_read
                    on_delta(replace(delta, answer=answer, reasoning=delta.reasoning + reasoning))
                    if size > MAX_ANSWER_CHARACTERS:
                        on_delta(Delta(finish_reason="length"))
                        break
        finally:
            self._has_heard = size > 0
            reasoning, answer = splitter.finish()
            if reasoning or answer:
                on_delta(Delta(answer, reasoning))
        return tokens_read
