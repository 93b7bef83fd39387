"""Files and folders as rows of the overlay."""

import asyncio
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from assistant.base import wordings
from assistant.base.paths import from_home
from assistant.core.launcher.ordering import MOST_OF_A_KIND, OFFER, SHOWN_FROM, is_a_sentence
from assistant.core.launcher.rows import Attach, Copy, Keys, Row, RowAction
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool
from assistant.features.desktop.folders import ChosenFolders
from assistant.features.desktop.settings import FOLDERS
from assistant.inference.worker import Worker
from assistant.store.settings import SettingsManager

FIND = "assistant.features.desktop.name_index:find_in_worker"
FEWEST_LETTERS = 2
FEWEST_LETTERS_FOR_THE_OFFER = 3
WEIGHT = -0.08  # an application of the same name comes first
KINDS = ("file", "folder")


class FileRows:
    """Finds names in the chosen folders, or offers the usual ones while none is chosen."""

    def __init__(self, settings: SettingsManager, profile: Path, worker: Worker) -> None:
        self._settings = settings
        self._profile = profile
        self._worker = worker
        self._may_be_stale = True

    async def recall(self, keys: Sequence[str]) -> list[Row]:
        """It is called whenever the box is empty, and so the next search looks for changes first."""
        self._may_be_stale = True
        has_folders = bool(self._settings.get(FOLDERS))
        paths = [name for kind, _, name in (key.partition(":") for key in keys) if kind in KINDS]
        if not (paths and has_folders):
            return []
        return await asyncio.to_thread(self._rows_of, [(0, path) for path in paths])

    async def search(self, text: str) -> list[Row]:
        if is_a_sentence(text):
            return []
        if not self._settings.get(FOLDERS):
            return _offer_of_folders() if len(text) >= FEWEST_LETTERS_FOR_THE_OFFER else []
        if len(text) < FEWEST_LETTERS and text.isascii():
            return []
        folders = self._folders()
        refresh = self._may_be_stale
        self._may_be_stale = False
        found = await self._worker.call(
            FIND,
            roots=[str(root) for root in folders.roots],
            profile=str(folders.profile),
            text=text,
            refresh=refresh,
            most=MOST_OF_A_KIND,
        )
        return await asyncio.to_thread(self._rows_of, found) if found else []

    def _folders(self) -> ChosenFolders:
        return ChosenFolders(self._settings.get(FOLDERS), self._profile)

    def _rows_of(self, found: Sequence[tuple[float, str]]) -> list[Row]:
        """What has gone is left out, and so is a link that leads out of the folders."""
        folders = self._folders()
        return [_row_of(Path(path), fit) for fit, path in found if folders.resolve_inside(Path(path))]

    @tool(Traits("Allow the usual folders", "folder", changes=True, internal=True))
    async def allow_usual_folders(self, is_allowed: bool = True) -> Done:
        """Adds Documents, Downloads and Desktop to the chosen folders, or takes them off again."""
        usual = _usual_folders()
        others = [folder for folder in self._settings.get(FOLDERS) if Path(folder) not in usual]
        await self._settings.set(FOLDERS, [*others, *map(str, usual)] if is_allowed else others)
        if not is_allowed:
            return Done("Those folders are closed again.")
        undo = Call("allow_usual_folders", {"is_allowed": False})
        return Done(f"The overlay and the file tools now reach {_names_of(usual)}.", undo=undo)


def _row_of(path: Path, fit: float) -> Row:
    is_folder = path.is_dir()
    is_a_document = path.suffix[1:].lower() in wordings.words("desktop", "document_extensions")
    open_folder = Call("open_file", {"path": str(path.parent)})
    if is_folder or is_a_document:
        actions = [
            RowAction("Open", Call("open_file", {"path": str(path)})),
            RowAction("Show in folder", open_folder, Keys.FOLDER),
        ]
    else:  # it may be a program, which the file tools never open
        actions = [RowAction("Show in folder", open_folder)]
    actions.append(RowAction("Copy path", Copy(str(path)), Keys.COPY))
    if not is_folder:
        actions.append(RowAction("Attach", Attach(path), Keys.ATTACH))
    kind = "folder" if is_folder else "file"
    return Row(
        kind,
        str(path),
        path.name,
        kind,
        tuple(actions),
        from_home(path.parent),
        kind.capitalize(),
        weight=WEIGHT,
        fit=fit,
        is_learnt=True,
    )


def _usual_folders() -> list[Path]:
    """A desktop that lacks one of them names the home folder in its place."""
    named = (
        platformdirs.user_documents_path(),
        platformdirs.user_downloads_path(),
        platformdirs.user_desktop_path(),
    )
    return [folder for folder in named if folder != Path.home() and folder.is_dir()]


def _names_of(folders: Sequence[Path]) -> str:
    *others, last = (folder.name for folder in folders)
    return f"{', '.join(others)} and {last}" if others else last


def _offer_of_folders() -> list[Row]:
    """It fits so little that it is never the row which Enter takes unasked."""
    usual = _usual_folders()
    if not usual:
        return []
    allow = RowAction("Allow", Call("allow_usual_folders"), stays_open=True)
    title = f"Find files in {_names_of(usual)}"
    return [
        Row(
            OFFER,
            "folders",
            title,
            "folder",
            (allow,),
            "The file tools then reach them too",
            fit=SHOWN_FROM,
        )
    ]
