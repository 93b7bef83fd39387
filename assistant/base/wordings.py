"""Patterns of wording, kept in `resources/english`.

A file has sections, each under its `[name]`. Each line of one is a regular expression for one wording, and
`{name}` in it stands for any line of an earlier section.
"""

import re
from functools import cache

from assistant.base.paths import RESOURCES


@cache
def wording(file: str, section: str) -> re.Pattern[str]:
    """Matches any of the section's lines, as whole words of a text that `plain` has prepared."""
    return re.compile(rf"\b{_sections(file)[section]}(?!\w)")


def plain(text: str) -> str:
    return " ".join(text.lower().replace("’", "'").split())


@cache
def _sections(file: str) -> dict[str, str]:
    text = (RESOURCES / "english" / f"{file}.txt").read_text(encoding="utf-8")
    _, *parts = re.split(r"(?m)^\[(\w+)\]$", text)
    sections: dict[str, str] = {}
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        lines = [line for line in body.splitlines() if line and not line.startswith("#")]
        alternatives = re.sub(r"\{([a-z_]+)\}", lambda found: sections[found[1]], "|".join(lines))
        sections[name] = f"(?:{alternatives})"
    return sections
