"""Markdown as Obsidian and Notion write it, and plain text."""

import re
from contextlib import suppress
from datetime import datetime

from assistant.base.errors import InvalidInput
from assistant.core.files import front_matter
from assistant.core.files.dates import DATE, moment_of, puts_day_first
from assistant.features.library.documents import EXPORTED, PROPERTIES, Document, Facts, Genre, Passage
from assistant.features.library.formats.markdown import NoteReader
from assistant.features.library.formats.passages import packed, short, title_of
from assistant.features.library.kinds import NOTION_ID

MAX_LINKS = 500


def date_in(text: str) -> datetime | None:
    """None also where the day and the month cannot be told apart."""
    with suppress(ValueError, InvalidInput):
        if found := re.search(
            rf"(?<!\d){DATE}(?:[T ]\d\d?:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d| ?[AP]M)?)?", text
        ):
            return moment_of(found[0], day_first=puts_day_first([found[0]]))
    return None


def identity_of(name: str) -> str:
    found = NOTION_ID.search(name)
    return f"notion {found[1]}" if found else ""


def markdown(name: str, text: str) -> Document:
    facts = Facts()
    reader = NoteReader(facts)
    note = front_matter.split(text)
    properties = {
        field: [reader.plain(it, short(field)) for it in own] for field, own in note.properties.items()
    }
    title = title_of(name)
    body = note.body
    identity = identity_of(name)
    if identity and (
        top := re.match(r"\s*# (.{1,200})\n", body)
    ):  # Notion cuts a long title short in the name
        title = short(NoteReader(Facts()).plain(top[1]))
        body = body[top.end() :]
    if stated := properties.get("title"):
        facts.aliases.append(title)
        title = short(stated[0])
        if stated == [title]:
            del properties["title"]
    lines = [f"{field[:1].upper()}{field[1:]}: {', '.join(own)}" for field, own in properties.items()]
    shown = "\n".join(lines) if note.is_valid else note.block
    passages = packed([Passage(shown, PROPERTIES), *reader.paragraphs(body)])
    _complete(facts, name, properties, note.block)
    dates = [each for field in ("date", "created", "published") for each in properties.get(field, ())]
    return Document(
        Genre.NOTE,
        title,
        passages or [Passage(title)],
        author=short(", ".join(properties.get("author", ()))),
        url=short(next(iter(properties.get("url") or properties.get("source") or [""])), 2000),
        time=next(filter(None, map(date_in, (*dates, title))), None),
        identity=identity,
        facts=facts,
    )


def _complete(facts: Facts, name: str, properties: dict[str, list[str]], front: str) -> None:
    """With what its properties and its folder say."""
    facts.links = list(dict.fromkeys(facts.links))[:MAX_LINKS]
    facts.tags = sorted({short(it.strip("# ")) for it in (*facts.tags, *properties.get("tags", ()))})[
        :MAX_LINKS
    ]
    facts.aliases += [short(it) for field in ("aliases", "alias") for it in properties.get(field, ())]
    is_of_the_wiki = EXPORTED in front  # which would else quote itself
    facts.is_template = bool(
        re.search(r"(?i)(?:^|/)[\W\d_]*templates?/", name) or "{{" in front or is_of_the_wiki
    )
    if re.search(r"(?i)(?:^|/)people/[^/]+$", name):
        facts.tags.append("person")


def text_paragraphs(text: str) -> list[Passage]:
    return [Passage(each) for each in re.split(r"\n[ \t\r]*\n", text)]


def plain_text(name: str, text: str) -> Document:
    title = title_of(name)
    return Document(Genre.NOTE, title, packed(text_paragraphs(text)), time=date_in(title))
