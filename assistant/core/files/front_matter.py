"""The properties at the top of a Markdown file, in YAML or TOML. All values stay text."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice

import yaml

MAX_VALUES = 500  # of one property; a few lines of YAML can stand for millions
_YAML = re.compile(
    r"\A\s*---[ \t]*\n((?:[^\W\d].*\n|[ \t#\"'-].*\n|\n){0,500}?)(?:---|\.\.\.)[ \t]*(?:\n|\Z)"
)
_TOML = re.compile(r"\A\s*\+\+\+[ \t]*\n((?:.*\n){0,500}?)\+\+\+[ \t]*(?:\n|\Z)")
# Obsidian lets these stand bare, where YAML would see a list or a comment.
_BARE = re.compile(r"(?m)(: +|^ *- +)(\[\[[^\[\]\"\\\n]*\]\]|#\w[^\"\\\n]*)[ \t]*$")
_WORD = re.compile(r"[^\W\d_]{3,}")


@dataclass(frozen=True)
class Note:
    """A Markdown file, with its front matter taken apart."""

    body: str
    block: str = ""  # the front matter as it was written
    properties: dict[str, list[str]] = field(default_factory=dict)  # by their names in lower case
    is_valid: bool = True  # a template's is often not


def split(text: str) -> Note:
    found = _YAML.match(text) or _TOML.match(text)
    if found is None:
        return Note(text)
    block = found[1]
    body = text[found.end() :]
    try:
        properties = _properties(block, is_toml=found.re is _TOML)
    except (yaml.YAMLError, ValueError, RecursionError):
        return Note(body, block, is_valid=False)
    if lost := _lost_lines(block, properties):
        properties.setdefault("other", []).extend(lost)
    return Note(body, block, {name: values for name, values in properties.items() if values})


def _properties(block: str, *, is_toml: bool) -> dict[str, list[str]]:
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    parsed = tomllib.loads(block) if is_toml else yaml.load(_BARE.sub(r'\1"\2"', block), loader) or {}
    if not isinstance(parsed, dict):
        raise ValueError
    properties: dict[str, list[str]] = {}
    for name, value in parsed.items():
        properties.setdefault(name.lower(), []).extend(filter(None, islice(_values(value), MAX_VALUES)))
    return properties


def _values(value: object) -> Iterator[str]:
    if isinstance(value, list) and value:
        for each in value:
            yield from _values(each)
    elif isinstance(value, dict) and value:
        for name, inner in value.items():
            yield from (f"{name}: {each}" for each in _values(inner))
    else:
        yield "" if isinstance(value, list | dict) else str(value)


def _lost_lines(block: str, properties: dict[str, list[str]]) -> list[str]:
    """Those with words that parsing dropped: a comment, or the first of two properties of one name."""
    kept = set(_WORD.findall(" ".join(" ".join([name, *own]) for name, own in properties.items()).lower()))
    return [line.strip() for line in block.splitlines() if not kept.issuperset(_WORD.findall(line.lower()))]
