"""How well a few typed letters fit a name. It forgives prefixes, initials and one slip in each word."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

Words = tuple[str, ...]
WHOLE = 1.0
FROM_ITS_START = 0.88
BY_WORDS = 0.8
BY_INITIALS = 0.75
WITH_A_SLIP = 0.58
WITHIN_A_WORD = 0.55
FOR_COVERING_IT = 0.08  # at most, by the share of the name that is typed
SHORTEST_FORGIVEN = 4  # letters; a shorter word is one slip from too many others
LONGEST_NAME = 200  # characters that count
_HUMP = re.compile(r"(?<=[a-z]{2})(?=[A-Z][a-z])")
_ACCENT = re.compile("[\u0300-\u036f]")
# Not \W, which takes the vowels of Indic scripts.
_BETWEEN_WORDS = re.compile(r"[\x00-\t\x0b-/:-@\[-`{-\xbf\u2000-\u206f\u3000-\u3003]+")


def spaced(lines: str) -> str:
    """Each line's words, without case and accents, between single spaces. "LibreOffice" is two words."""
    text = _HUMP.sub(" ", lines).casefold()
    if not text.isascii():
        text = _ACCENT.sub("", unicodedata.normalize("NFKD", text))
    return _BETWEEN_WORDS.sub(" ", text)


@lru_cache(8192)
def words_of(name: str) -> Words:
    return tuple(spaced(name[:LONGEST_NAME]).split())


def fit_of(typed: Words, name: Words) -> float:
    """From 0, for no fit at all, to 1."""
    letters = "".join(typed)
    whole = "".join(name)
    if not (letters and whole):
        return 0
    if letters == whole:
        return WHOLE
    covering = FOR_COVERING_IT * min(len(letters) / len(whole), 1)
    if whole.startswith(letters):
        return FROM_ITS_START + covering
    if _each_finds_a_word(typed, name, str.startswith):
        return BY_WORDS + covering
    if is_by_initials(letters, name):
        return BY_INITIALS
    if _begins_but_for_a_slip(whole, letters) or _each_finds_a_word(typed, name, _begins_but_for_a_slip):
        return WITH_A_SLIP + covering
    is_telling = len(letters) >= SHORTEST_FORGIVEN or not letters.isascii()
    return WITHIN_A_WORD if is_telling and letters in whole else 0


def is_by_initials(letters: str, name: Sequence[str]) -> bool:
    """As "vs", "vsc" and "vscode" are of "Visual Studio Code"."""
    if letters[0] != name[0][0]:
        return False
    for count in range(2, len(name) + 1):
        initials = "".join(word[0] for word in name[:count])
        if letters.startswith(initials) and "".join(name[count:]).startswith(letters[count:]):
            return True
    return False


def _each_finds_a_word(typed: Words, name: Words, begins: Callable[[str, str], bool]) -> bool:
    left = list(name)
    for part in sorted(typed, key=len, reverse=True):
        word = next((word for word in left if begins(word, part)), None)
        if word is None:
            return False
        left.remove(word)
    return True


def _begins_but_for_a_slip(word: str, part: str) -> bool:
    """A slip is a letter that is wrong, missing or extra, or two that are swapped. A number has none."""
    if len(part) < SHORTEST_FORGIVEN or not part.isalpha():
        return word.startswith(part)
    if word[0] not in part[:2] and word[1:2] != part[:1] and word[1:3] != part[1:3]:
        return False  # which is quicker to see
    from rapidfuzz.distance import OSA

    lengths = {len(part), len(part) + 1, max(len(part) - 1, SHORTEST_FORGIVEN)}
    return any(OSA.distance(word[:length], part, score_cutoff=1) <= 1 for length in lengths)
