import contextlib
import sys
from argparse import Namespace
from pathlib import Path
from typing import Any

from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.text import size_text
from assistant.cli.headless import with_core
from assistant.core.commands.router import COMMANDS_ENABLED
from assistant.core.core import Core
from assistant.core.llm.settings import MODEL, PROVIDER
from assistant.core.models.manager import STALL_SECONDS, DownloadNote, DownloadProgress
from assistant.inference.catalogue import HELPER_MODELS, MINILM, Model, find_model
from assistant.terminal import output


def _record(core: Core, model: Model) -> dict[str, object]:
    in_use = False
    with contextlib.suppress(Unavailable):
        in_use = core.settings.get(PROVIDER) == "embedded" and core.models.chosen() == model
    return {
        "name": model.id,
        "title": model.title,
        "size_bytes": model.download_size,
        "installed": core.models.folder.has(model),
        "in_use": in_use,
        "recommended": model == core.models.recommended(),
        "path": str(core.models.folder.path_of(model)),
    }


@with_core
async def list_models(core: Core, arguments: Namespace) -> None:
    rows = []
    for model in (*core.models.catalogue, *HELPER_MODELS):
        record = _record(core, model)
        state = next((key for key in ("in_use", "installed", "recommended") if record[key]), "").replace(
            "_", " "
        )
        rows.append(
            (record, [model.id, size_text(model.download_size), state, f"{model.title}. {model.about}"])
        )
    output.table(arguments, rows)


@with_core
async def install(core: Core, arguments: Namespace) -> None:
    name = arguments.name
    if (
        name
        and Path(name).is_file()
        and (known := await core.models.folder.take_file(Path(name), HELPER_MODELS))
    ):
        await core.models.install(known)
        output.result(arguments, _record(core, known), f"{known.title} is installed. {known.about}")
        return
    if name and (name.lower().endswith(".gguf") or Path(name).is_file()):
        await core.models.use_file(Path(name))
        output.result(arguments, {"path": core.settings.get(MODEL), "in_use": True}, f"Now using {name}.")
        return
    model = await download(core, find_model(name) if name else None)
    output.result(arguments, _record(core, model), f"{model.title} is installed. {model.about}")


@with_core
async def remove(core: Core, arguments: Namespace) -> None:
    model = find_model(arguments.name)
    was_installed = core.models.folder.has(model)
    await core.models.remove(model)
    if not was_installed:
        raise InvalidInput(f"{model.title} is not installed.")
    output.result(arguments, _record(core, model), f"{model.title} was removed.")


async def fetch_command_model(core: Core) -> None:
    """Without it, only the plainest wordings are taken for commands."""
    if core.settings.get(COMMANDS_ENABLED) and not core.models.folder.has(MINILM):
        output.note(f"Downloading the model for instant commands, {size_text(MINILM.download_size)}…")
        if not await core.helper_models.get(MINILM, STALL_SECONDS):
            output.note(core.helper_models.failure)


async def download(core: Core, model: Model | None) -> Model:
    with contextlib.closing(_Progress()) as progress:
        core.events.subscribe(progress)
        return await core.models.install(model)


class _Progress:
    def __init__(self) -> None:
        self._model: Model | None = None
        self._bar: Any = None

    def __call__(self, event: object) -> None:
        if isinstance(event, DownloadNote):
            self.close()
            output.note(event.text)
        elif isinstance(event, DownloadProgress):
            self._show(event)

    def _show(self, event: DownloadProgress) -> None:
        from tqdm import tqdm

        if event.model != self._model:
            self._model = event.model
            output.note(f"Downloading {event.model.title}, {size_text(event.model.download_size)}…")
        if event.received:
            interval = 0.1 if sys.stderr.isatty() else 5
            if self._bar is None:
                self._bar = tqdm(
                    total=event.model.download_size, unit="B", unit_scale=True, mininterval=interval
                )
            self._bar.update(event.received - self._bar.n)

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
