"""Measuring the style of English prose by counting, with no model, and comparing two styles."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from math import sqrt
from statistics import fmean, pstdev
from typing import NamedTuple

from assistant.base import wordings
from assistant.core.language.sentences import sentences_of
from assistant.features.writing.dimensions import BY_KEY, SPREAD_AT

Style = Mapping[str, float]  # a value for each dimension, by its key
Habits = Mapping[str, float]  # for each small word, its share of all words
LEAST_WORDS = 30  # fewer tell nothing of a style
LONG_WORD = 7  # letters
MOST_QUOTED = 0.25  # the share of a paragraph that may be in quotation marks
HALF_NEAR = 1.75  # the squared gap at which a text counts as half like a style
_WORD = re.compile(r"[^\W\d_]+(?:['’][^\W\d_]+)*")
_QUOTED = re.compile(r"""["“][^"”]*["”]?|(?<!\w)['‘](?:[^'’]|['’](?=\w))*['’]?""")
# A block of code; a heading, a block quotation or a table's row; an address.
_NO_PROSE = re.compile(r"(?ms)^```.*?^```|^ *[#>|][^\n]*|https?://\S+")
_ASIDE_MARK = re.compile(r"[,;:](?!\d)|\(|—|--| [-–] ")


class MeasuredText(NamedTuple):
    """The style of some sentences, and the number of their words. With no words, the style is empty."""

    style: Style
    words: int


def prose_sentences(text: str) -> list[str]:
    """The writer's own sentences, without headings, code, tables, or paragraphs that quote at length."""
    sentences = []
    for paragraph in _NO_PROSE.sub("", text).splitlines():
        quoted = sum(map(len, _QUOTED.findall(paragraph)))
        if quoted <= MOST_QUOTED * len(paragraph):
            sentences += sentences_of(paragraph)
    return [sentence for sentence in sentences if _WORD.search(sentence)]


def measure(sentences: Sequence[str]) -> MeasuredText:
    """Counts every dimension in the sentences."""
    words: list[str] = []
    lengths: list[int] = []
    for sentence in sentences:
        its_words = _WORD.findall(sentence.lower().replace("’", "'"))
        words += its_words
        lengths.append(len(its_words))
    if not words:
        return MeasuredText({}, 0)
    style = {"sentence_length": fmean(lengths), "rhythm": 100 * pstdev(lengths) / fmean(lengths)}
    for key, count in _counts(words, " ".join(sentences)).items():
        style[key] = 100 * count / len(words)
    return MeasuredText(style, len(words))


def _counts(words: Sequence[str], text: str) -> dict[str, int]:
    """The counts behind the dimensions that are given for 100 words."""
    casual = sum(word in _listed("casual") or _is_contraction(word) for word in words)
    uncontracted = [word.partition("'")[0] for word in words]
    return {
        "formality": _count_listed(words, "formal") - casual,
        "hedging": _count_listed(words, "hedges"),
        "vocabulary": sum(len(word) >= LONG_WORD for word in words),
        "presence": _count_listed(uncontracted, "persons"),
        "asides": len(_ASIDE_MARK.findall(text)),
        "emphasis": _count_listed(words, "intensifiers") + text.count("!"),
    }


def _listed(section: str) -> frozenset[str]:
    return wordings.words("writing_style", section)


def _count_listed(words: Sequence[str], section: str) -> int:
    listed = _listed(section)
    return sum(word in listed for word in words)


def _is_contraction(word: str) -> bool:
    """A word in "'s" does not count, since it may be a possessive."""
    return "'" in word and not word.endswith("'s")


def gaps(found: Style, portrait: Style, words: int) -> dict[str, float]:
    """How far a text of so many words lies above the portrait in each dimension, in spreads.

    A short text strays further by chance, and a long one still strays with its subject.
    """
    chance = sqrt(0.5 + 0.5 * SPREAD_AT / words)
    return {key: (found[key] - value) / (BY_KEY[key].spread * chance) for key, value in portrait.items()}


def habits_in(sentences: Sequence[str]) -> Habits:
    """How often each small word comes, which no writer chooses and few subjects change."""
    counts = Counter(_WORD.findall(" ".join(sentences).lower()))
    total = max(counts.total(), 1)
    return {word: counts[word] / total for word in _listed("small_words")}


def strangeness(found: Habits, known: Habits, words: int, known_words: int) -> float:
    """How far a text's habits lie from the known ones, on the scale of a squared gap."""
    # The root of a count strays by about a half, and in real prose by more.
    chance = 0.4 / words + 0.4 / known_words + 0.0001
    return fmean((sqrt(found[word]) - sqrt(known[word])) ** 2 for word in known) / chance


def nearness(squared_gaps: Sequence[float]) -> float:
    """Turns squared gaps into a share from 0 to 1. A writer's own passages come to about 0.9."""
    return 1 / (1 + (fmean(squared_gaps) / HALF_NEAR) ** 4)
