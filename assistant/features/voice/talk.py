"""The state machine of the talk keys.

    idle --press--> opening --samples--> listening --end--> working --> idle

A key that is held ends the recording when it comes up; one that was tapped, at the next press. Escape
cancels. A press while the last words are still being worked on begins another recording, and they are
delivered in order.
"""

import asyncio
from dataclasses import dataclass, field, replace
from typing import Any

from assistant.base.errors import AssistantError, Refused, Unavailable, explain
from assistant.base.tasks import Tasks
from assistant.base.values import Remedy
from assistant.core.control.actions import DICTATE
from assistant.core.core import Core
from assistant.features.voice.delivery import Delivery
from assistant.features.voice.ears import Ears
from assistant.features.voice.settings import MICROPHONE
from assistant.features.voice.speaker import Speaker
from assistant.features.voice.status import NotDelivered, Phase, TalkEnded, Talking
from assistant.inference.speech.client import Recording
from assistant.privacy.microphone import Stream

TAP_SECONDS = 0.4
LONGEST_SECONDS = 15 * 60
_DROPPED = TalkEnded("Privacy mode is on", "What you were saying was dropped.", "shield")


@dataclass(eq=False)
class _Take:
    """One recording, from the press until its words are delivered."""

    status: Talking
    window: int | None  # the one in front at the user's last key: the words are meant for it
    task: asyncio.Task[None] = field(init=False)
    stream: Stream | None = None
    recording: Recording | None = None
    cut_short: str = ""  # why, if it was not the user who ended it

    @property
    def is_recording(self) -> bool:
        return self.status.phase is not Phase.WORKING


class Talk:
    def __init__(self, core: Core, ears: Ears, speaker: Speaker) -> None:
        self._core, self._ears, self._speaker = core, ears, speaker
        self.delivery = Delivery(core)
        self._takes: list[_Take] = []
        self._untold = TalkEnded()  # an outcome waits while the indicator shows a later recording
        self._tasks = Tasks()

    @property
    def status(self) -> Talking | None:
        return self._takes[-1].status if self._takes else None

    def press(self, action: str, *, is_held: bool = False) -> None:
        """`is_held`: its release will be told."""
        self._speaker.stop()
        if self._takes and self._takes[-1].is_recording:
            self._end(self._takes[-1])
            return
        take = _Take(Talking(action, is_held=is_held), self._core.sensors.focused_handle())
        take.task = self._tasks.start(self._run(take, [each.task for each in self._takes]))
        take.task.add_done_callback(
            lambda _: self._drop(take, _DROPPED if self._core.privacy.is_on else TalkEnded())
        )
        self._takes.append(take)
        self._announce()

    def release(self, action: str, seconds: float) -> None:
        if self._takes and (take := self._takes[-1]).is_recording and take.status.action == action:
            if seconds < TAP_SECONDS:
                self._change(take, is_held=False)
            else:
                self._end(take)

    def end(self) -> None:
        if self._takes:
            self._end(self._takes[-1])

    def cancel(self) -> None:
        self._speaker.stop()
        if self._takes:
            take = self._takes[-1]
            take.task.cancel()
            if len(self._takes) == 1:
                self._ears.cancel_download()
            self._drop(take, TalkEnded())

    def _end(self, take: _Take, cut_short: str = "") -> None:
        if take.is_recording:
            take.window = take.window if cut_short else self._core.sensors.focused_handle()
            take.cut_short = cut_short
            self._change(take, phase=Phase.WORKING, note=cut_short)
            if take.stream:
                take.stream.stop()

    def _change(self, take: _Take, **changes: Any) -> None:
        take.status = replace(take.status, **changes)
        if take in self._takes[-1:]:
            self._announce()

    def _announce(self) -> None:
        is_recording = bool(self._takes) and self._takes[-1].is_recording
        # A download takes minutes, and other applications must not be without Escape for that long.
        wants_escape = is_recording or (bool(self._takes) and not self._ears.missing)
        self._core.hotkeys.on_escape(self.cancel if wants_escape else None)
        self._speaker.must_be_silent = is_recording
        if self.status:
            self._core.events.publish(self.status)

    def _drop(self, take: _Take, outcome: TalkEnded) -> None:
        if take in self._takes:
            self._takes.remove(take)
            self._announce()
            self._untold = outcome if outcome.title else self._untold
            if not self._takes:
                outcome, self._untold = self._untold, TalkEnded()
                self._core.events.publish(outcome)

    async def _run(self, take: _Take, earlier: list[asyncio.Task[None]]) -> None:
        text = ""
        try:
            with self._core.privacy.interrupting():
                text = await self._listen(take)
                if earlier:
                    await asyncio.wait(earlier)
                outcome = await self._deliver(take, text) if text else _nothing_heard(take)
        except Exception as error:
            if not isinstance(error, Refused):
                self._core.errors.report(error, "Voice")
            if take.recording and take.recording.text:
                self._core.events.publish(NotDelivered(take.recording.text, explain(error)))
                return
            remedy = error.remedy if isinstance(error, AssistantError) else None
            outcome = TalkEnded("Not listening", explain(error), "alert", remedy or Remedy.VOICE_SETTINGS)
        if take.cut_short:
            title = outcome.title if text and outcome.title else "Recording stopped"
            outcome = replace(outcome, title=title, text=take.cut_short, icon="alert")
        self._drop(take, outcome)

    async def _listen(self, take: _Take) -> str:
        hearing = None
        try:
            async with self._core.microphone.open(self._core.settings.get(MICROPHONE)) as stream:
                take.stream, take.recording = stream, Recording(stream.rate, stream.channels)
                hearing = asyncio.create_task(self._transcribe(take, take.recording))
                hearing.add_done_callback(lambda _: self._end(take))  # it failed: speaking on is of no use
                await self._record(take, stream, take.recording)
            return await hearing
        finally:
            if hearing:
                hearing.cancel()
                self._core.microphone.expect_another()

    async def _record(self, take: _Take, stream: Stream, recording: Recording) -> None:
        if not take.is_recording:
            stream.stop()
        note = f"Your microphone is not connected. Using “{stream.device}”." if stream.is_stand_in else ""
        try:
            async for block in stream.blocks():
                recording.add(block.samples)
                if take.is_recording:
                    progress = {"peak": block.peak, "seconds": recording.seconds, "text": recording.text}
                    self._change(take, phase=Phase.LISTENING, note=note, **progress)
                if recording.seconds >= LONGEST_SECONDS:
                    self._end(
                        take, f"A recording can last {LONGEST_SECONDS / 60:g} minutes. All of it was kept."
                    )
        except Unavailable as error:
            self._core.errors.report(error, "Voice")
            self._end(take, f"{error} What you said until then was kept.")
        recording.end()

    async def _transcribe(self, take: _Take, recording: Recording) -> str:
        hearing = await self._ears.fetch()
        self._announce()  # after a download, Escape is wanted again
        await self._ears.transcriber.load(hearing)
        if take.status.action != DICTATE:
            self._tasks.start(self._core.router.route("hello"))  # its worker starts while the user speaks
        return await self._ears.transcriber.follow(recording, hearing)

    async def _deliver(self, take: _Take, text: str) -> TalkEnded:
        if take.status.action == DICTATE:
            return await self.delivery.insert(text, take.window)
        return await self.delivery.ask(text)

    async def close(self) -> None:
        await self._tasks.cancel()
        await self.delivery.close()


def _nothing_heard(take: _Take) -> TalkEnded:
    if not take.status.seconds:
        return TalkEnded("Nothing was heard", "Speak once it says “Listening”.")
    if take.recording and not take.recording.samples.strip(b"\0"):
        return TalkEnded("Nothing was heard", "The microphone may be muted.", remedy=Remedy.VOICE_SETTINGS)
    return TalkEnded("Nothing was heard")
