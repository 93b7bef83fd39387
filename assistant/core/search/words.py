"""Prepares texts for the index and queries for searching it, and cuts texts into passages and excerpts."""

import re
import unicodedata
from collections.abc import Sequence

from assistant.base import wordings
from assistant.base.text import one_line
from assistant.core.language.sentences import sentences_of
from assistant.core.language.stems import stem
from assistant.core.language.verbs import forms_of, plain_stem

MAX_TERMS = 24
MAX_INDEXED = 200_000  # characters of one text
PASSAGE_WORDS = 50
MAX_PASSAGES = 100
CHARACTERS_A_WORD = 6
SHORTEST_ROOT = 3  # letters; fewer would be found in nearly any sentence
SENTENCES_OF_EXCERPT = 20  # more than any excerpt has room for
# Thai, Lao, Khmer, kana, Han and Hangul: scripts with no spaces, or with endings joined on.
_UNSPACED = "\u0e00-\u0eff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U0003134f"
_EMOJI = "\U0001f300-\U0001faff\u2600-\u27bf"
_BETWEEN_WORDS = r"\s\x00-/:-@\[-`{-\xbf\u2000-\u303f"  # not \W, which takes the vowels of Indic scripts
# Such wide ranges are slow to compile, so that waits for their first use.
_SIGN = f"[{_UNSPACED}{_EMOJI}]"
_TERM = f'"([^"]+)"|([{_UNSPACED}]+)|([{_EMOJI}])|([^{_BETWEEN_WORDS}{_UNSPACED}{_EMOJI}]+)'


def stop_words() -> frozenset[str]:
    """Returns the words that are too common to tell texts apart."""
    return wordings.words("stop_words", "stop_words")


def has_telling_word(terms: list[str]) -> bool:
    """Whether any of the terms is more than a stop word."""
    return not stop_words().issuperset(terms)


def indexed_form(text: str) -> str:
    """Returns the text as it is indexed. An emoji, or a sign of a script without spaces, becomes a word."""
    text = unicodedata.normalize("NFKC", text[:MAX_INDEXED]).casefold().replace("\0", " ")
    return re.sub(_SIGN, _sign_as_word, text)


def _sign_as_word(sign: re.Match[str]) -> str:
    return f" u{ord(sign[0]):x}x "


def terms_of(query: str) -> list[str]:
    """Returns what to search for: the query's words, its pairs of signs, and what stands in quotes.

    Stop words count only where there is nothing else.
    """
    terms: list[str] = []
    text = unicodedata.normalize("NFKC", query).casefold().replace("“", '"').replace("”", '"')
    for phrase, signs, emoji, word in re.findall(_TERM, text):
        if phrase:
            terms += [phrase, *terms_of(phrase)]
        elif signs:
            terms += [signs[start : start + 2] for start in range(max(len(signs) - 1, 1))]
        else:
            terms.append(emoji or word)
    terms = list(dict.fromkeys(terms))
    telling = [term for term in terms if term not in stop_words()]
    return (telling or terms)[:MAX_TERMS]


def telling_terms(text: str) -> list[str]:
    """Returns the text's terms without any stop word."""
    return [term for term in terms_of(text) if term not in stop_words()]


def with_other_forms(terms: list[str]) -> list[str]:
    """Returns the terms, and the forms of their verbs that no ending leads to."""
    stems = set(map(stem, terms))
    others = [form for term in terms for form in forms_of(term) if stem(form) not in stems]
    return [*terms, *dict.fromkeys(others)]


def as_phrase(term: str) -> str:
    """Writes a term as a phrase of FTS5's syntax, in which only the quote is special."""
    words = indexed_form(term).replace('"', " ")
    return f'"{words}"'


def passages_of(text: str, most_words: int = PASSAGE_WORDS) -> list[str]:
    """Cuts a text into passages of as many whole sentences as fit. Only its white space is changed."""
    longest = most_words * CHARACTERS_A_WORD
    passages = [""]
    for sentence in sentences_of(text[: longest * MAX_PASSAGES]):
        for start in range(0, len(sentence), longest):
            piece = sentence[start : start + longest]
            if passages[-1] and len(passages[-1]) + len(piece) > longest:
                passages.append("")
            ends_with_its_line = start == 0 and passages[-1][-1:].isalnum()  # as a table's row does
            joint = "\n" if ends_with_its_line else " "
            passages[-1] = f"{passages[-1]}{joint}{piece}".lstrip()
    return passages[:MAX_PASSAGES]


def excerpt_of(text: str, terms: list[str], length: int) -> str:
    """Returns up to `length` characters of the text, from the sentence on that has most of the terms."""
    if len(text) <= length:
        return " ".join(text.split())
    sentences = sentences_of(text[:MAX_INDEXED]) or [""]
    roots = [_root_of(term) for term in terms]
    counts = [sum(root in sentence for root in roots) for sentence in map(str.casefold, sentences)]
    best = counts.index(max(counts))
    excerpt = one_line(" ".join(sentences[best : best + SENTENCES_OF_EXCERPT]), length)
    return f"…{excerpt}" if best else excerpt


def share_of_terms(terms: Sequence[str], text: str) -> float:
    """Returns the share of the terms that the text has, in whichever form."""
    folded = unicodedata.normalize("NFKC", text).casefold()
    stems = {plain_stem(word) for word in re.findall(r"\w+", folded)}
    present = [term for term in terms if plain_stem(term) in stems or (not term.isascii() and term in folded)]
    return len(present) / len(terms) if terms else 0


def _root_of(term: str) -> str:
    """Returns the letters that a term's forms begin with: "batter" for the stem "batteri"."""
    root = stem(term).removesuffix("i")
    while not term.startswith(root):
        root = root[:-1]
    return root if len(root) >= SHORTEST_ROOT else term


def places_of_terms(terms: Sequence[str], text: str) -> list[tuple[int, int]]:
    """Returns where the text has the terms, in whichever form, as starts and ends in their order."""
    stems = {plain_stem(term) for term in terms}
    unspaced = [re.escape(term) for term in terms if re.match(_SIGN, term)]
    words = re.finditer("|".join([*unspaced, _SIGN, f"[^{_BETWEEN_WORDS}{_UNSPACED}{_EMOJI}]+"]), text)
    return [word.span() for word in words if plain_stem(word[0]) in stems]
