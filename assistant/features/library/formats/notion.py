"""Reads a page as Notion's API gives it: properties in JSON, and Markdown with tags of Notion's own."""

import re
from datetime import datetime
from typing import Any

import msgspec

from assistant.features.library.documents import LONGEST_ADDRESS, PROPERTIES, Document, Passage
from assistant.features.library.formats.notes import markdown
from assistant.features.library.formats.passages import packed, require_length, short
from assistant.features.library.lab_results import lab_results_in

_CODE = re.compile(r"(?ms)(^\t*```.*?^\t*```[ \t]*$)")
_ATTRIBUTES = r"(?: [^<>\n]*)?"
_TABLE = re.compile(rf"(?s)(?<!\\)<table{_ATTRIBUTES}>(.*?)</table>")
_ROW = re.compile(rf"(?s)<tr{_ATTRIBUTES}>(.*?)</tr>")
_CELL = re.compile(rf"(?s)<td{_ATTRIBUTES}>(.*?)</td>")
_TAGS = (
    r"callout|details|summary|columns?|synced_block(?:_reference)?|empty-block|table_of_contents|span|unknown"
    r"|file|audio|video|pdf|database|page|mention-[\w-]+|meeting-notes|notes|transcript"
)
# Each pattern, and what takes its place.
_CHANGES = (
    (re.compile(r"(?m)^\t+"), ""),  # a child block, which would read as code
    (re.compile(r'(?m) ?\{(?:(?:color|toggle)="[^"\n]*" ?)+\}$'), ""),
    (re.compile(r"!\[([^\]\n]*)\]\([^)\n]*\)"), r"\1"),  # a picture's address is signed, and expires
    (re.compile(rf"<((?:mention-)?page){_ATTRIBUTES}(?<!/)>([^<>\[\]|#\n]+)</\1>"), r"[[\2]]"),
    (re.compile(r'<mention-date [^<>\n]*?start="([^"\n]*)"[^<>\n]*>'), r"\1"),
    (re.compile(rf"(?<!\\)</?(?:{_TAGS}){_ATTRIBUTES}/?>"), ""),
    (re.compile(r"(?<!\|)\n"), "\n\n"),  # each line is a block, but for the rows of a table
)


class NotionPage(msgspec.Struct):
    """A page or a database's row, with its text."""

    id: str  # 32 hexadecimal digits, as in an export
    title: str
    url: str
    edited_at: datetime
    properties: dict[str, Any]
    markdown: str


def page_document(page: NotionPage) -> Document:
    require_length(len(page.markdown))
    document = markdown(f"Page {page.id}.md", f"# Page\n{_plain_markdown(page.markdown)}")
    document.title = short(page.title)
    if document.passages == [Passage("Page")]:
        document.passages = []
    properties = packed([Passage("\n".join(_property_lines(page.properties)), PROPERTIES)])
    document.passages = [*properties, *document.passages] or [Passage(document.title)]
    document.url = short(page.url, LONGEST_ADDRESS)
    document.time = page.edited_at
    document.key = document.identity
    document.facts.lab_results = lab_results_in([passage.text for passage in document.passages])
    return document


def _plain_markdown(enhanced: str) -> str:
    parts = _CODE.split(enhanced)
    parts[::2] = map(_without_tags, parts[::2])
    parts[1::2] = (re.sub(r"(?m)^\t+(?=```)", "", code) for code in parts[1::2])
    return "".join(parts)


def _without_tags(text: str) -> str:
    text = _TABLE.sub(_with_bars, text)
    for pattern, replacement in _CHANGES:
        text = pattern.sub(replacement, text)
    return text


def _with_bars(table: re.Match[str]) -> str:
    rows = [[" ".join(cell.split()) for cell in _CELL.findall(row)] for row in _ROW.findall(table[1])]
    width = max(map(len, rows), default=0)
    if 'header-row="true"' not in table[0].partition(">")[0]:
        rows.insert(0, [""] * width)
    rows.insert(1, ["---"] * width)
    lines = [f"| {' | '.join(cells)} |" for cells in rows]
    return "\n".join(["", *lines, "", ""])


def _property_lines(properties: dict[str, Any]) -> list[str]:
    others = {name: value for name, value in properties.items() if _type_of(value) != "title"}
    return [f"{name}: {text}" for name, value in others.items() if (text := _text_of(value))]


def _type_of(value: object) -> object:
    return value.get("type") if isinstance(value, dict) else None


def _text_of(value: object) -> str:
    """A property's value in words. What has only an id, as a relation does, has none."""
    match value:
        case bool():
            return "Yes" if value else "No"
        case str() | int() | float():
            return str(value)
        case [{"plain_text": _}, *_]:
            return "".join(map(_text_of, value))
        case list():
            return ", ".join(filter(None, map(_text_of, value)))
        case {"plain_text": str(text)} | {"name": str(text)}:
            return text
        case {"start": start, "end": end}:
            return " to ".join(filter(None, map(_text_of, (start, end))))
        case {"prefix": prefix, "number": number}:
            return "-".join(filter(None, map(_text_of, (prefix, number))))
        case {"type": str(kind), **others} if kind not in ("created_time", "last_edited_time"):
            return _text_of(others.get(kind))
    return ""
