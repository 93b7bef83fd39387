"""Telling a file's kind from how it begins."""

import re
from enum import StrEnum, auto

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import PICTURES, RECORDINGS, Bundle, Member
from assistant.core.files.dates import DATE
from assistant.core.files.text import decoded, with_plain_spaces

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
NOTION_ID = re.compile(r" ?([0-9a-f]{32})(?:_all)?(?=\.\w+$|$)")
# Zoom writes "[Maja Lind] 10:00:03" above a turn, and Otter "Maja Lind  0:03".
TURN_HEADING = re.compile(
    r"(?m)^(?:(?P<speaker>\[[^\]\n]{1,80}\]|[^\W\d][^\n:,!?]{0,60}?)[ \t]+)?"
    r"(?P<time>(?:\d\d?:)?\d\d?:\d\d)[ \t]*$"
)


class Kind(StrEnum):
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


_PROLOG = r"\s*(?>(?:(?:<\?[^>]*>|<!--(?s:.*?)-->|<!DOCTYPE (?!html)[^>\[]*(?:\[[^\]]*\])?>)\s*)*)"
_HEADERS = r"(?:[\w-]+:.*\n(?>(?:[ \t].*\n)*))*?"
_OPENINGS = {
    Kind.SUBTITLES: r"\s*(?:WEBVTT|\d+\s*\n\d\d?:\d\d:\d\d[,.]\d+ *-->)",
    Kind.KINDLE: r"\s*.+\n- .*\|.*\n(?s:.*?)\n={8,}",
    Kind.FEED: rf"{_PROLOG}<(?:\w+:)?(?:rss|feed|RDF)[\s>]",
    Kind.OPML: rf"{_PROLOG}<opml[\s>]",
    Kind.HTML: rf"{_PROLOG}<(?:!DOCTYPE html|html[\s>])",
    Kind.MBOX: r"From \S+ .*\d{4}.*\n[\w-]+:",
    Kind.MAIL: rf"(?={_HEADERS}From:){_HEADERS}(?:Message-ID|MIME-Version|Received):",
}
_BY_SUFFIX = {
    Kind.PDF: (".pdf",),
    Kind.DOCX: (".docx",),
    Kind.HTML: (".html", ".htm", ".xhtml"),
    Kind.MAIL: (".eml", ".mht", ".mhtml"),
    Kind.MBOX: (".mbox",),
    Kind.EPUB: (".epub",),
    Kind.SUBTITLES: (".vtt", ".srt"),
    Kind.OPML: (".opml",),
    Kind.TABLE: (".csv", ".tsv", ".xlsx", ".xls", ".ods"),
    Kind.MARKDOWN: MARKDOWN,
    Kind.TEXT: (".txt",),
}
UNREAD = (
    ".doc",
    ".rtf",
    ".odt",
    ".mobi",
    ".azw3",
    ".pages",
)  # documents that would be missed, and so are named
SUFFIXES = frozenset({*NOTES, *PAPERS, *UNREAD, ".csv"})  # of the files that are looked at in a folder


_KIND_BY_SUFFIX = {suffix: kind for kind, suffixes in _BY_SUFFIX.items() for suffix in suffixes}


def kind_of(member: Member) -> Kind | None:
    by_suffix = _KIND_BY_SUFFIX.get(member.suffix)
    if by_suffix is Kind.MARKDOWN or member.suffix in (
        *PICTURES,
        *RECORDINGS,
    ):  # a note may begin with anything
        return by_suffix
    start = member.start(8000)
    if start.startswith(b"%PDF-"):
        return Kind.PDF
    if start.startswith(b"PK\3\4"):
        if b"application/epub+zip" in start:
            return Kind.EPUB
        return Kind.DOCX if b"word/" in start else by_suffix
    text = with_plain_spaces(decoded(start))
    if kind := next((kind for kind, it in _OPENINGS.items() if re.match(it, text, re.IGNORECASE)), None):
        return kind
    return Kind.SPOKEN_TEXT if by_suffix in (Kind.TEXT, None) and _has_turns(text) else by_suffix


def _has_turns(text: str) -> bool:
    """A timetable has names and times too, but no brackets, and its clock does not start at zero."""
    headings = list(TURN_HEADING.finditer(text))
    if not headings or not headings[0]["speaker"]:
        return False
    is_zooms = headings[0]["speaker"].startswith("[") and headings[0]["time"].count(":") == 2
    is_otters = bool(re.match(r"00?:|[1-5]:\d\d$", headings[0]["time"])) and "  " in headings[0][0]
    starts_at_zero = len(headings) > 1 and headings[0]["time"].startswith(("0:", "00:"))
    return is_zooms or is_otters or starts_at_zero


def claims(bundle: Bundle) -> list[Member]:
    """The files that are sources, though they may have a date: a vault's notes, clippings, transcripts."""
    notes = [each for each in bundle.members if each.suffix in NOTES or bundle.is_single]
    of_notion = [each for each in bundle.members if NOTION_ID.search(each.name)]
    is_diary = sum(bool(re.search(DATE, each.name.replace("/", "-"))) for each in notes) * 2 >= len(notes)
    if bundle.is_vault and not is_diary:
        return [*notes, *of_notion]
    marked = list(filter(_is_marked, notes))
    is_vault = len(marked) * 3 > len(notes) and not is_diary  # one that was copied without its settings
    return [*([each for each in notes if each.suffix in MARKDOWN] if is_vault else []), *marked, *of_notion]


def _is_marked(member: Member) -> bool:
    try:
        return _is_reference(member) or kind_of(member) in (*_OPENINGS, Kind.SPOKEN_TEXT)
    except InvalidInput:  # it is named when its turn comes
        return False


def _is_reference(member: Member) -> bool:
    """A note that tells of something else than a day."""
    if member.suffix not in MARKDOWN or re.search(DATE, member.base_name):
        return False
    front = re.match(r"(?s)(---|\+\+\+)\s*\n.*?\n\1", decoded(member.start(2000)))
    return bool(front and re.search(r"(?im)^(?:url|source|author) *[:=] *\S|\[\[", front[0]))
