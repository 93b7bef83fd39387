"""Word lists, tables and patterns of wording, which are kept in `resources/english` and read on first use.

A file has sections, each under its `[name]`. A line that begins with `#` is a comment. A section is one of:

- `lines`: a phrase or a sentence on each line;
- `words`: single words, parted by white space;
- `table`: a `key = value` on each line;
- `wording`: a regular expression on each line, in which `{name}` stands for any line of another section.
"""

import re
from collections.abc import Mapping
from functools import cache

from assistant.base.paths import RESOURCES

_HEADING = re.compile(r"(?m)^\[(\w+)\]$")
_REFERENCE = re.compile(r"(?<!\\[pPN])\{([a-z_]+)\}")


def sections(file: str) -> list[str]:
    """The names of the file's sections."""
    return list(_sections(file))


def lines(file: str, section: str) -> tuple[str, ...]:
    """The section's lines, in their order."""
    return _sections(file)[section]


@cache
def words(file: str, section: str) -> frozenset[str]:
    """The section's words, on whichever line they stand."""
    return frozenset(" ".join(lines(file, section)).split())


@cache
def table(file: str, section: str) -> Mapping[str, str]:
    """The section's values by their keys, in their order."""
    return dict(line.split(" = ", 1) for line in lines(file, section))


@cache
def any_of(file: str, section: str) -> str:
    """A regular expression for any of the section's lines, to be built into a larger one."""

    def expand(reference: re.Match[str]) -> str:
        return any_of(file, reference[1])

    alternatives = "|".join(lines(file, section))
    return f"(?:{_REFERENCE.sub(expand, alternatives)})"


@cache
def wording(file: str, section: str) -> re.Pattern[str]:
    """Matches any of the section's lines, as whole words of a text that `plain` has prepared."""
    return re.compile(rf"\b{any_of(file, section)}(?!\w)")


def plain(text: str) -> str:
    """The text in lower case, with straight apostrophes and single spaces."""
    return " ".join(text.lower().replace("’", "'").split())


@cache
def _sections(file: str) -> dict[str, tuple[str, ...]]:
    text = (RESOURCES / "english" / f"{file}.txt").read_text(encoding="utf-8")
    _, *parts = _HEADING.split(text)
    sections = {}
    for name, body in zip(parts[::2], parts[1::2], strict=True):
        sections[name] = tuple(line for line in body.splitlines() if line and not line.startswith("#"))
    return sections
