"""The installed applications: desktop entries, Start menu shortcuts or app bundles."""

import configparser
import contextlib
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from pathlib import Path

from msgspec import Struct

from assistant.native.programs import first_installed, launch, open_with_default_app


class Application(Struct, frozen=True):
    name: str
    file: Path
    aliases: tuple[str, ...] = ()
    keywords: tuple[str, ...] = ()
    command: tuple[str, ...] = ()  # empty where the platform opens `file` itself
    folder: str = ""

    async def start(self) -> None:
        await (launch(self.command, self.folder) if self.command else open_with_default_app(str(self.file)))


def installed() -> list[Application]:
    if sys.platform == "win32":
        menus = (
            Path(os.environ.get(root, ""), "Microsoft/Windows/Start Menu")
            for root in ("APPDATA", "PROGRAMDATA")
        )
        files = (
            file for menu in menus for file in menu.rglob("*.lnk") if "uninstall" not in file.stem.lower()
        )
        return [Application(file.stem, file) for file in files]
    if sys.platform == "darwin":
        roots = (Path("/Applications"), Path("/System/Applications"), Path.home() / "Applications")
        bundles = [file for root in roots for depth in ("", "*/") for file in root.glob(f"{depth}*.app")]
        bundles.append(Path("/System/Library/CoreServices/Finder.app"))
        return [Application(file.stem, file) for file in bundles]
    return list(_desktop_entries())


def entry_folders() -> tuple[Path, ...]:
    """Where a Linux desktop keeps its applications' entries, the user's own first."""
    own = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local/share"
    shared = (os.environ.get("XDG_DATA_DIRS") or "/usr/local/share:/usr/share").split(":")
    return tuple(Path(each, "applications") for each in (own, *shared))


def _desktop_entries() -> Iterator[Application]:
    files: dict[Path, Path] = {}
    for folder in entry_folders():
        for file in folder.rglob("*.desktop"):
            files.setdefault(file.relative_to(folder), file)  # the user's own entry hides the system's
    for file in files.values():
        with contextlib.suppress(OSError, ValueError, KeyError):
            if application := _read_entry(file):
                yield application


def _read_entry(file: Path) -> Application | None:
    parser = configparser.ConfigParser(interpolation=None, strict=False, delimiters=("=",))
    with contextlib.suppress(configparser.Error):  # what stood before a bad line has been read
        # Translations are most of an entry, and reading them would take most of the time.
        parser.read_string(re.sub(r"(?m)^\w+\[.*\n", "", file.read_text("utf-8", "replace")))
    entry = parser["Desktop Entry"]
    hidden = "true" in (entry.get("Hidden"), entry.get("NoDisplay"))
    if (
        hidden
        or entry.get("Type") != "Application"
        or ("TryExec" in entry and not shutil.which(entry["TryExec"]))
    ):
        return None
    words = shlex.split(entry["Exec"].replace("\\\\", "\\"))
    words = [
        re.sub(r"%(.)", lambda code: "%" * (code[1] == "%"), re.sub(r"\\([$`])", r"\1", each))
        for each in words
    ]
    if not (command := list(filter(None, words))):
        return None
    aliases = (entry.get("GenericName", ""), file.stem.rpartition(".")[2])
    if entry.get("Terminal") == "true":
        terminals = (
            ["xdg-terminal-exec"],
            ["x-terminal-emulator", "-e"],
            ["gnome-terminal", "--"],
            ["konsole", "-e"],
        )
        command = [*(first_installed(*terminals) or ["xterm", "-e"]), *command]
    keywords = re.split(r";", f"{entry.get('Keywords', '')};{entry.get('Categories', '')}")
    return Application(
        entry["Name"], file, aliases, tuple(filter(None, keywords)), tuple(command), entry.get("Path", "")
    )
