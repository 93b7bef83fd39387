"""Writes the wiki's pages as the notes of an Obsidian vault."""

import json
import re
from collections.abc import Iterator, Sequence

from msgspec import Struct

from assistant.base.text import as_markdown_text
from assistant.features.library.documents import EXPORTED
from assistant.features.library.quotes import Quote

FOLDERS = {"person": "People", "concept": "Concepts", "theme": "Themes", "brief": "Briefs"}
LONGEST_NAME_BYTES = 180
_UNSAFE = re.compile(r'[\0-\x1f\\/:*?"<>|#^\[\]]')
_RESERVED_ON_WINDOWS = re.compile(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?")


class VaultPage(Struct, frozen=True):
    """What is exported of one page."""

    id: int
    title: str
    kind: str
    summary: str
    notes: str
    claims: list[Quote]
    documents: list[str]  # those that have its topic, and are not quoted
    links: list[tuple[str, int]]  # each relation in words, with the id of the page that it leads to


def vault_files(pages: Sequence[VaultPage]) -> Iterator[tuple[str, str]]:
    """The path and the text of each page's note."""
    names = _file_names({page.id: page.title for page in pages})
    for page in pages:
        yield f"{FOLDERS[page.kind]}/{names[page.id]}.md", _note(page, names)


def _file_names(titles: dict[int, str]) -> dict[int, str]:
    """For each page, a name that is safe on every system and in a link, and distinct whatever the case."""
    names = {}
    taken = set[str]()
    for page_id, title in titles.items():
        safe = " ".join(_UNSAFE.sub(" ", title).split())
        name = safe.encode()[:LONGEST_NAME_BYTES].decode(errors="ignore").strip(". ")
        while not name or name.casefold() in taken or _RESERVED_ON_WINDOWS.fullmatch(name):
            name = f"{name.replace('.', ' ')} {page_id}".strip()
        names[page_id] = name
        taken.add(name.casefold())
    return names


def _note(page: VaultPage, names: dict[int, str]) -> str:
    sections = {
        "Summary by a model": as_markdown_text(page.summary),
        "Notes": page.notes,
        "Claims": "\n".join(_claim_line(number, quote) for number, quote in enumerate(page.claims, 1)),
        "Also in": "\n".join(f"- {as_markdown_text(document)}" for document in page.documents),
        "Links": "\n".join(f"- {relation} [[{names[other_id]}]]" for relation, other_id in page.links),
    }
    parts = [f"## {heading}\n\n{text}" for heading, text in sections.items() if text]
    return "\n\n".join([_front_matter(page, names[page.id]), *parts])


def _front_matter(page: VaultPage, file_name: str) -> str:
    lines = [f"kind: {page.kind}"]
    if file_name != page.title:
        lines.append(f"aliases: {json.dumps([page.title], ensure_ascii=False)}")
    return "\n".join(["---", *lines, EXPORTED, "---"])


def _claim_line(number: int, quote: Quote) -> str:
    origin = as_markdown_text(quote.document.url or quote.source.title)
    return f"{number}. “{as_markdown_text(quote.text)}” ({as_markdown_text(quote.where)}; {origin})"
