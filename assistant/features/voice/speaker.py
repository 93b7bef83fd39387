"""Speaks a reply while it is still arriving."""

import asyncio
from collections.abc import AsyncIterator
from weakref import WeakKeyDictionary

from assistant.base.errors import AssistantError, Unavailable
from assistant.base.tasks import Tasks
from assistant.base.values import Result, Trigger
from assistant.core.chats.chat import Chat, ChatUpdated, Turn
from assistant.core.control.actions import OverlayDismissed
from assistant.core.core import Core
from assistant.features.voice.settings import SPEAK, SPEAKER, spoken_language
from assistant.inference.speech.models import PIPER_VOICES
from assistant.native.language import system_language
from assistant.store.settings import SettingChanged


class Speaker:
    def __init__(self, core: Core) -> None:
        self._core, self._tasks = core, Tasks()
        self.must_be_silent = False  # the microphone would hear it
        self._speaking: asyncio.Task[None] | None = None
        self._chat: Chat | None = None
        self._seen: WeakKeyDictionary[Chat, int] = WeakKeyDictionary()  # how many turns of each
        self._changed = asyncio.Event()

    async def follow_turns(self) -> None:
        self._core.events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if isinstance(event, OverlayDismissed) or event == SettingChanged(SPEAK):
            self.stop()
        elif isinstance(event, ChatUpdated) and event.chat.turns:
            turn = event.chat.turns[-1]
            if event.chat.busy and self._seen.get(event.chat) != len(event.chat.turns):
                self._begin(event.chat, turn)
            elif event.chat is self._chat:
                self._changed.set()
                if turn.result is Result.CANCELED:
                    self.stop()

    def _begin(self, chat: Chat, turn: Turn) -> None:
        self.stop()
        self._seen[chat], choice = len(chat.turns), self._core.settings.get(SPEAK)
        is_wanted = choice == "always" or (choice == "voice" and turn.trigger is Trigger.VOICE)
        if is_wanted and not self.must_be_silent:
            self._chat = chat
            self._speaking = self._tasks.start(self._speak_or_report(self._pieces(chat, len(chat.turns) - 1)))

    async def _pieces(self, chat: Chat, index: int) -> AsyncIterator[str]:
        from assistant.features.voice.speakable import sentences_of

        said, is_whole = 0, False
        while not is_whole and index < len(chat.turns):
            self._changed.clear()
            turn = chat.turns[index]
            is_whole = turn.result is not None
            sentences = (
                sentences_of(turn.answer, is_whole=is_whole) if is_whole or not turn.is_command else []
            )
            if new := sentences[said:]:
                said = len(sentences)
                # A heading or an item has no full stop, and would run into the next.
                yield " ".join(f"{each}." if each[-1].isalnum() else each for each in new)
            elif not is_whole:
                await self._changed.wait()
                await asyncio.sleep(0.05)  # not a parse for every token

    async def _speak_or_report(self, pieces: AsyncIterator[str]) -> None:
        try:
            await self._speak(pieces)
        except AssistantError as error:
            self._core.errors.report(error, "Voice")

    async def _speak(self, pieces: AsyncIterator[str], *, may_stand_in: bool = True) -> None:
        from assistant.native.speech.piper import find_piper, speak_with_piper
        from assistant.native.speech.system import speak_with_system_voice

        if voice := PIPER_VOICES.get(self._core.settings.get(SPEAKER)):
            try:
                find_piper()
                models = self._core.helper_models
                if folder := await (models.get(voice, patience=0) if may_stand_in else models.require(voice)):
                    return await speak_with_piper(pieces, folder / f"{folder.name}.onnx")
            except Unavailable as error:
                if not may_stand_in:
                    raise
                self._core.errors.report(error, "Voice")
        return await speak_with_system_voice(
            pieces, spoken_language(self._core.settings) or system_language()
        )

    async def try_out(self) -> None:
        """Raises where the chosen voice cannot speak."""

        async def sample() -> AsyncIterator[str]:
            yield "This is how your answers will sound."

        self.stop()
        self._speaking = asyncio.current_task()
        await self._speak(sample(), may_stand_in=False)

    def stop(self) -> None:
        if self._speaking:
            self._speaking.cancel()
        self._speaking = self._chat = None

    async def close(self) -> None:
        self.stop()
        await self._tasks.wait()
