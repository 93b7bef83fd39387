"""The models folder. A model appears in it by one rename, after its checksums matched."""

import asyncio
import hashlib
import os
import shutil
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import AbstractAsyncContextManager
from pathlib import Path

from msgspec import Struct

from assistant.base.child import Child
from assistant.base.errors import DownloadError, WorkerError
from assistant.base.locks import holding
from assistant.base.paths import make_private_folder
from assistant.inference.catalogue import HubFile, Model

DEFAULT_HUB = "https://huggingface.co"
DISK_MARGIN = 1.1
# The statuses of the hub's answer.
_WHOLE_FILE = 200
_REST_OF_FILE = 206
_REFUSALS = (401, 403, 404, 410, 451)


class Body(Struct, frozen=True):
    """The hub's answer to the request for a file: its HTTP status, and its content as it arrives."""

    status: int
    blocks: AsyncIterator[bytes]


# Given an address and the offset to resume from. The privacy gate supplies it.
Fetch = Callable[[str, int], AbstractAsyncContextManager[Body]]
OnProgress = Callable[[int, float], None]  # with the bytes that have arrived, and the share that is converted


class HubRefusal(DownloadError):
    """The hub will not give out this model, though it may give out another."""


class ModelFolder:
    """Installs, finds and removes the models in one folder."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def path_of(self, model: Model) -> Path:
        return self.folder / model.installed_as

    def has(self, model: Model) -> bool:
        return self.path_of(model).exists()

    def _staging(self, model: Model) -> Path:
        return self.folder / ".partial" / model.id

    def _part(self, model: Model, file: HubFile) -> Path:
        return self._staging(model) / f"{Path(file.name).name}.part"

    def room_for(self, model: Model) -> bool:
        """Tells whether the disk has room for what is left to download of a model."""
        existing = next(folder for folder in (self.folder, *self.folder.parents) if folder.exists())
        fetched = sum(file.stat().st_size for file in self._staging(model).glob("*.part"))
        return shutil.disk_usage(existing).free + fetched >= model.disk_needed * DISK_MARGIN

    async def install(self, model: Model, fetch: Fetch, on_progress: OnProgress) -> None:
        """Downloads a model and prepares it, unless it is there. An interrupted download is resumed."""
        try:
            async with self._exclusively(model):
                if self.has(model):
                    return
                self._staging(model).mkdir(exist_ok=True)
                await self._download_files(model, fetch, on_progress)
                await self._move_into_place(model, on_progress)
        except OSError as cause:
            raise DownloadError(
                f"{model.title} could not be saved in {self.folder}: {cause.strerror}. "
                "Free some space or check the folder, then try again."
            ) from cause

    async def _download_files(self, model: Model, fetch: Fetch, on_progress: OnProgress) -> None:
        done = 0
        for file in model.files:
            async for received in _download(model, file, self._part(model, file), fetch):
                on_progress(done + received, 0)
            done += file.size

    async def _move_into_place(self, model: Model, on_progress: OnProgress) -> None:
        """Makes one file or folder of the downloaded parts, and renames it once it is safely on disk."""
        staging = self._staging(model)
        parts = {file.name: self._part(model, file) for file in model.files}
        if model.converter:
            prepared = await _convert(model, parts, staging, on_progress)
        else:
            prepared = _gather(parts, staging)
        files = prepared.iterdir() if prepared.is_dir() else [prepared]
        for file in files:
            await asyncio.to_thread(_flush_to_disk, file)
        prepared.replace(self.path_of(model))
        shutil.rmtree(staging)

    async def take_file(self, path: Path, among: Sequence[Model]) -> Model | None:
        """Finds the model whose only file this is, and puts a copy where `install` takes it as downloaded."""
        for model in among:
            if len(model.files) == 1 and await _is_copy_of(model.files[0], path):
                if not self.has(model):
                    make_private_folder(self._staging(model))
                    shutil.copyfile(path, self._part(model, model.files[0]))
                return model
        return None

    async def discard_partial(self, model: Model) -> None:
        if self._staging(model).exists():
            async with self._exclusively(model):
                shutil.rmtree(self._staging(model), ignore_errors=True)

    async def remove(self, model: Model) -> None:
        await self.discard_partial(model)
        path = self.path_of(model)
        if path.is_dir() and not path.is_symlink():
            shutil.rmtree(path)
        path.unlink(missing_ok=True)

    def _exclusively(self, model: Model) -> AbstractAsyncContextManager[None]:
        """Locks a model, since another profile or a command that shares the folder may be fetching it."""
        make_private_folder(self._staging(model).parent)
        return holding(Path(f"{self._staging(model)}.lock"))


async def _download(model: Model, file: HubFile, part: Path, fetch: Fetch) -> AsyncIterator[int]:
    """Completes one file in `part` and checks it. Meanwhile it yields how many bytes are there."""
    received = part.stat().st_size if part.exists() else 0
    if received < file.size:
        async with fetch(_address_of(model, file), received) as body:
            _check_status(model, body.status)
            if body.status == _WHOLE_FILE:
                received = 0
            with part.open("ab" if received else "wb") as output:
                async for block in body.blocks:
                    received += output.write(block)
                    if received > file.size:
                        break
                    yield received
    if await asyncio.to_thread(_sha256, part) != file.sha256:
        part.unlink()
        raise DownloadError(f"{model.title} arrived damaged: its checksum is wrong. Try again.")
    yield file.size


def _address_of(model: Model, file: HubFile) -> str:
    if not model.repository:
        raise HubRefusal(f"{model.title} is not on the hub. Install it from its file.")
    hub = (os.environ.get("HF_ENDPOINT") or DEFAULT_HUB).rstrip("/")
    return f"{hub}/{model.repository}/resolve/{model.revision}/{file.name}"


def _check_status(model: Model, status: int) -> None:
    if status in _REFUSALS:
        raise HubRefusal(f"The model hub refused {model.title} (status {status}).")
    if status not in (_WHOLE_FILE, _REST_OF_FILE):
        raise DownloadError(f"The model hub answered with status {status}. Try again later.")


def _gather(parts: dict[str, Path], staging: Path) -> Path:
    """Returns a model's only file, or a folder into which its several files have been moved."""
    if len(parts) == 1:
        return next(iter(parts.values()))
    folder = staging / "gathered"
    folder.mkdir(exist_ok=True)
    for part in parts.values():
        part.replace(folder / part.stem)
    return folder


async def _convert(model: Model, parts: dict[str, Path], staging: Path, on_progress: OnProgress) -> Path:
    """Has the model's converter turn the parts into one file or folder, and returns that."""
    assert model.converter
    result = staging / "converted.tmp"
    child = await Child.start(model.converter)
    try:
        child.send({"files": {name: str(part) for name, part in parts.items()}, "output": str(result)})
        while "share" in (report := await child.receive()):
            on_progress(model.download_size, report["share"])
    except WorkerError as cause:
        raise WorkerError(f"{model.title} could not be prepared: {cause}") from cause
    finally:
        await child.stop()
    return result


async def _is_copy_of(file: HubFile, path: Path) -> bool:
    if path.stat().st_size != file.size:
        return False
    return await asyncio.to_thread(_sha256, path) == file.sha256


def _sha256(file: Path) -> str:
    with file.open("rb") as content:
        return hashlib.file_digest(content, "sha256").hexdigest()


def _flush_to_disk(file: Path) -> None:
    with file.open("rb+") as content:
        os.fsync(content.fileno())
