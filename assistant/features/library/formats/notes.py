"""Reads notes: Markdown as Obsidian and Notion write it, and plain text."""

import re
from contextlib import suppress
from datetime import datetime

from assistant.base.errors import InvalidInput
from assistant.core.files import front_matter
from assistant.core.files.dates import DATE, moment_of, puts_day_first
from assistant.features.library.documents import (
    EXPORTED,
    LONGEST_ADDRESS,
    PROPERTIES,
    Document,
    Facts,
    Genre,
    Passage,
)
from assistant.features.library.formats.markdown import NoteReader
from assistant.features.library.formats.passages import packed, short, title_of
from assistant.features.library.kinds import NOTION_ID

MAX_LINKS = 500
MAX_TAGS = 500
Properties = dict[str, list[str]]
_DATE_AND_TIME = re.compile(rf"(?<!\d){DATE}(?:[T ]\d\d?:\d\d(?::\d\d)?(?:Z|[+-]\d\d:\d\d| ?[AP]M)?)?")
_TOP_HEADING = re.compile(r"\s*# (.{1,200})\n")
_IN_TEMPLATES_FOLDER = re.compile(r"(?i)(?:^|/)[\W\d_]*templates?/")
_IN_PEOPLE_FOLDER = re.compile(r"(?i)(?:^|/)people/[^/]+$")


def date_in(text: str) -> datetime | None:
    """The first date in the text. It is also None where the day and the month cannot be told apart."""
    if written := _DATE_AND_TIME.search(text):
        with suppress(ValueError, InvalidInput):
            return moment_of(written[0], day_first=puts_day_first([written[0]]))
    return None


def notion_identity(name: str) -> str:
    """The identity of a page that Notion has exported under this name. Empty for any other file."""
    notion_id = NOTION_ID.search(name)
    return f"notion {notion_id[1]}" if notion_id else ""


def text_paragraphs(text: str) -> list[Passage]:
    return [Passage(paragraph) for paragraph in re.split(r"\n[ \t\r]*\n", text)]


def plain_text(name: str, text: str) -> Document:
    title = title_of(name)
    return Document(Genre.NOTE, title, packed(text_paragraphs(text)), time=date_in(title))


def markdown(name: str, text: str) -> Document:
    facts = Facts()
    reader = NoteReader(facts)
    note = front_matter.split(text)
    properties = {
        field: [reader.plain(value, short(field)) for value in values]
        for field, values in note.properties.items()
    }
    title, body = _title_and_body(name, note.body)
    if stated_titles := properties.get("title"):
        facts.aliases.append(title)
        title = short(stated_titles[0])
        if stated_titles == [title]:
            del properties["title"]
    shown_properties = _as_lines(properties) if note.is_valid else note.block
    if properties.keys() in ({"date"}, {"created"}) and _time_of(properties, ""):
        shown_properties = ""  # the note is dated by it, and as a passage it would only crowd a search
    passages = packed([Passage(shown_properties, PROPERTIES), *reader.paragraphs(body)])
    _complete(facts, name, properties, note.block)
    addresses = _values(properties, "url", "source")
    return Document(
        Genre.NOTE,
        title,
        passages or [Passage(title)],
        author=short(", ".join(_values(properties, "author"))),
        url=short(addresses[0], LONGEST_ADDRESS) if addresses else "",
        time=_time_of(properties, title),
        identity=notion_identity(name),
        facts=facts,
    )


def _title_and_body(name: str, body: str) -> tuple[str, str]:
    """Notion cuts a long title short in the file's name, and has all of it as the first heading."""
    heading = _TOP_HEADING.match(body)
    if heading is None or not notion_identity(name):
        return title_of(name), body
    return short(NoteReader(Facts()).plain(heading[1])), body[heading.end() :]


def _values(properties: Properties, *fields: str) -> list[str]:
    return [value for field in fields for value in properties.get(field, ())]


def _as_lines(properties: Properties) -> str:
    lines = [f"{field[:1].upper()}{field[1:]}: {', '.join(values)}" for field, values in properties.items()]
    return "\n".join(lines)


def _time_of(properties: Properties, title: str) -> datetime | None:
    for text in (*_values(properties, "date", "created", "published"), title):
        if time := date_in(text):
            return time
    return None


def _complete(facts: Facts, name: str, properties: Properties, front: str) -> None:
    """Adds to a note's facts what its properties and its folder say."""
    facts.links = list(dict.fromkeys(facts.links))[:MAX_LINKS]
    tags = {short(tag.strip("# ")) for tag in (*facts.tags, *_values(properties, "tags"))}
    facts.tags = sorted(tags)[:MAX_TAGS]
    if _IN_PEOPLE_FOLDER.search(name):
        facts.tags.append("person")
    facts.aliases += [short(alias) for alias in _values(properties, "aliases", "alias")]
    is_template = bool(_IN_TEMPLATES_FOLDER.search(name)) or "{{" in front
    is_of_the_wiki = EXPORTED in front  # which would otherwise quote itself
    facts.is_template = is_template or is_of_the_wiki
