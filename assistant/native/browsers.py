"""The applications that a Linux desktop opens web addresses with."""

import re
import time
from functools import lru_cache
from pathlib import Path

from assistant.native.applications import entry_folders

READ_EVERY_SECONDS = 300


def installed_browsers() -> frozenset[str]:
    """The names that their windows may go by, in lower case. Empty on other systems."""
    return _read(entry_folders(), time.monotonic() // READ_EVERY_SECONDS)


@lru_cache(maxsize=1)
def _read(folders: tuple[Path, ...], _period: float) -> frozenset[str]:
    names = set()
    for folder in folders:
        for entry in _value(folder / "mimeinfo.cache", "x-scheme-handler/https?").split(";"):
            if "WebBrowser" in _value(folder / entry, "Categories"):
                stem = entry.removesuffix(".desktop")
                names |= {stem, stem.rpartition(".")[2], _value(folder / entry, "StartupWMClass")}
    return frozenset(name.lower() for name in names if name)


def _value(file: Path, key: str) -> str:
    try:
        found = re.search(rf"(?m)^{key}=(.*)", file.read_text(encoding="utf-8", errors="replace"))
    except OSError:
        return ""
    return found[1].strip() if found else ""
