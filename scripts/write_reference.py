"""Write the manual's tables of settings and tools from the code. A test fails when they are out of date.

Usage: .venv/bin/python -m scripts.write_reference
"""

import json
from pathlib import Path

from assistant.core.tools.tool import Tool
from scripts.declared import declared_core

DOCS = Path(__file__).resolve().parent.parent / "docs"
BEGIN = "<!-- The table below is written by scripts/write_reference.py. -->"
END = "<!-- End of the written table. -->"


def markdown_table(header: list[str], rows: list[list[str]]) -> str:
    rule = ["---" for _ in header]
    return "\n".join(f"| {' | '.join(cells)} |" for cells in [header, rule, *rows])


def settings_table() -> str:
    """List every setting but the tools' policies, which the page explains once."""
    core = declared_core()
    settings = set(core.settings.declared.values()) - set(core.executor.policies.values())
    rows = []
    for setting in sorted(settings, key=lambda setting: setting.key):
        default = json.dumps(setting.default, ensure_ascii=False)
        rows.append([f"`{setting.key}`", f"{setting.label}. {setting.help}", f"`{default}`", setting.allowed])
    return markdown_table(["Key", "Meaning", "Default", "Allowed"], rows)


def tool_row(tool: Tool) -> list[str]:
    arguments = ", ".join(tool.schema["properties"])
    return [
        f"`{tool.name}({arguments})`",
        tool.description,
        "always asks" if tool.traits.always_asks else tool.traits.default,
        "yes" if tool.traits.changes else "",
        "yes" if tool.traits.outside_text else "",
    ]


def tools_table() -> str:
    header = ["Tool", "What a model is told", "Default", "Changes or sends", "Gives outside text"]
    return markdown_table(header, [tool_row(tool) for tool in declared_core().executor.for_models()])


TABLES = {DOCS / "settings.md": settings_table, DOCS / "tools.md": tools_table}


def with_current_table(page: Path) -> str:
    """Return the page's text, with its table made anew and the prose around it kept."""
    before, rest = page.read_text(encoding="utf-8").split(BEGIN)
    _, after = rest.split(END)
    return f"{before}{BEGIN}\n\n{TABLES[page]()}\n\n{END}{after}"


if __name__ == "__main__":
    for page in TABLES:
        page.write_text(with_current_table(page), encoding="utf-8")
