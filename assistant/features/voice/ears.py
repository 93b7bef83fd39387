"""The speech models, as the settings choose them."""

from assistant.core.models.helpers import HelperModels
from assistant.features.voice.settings import LANGUAGE, MODEL_SIZE, WORDS, spoken_language
from assistant.inference.downloads import ModelFolder
from assistant.inference.model import Model
from assistant.inference.speech.client import Hearing, Transcriber
from assistant.inference.speech.models import VOICE_DETECTOR, WHISPER_MODELS
from assistant.inference.worker import Worker
from assistant.store.settings import SettingsManager

CORES_FOR_SMALL = 4


class Ears:
    """Knows which models turn speech into text, downloads them, and holds the transcriber that runs them."""

    def __init__(
        self, settings: SettingsManager, folder: ModelFolder, helper_models: HelperModels, worker: Worker
    ) -> None:
        self._settings = settings
        self._folder = folder
        self._helper_models = helper_models
        self.transcriber = Transcriber(worker)

    @property
    def whisper(self) -> Model:
        """The size of Whisper that the user has chosen, or else the one that suits them."""
        size = self._settings.get(MODEL_SIZE)
        return self._suited() if size == "auto" else WHISPER_MODELS[size]

    def _suited(self) -> Model:
        """Base is good in English. Whoever has only the other size is not made to wait for a download."""
        from assistant.inference.threads import thread_count  # it loads psutil

        is_english = spoken_language(self._settings) == "en"
        sizes = ("base", "small") if is_english or thread_count() < CORES_FOR_SMALL else ("small", "base")
        best_first = [WHISPER_MODELS[size] for size in sizes]
        return next(filter(self._folder.has, best_first), best_first[0])

    @property
    def models(self) -> tuple[Model, Model]:
        """All the models that a transcription needs."""
        return self.whisper, VOICE_DETECTOR

    @property
    def missing(self) -> list[Model]:
        """The models that are still to be downloaded."""
        return [model for model in self.models if not self._folder.has(model)]

    async def fetch(self) -> Hearing:
        """Downloads what is missing, and returns the paths and options that the transcriber needs."""
        whisper = await self._helper_models.require(self.whisper)
        detector = await self._helper_models.require(VOICE_DETECTOR)
        language = spoken_language(self._settings)
        may_be_another = self._settings.get(LANGUAGE) == "system"
        return Hearing(str(whisper), str(detector), language, self._settings.get(WORDS), may_be_another)

    def cancel_download(self) -> None:
        for model in self.models:
            self._helper_models.cancel(model)
