"""Reads a PDF's page as its writer typed it: words whole, and in the order of reading."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import Struct

# Both are shares of a letter's height.
LINE_APART = 0.6
WORD_APART = 0.15
# pdfium puts one of these marks for a hyphen at the end of a line.
_BROKEN_WORD = re.compile(r"(\w*)[\x02\ufffe]\s*(\w*)")
_RIGHT_TO_LEFT = re.compile(
    "[\u05d0-\u05ff\u0620-\u064a\u066e-\u06d3\u0700-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
)
_TURNED_BRACKETS = re.compile(r"\)([^()]*)\(")
_WRAPPED = re.compile(r"(?<=[^\n]{45}[^.!?:\r\n])\r?\n")  # a long line was only wrapped


def text_of(page: Any) -> str:
    """The page's text, with pdfium's marks for hyphens still in it."""
    text_page = page.get_textpage()
    text: str = text_page.get_text_range()
    if _RIGHT_TO_LEFT.search(text):
        text = "\n".join(map(_in_reading_order, _lines_of(text_page)))
    return _WRAPPED.sub(" ", text)


def with_words_whole(pages: list[str]) -> list[str]:
    """Mends the words that were broken at the end of a line. That of "self-contained" keeps its hyphen."""
    own_words = set(re.findall(r"\w+(?:-\w+)*", _BROKEN_WORD.sub(" ", "\n".join(pages)).lower()))

    def mended(broken: re.Match[str]) -> str:
        first, rest = broken.groups()
        return f"{first}-{rest}" if _has_its_own_hyphen(first, rest, own_words) else first + rest

    return [_BROKEN_WORD.sub(mended, page) for page in pages]


def _has_its_own_hyphen(first: str, rest: str, own_words: set[str]) -> bool:
    """The document's own spelling decides, or else an English dictionary."""
    joined = (first + rest).lower()
    if not (first and rest) or joined in own_words:
        return False
    goes_on_with_a_name = rest.istitle() and len(rest) > 1
    if f"{first}-{rest}".lower() in own_words or not joined.isalpha() or goes_on_with_a_name:
        return True
    english = _english()
    return joined not in english and first.lower() in english and rest.lower() in english


@cache
def _english() -> Any:
    from spellchecker import SpellChecker

    return SpellChecker(language="en")


class _Letter(Struct):
    """A letter, or the letters of one glyph, with its place on the page."""

    text: str
    left: float
    right: float
    middle: float  # of its height
    height: float

    def is_on_line_of(self, other: "_Letter") -> bool:
        return abs(self.middle - other.middle) <= LINE_APART * max(self.height, other.height)

    def belongs_to(self, glyph: "_Letter") -> bool:
        """Whether it is a vowel mark on that glyph, or another letter of it."""
        is_in_same_place = self.left == glyph.left and self.right == glyph.right
        return is_in_same_place or bool(unicodedata.combining(self.text))


def _lines_of(text_page: Any) -> Iterator[list[_Letter]]:
    """The lines by where the letters stand. pdfium's own order turns words around in mixed directions."""
    from pypdfium2 import raw

    line: list[_Letter] = []
    for index in range(text_page.count_chars()):
        if raw.FPDFText_IsGenerated(text_page, index):
            continue
        left, bottom, right, top = text_page.get_charbox(index, loose=True)
        text = chr(raw.FPDFText_GetUnicode(text_page, index))
        letter = _Letter(text, left, right, (top + bottom) / 2, top - bottom)
        if line and not letter.is_on_line_of(line[0]):
            yield line
            line = []
        line.append(letter)
    if line:
        yield line


def _as_seen(line: list[_Letter]) -> list[str]:
    """The line's glyphs from left to right, with a space in each gap."""
    first, *others = sorted(line, key=lambda letter: round(letter.left + letter.right))
    glyphs = [first]
    for letter in others:
        last = glyphs[-1]
        if letter.belongs_to(last):
            # pdfium turns the letters of an Arabic ligature around, as if each had a place of its own.
            is_turned = _RIGHT_TO_LEFT.match(letter.text)
            last.text = letter.text + last.text if is_turned else last.text + letter.text
            continue
        if letter.left - last.right > WORD_APART * letter.height:
            glyphs.append(_Letter(" ", last.right, letter.left, letter.middle, letter.height))
        glyphs.append(letter)
    return [glyph.text for glyph in glyphs]


def _in_reading_order(line: list[_Letter]) -> str:
    """Most of its letters give a line's direction. A stretch of the other direction keeps its own order."""
    glyphs = _as_seen(line)
    leftward_count = sum(map(_runs_left, glyphs))
    letter_count = sum(glyph[0].isalpha() for glyph in glyphs)
    line_runs_left = leftward_count * 2 > letter_count
    if line_runs_left:
        glyphs.reverse()
    kinds = "".join(_kind_of(glyph, line_runs_left=line_runs_left) for glyph in glyphs)
    other_stretch = r"[ON](?:[ON .]*O)?N*(?:\.N+)*" if line_runs_left else r"O(?:[ON .]*O)?"
    for stretch in re.finditer(other_stretch, kinds):
        start, end = stretch.span()
        glyphs[start:end] = reversed(glyphs[start:end])
    text = unicodedata.normalize("NFKC", "".join(glyphs))
    # Programs differ in whether they store a bracket as it looks or as it was typed.
    if text.find(")") < text.find("("):
        return _TURNED_BRACKETS.sub(r"(\1)", text)
    return text


def _runs_left(glyph: str) -> bool:
    return bool(_RIGHT_TO_LEFT.search(glyph))


def _kind_of(glyph: str, *, line_runs_left: bool) -> str:
    """N for a digit, S for the line's direction, O for the other, a dot for what may stand in a number."""
    if glyph[0].isdigit():
        return "N"
    if glyph[0].isalpha():
        return "S" if _runs_left(glyph) == line_runs_left else "O"
    return "." if glyph in ".,:/-" else " "
