"""The English words that tell a topic from ordinary talk."""

from functools import cache

from assistant.base import wordings
from assistant.core.search.words import stop_words


def topic_words(section: str) -> frozenset[str]:
    """One list of `resources/english/library_topics.txt`, which says what each is for."""
    return wordings.words("library_topics", section)


@cache
def plain_words() -> frozenset[str]:
    """The words that are too common to be a part of a topic's name."""
    return stop_words() | topic_words("plain")
