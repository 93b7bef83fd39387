"""Write the pages of docs/ that derive from the code. A test fails when they are out of date.

Usage: .venv/bin/python scripts/write_reference.py
"""

import json
from pathlib import Path

from assistant.app import FEATURES
from assistant.core.settings import CORE_SETTINGS
from assistant.store.settings import USER_NAME

DOCS = Path(__file__).resolve().parent.parent / "docs"
NOTE = "<!-- Written by scripts/write_reference.py. -->"


def table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def settings_page() -> str:
    settings = [USER_NAME, *CORE_SETTINGS, *(each for feature in FEATURES for each in feature.settings)]
    rows = [
        [f"`{each.key}`", f"{each.label}. {each.help}", f"`{json.dumps(each.default)}`", each.allowed]
        for each in sorted(settings, key=lambda each: each.key)
    ]
    return (
        f"# Settings\n\n{NOTE}\n\nChange them in the Settings window, or with "
        "`assistant config set KEY VALUE`. A change applies at once.\n\n"
        f"{table(['Key', 'Meaning', 'Default', 'Allowed'], rows)}\n"
    )


PAGES = {DOCS / "settings.md": settings_page}

if __name__ == "__main__":
    for file, write in PAGES.items():
        file.write_text(write(), encoding="utf-8")
