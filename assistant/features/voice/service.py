"""The parts of the voice feature, and the order in which they close."""

from msgspec import Struct

from assistant.features.voice.desktop_keyboard import DesktopKeyboard
from assistant.features.voice.dictation import Dictation
from assistant.features.voice.ears import Ears
from assistant.features.voice.history import History
from assistant.features.voice.questions import SpokenQuestions
from assistant.features.voice.speaker import Speaker
from assistant.features.voice.styles import Styles
from assistant.features.voice.talk import Talk


class Voice(Struct, frozen=True):
    """Holds the parts that hear the user, pass their words on, and speak the reply."""

    ears: Ears
    speaker: Speaker
    keyboard: DesktopKeyboard
    dictation: Dictation
    questions: SpokenQuestions
    styles: Styles
    history: History
    talk: Talk

    async def close(self) -> None:
        await self.talk.close()
        await self.questions.close()
        await self.keyboard.close()
        await self.speaker.close()
        await self.ears.transcriber.close()
