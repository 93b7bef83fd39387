"""The installed applications: desktop entries, Start menu shortcuts or app bundles."""

import configparser
import contextlib
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from functools import lru_cache
from pathlib import Path

from msgspec import Struct

from assistant.native.programs import first_installed, launch, open_with_default_app

_TERMINALS = (
    ["xdg-terminal-exec"],
    ["x-terminal-emulator", "-e"],
    ["gnome-terminal", "--"],
    ["konsole", "-e"],
)
_LAST_RESORT_TERMINAL = ["xterm", "-e"]


class Application(Struct, frozen=True):
    """An installed application: what it may be called, and how it is started."""

    name: str
    file: Path
    aliases: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    command: tuple[str, ...] = ()  # empty where the platform opens `file` itself
    folder: str = ""
    icon: str = ""  # a name in the desktop's theme, a picture's file, or a file that has an icon

    async def start(self) -> None:
        if self.command:
            await launch(self.command, self.folder)
        else:
            await open_with_default_app(str(self.file))


def installed() -> list[Application]:
    """Lists the applications that the system's own menu would show. It reads many files."""
    if sys.platform == "win32":
        return [Application(file.stem, file, icon=str(file)) for file in _start_menu_shortcuts()]
    if sys.platform == "darwin":
        return [Application(file.stem, file, icon=str(file)) for file in _app_bundles()]
    return list(_desktop_entries())


def _start_menu_shortcuts() -> Iterator[Path]:
    for root in ("APPDATA", "PROGRAMDATA"):
        menu = Path(os.environ.get(root, ""), "Microsoft/Windows/Start Menu")
        for file in menu.rglob("*.lnk"):
            if "uninstall" not in file.stem.lower():
                yield file


def _app_bundles() -> Iterator[Path]:
    for root in (Path("/Applications"), Path("/System/Applications"), Path.home() / "Applications"):
        yield from root.glob("*.app")
        yield from root.glob("*/*.app")
    yield Path("/System/Library/CoreServices/Finder.app")


def entry_folders() -> tuple[Path, ...]:
    """Lists the folders in which a Linux desktop keeps its applications' entries, the user's own first."""
    personal = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
    shared = os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share"
    return tuple(Path(root, "applications") for root in (personal, *shared.split(":")))


def _desktop_entries() -> Iterator[Application]:
    files: dict[Path, Path] = {}
    for folder in entry_folders():
        for file in folder.rglob("*.desktop"):
            files.setdefault(file.relative_to(folder), file)  # the user's own entry hides the system's
    for file in files.values():
        with contextlib.suppress(OSError, ValueError, KeyError):
            if application := _application_of(file, file.stat().st_mtime_ns):
                yield application


@lru_cache(2000)
def _application_of(file: Path, _changed_at: int) -> Application | None:
    """Reads a desktop entry. Returns None if it is not for the menu, or has nothing to start."""
    entry = _read_entry(file)
    if not _belongs_in_menu(entry):
        return None
    command = _command_of(entry["Exec"])
    if not command:
        return None
    if entry.get("Terminal") == "true":
        terminal = first_installed(*_TERMINALS) or _LAST_RESORT_TERMINAL
        command = [*terminal, *command]
    keywords = entry.get("Keywords", "").split(";") + entry.get("Categories", "").split(";")
    short_id = file.stem.rpartition(".")[2]  # "Nautilus" of "org.gnome.Nautilus"
    return Application(
        name=entry["Name"],
        file=file,
        aliases=(entry.get("GenericName", ""), short_id),
        keywords=tuple(keyword for keyword in keywords if keyword),
        command=tuple(command),
        folder=entry.get("Path", ""),
        icon=entry.get("Icon", ""),
    )


def _read_entry(file: Path) -> configparser.SectionProxy:
    # Translations are most of an entry, and reading them would take most of the time.
    untranslated = re.sub(r"(?m)^\w+\[.*\n", "", file.read_text("utf-8", "replace"))
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters=("=",))
    with contextlib.suppress(configparser.Error):  # what stood before a bad line has been read
        parser.read_string(untranslated)
    return parser["Desktop Entry"]


def _belongs_in_menu(entry: configparser.SectionProxy) -> bool:
    if entry.get("Hidden") == "true" or entry.get("NoDisplay") == "true":
        return False
    if entry.get("Type") != "Application":
        return False
    return "TryExec" not in entry or bool(shutil.which(entry["TryExec"]))


def _command_of(exec_line: str) -> list[str]:
    """Splits an entry's Exec line into arguments, without the field codes that stand for files."""
    command = []
    for word in shlex.split(exec_line.replace("\\\\", "\\")):
        unescaped = re.sub(r"\\([$`])", r"\1", word)
        argument = re.sub(r"%.", _fill_field_code, unescaped)
        if argument:
            command.append(argument)
    return command


def _fill_field_code(code: re.Match[str]) -> str:
    return "%" if code[0] == "%%" else ""
