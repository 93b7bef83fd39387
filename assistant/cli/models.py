"""The command `models`."""

from argparse import Namespace
from pathlib import Path

from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.text import size_text
from assistant.core.extension.terminal import Commands
from assistant.core.models.manager import ModelManager
from assistant.core.models.settings import MODEL, PROVIDER
from assistant.inference.catalogue import HELPER_MODELS, Model, find_model
from assistant.store.settings import SettingsManager
from assistant.terminal import output
from assistant.terminal.downloads import Downloads


class ModelCommands:
    """Lists, installs and removes the built-in models."""

    def __init__(
        self,
        models: ModelManager,
        settings: SettingsManager,
        downloads: Downloads,
    ) -> None:
        self._models = models
        self._settings = settings
        self._downloads = downloads

    def declare(self, commands: Commands) -> None:
        models = commands.add_family("models", self.list_models, "manage the built-in models")
        models.add("list", self.list_models, "list the models")
        install = models.add("install", self.install, "download a model")
        install.add_argument(
            "name", metavar="NAME", nargs="?", help="a name or a model's file; default: the best that fits"
        )
        remove = models.add("remove", self.remove, "delete a downloaded model")
        remove.add_argument("name", metavar="NAME")

    async def list_models(self, arguments: Namespace) -> None:
        rows = []
        for model in (*self._models.catalogue, *HELPER_MODELS):
            record = self._record(model)
            cells = [
                model.id,
                size_text(model.download_size),
                _state(record),
                f"{model.title}. {model.about}",
            ]
            rows.append((record, cells))
        output.table(arguments, rows)

    async def install(self, arguments: Namespace) -> None:
        name = arguments.name or ""
        if Path(name).is_file() or name.lower().endswith(".gguf"):
            await self._install_file(arguments, Path(name))
        else:
            model = await self._downloads.install(find_model(name) if name else None)
            self._tell_installed(arguments, model)

    async def _install_file(self, arguments: Namespace, file: Path) -> None:
        """A helper model is known by its content. Any other file is taken for a chat model."""
        helper = await self._models.folder.take_file(file, HELPER_MODELS) if file.is_file() else None
        if helper:
            await self._models.install(helper)
            self._tell_installed(arguments, helper)
        else:
            await self._models.use_file(file)
            record = {"path": self._settings.get(MODEL), "in_use": True}
            output.result(arguments, record, f"Now using {arguments.name}.")

    def _tell_installed(self, arguments: Namespace, model: Model) -> None:
        output.result(arguments, self._record(model), f"{model.title} is installed. {model.about}")

    async def remove(self, arguments: Namespace) -> None:
        model = find_model(arguments.name)
        was_installed = self._models.folder.has(model)
        await self._models.remove(model)
        if not was_installed:
            raise InvalidInput(f"{model.title} is not installed.")
        output.result(arguments, self._record(model), f"{model.title} was removed.")

    def _record(self, model: Model) -> dict[str, object]:
        return {
            "name": model.id,
            "title": model.title,
            "size_bytes": model.download_size,
            "installed": self._models.folder.has(model),
            "in_use": self._is_in_use(model),
            "recommended": model == self._models.recommended(),
            "path": str(self._models.folder.path_of(model)),
        }

    def _is_in_use(self, model: Model) -> bool:
        try:
            return self._settings.get(PROVIDER) == "embedded" and self._models.chosen() == model
        except Unavailable:
            return False


def _state(record: dict[str, object]) -> str:
    for key in ("in_use", "installed", "recommended"):
        if record[key]:
            return key.replace("_", " ")
    return ""
