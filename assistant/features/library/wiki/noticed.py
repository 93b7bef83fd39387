"""The topics that nobody marked: names in English prose, and the phrases that it dwells on."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

from assistant.base import wordings
from assistant.core.search.words import stop_words
from assistant.features.library.wiki.names import How, Mention, key_of
from assistant.features.library.wiki.prose import (
    PlacedSentence,
    Studied,
    looks_like_a_person,
    names_something,
    sentence_with,
)
from assistant.features.library.wiki.words import plain_words, topic_words

MOST_NAMES = 25
MOST_PHRASES = 6
SENTENCES_FOR_THE_LANGUAGE = 200
LEAST_SPACES = 3  # in a sentence that is looked at
MOST_WORDS_WITH_A_FIRST_NAME = 3
_WORD_OR_MARK = re.compile(r"[^\W\d_](?:[\w'’-]*[^\W_])?|[^\s]")
_CAPITALS = re.compile(
    r"(?<![\w'’@/#.-])(?:[A-Z]\. )*"
    r"[A-ZÀ-ÖØ-Þ][\w-]*\w(?: (?:(?:of|van|von|de) )?[A-ZÀ-ÖØ-Þ][\w-]*\w)*"
)
_LOWER_CASE_WORD = re.compile(r"\b[a-z]\w+")
_MID_SENTENCE = re.compile(r"[\w,] $")
_IS_DESCRIBED = re.compile(r" (?:is|was|has)\b")


def noticed_mentions(document: Studied, prose: list[PlacedSentence]) -> list[Mention]:
    """None for a text in another language: German has capitals everywhere."""
    if not _is_english(prose):
        return []
    sentences = [sentence for sentence in prose if sentence.text.count(" ") >= LEAST_SPACES]
    return [*_names(sentences), *_phrases(document, sentences)]


def _is_english(prose: list[PlacedSentence]) -> bool:
    """More than a sixth of an English text's words are stop words."""
    words = " ".join(sentence.text for sentence in prose[:SENTENCES_FOR_THE_LANGUAGE]).lower().split()
    return sum(word in stop_words() for word in words) * 6 > len(words)


def _names(prose: list[PlacedSentence]) -> Iterator[Mention]:
    """The most frequent names, which are known by their capitals."""
    lower_case_words = set(_LOWER_CASE_WORD.findall(" ".join(sentence.text for sentence in prose)))
    counts = Counter[str]()
    people = set[str]()
    for sentence in prose:
        if _is_headline(sentence.text):
            continue
        for capitals in _CAPITALS.finditer(sentence.text):
            name = _name_in(capitals, lower_case_words)
            if name and names_something(name):
                counts[name] += 1
                if _is_person(name, capitals):
                    people.add(name)
    for name, _ in counts.most_common(MOST_NAMES):
        if quoted := sentence_with(name, prose):
            yield Mention(key_of(name), name, How.NAME, quoted.passage_id, quoted.text, name in people)


def _is_headline(text: str) -> bool:
    """More than two thirds of a headline's words have a capital."""
    words = text.split()
    return sum(word[0].isupper() for word in words) * 3 > len(words) * 2


def _name_in(capitals: re.Match[str], lower_case_words: set[str]) -> str:
    """The name in a run of capitalised words, if it has one.

    A single word is none if the document also has it in lower case. A sentence's first word has its capital
    anyway, so it counts only where the sentence tells of it.
    """
    words = capitals[0].split()
    begins_sentence = not _MID_SENTENCE.search(capitals.string[: capitals.start()][-2:])
    if begins_sentence and (
        words[0].lower() in lower_case_words or words[0].lower() in topic_words("orders")
    ):
        words.pop(0)
        begins_sentence = False
    while words and words[0].lower() in plain_words():
        words.pop(0)
        begins_sentence = False
    while words and words[-1].lower() in plain_words():
        words.pop()
    if len(words) != 1:
        return " ".join(words)
    word = words[0]
    is_told_of = _speaks(capitals) or _IS_DESCRIBED.match(capitals.string, capitals.end())
    if word.lower() in lower_case_words or (begins_sentence and not is_told_of):
        return ""
    return word


def _is_person(name: str, capitals: re.Match[str]) -> bool:
    words = name.split()
    if words[0].lower() in topic_words("first_names") and len(words) <= MOST_WORDS_WITH_A_FIRST_NAME:
        return True
    return _speaks(capitals) and looks_like_a_person(name)


def _speaks(capitals: re.Match[str]) -> bool:
    """Whether a word such as "said" follows."""
    return bool(_speaking().match(capitals.string, capitals.end()))


@cache
def _speaking() -> re.Pattern[str]:
    return re.compile(rf",? {wordings.any_of('library_topics', 'speaks')}\b")


def _phrases(document: Studied, prose: list[PlacedSentence]) -> Iterator[Mention]:
    """Only those that the document dwells on: said twice, or also in its title or a heading."""
    counts = Counter[str]()
    for text in dict.fromkeys(sentence.text for sentence in prose):
        counts.update(_phrases_in(text))
    in_headings = set(_phrases_in(document.title))
    for heading in {passage.place for passage in document.passages}:
        in_headings.update(_phrases_in(heading))
    counts.update(in_headings & counts.keys())
    for phrase, count in counts.most_common(MOST_PHRASES):
        has_a_vague_word = not topic_words("vague").isdisjoint(key_of(phrase).split())
        least_count = 3 if has_a_vague_word else 2
        if count < least_count or not names_something(phrase):
            continue
        if quoted := sentence_with(phrase, prose):
            yield Mention(key_of(phrase), phrase, How.PHRASE, quoted.passage_id, quoted.text)


def _phrases_in(text: str) -> Iterator[str]:
    """Each two telling words in a row, unless the second looks like a verb or an adverb."""
    for first, second in pairwise(_WORD_OR_MARK.findall(text.lower())):
        if _is_telling(first) and _is_telling(second) and not second.endswith(("ed", "ly")):
            yield f"{first} {second}"


def _is_telling(word: str) -> bool:
    return len(word) > 2 and word not in plain_words() and "'" not in word and "’" not in word
