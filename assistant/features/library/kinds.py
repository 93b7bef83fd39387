"""Tells a file's kind from how it begins, and which files of an import are sources."""

import re
from enum import StrEnum, auto

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import PICTURES, RECORDINGS, Bundle, Member
from assistant.core.files.dates import DATE
from assistant.core.files.text import decoded, with_plain_spaces

START_BYTES = 8000  # of a file, from which its kind is told
FRONT_MATTER_BYTES = 2000
MARKDOWN = (".md", ".markdown")
NOTES = (*MARKDOWN, ".txt")
PAPERS = (
    ".pdf",
    ".docx",
    ".epub",
    ".html",
    ".htm",
    ".xhtml",
    ".mht",
    ".mhtml",
    ".eml",
    ".mbox",
    ".vtt",
    ".srt",
)
# Notion ends the name of each file that it exports with the id of its page.
NOTION_ID = re.compile(r" ?([0-9a-f]{32})(?:_all)?(?=\.\w+$|$)")
# Zoom writes "[Maja Lind] 10:00:03" above a turn, and Otter "Maja Lind  0:03".
TURN_HEADING = re.compile(
    r"(?m)^(?:(?P<speaker>\[[^\]\n]{1,80}\]|[^\W\d][^\n:,!?]{0,60}?)[ \t]+)?"
    r"(?P<time>(?:\d\d?:)?\d\d?:\d\d)[ \t]*$"
)


class FileKind(StrEnum):
    """A format that the library can read."""

    PDF = auto()
    DOCX = auto()
    FEED = auto()
    OPML = auto()
    EPUB = auto()
    SUBTITLES = auto()
    SPOKEN_TEXT = auto()
    KINDLE = auto()
    MBOX = auto()
    MAIL = auto()
    HTML = auto()
    TABLE = auto()
    MARKDOWN = auto()
    TEXT = auto()


# What may stand before the first element of XML or HTML.
_PROLOG = r"\s*(?>(?:(?:<\?[^>]*>|<!--(?s:.*?)-->|<!DOCTYPE (?!html)[^>\[]*(?:\[[^\]]*\])?>)\s*)*)"
# Any number of a letter's header fields.
_HEADERS = r"(?:[\w-]+:.*\n(?>(?:[ \t].*\n)*))*?"
_OPENINGS = {
    FileKind.SUBTITLES: r"\s*(?:WEBVTT|\d+\s*\n\d\d?:\d\d:\d\d[,.]\d+ *-->)",
    FileKind.KINDLE: r"\s*.+\n- .*\|.*\n(?s:.*?)\n={8,}",
    FileKind.FEED: rf"{_PROLOG}<(?:\w+:)?(?:rss|feed|RDF)[\s>]",
    FileKind.OPML: rf"{_PROLOG}<opml[\s>]",
    FileKind.HTML: rf"{_PROLOG}<(?:!DOCTYPE html|html[\s>])",
    FileKind.MBOX: r"From \S+ .*\d{4}.*\n[\w-]+:",
    FileKind.MAIL: rf"(?={_HEADERS}From:){_HEADERS}(?:Message-ID|MIME-Version|Received):",
}
_BY_SUFFIX = {
    FileKind.PDF: (".pdf",),
    FileKind.DOCX: (".docx",),
    FileKind.HTML: (".html", ".htm", ".xhtml"),
    FileKind.MAIL: (".eml", ".mht", ".mhtml"),
    FileKind.MBOX: (".mbox",),
    FileKind.EPUB: (".epub",),
    FileKind.SUBTITLES: (".vtt", ".srt"),
    FileKind.OPML: (".opml",),
    FileKind.TABLE: (".csv", ".tsv", ".xlsx", ".xls", ".ods"),
    FileKind.MARKDOWN: MARKDOWN,
    FileKind.TEXT: (".txt",),
}
# Documents that cannot be read. They would be missed, and so they are named.
UNREAD = (".doc", ".rtf", ".odt", ".mobi", ".azw3", ".pages")
SUFFIXES = frozenset({*NOTES, *PAPERS, *UNREAD, ".csv"})  # of the files that are looked at in a folder
_KIND_BY_SUFFIX = {suffix: kind for kind, suffixes in _BY_SUFFIX.items() for suffix in suffixes}
_FRONT_MATTER = re.compile(r"(?s)(---|\+\+\+)\s*\n.*?\n\1")
_SOURCE_OR_LINK = re.compile(r"(?im)^(?:url|source|author) *[:=] *\S|\[\[")


def kind_of(member: Member) -> FileKind | None:
    """The file's format, by its content or else by its suffix. None for one that is not read."""
    by_suffix = _KIND_BY_SUFFIX.get(member.suffix)
    if by_suffix is FileKind.MARKDOWN:  # a note may begin with anything
        return by_suffix
    if member.suffix in (*PICTURES, *RECORDINGS):
        return None
    start = member.start(START_BYTES)
    if start.startswith(b"%PDF-"):
        return FileKind.PDF
    if start.startswith(b"PK\3\4"):  # a zip
        if b"application/epub+zip" in start:
            return FileKind.EPUB
        return FileKind.DOCX if b"word/" in start else by_suffix
    text = with_plain_spaces(decoded(start))
    for kind, opening in _OPENINGS.items():
        if re.match(opening, text, re.IGNORECASE):
            return kind
    if by_suffix in (FileKind.TEXT, None) and _has_turns(text):
        return FileKind.SPOKEN_TEXT
    return by_suffix


def needs_a_reader(member: Member) -> bool:
    """Whether the file is a document whose bytes are not simply its text."""
    kind = kind_of(member)
    if kind in (FileKind.TEXT, FileKind.MARKDOWN, FileKind.OPML) or member.suffix in (".csv", ".tsv"):
        return False
    return kind is not None or member.suffix in UNREAD


def _has_turns(text: str) -> bool:
    """A timetable has names and times too, but no brackets, and its clock does not start at zero."""
    headings = list(TURN_HEADING.finditer(text))
    if not headings or not headings[0]["speaker"]:
        return False
    first = headings[0]
    is_from_zoom = first["speaker"].startswith("[") and first["time"].count(":") == 2
    is_from_otter = bool(re.match(r"00?:|[1-5]:\d\d$", first["time"])) and "  " in first[0]
    starts_at_zero = len(headings) > 1 and first["time"].startswith(("0:", "00:"))
    return is_from_zoom or is_from_otter or starts_at_zero


def claims(bundle: Bundle) -> list[Member]:
    """The files that are sources, though they may have a date: a vault's notes, clippings, transcripts."""
    notes = [member for member in bundle.members if member.suffix in NOTES or bundle.is_single]
    of_notion = [member for member in bundle.members if NOTION_ID.search(member.name)]
    dated = [note for note in notes if re.search(DATE, note.name.replace("/", "-"))]
    is_diary = len(dated) * 2 >= len(notes)
    if bundle.is_vault and not is_diary:
        return [*notes, *of_notion]
    marked = [note for note in notes if _is_marked_as_source(note)]
    is_vault_without_settings = len(marked) * 3 > len(notes) and not is_diary
    if is_vault_without_settings:
        markdown = [note for note in notes if note.suffix in MARKDOWN]
        return [*markdown, *marked, *of_notion]
    return [*marked, *of_notion]


def _is_marked_as_source(member: Member) -> bool:
    try:
        return _is_reference(member) or kind_of(member) in (*_OPENINGS, FileKind.SPOKEN_TEXT)
    except InvalidInput:  # it is named when its turn comes
        return False


def _is_reference(member: Member) -> bool:
    """Whether it is a note whose front matter shows that it tells of something other than a day."""
    if member.suffix not in MARKDOWN or re.search(DATE, member.base_name):
        return False
    front_matter = _FRONT_MATTER.match(decoded(member.start(FRONT_MATTER_BYTES)))
    return bool(front_matter and _SOURCE_OR_LINK.search(front_matter[0]))
