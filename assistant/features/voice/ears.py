"""The speech models, as the settings choose them."""

from assistant.core.core import Core
from assistant.features.voice.settings import MODEL_SIZE, WORDS, spoken_language
from assistant.inference.model import Model
from assistant.inference.speech.client import Hearing, Transcriber
from assistant.inference.speech.models import VOICE_DETECTOR, WHISPER_MODELS


class Ears:
    def __init__(self, core: Core) -> None:
        self._core, self.transcriber = core, Transcriber(core.new_worker())

    @property
    def models(self) -> tuple[Model, Model]:
        return WHISPER_MODELS[self._core.settings.get(MODEL_SIZE)], VOICE_DETECTOR

    @property
    def missing(self) -> list[Model]:
        return [model for model in self.models if not self._core.models.folder.has(model)]

    async def fetch(self) -> Hearing:
        """Downloads what is missing."""
        whisper, detector = [str(await self._core.helper_models.require(model)) for model in self.models]
        settings = self._core.settings
        return Hearing(whisper, detector, spoken_language(settings), settings.get(WORDS))

    def cancel_download(self) -> None:
        for model in self.models:
            self._core.helper_models.cancel(model)
