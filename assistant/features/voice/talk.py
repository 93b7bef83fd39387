"""The state machine of the talk keys.

    idle --press--> opening --samples--> listening --end--> working --> idle

A key that is held ends the recording when it comes up; one that was tapped, at the next press. Escape
cancels. A press while the last words are still being worked on begins another recording, and they are
delivered in order.
"""

import asyncio
from typing import Any

from msgspec.structs import replace

from assistant.base.errors import AssistantError, Refused, Unavailable, explain
from assistant.base.events import Events
from assistant.base.tasks import Tasks
from assistant.base.values import Remedy
from assistant.core.control.actions import DICTATE
from assistant.core.control.hotkeys import HotkeyManager
from assistant.core.errors import ErrorHandler
from assistant.features.voice.dictation import Dictation
from assistant.features.voice.ears import Ears
from assistant.features.voice.events import NotDelivered, Phase, TalkEnded, Talking
from assistant.features.voice.questions import SpokenQuestions
from assistant.features.voice.settings import MICROPHONE
from assistant.features.voice.speaker import Speaker
from assistant.features.voice.styles import Styles
from assistant.inference.speech.client import Recording
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.microphone import Microphone, Stream
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingsManager

TAP_SECONDS = 0.4
LONGEST_SECONDS = 15 * 60
_DROPPED = TalkEnded("Privacy mode is on", "What you were saying was dropped.", "shield")


class _Take:
    """One recording, from the press until its words are delivered."""

    task: asyncio.Task[None]  # records and delivers it

    def __init__(self, status: Talking, window: int | None) -> None:
        self.status = status
        self.window = window  # the one in front at the user's last key: the words are meant for it
        self.stream: Stream | None = None
        self.recording: Recording | None = None
        self.cut_short = ""  # why, if it was not the user who ended it

    @property
    def is_recording(self) -> bool:
        return self.status.phase is not Phase.WORKING


class Talk:
    """Records while a talk key asks for it, has the speech written down, and passes the words on."""

    def __init__(
        self,
        ears: Ears,
        speaker: Speaker,
        dictation: Dictation,
        questions: SpokenQuestions,
        styles: Styles,
        microphone: Microphone,
        sensors: Sensors,
        hotkeys: HotkeyManager,
        privacy: PrivacyManager,
        settings: SettingsManager,
        events: Events,
        errors: ErrorHandler,
    ) -> None:
        self._ears = ears
        self._speaker = speaker
        self._dictation = dictation
        self._questions = questions
        self._styles = styles
        self._microphone = microphone
        self._sensors = sensors
        self._hotkeys = hotkeys
        self._privacy = privacy
        self._settings = settings
        self._events = events
        self._errors = errors
        self._takes: list[_Take] = []  # the oldest first
        self._untold = TalkEnded()  # an outcome waits while the indicator shows a later recording
        self._tasks = Tasks()

    @property
    def _newest(self) -> _Take | None:
        return self._takes[-1] if self._takes else None

    @property
    def is_recording(self) -> bool:
        return self._newest is not None and self._newest.is_recording

    def press(self, action: str) -> None:
        """Begins a recording, or ends the one that is going on."""
        self._speaker.stop()
        take = self._newest
        if not (take and take.is_recording):
            self._begin(action)
        elif not self._hotkeys.holds_a_lone_modifier:  # that may yet turn out to begin a shortcut
            self._end(take)

    def release(self, action: str, seconds: float) -> None:
        """Ends the recording as its key comes up, unless the key was only tapped."""
        take = self._newest
        if not (take and take.is_recording and take.status.action == action):
            return
        if seconds < TAP_SECONDS:
            self._change(take, is_held=False)
        else:
            self._end(take)

    def end(self) -> None:
        """Ends the newest recording. Its words are still delivered."""
        if take := self._newest:
            self._end(take)

    def cancel(self) -> None:
        """Stops a spoken reply, and throws the newest recording away."""
        self._speaker.stop()
        take = self._newest
        if take is None or (self._hotkeys.holds_a_lone_modifier and not take.status.is_held):
            return
        take.task.cancel()
        if len(self._takes) == 1:
            self._ears.cancel_download()
        self._drop(take, TalkEnded())

    def _begin(self, action: str) -> None:
        def drop_if_still_listed(_: object) -> None:
            self._drop(take, _DROPPED if self._privacy.is_on else TalkEnded())

        take = _Take(Talking(action, is_held=self._is_held(action)), self._sensors.focused_handle())
        earlier_tasks = [earlier.task for earlier in self._takes]
        take.task = self._tasks.start(self._run(take, earlier_tasks))
        take.task.add_done_callback(drop_if_still_listed)
        self._takes.append(take)
        self._announce()

    def _is_held(self, action: str) -> bool:
        """Whether the action's hotkey is down, so that its release will be told."""
        if self._hotkeys.held is None:
            return False
        _, held_action = self._hotkeys.held
        return held_action.name == action

    def _end(self, take: _Take, cut_short: str = "") -> None:
        if not take.is_recording:
            return
        if not cut_short:
            take.window = self._sensors.focused_handle()
        take.cut_short = cut_short
        self._change(take, phase=Phase.WORKING, note=cut_short)
        if take.stream:
            take.stream.stop()

    def _change(self, take: _Take, **changes: Any) -> None:
        take.status = replace(take.status, **changes)
        if take is self._newest:
            self._announce()

    def _announce(self) -> None:
        """Brings the Escape key, the speaker and the indicator in line with the newest recording."""
        take = self._newest
        # A download takes minutes, and other applications must not be without Escape for that long.
        wants_escape = self.is_recording or (take is not None and not self._ears.missing)
        self._hotkeys.on_escape(self.cancel if wants_escape else None)
        self._speaker.must_be_silent = self.is_recording
        if take:
            self._events.publish(take.status)

    def _drop(self, take: _Take, outcome: TalkEnded) -> None:
        """Takes a recording off the list. Once that is empty, the last outcome with a title is told."""
        if take not in self._takes:
            return
        self._takes.remove(take)
        self._announce()
        if outcome.title:
            self._untold = outcome
        if not self._takes:
            told = self._untold
            self._untold = TalkEnded()
            self._events.publish(told)

    async def _run(self, take: _Take, earlier_tasks: list[asyncio.Task[None]]) -> None:
        text = ""
        try:
            with self._privacy.interrupting():
                text = await self._listen(take)
                if earlier_tasks:
                    await asyncio.wait(earlier_tasks)
                outcome = await self._deliver(take, text)
        except Exception as error:
            if not isinstance(error, Refused):
                self._errors.report(error, "Voice")
            if take.recording and take.recording.text:
                self._events.publish(NotDelivered(take.recording.text, explain(error)))
                return
            outcome = _not_listening(error)
        if take.cut_short:
            title = outcome.title if text and outcome.title else "Recording stopped"
            outcome = replace(outcome, title=title, text=take.cut_short, icon="alert")
        self._drop(take, outcome)

    async def _listen(self, take: _Take) -> str:
        """Records until the take ends, transcribing meanwhile, and returns all its words."""
        transcribing = None
        try:
            async with self._microphone.open(self._settings.get(MICROPHONE)) as stream:
                recording = Recording(stream.rate, stream.channels)
                take.stream = stream
                take.recording = recording
                transcribing = asyncio.create_task(self._transcribe(take, recording))
                # If it ends first, it has failed, and speaking on is of no use.
                transcribing.add_done_callback(lambda _: self._end(take))
                await self._record(take, stream, recording)
            return await transcribing
        finally:
            if transcribing:
                transcribing.cancel()
                self._microphone.expect_another()

    async def _record(self, take: _Take, stream: Stream, recording: Recording) -> None:
        if not take.is_recording:  # it was ended while the microphone opened
            stream.stop()
        note = f"Your microphone is not connected. Using “{stream.device}”." if stream.is_stand_in else ""
        try:
            async for block in stream.blocks():
                recording.add(block.samples)
                if take.is_recording:
                    progress = {"peak": block.peak, "seconds": recording.seconds, "text": recording.text}
                    self._change(take, phase=Phase.LISTENING, note=note, **progress)
                if recording.seconds >= LONGEST_SECONDS:
                    minutes = LONGEST_SECONDS / 60
                    self._end(take, f"A recording can last {minutes:g} minutes. All of it was kept.")
        except Unavailable as error:
            self._errors.report(error, "Voice")
            self._end(take, f"{error} What you said until then was kept.")
        recording.end()

    async def _transcribe(self, take: _Take, recording: Recording) -> str:
        hearing = await self._ears.fetch()
        self._announce()  # after a download, Escape is wanted again
        await asyncio.gather(self._ears.transcriber.load(hearing), asyncio.to_thread(self._styles.warm_up))
        if take.status.action != DICTATE:
            self._tasks.start(self._questions.warm_up())
        return await self._ears.transcriber.follow(recording, hearing)

    async def _deliver(self, take: _Take, text: str) -> TalkEnded:
        if not text:
            return _nothing_heard(take)
        assert take.recording
        language = take.recording.language
        if take.status.action == DICTATE:
            return await self._dictation.write(text, language, take.window)
        request = self._styles.as_a_request(text, language)
        return (
            await self._questions.ask(request)
            if request.strip()
            else TalkEnded("Nothing was left to ask", f"“{text}”")
        )

    async def close(self) -> None:
        await self._tasks.cancel()


def _not_listening(error: Exception) -> TalkEnded:
    remedy = error.remedy if isinstance(error, AssistantError) else None
    return TalkEnded("Not listening", explain(error), "alert", remedy or Remedy.VOICE_SETTINGS)


def _nothing_heard(take: _Take) -> TalkEnded:
    if not take.status.seconds:
        return TalkEnded("Nothing was heard", "Speak once it says “Listening”.")
    if take.recording and not take.recording.samples.strip(b"\0"):
        return TalkEnded("Nothing was heard", "The microphone may be muted.", remedy=Remedy.VOICE_SETTINGS)
    return TalkEnded("Nothing was heard")
