"""Chooses among the built-in language models, and downloads and removes them."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path

from msgspec import Struct

from assistant.base.errors import AssistantError, DownloadError, InvalidInput, NetworkError, Unavailable
from assistant.base.events import Changed, Events, Topic
from assistant.base.text import size_text
from assistant.base.values import Remedy
from assistant.core.models.settings import MODEL, PROVIDER
from assistant.inference.catalogue import CHAT_MODELS, Model
from assistant.inference.downloads import Body, HubRefusal, ModelFolder
from assistant.privacy.manager import PRIVACY_MODE
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand
from assistant.store.settings import SettingsManager

STALL_SECONDS = 300
PROGRESS_STEPS = 500  # how often a download's progress is announced
# Another process may hold a model's file, and nothing tells when it lets go, so removing is tried again.
UNLOAD_TRIES = 30
UNLOAD_SECONDS = 0.1
GGUF_MAGIC = b"GGUF"
STOPPED_BY_PRIVACY_MODE = (
    "Privacy mode stopped the download. It goes on where it stopped when you start it again."
)


class DownloadProgress(Struct, frozen=True):
    """So many bytes of a model's download have arrived, and such a share of them is converted."""

    model: Model
    received: int
    converted: float = 0

    @property
    def is_preparing(self) -> bool:
        return self.received == self.model.download_size

    @property
    def share(self) -> float:
        """How far the step has got that is under way."""
        return self.converted if self.is_preparing else self.received / self.model.download_size

    @property
    def in_words(self) -> str:
        return f"{'Preparing' if self.is_preparing else 'Downloading'}, {self.share:.0%}"


class DownloadNote(Struct, frozen=True):
    """Tells the user why another model is taken than the one that was first meant."""

    text: str


class ModelManager:
    """Knows which built-in model is to answer, and runs one download at a time.

    The `catalogue` lists the best model first.
    """

    def __init__(
        self, folder: ModelFolder, settings: SettingsManager, network: Network, events: Events
    ) -> None:
        self.folder = folder
        self.catalogue: tuple[Model, ...] = CHAT_MODELS
        self.progress: DownloadProgress | None = None
        self.notes: tuple[str, ...] = ()  # of the last download
        self.failure = ""
        self._settings = settings
        self._network = network
        self._events = events
        self._download: asyncio.Task[Model] | None = None

    def fits_memory(self, model: Model) -> bool:
        import psutil

        return model.memory_needed <= psutil.virtual_memory().total

    def recommended(self) -> Model:
        """Returns the best model for this machine's memory and disk."""
        for model in self.catalogue:
            if model.only_by_name:
                continue
            if self.fits_memory(model) and (self.folder.has(model) or self.folder.room_for(model)):
                return model
        return self.catalogue[-1]

    def named(self) -> Model | None:
        """Returns the catalogue's model that the user has named in the settings, if any."""
        name = self._settings.get(MODEL).lower()
        return next((model for model in self.catalogue if name in (model.id, model.repository.lower())), None)

    def chosen(self) -> Model | Path:
        """Returns the user's own file, the model that they named, or else the best one installed."""
        name = self._settings.get(MODEL)
        if name.lower().endswith(".gguf") or Path(name).is_absolute():
            file = self.folder.folder / Path(name).expanduser()
            if not file.is_file():
                raise Unavailable(
                    f"The model file {file} is missing. Choose another in Settings.", Remedy.MODEL_SETTINGS
                )
            return file
        installed = [model for model in self.catalogue if self.folder.has(model)]
        named = self.named()
        if named in installed:
            return named
        if installed:
            return next(filter(self.fits_memory, installed), installed[-1])
        if self._download:
            raise Unavailable("The model is still downloading. Retry when it is done.", Remedy.MODEL_SETTINGS)
        raise Unavailable("No model is installed yet. Download one, then retry.", Remedy.GET_MODEL)

    def chosen_if_any(self) -> Model | Path | None:
        try:
            return self.chosen()
        except Unavailable:
            return None

    def needs_download(self) -> bool:
        """Whether a built-in model is to answer, and none is installed or on its way."""
        if self._settings.get(PROVIDER) != "embedded":
            return False
        try:
            self.chosen()
        except Unavailable as missing:
            return missing.remedy is Remedy.GET_MODEL
        return False

    def is_weak(self, title: str) -> bool:
        return any(model.weak and model.title == title for model in self.catalogue)

    async def use_file(self, file: Path) -> None:
        """Makes a GGUF file of the user's own the model that answers."""
        try:
            with file.open("rb") as content:
                is_gguf = content.read(len(GGUF_MAGIC)) == GGUF_MAGIC
        except OSError as cause:
            raise InvalidInput(f"{file} cannot be read: {cause.strerror}.") from cause
        if not is_gguf:
            raise InvalidInput(f"{file.name} is not a GGUF model file.")
        await self._settings.set_many({PROVIDER: "embedded", MODEL: str(file.absolute())})

    async def install(self, wanted: Model | None = None) -> Model:
        """Downloads `wanted`, or the best that fits. Where the hub refuses, it takes the next smaller."""
        if self._download:
            raise DownloadError("A download is already running.")
        self.notes = ()
        self.failure = ""
        self._download = asyncio.create_task(self._install_first_available(wanted))
        try:
            return await self._download
        except AssistantError as error:
            self.failure = str(error)
            raise
        except asyncio.CancelledError:
            if self._settings.get(PRIVACY_MODE):
                self.failure = STOPPED_BY_PRIVACY_MODE
            raise
        finally:
            self._download = None
            self.progress = None
            self._events.publish(Changed(Topic.MODELS))

    async def install_and_use(self, wanted: Model | None = None) -> Model:
        """Installs a model, and names it in the settings if it is the one that was wanted."""
        model = await self.install(wanted)
        if self._settings.get(PROVIDER) == "embedded":
            await self._settings.set(MODEL, model.id if model == wanted else "")
        return model

    async def _install_first_available(self, wanted: Model | None) -> Model:
        if wanted and wanted not in self.catalogue:
            return await self._install_exactly(wanted)
        first = wanted or self.recommended()
        after_it = self.catalogue[self.catalogue.index(first) + 1 :]
        for model, smaller in pairwise([first, *(each for each in after_it if not each.only_by_name)]):
            try:
                return await self._install_exactly(model)
            except HubRefusal as refused:
                if self.folder.has(smaller) and wanted:
                    raise HubRefusal(
                        f"{refused} {smaller.title} stays installed. Try again later."
                    ) from refused
                step = "Keeping" if self.folder.has(smaller) else "Taking the next smaller model,"
                self.notes += (f"{refused} {step} {smaller.title}.",)
                self._events.publish(DownloadNote(self.notes[-1]))
        return await self._install_exactly(self.catalogue[-1])

    def require_room(self, model: Model) -> None:
        if not self.folder.room_for(model):
            advice = "Free some, or choose a smaller model." if model in self.catalogue else "Free some."
            raise DownloadError(
                f"{model.title} needs {size_text(model.disk_needed)} of free space in {self.folder.folder}. "
                f"{advice}"
            )

    async def _install_exactly(self, model: Model) -> Model:
        if self.folder.has(model):
            return model
        self.require_room(model)
        self._report(model, 0)
        try:
            await self.folder.install(model, self.fetch, partial(self._report, model))
        except NetworkError as cause:
            advice = "Check your connection and try again; the download goes on where it stopped."
            raise DownloadError(f"{model.title} could not be downloaded. {cause} {advice}") from cause
        return model

    def _report(self, model: Model, received: int, converted: float = 0) -> None:
        progress = DownloadProgress(model, received, converted)
        last = self.progress
        is_same_step = last and (last.model, last.is_preparing) == (model, progress.is_preparing)
        if last and is_same_step and progress.share - last.share <= 1 / PROGRESS_STEPS and progress.share < 1:
            return
        self.progress = progress
        self._events.publish(progress)

    @asynccontextmanager
    async def fetch(self, url: str, offset: int) -> AsyncIterator[Body]:
        """Requests a model's file, from the byte at `offset` on."""
        errand = Errand(f"Downloading a model: {url.rpartition('/')[2]}")
        headers = {"Accept-Encoding": "identity"}
        if offset:
            headers["Range"] = f"bytes={offset}-"
        async with self._network.request(
            "GET", url, headers=headers, silence_seconds=STALL_SECONDS, errand=errand
        ) as reply:
            yield Body(reply.status, reply.blocks())

    async def cancel_download(self) -> None:
        """Stops the download, and deletes what had arrived."""
        if self._download and self.progress:
            model = self.progress.model
            self._download.cancel()
            await asyncio.wait([self._download])
            await self.folder.discard_partial(model)

    async def remove(self, model: Model) -> None:
        try:
            await self._remove_once_unloaded(model)
        except OSError as cause:
            message = f"{model.title} could not be removed: {cause.strerror}."
            if _is_in_use(cause):
                message += " It may be in use. Try again once it is idle."
            raise Unavailable(message) from cause
        self._events.publish(Changed(Topic.MODELS))

    async def _remove_once_unloaded(self, model: Model) -> None:
        for attempt in range(UNLOAD_TRIES):
            try:
                await self.folder.remove(model)
                return
            except OSError as cause:
                if not _is_in_use(cause):
                    raise
            if attempt == 0:
                self._events.publish(Changed(Topic.MODELS))  # whichever process holds it unloads it
            await asyncio.sleep(UNLOAD_SECONDS)
        await self.folder.remove(model)


def _is_in_use(error: OSError) -> bool:
    """Whether the error is Windows's refusal to delete a file that is open or mapped."""
    return isinstance(error, PermissionError) and hasattr(error, "winerror")
