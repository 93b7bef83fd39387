"""Speaks a reply while it is still arriving."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path
from weakref import WeakKeyDictionary

from assistant.base.errors import AssistantError, Unavailable
from assistant.base.events import Events
from assistant.base.tasks import Tasks
from assistant.base.values import Result, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.chats.snapshot import ChatUpdated, Turn
from assistant.core.control.actions import OverlayDismissed
from assistant.core.errors import ErrorHandler
from assistant.core.models.helpers import HelperModels
from assistant.features.voice.settings import SPEAK, SPEAKER, spoken_language
from assistant.inference.speech.models import PIPER_VOICES
from assistant.native.language import system_language
from assistant.store.settings import SettingChanged, SettingsManager

SECONDS_BETWEEN_PARSES = 0.05  # so that the answer is not parsed again for every token


class Speaker:
    """Follows the chats, and reads the newest answer aloud where the settings ask for that."""

    def __init__(
        self, settings: SettingsManager, helper_models: HelperModels, events: Events, errors: ErrorHandler
    ) -> None:
        self._settings = settings
        self._helper_models = helper_models
        self._events = events
        self._errors = errors
        self._tasks = Tasks()
        self.must_be_silent = False  # the microphone would hear it
        self._is_hushed = False
        self._speaking: asyncio.Task[None] | None = None
        self._chat: Chat | None = None  # whose answer is being spoken
        self._turns_seen: WeakKeyDictionary[Chat, int] = WeakKeyDictionary()
        self._answer_changed = asyncio.Event()

    async def follow_turns(self) -> None:
        """Begins to speak answers. Only the tray app does."""
        self._events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if isinstance(event, OverlayDismissed) or event == SettingChanged(SPEAK):
            self.stop()
        elif isinstance(event, ChatUpdated) and event.chat.turns:
            self._follow(Chat.of(event.chat.handle))

    def _follow(self, chat: Chat) -> None:
        has_new_turn = chat.busy and self._turns_seen.get(chat) != len(chat.turns)
        if has_new_turn:
            self._begin(chat)
        elif chat is self._chat:
            self._answer_changed.set()
            if chat.turns[-1].result is Result.CANCELED:
                self.stop()

    def _begin(self, chat: Chat) -> None:
        self.stop()
        self._turns_seen[chat] = len(chat.turns)
        if self._is_wanted(chat.turns[-1]) and not (self.must_be_silent or self._is_hushed):
            self._chat = chat
            pieces = self._pieces(chat, len(chat.turns) - 1)
            self._speaking = self._tasks.start(self._speak_answer(pieces))

    def _is_wanted(self, turn: Turn) -> bool:
        choice = self._settings.get(SPEAK)
        return choice == "always" or (choice == "voice" and turn.trigger is Trigger.VOICE)

    async def _pieces(self, chat: Chat, turn_index: int) -> AsyncIterator[str]:
        """Yields the turn's answer, as many sentences at a time as have become final."""
        said = 0  # sentences
        is_whole = False
        while not is_whole and turn_index < len(chat.turns):
            self._answer_changed.clear()
            turn = chat.turns[turn_index]
            is_whole = turn.result is not None
            sentences = _final_sentences(turn)
            if unsaid := sentences[said:]:
                said = len(sentences)
                yield " ".join(map(_with_full_stop, unsaid))
            elif not is_whole:
                await self._answer_changed.wait()
                await asyncio.sleep(SECONDS_BETWEEN_PARSES)

    async def _speak_answer(self, pieces: AsyncIterator[str]) -> None:
        """The system's voice stands in for one of Piper's that fails, or is not downloaded yet."""
        try:
            try:
                was_spoken = await self._speak_with_piper(pieces, waits_for_download=False)
            except Unavailable as error:
                self._errors.report(error, "Voice")
                was_spoken = False
            if not was_spoken:
                await self._speak_with_system_voice(pieces)
        except AssistantError as error:
            self._errors.report(error, "Voice")

    async def try_out(self) -> None:
        """Says one sentence in the chosen voice, and raises an error where that voice cannot speak."""

        async def sample() -> AsyncIterator[str]:
            yield "This is how your answers will sound."

        self.stop()
        self._speaking = asyncio.current_task()
        if not await self._speak_with_piper(sample(), waits_for_download=True):
            await self._speak_with_system_voice(sample())

    async def _speak_with_piper(self, pieces: AsyncIterator[str], *, waits_for_download: bool) -> bool:
        """Returns False, having said nothing, where no voice of Piper's is chosen and at hand."""
        from assistant.native.speech.piper import find_piper, speak_with_piper

        voice = PIPER_VOICES.get(self._settings.get(SPEAKER))
        if voice is None:
            return False
        find_piper()  # without the program, it raises before a voice is downloaded
        folder: Path | None
        if waits_for_download:
            folder = await self._helper_models.require(voice)
        else:
            folder = await self._helper_models.get(voice, patience=0)
        if folder is None:
            return False
        await speak_with_piper(pieces, folder / f"{folder.name}.onnx")
        return True

    async def _speak_with_system_voice(self, pieces: AsyncIterator[str]) -> None:
        from assistant.native.speech.system import speak_with_system_voice

        await speak_with_system_voice(pieces, spoken_language(self._settings) or system_language())

    @contextmanager
    def hushed(self) -> Iterator[None]:
        """Breaks off, and reads no answer meanwhile."""
        self.stop()
        self._is_hushed = True
        try:
            yield
        finally:
            self._is_hushed = False

    def stop(self) -> None:
        if self._speaking:
            self._speaking.cancel()
        self._speaking = None
        self._chat = None

    async def close(self) -> None:
        self.stop()
        await self._tasks.wait()


def _final_sentences(turn: Turn) -> list[str]:
    """The sentences of the answer that can no longer change. A command has none until it has ended."""
    from assistant.features.voice.speakable import spoken_sentences

    is_whole = turn.result is not None
    if turn.is_command and not is_whole:
        return []
    return spoken_sentences(turn.answer, is_whole=is_whole)


def _with_full_stop(sentence: str) -> str:
    """A heading or an item of a list has none, and would run into the next sentence."""
    return f"{sentence}." if sentence[-1].isalnum() else sentence
