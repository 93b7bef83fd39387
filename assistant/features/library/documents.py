"""What a reader gives, whatever the format."""

import hashlib
from datetime import datetime
from enum import StrEnum

import msgspec


class Genre(StrEnum):
    NOTE = "NOTE"
    DOCUMENT = "DOCUMENT"
    ARTICLE = "ARTICLE"
    LETTER = "LETTER"
    TRANSCRIPT = "TRANSCRIPT"
    HIGHLIGHTS = "HIGHLIGHTS"
    FEED_ITEM = "FEED_ITEM"


class LabResults(StrEnum):
    """How much of a document they are."""

    NONE = ""
    SOME = "SOME"
    WHOLE = "WHOLE"


PROPERTIES = "Properties"  # the place of the passage that holds a note's front matter
LINKS = "Links"  # and of the one that has the addresses it links to
EXPORTED = "generator: Assistant wiki"  # in the front matter of an exported page


class Passage(msgspec.Struct, array_like=True):
    text: str
    place: str = ""  # a heading, a page or a time
    speaker: str = ""


class Facts(msgspec.Struct, omit_defaults=True):
    """What its writer marked, for the wiki; and what the privacy gate must know of it."""

    links: list[tuple[str, str, str]] = []  # the target, the words shown, and the property that holds it
    tags: list[str] = []
    aliases: list[str] = []
    is_template: bool = False
    lab_results: LabResults = LabResults.NONE


class Document(msgspec.Struct):
    genre: Genre
    title: str
    passages: list[Passage]
    author: str = ""
    url: str = ""
    time: datetime | None = None
    identity: str = ""  # where its format has one that a later export keeps
    facts: Facts = msgspec.field(default_factory=Facts)
    key: str = ""  # which one it is in its file or feed
    left_out: list[tuple[str, str]] = []  # each part that was not read, and why
    notes: list[str] = []  # what is left out of every document of its kind

    @property
    def digest(self) -> str:
        return digest_of([self.title, self.author, self.url, self.passages, self.facts])


class File(msgspec.Struct, frozen=True, array_like=True):
    """One on the disk that is to be read."""

    name: str
    path: str
    stamp: str = ""
    passed: tuple[str, ...] = ()  # what is not read of it: the paths in a zip, or "" for all of it


class Piece(msgspec.Struct):
    """A file, or a message or member in one."""

    file: str
    where: str
    documents: list[Document] = []
    skipped: list[tuple[str, str]] = []
    ends_file: bool = False
    changed: datetime | None = None


def digest_of(value: object) -> str:
    return hashlib.sha256(msgspec.json.encode(value)).hexdigest()[:32]
