"""Sends requests to one service, through the gate and at the service's pace."""

import asyncio
import time
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress
from email.utils import parsedate_to_datetime
from typing import Any, TypeVar

import msgspec

from assistant.base.clock import now
from assistant.core.sync.answers import AnswerTooLarge, ApiAnswer, RateLimited
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand

T = TypeVar("T")
MAX_ANSWER_BYTES = 50 * 10**6
SILENCE_SECONDS = 60
# A sync waits out a rate limit only within these two bounds. Beyond them it ends, and is tried later.
LONGEST_WAIT_SECONDS = 65
MOST_WAITS = 3
LONGEST_PAUSE_SECONDS = 86_400  # whatever a header asks for
MOST_DIGITS_OF_A_PAUSE = 19


class PacedRequests:
    """Sends at most so many requests in so many seconds."""

    def __init__(self, title: str, network: Network, most: int, seconds: float = 60) -> None:
        self._title = title
        self._network = network
        self._seconds = seconds
        self._sent_at: deque[float] = deque(maxlen=most)

    async def keep_pace(self) -> None:
        """Waits until one more request stays within the limit."""
        if len(self._sent_at) == self._sent_at.maxlen:
            await asyncio.sleep(self._sent_at[0] + self._seconds - time.monotonic())

    async def send(
        self,
        method: str,
        url: str,
        errand: Errand,
        *,
        headers: Mapping[str, str] | None = None,
        form: Mapping[str, str] | None = None,
        json: object = None,
        silence_seconds: float = SILENCE_SECONDS,
    ) -> ApiAnswer:
        """Sends one at once. It raises only where no whole answer comes."""
        self._sent_at.append(time.monotonic())
        self._network.require_open(self._title)
        async with self._network.request(
            method, url, headers=headers, form=form, json=json, silence_seconds=silence_seconds, errand=errand
        ) as response:
            text = await response.text(MAX_ANSWER_BYTES)
            if len(text) >= MAX_ANSWER_BYTES:
                raise AnswerTooLarge(f"{self._title}'s answer is over 50 MB, which is the limit.")
            pause = response.header("Retry-After") or response.header("X-RateLimit-Reset")
        return ApiAnswer(response.status, _json_or_none(text), _pause_seconds(pause))


async def waiting_out_limits(ask: Callable[[], Awaitable[T]]) -> T:
    """Asks again after each short pause that the service demands."""
    for _ in range(MOST_WAITS):
        try:
            return await ask()
        except RateLimited as limit:
            if limit.seconds > LONGEST_WAIT_SECONDS:
                raise
            await asyncio.sleep(limit.seconds)
    return await ask()


def _json_or_none(text: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError):
        return None


def _pause_seconds(header: str) -> float | None:
    """The header has seconds, or a date."""
    if header.isdecimal() and len(header) <= MOST_DIGITS_OF_A_PAUSE:
        return min(int(header), LONGEST_PAUSE_SECONDS)
    with suppress(ValueError, OverflowError):
        seconds = parsedate_to_datetime(header).timestamp() - now().timestamp()
        return min(max(seconds, 0), LONGEST_PAUSE_SECONDS)
    return None
