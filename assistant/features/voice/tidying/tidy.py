"""The steps of tidying, in their order, and how the result is fitted to its place."""

import re
from collections.abc import Mapping

from assistant.base import wordings
from assistant.features.voice.tidying.corrections import corrected
from assistant.features.voice.tidying.marks import with_marks
from assistant.features.voice.tidying.stumbles import without_fillers, without_repeats
from assistant.features.voice.tidying.words import WORDINGS, small_kind_of, words_of


def tidied(heard: str) -> str:
    """For English only: in German, "um" and "er" are words."""
    words = corrected(words_of(heard))
    return with_marks(without_repeats(without_fillers(words)))


def with_replacements(text: str, replacements: Mapping[str, str]) -> str:
    """Replaces whole words in any letter case, the longest first, and nothing twice."""
    if not replacements:
        return text
    longest_first = sorted(replacements, key=len, reverse=True)
    choices = "|".join(f"({re.escape(said)}){_not_as_a_subject(said)}" for said in longest_first)
    pattern = re.compile(rf"(?<![\w'’-])(?:{choices})(?![\w-])", re.IGNORECASE)
    alone = pattern.fullmatch(text.rstrip(".!"))  # a snippet that is all that was said gets no full stop
    return pattern.sub(
        lambda found: replacements[longest_first[(found.lastindex or 1) - 1]], alone[0] if alone else text
    )


def _not_as_a_subject(said: str) -> str:
    """In "my address has changed", the snippet "my address" is meant as it was said."""
    if small_kind_of(words_of(said)[0]) != "article":
        return ""
    return rf"(?! (?:{'|'.join(wordings.words(WORDINGS, 'auxiliary'))})\b)"


def for_a_terminal(text: str) -> str:
    """With no capital at its start and no full stop at its end. Two dots are a folder."""
    first_word = text.partition(" ")[0]
    if first_word.istitle() and not re.match(r"I\b", first_word):
        text = text[0].lower() + text[1:]
    return re.sub(r"(?<=\w)\.$", "", text)


def on_one_line(text: str) -> str:
    """In a terminal, a line break would run what stands before it."""
    return re.sub(r"\s*[\x00-\x1f\x7f\x85\u2028\u2029]\s*", " ", text).strip()
