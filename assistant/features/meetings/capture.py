"""Listens to both sides of a call, and goes on through changes of device. The sound is in memory only."""

import asyncio
import math
import time
from collections import deque
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager

from assistant.base.errors import Refused, Unavailable
from assistant.base.tasks import Tasks
from assistant.inference.speech.scribe import Sound
from assistant.privacy.microphone import Microphone, Stream

Open = Callable[[], AbstractAsyncContextManager[Stream]]
RETRY_SECONDS = 1
NEVER_HEARD_RETRY_SECONDS = 10
MOST_SECONDS_AT_ONCE = 5
LONGEST_BACKLOG_SECONDS = 600
ASLEEP_SECONDS = 120  # with no sound for so long, the machine has slept, and the call is over
REPEATED_AFTER_SECONDS = 30
INTERRUPTED = "Ended by privacy mode, or because a permission was withdrawn."
ASIDE = "What you said to the assistant is left out."


class Capture:
    """The sound of one meeting, from its start until it is transcribed."""

    def __init__(
        self, microphone: Microphone, device: Callable[[], str], is_aside: Callable[[], bool]
    ) -> None:
        self._microphone = microphone
        self._is_aside = is_aside  # whether the user is speaking to the assistant
        self._openers: dict[bool, Open] = {
            True: lambda: microphone.open(device(), is_long=True),
            False: microphone.open_speakers,
        }
        self.began = time.time()
        self._backlog: deque[Sound] = deque()
        self.heard_until = 0.0  # the second of the latest sound
        self.why_it_ended = ""  # where the user did not end it
        self._muted_until = -math.inf
        self._streams: dict[bool, Stream] = {}
        self._failed_at: dict[bool, float] = {}
        self._tasks = Tasks()
        self._listeners: dict[bool, asyncio.Task[None]] = {}
        self._is_stopping = False
        self._last_remarked: dict[str, float] = {}
        self.remarks: deque[tuple[float, str]] = deque()  # each with its second; whoever tells one takes it

    @property
    def seconds(self) -> float:
        return max(time.time() - self.began, 0)

    @property
    def is_listening(self) -> bool:
        return not all(task.done() for task in self._listeners.values())

    @property
    def has_backlog(self) -> bool:
        return bool(self._backlog)

    @property
    def is_behind(self) -> bool:
        return (
            self.has_backlog and self._backlog[-1].ends_at - self._backlog[0].ends_at > MOST_SECONDS_AT_ONCE
        )

    async def begin(self) -> None:
        """Returns once each side records or has failed to. It raises if neither does, or one is refused."""
        first_tries = {is_mine: asyncio.Future[Exception | None]() for is_mine in self._openers}
        for is_mine, first_try in first_tries.items():
            self._listeners[is_mine] = self._tasks.start(self._listen(is_mine, first_try))
        errors = [error for error in await asyncio.gather(*first_tries.values()) if error]
        refusals = [error for error in errors if isinstance(error, Refused)]
        if refusals or len(errors) == len(first_tries):
            raise [*refusals, *errors][0]

    def take(self) -> list[Sound]:
        """The oldest sound that waits."""
        sounds: list[Sound] = []
        while self._backlog and (
            not sounds or self._backlog[0].ends_at - sounds[0].ends_at < MOST_SECONDS_AT_ONCE
        ):
            sounds.append(self._backlog.popleft())
        return sounds

    async def until_deaf(self) -> None:
        await asyncio.wait(self._listeners.values())

    def mute(self, *, is_muted: bool) -> None:
        self._muted_until = math.inf if is_muted else self.seconds
        self.remarks.append((self.seconds, "You muted your side." if is_muted else "You unmuted your side."))

    def stop(self, why: str = "") -> None:
        """The open devices give their last blocks first."""
        if self._is_stopping:
            return
        self._is_stopping = True
        self.why_it_ended = why
        if why:
            self.remark(why)
        for is_mine, listener in self._listeners.items():
            if stream := self._streams.get(is_mine):
                stream.stop()
            else:
                listener.cancel()

    def fail(self, why: str) -> None:
        """It is told even where the user has stopped already."""
        self.stop()
        self.why_it_ended = why
        self.remark(why)

    async def close(self) -> None:
        self._is_stopping = True
        await self._tasks.cancel()
        self._backlog.clear()

    def remark(self, text: str) -> None:
        """A device that fails again and again must not fill the transcript."""
        if self.seconds - self._last_remarked.get(text, -math.inf) > REPEATED_AFTER_SECONDS:
            self._last_remarked[text] = self.seconds
            self.remarks.append((self.seconds, text))

    async def _listen(self, is_mine: bool, first_try: asyncio.Future[Exception | None]) -> None:
        """Whatever ends one side ends the other too."""
        try:
            with self._microphone.in_a_meeting():
                await self._keep_open(is_mine, first_try)
        except Refused as refusal:
            _settle(first_try, refusal)
            self.stop(str(refusal))
        finally:
            _settle(first_try, Refused(INTERRUPTED))
            self.stop(INTERRUPTED)

    async def _keep_open(self, is_mine: bool, first_try: asyncio.Future[Exception | None]) -> None:
        side = "You are" if is_mine else "The others are"
        device = ""  # that was last recorded
        is_lost = False
        while not self._is_stopping:
            try:
                async with self._openers[is_mine]() as stream:
                    if first_try.done():
                        self.remark(f"{side} now heard through “{stream.device}”.")
                    _settle(first_try, None)
                    device = stream.device
                    is_lost = False
                    await self._record(is_mine, stream)
            except Unavailable as error:
                if not is_lost:
                    self.remark(f"{side} not heard. {error}")
                is_lost = True
                _settle(first_try, error)
                await asyncio.sleep(RETRY_SECONDS if device else NEVER_HEARD_RETRY_SECONDS)

    async def _record(self, is_mine: bool, stream: Stream) -> None:
        """Until the user stops, or changes to another device. Only a second failure in a row is raised."""
        self._streams[is_mine] = stream
        try:
            async for block in stream.blocks():
                self._add(
                    Sound(is_mine, block.samples, stream.rate, stream.channels, block.time - self.began)
                )
        except Unavailable:
            failed_before = self._failed_at.get(is_mine, -math.inf)
            self._failed_at[is_mine] = time.monotonic()
            if self._failed_at[is_mine] - failed_before < 2 * RETRY_SECONDS:
                raise
        finally:
            del self._streams[is_mine]

    def _add(self, sound: Sound) -> None:
        if sound.ends_at - self.heard_until > ASLEEP_SECONDS:
            self.stop("Ended, since the machine slept or had no sound device.")
            return
        self.heard_until = sound.ends_at
        self._backlog.append(self._as_heard(sound))
        if sound.ends_at - self._backlog[0].ends_at > LONGEST_BACKLOG_SECONDS:
            self.stop("Ended, since the text had fallen ten minutes behind.")

    def _as_heard(self, sound: Sound) -> Sound:
        """What is not meant for the meeting becomes silence, so that the two sides stay in step."""
        is_muted = sound.ends_at <= self._muted_until
        if not (sound.is_mine and (is_muted or self._is_aside())):
            return sound
        if not is_muted:
            self.remark(ASIDE)
        return sound._replace(samples=bytes(len(sound.samples)))


def _settle(first_try: asyncio.Future[Exception | None], outcome: Exception | None) -> None:
    if not first_try.done():
        first_try.set_result(outcome)
