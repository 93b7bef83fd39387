"""The file tools. They reach only into the folders that the user chose."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from assistant.base.categories import Category
from assistant.base.errors import Refused
from assistant.base.text import count_text
from assistant.core.tools.tool import Done, Policy, Traits, about, tool
from assistant.features.desktop.settings import FOLDERS
from assistant.native.programs import open_with_default_app
from assistant.privacy.masking import mask
from assistant.store.settings import SettingsManager

if TYPE_CHECKING:
    from assistant.features.desktop.folders import ChosenFolders

MAX_FOUND = 25
SEARCH_SECONDS = 5
GivenPath = Annotated[
    str, about("A full path, or one inside the user's chosen folders", min_length=1, max_length=4096)
]


def _says_find(_: object, given: Any) -> str:
    return f"Find files · {given.name}"


class FileTools:
    """Finds, reads and opens the user's files."""

    def __init__(self, settings: SettingsManager, profile: Path) -> None:
        self._settings = settings
        self._profile = profile

    def _path_to_read(self, given: Any) -> str:
        return str(self._folders().locate(given.path))

    def _path_to_open(self, given: Any) -> str:
        return str(self._locate_document(given.path))

    @tool(
        Traits(
            "Find files",
            "search",
            outside_text=True,
            gives=Category.FILES,
            lists_paths=True,
            cues="file folder pdf",
        ),
        _says_find,
    )
    async def find_files(
        self,
        name: Annotated[
            str, about("Words of the name, or a pattern such as *.pdf", min_length=1, max_length=200)
        ],
    ) -> Done:
        """Find files by name in the user's folders."""
        paths, is_complete = await asyncio.to_thread(self._folders().search, name, SEARCH_SECONDS)
        if not paths:
            said = f"No file in your folders is called “{name}”."
        elif len(paths) > MAX_FOUND:
            said = f"Found {count_text(len(paths), 'file')}; the newest {MAX_FOUND} are:"
        else:
            said = f"Found {count_text(len(paths), 'file')}:"
        if not is_complete:
            said = f"The search stopped after {SEARCH_SECONDS} s. {said}"
        return Done(said, "\n".join(str(path) for path in paths[:MAX_FOUND]))

    @tool(
        Traits(
            "Read a file",
            "file",
            default=Policy.ASK,
            outside_text=True,
            gives=Category.FILES,
            cues="file txt md csv log",
        ),
        exact=_path_to_read,
    )
    async def read_file(self, path: GivenPath) -> Done:
        """Read a text file in the user's folders."""
        from assistant.features.desktop.documents import read_text

        real = self._folders().locate(path)
        text = await asyncio.to_thread(read_text, real)
        if not text:
            return Done(f"{real.name} is empty.")
        return Done(f"{real.name}:", mask(text))

    @tool(
        Traits(
            "Open a file",
            "file",
            default=Policy.ASK,
            changes=True,
            stores=Category.FILES,
            cues="file pdf folder",
        ),
        exact=_path_to_open,
    )
    async def open_file(self, path: GivenPath) -> Done:
        """Open a document or folder in its usual application."""
        real = self._locate_document(path)
        await open_with_default_app(str(real))
        return Done(f"Opened {real.name}.")

    def _folders(self) -> "ChosenFolders":
        from assistant.features.desktop.folders import ChosenFolders

        return ChosenFolders(self._settings.get(FOLDERS), self._profile)

    def _locate_document(self, given: str) -> Path:
        from assistant.features.desktop.documents import is_safe_to_open

        real = self._folders().locate(given)
        if not is_safe_to_open(real):
            raise Refused(
                f"{real.name} may be a program, so it was not opened. Only documents, media and folders are."
            )
        return real
