"""What makes two names one topic, and how a document can mention one."""

import re
import unicodedata
from collections.abc import Iterator
from enum import StrEnum
from typing import NamedTuple

import msgspec

from assistant.core.language.sentences import sentences_of

LONGEST_QUOTE = 320
FULL_SENTENCE_WORDS = 7  # a sentence with this many can stand by itself
_QUOTABLE_PART = re.compile(rf".{{1,{LONGEST_QUOTE}}}(?: |$)|.{{{LONGEST_QUOTE}}}")
_ACCENT = re.compile("[\u0300-\u036f]")
_POSSESSIVE = re.compile(r"['’]s\b")
_WORD = re.compile(r"[^\W_]+(?:\+\+|#)?")  # "C++" and "C#" are not "C"
_PLURAL = re.compile(r".{3,}[^sui]s")


class How(StrEnum):
    """The way in which a document mentions a topic. The surest come first."""

    OWN = "OWN"  # the document is the topic's own note
    ALIAS = "ALIAS"  # its name is the key that it stands for
    LINK = "LINK"
    TAG = "TAG"
    VOICE = "VOICE"  # as its writer, or a speaker
    NAME = "NAME"
    PHRASE = "PHRASE"


class Mention(msgspec.Struct, array_like=True):
    """One topic of a document, with the sentence that speaks of it."""

    key: str
    name: str
    how: How
    passage_id: int
    quote: str  # empty where it is only named
    is_person: bool = False
    field: str = ""  # the property that holds a link


class StudiedPassage(NamedTuple):
    """A stored passage, as the worker that looks for topics and action items gets it."""

    id: int
    text: str
    place: str
    speaker: str


def key_of(name: str) -> str:
    """The name without case, accents, marks or a plural's s. Names with one key share a page.

    Keys are stored, and are no stems: those would give "universe" and "university" one page.
    """
    plain = _ACCENT.sub("", unicodedata.normalize("NFKD", name.casefold()))
    words = _WORD.findall(_POSSESSIVE.sub("", plain))
    return " ".join(word[:-1] if _PLURAL.fullmatch(word) else word for word in words)


def pattern_for(name: str) -> re.Pattern[str]:
    """Finds the name as whole words, in any case, and also as a plural or a possessive."""
    return re.compile(rf"(?<![a-z\d]){re.escape(name)}(?:s|['’]s)?(?![a-z\d])", re.IGNORECASE)


def quotable_sentences(text: str) -> list[str]:
    """The text's sentences. Each must be a part of it, so one that is too long is cut into several."""
    parts = []
    for sentence in sentences_of(text):
        parts += [part[0].strip() for part in quotable_parts(sentence)]
    return parts


def quotable_parts(sentence: str) -> Iterator[re.Match[str]]:
    return _QUOTABLE_PART.finditer(sentence)
