"""The applications that a Linux desktop opens web addresses with."""

import re
import time
from functools import lru_cache
from pathlib import Path

from assistant.native.applications import entry_folders

READ_EVERY_SECONDS = 300


def installed_browsers() -> frozenset[str]:
    """Returns the names that browsers' windows may go by, in lower case. Only Linux has any."""
    period = time.monotonic() // READ_EVERY_SECONDS
    return _read(entry_folders(), period)


@lru_cache(maxsize=1)
def _read(folders: tuple[Path, ...], _period: float) -> frozenset[str]:
    """Reads the folders' entries. `_period` is only part of the cache's key, so that the result expires."""
    names = set()
    for folder in folders:
        handlers = _value(folder / "mimeinfo.cache", "x-scheme-handler/https?")
        for file_name in handlers.split(";"):
            entry = folder / file_name
            if "WebBrowser" in _value(entry, "Categories"):
                app_id = file_name.removesuffix(".desktop")
                short_id = app_id.rpartition(".")[2]
                names |= {app_id, short_id, _value(entry, "StartupWMClass")}
    return frozenset(name.lower() for name in names if name)


def _value(file: Path, key_pattern: str) -> str:
    """Returns the value on a file's first line with such a key. It is empty without the line or the file."""
    try:
        text = file.read_text(encoding="utf-8", errors="replace")
    except OSError:
        return ""
    line = re.search(rf"(?m)^{key_pattern}=(.*)", text)
    return line[1].strip() if line else ""
