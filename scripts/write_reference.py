"""Write the pages of docs/ that derive from the code. A test fails when they are out of date.

Usage: .venv/bin/python -m scripts.write_reference
"""

import json
from pathlib import Path

from assistant.core.tools.tool import Tool
from scripts.declared import declared_core

DOCS = Path(__file__).resolve().parent.parent / "docs"
NOTE = "<!-- Written by scripts/write_reference.py. -->"


def table(header: list[str], rows: list[list[str]]) -> str:
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, ["---"] * len(header), *rows])


def settings_page() -> str:
    core = declared_core()
    settings = set(core.settings.declared.values()) - set(core.executor.policies.values())
    rows = [
        [f"`{each.key}`", f"{each.label}. {each.help}", f"`{json.dumps(each.default)}`", each.allowed]
        for each in sorted(settings, key=lambda each: each.key)
    ]
    return (
        f"# Settings\n\n{NOTE}\n\nChange them in the Settings window, or with "
        "`assistant config set KEY VALUE`. A change applies at once. Each "
        "[tool](tools.md) also has a setting, `tools.NAME`: `allow`, `ask` or `block`.\n\n"
        f"{table(['Key', 'Meaning', 'Default', 'Allowed'], rows)}\n"
    )


def tools_page() -> str:
    def row(tool: Tool) -> list[str]:
        traits, arguments = tool.traits, ", ".join(tool.schema["properties"])
        default = "always asks" if traits.always_asks else traits.default
        marks = ["yes" if each else "" for each in (traits.changes, traits.outside_text)]
        return [f"`{tool.name}({arguments})`", tool.description, default, *marks]

    header = ["Tool", "What a model is told", "Default", "Changes or sends", "Gives outside text"]
    return (
        f"# Tools\n\n{NOTE}\n\nThe [policy](policy.md) explains the last three columns. "
        "`assistant tools --json` prints the full schemas.\n\n"
        f"{table(header, [row(tool) for tool in declared_core().executor.for_models()])}\n"
    )


PAGES = {DOCS / "settings.md": settings_page, DOCS / "tools.md": tools_page}

if __name__ == "__main__":
    for file, write in PAGES.items():
        file.write_text(write(), encoding="utf-8")
