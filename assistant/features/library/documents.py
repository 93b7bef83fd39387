"""The values that a file's reader gives, whatever the file's format."""

import hashlib
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

import msgspec

PROPERTIES = "Properties"  # the place of the passage that holds a note's front matter
LINKS = "Links"  # the place of the passage that holds the addresses that a note links to
ACTION_ITEMS = "Action items"  # the place of the passages that each hold one of a call's
EXPORTED = "generator: Assistant wiki"  # stands in the front matter of an exported page
LONGEST_ADDRESS = 2000
Skipped = list[tuple[str, str]]  # each part that was not read, and why


class Genre(StrEnum):
    """What sort of text a document is."""

    NOTE = "NOTE"
    DOCUMENT = "DOCUMENT"
    ARTICLE = "ARTICLE"
    LETTER = "LETTER"
    TRANSCRIPT = "TRANSCRIPT"
    HIGHLIGHTS = "HIGHLIGHTS"
    FEED_ITEM = "FEED_ITEM"


class LabResults(StrEnum):
    """How much of a document consists of lab results."""

    NONE = ""
    SOME = "SOME"
    WHOLE = "WHOLE"


class Passage(msgspec.Struct, array_like=True):
    """A stretch of a document's text that can be cited."""

    text: str
    place: str = ""  # a heading, a page or a time
    speaker: str = ""


class NoteLink(NamedTuple):
    """A link from a note to another note or page."""

    target: str
    shown: str  # the words that the reader sees
    field: str  # the property that holds it, if one does


class Facts(msgspec.Struct, omit_defaults=True):
    """What a document's writer marked, for the wiki, and what the privacy gate must know of it."""

    links: list[NoteLink] = []
    tags: list[str] = []
    aliases: list[str] = []
    is_template: bool = False
    lab_results: LabResults = LabResults.NONE


class Document(msgspec.Struct):
    """One note, article, letter, book or feed item, as it was read and before it is stored."""

    genre: Genre
    title: str
    passages: list[Passage]
    author: str = ""
    url: str = ""
    time: datetime | None = None
    identity: str = ""  # where its format has one that a later export keeps
    facts: Facts = msgspec.field(default_factory=Facts)
    key: str = ""  # which one it is in its file or feed
    left_out: Skipped = []
    notes: list[str] = []  # what is left out of every document of its kind

    @property
    def digest(self) -> str:
        """Changes whenever its content does."""
        return digest_of([self.title, self.author, self.url, self.passages, self.facts])


class FileToRead(msgspec.Struct, frozen=True, array_like=True):
    """A file on the disk that is to be read into a source."""

    name: str
    path: str
    stamp: str = ""
    passed: tuple[str, ...] = ()  # what is not read of it: the paths in a zip, or "" for all of it


class Piece(msgspec.Struct):
    """What a worker has read in one go: a file, or a message or a member in one."""

    file: str
    where: str
    documents: list[Document] = []
    skipped: Skipped = []
    ends_file: bool = False
    changed: datetime | None = None


class ParsedResponse(msgspec.Struct):
    """What a worker has found at a web address: a feed, or else the feeds that the page there names."""

    is_feed: bool
    title: str = ""
    items: list[Document] = []
    named_feeds: list[str] = []


def digest_of(value: object) -> str:
    """A short hash of the value's JSON. It is stored, so the method must stay as it is."""
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:32]
