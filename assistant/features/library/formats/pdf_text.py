"""A PDF's page as its writer typed it: words whole, and in the order of reading."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import Any

from msgspec import Struct

# pdfium puts one of these marks for a hyphen at the end of a line.
_BROKEN_WORD = re.compile(r"(\w*)[\x02\ufffe]\s*(\w*)")
_RIGHT_TO_LEFT = re.compile(
    "[\u05d0-\u05ff\u0620-\u064a\u066e-\u06d3\u0700-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]"
)
_TURNED_BRACKETS = re.compile(r"\)([^()]*)\(")
_WRAPPED = re.compile(r"(?<=[^\n]{45}[^.!?:\r\n])\r?\n")  # a long line was only wrapped


def text_of(page: Any) -> str:
    """With its marks for hyphens still in it."""
    text_page = page.get_textpage()
    text: str = text_page.get_text_range()
    if _RIGHT_TO_LEFT.search(text):
        text = "\n".join(map(_in_reading_order, _lines_of(text_page)))
    return _WRAPPED.sub(" ", text)


def with_words_whole(pages: list[str]) -> list[str]:
    """A hyphen at the end of a line may be the word's own, as in "self-contained"."""
    own_words = set(re.findall(r"\w+(?:-\w+)*", _BROKEN_WORD.sub(" ", "\n".join(pages)).lower()))

    def mended(broken: re.Match[str]) -> str:
        first, rest = broken.groups()
        return f"{first}-{rest}" if _has_its_own_hyphen(first, rest, own_words) else first + rest

    return [_BROKEN_WORD.sub(mended, each) for each in pages]


def _has_its_own_hyphen(first: str, rest: str, own_words: set[str]) -> bool:
    """The document's own spelling decides, or else an English dictionary."""
    joined = (first + rest).lower()
    if not (first and rest) or joined in own_words:
        return False
    if f"{first}-{rest}".lower() in own_words or not joined.isalpha() or (rest.istitle() and len(rest) > 1):
        return True
    english = _english()
    return joined not in english and first.lower() in english and rest.lower() in english


@cache
def _english() -> Any:
    from spellchecker import SpellChecker

    return SpellChecker(language="en")


class _Letter(Struct):
    text: str
    left: float
    right: float
    middle: float  # of its height
    height: float


def _lines_of(text_page: Any) -> Iterator[list[_Letter]]:
    """By where the letters stand. pdfium's own order turns words around where directions are mixed."""
    from pypdfium2 import raw

    line: list[_Letter] = []
    for index in range(text_page.count_chars()):
        if raw.FPDFText_IsGenerated(text_page, index):
            continue
        left, bottom, right, top = text_page.get_charbox(index, loose=True)
        text = chr(raw.FPDFText_GetUnicode(text_page, index))
        letter = _Letter(text, left, right, (top + bottom) / 2, top - bottom)
        if line and abs(letter.middle - line[0].middle) > 0.6 * max(letter.height, line[0].height):
            yield line
            line = []
        line.append(letter)
    if line:
        yield line


def _as_seen(line: list[_Letter]) -> list[str]:
    """From left to right. Letters of one glyph, and a letter with its vowel marks, stay together."""
    glyphs: list[_Letter] = []
    for letter in sorted(line, key=lambda it: round(it.left + it.right)):
        last = glyphs[-1] if glyphs else None
        if last and (
            unicodedata.combining(letter.text) or (letter.left, letter.right) == (last.left, last.right)
        ):
            # pdfium turns the letters of an Arabic ligature around, as if each had a place of its own.
            is_turned = _RIGHT_TO_LEFT.match(letter.text)
            last.text = letter.text + last.text if is_turned else last.text + letter.text
            continue
        if last and letter.left - last.right > 0.15 * letter.height:
            glyphs.append(_Letter(" ", last.right, letter.left, letter.middle, letter.height))
        glyphs.append(letter)
    return [each.text for each in glyphs]


def _in_reading_order(line: list[_Letter]) -> str:
    """Most of its letters give a line's direction. A stretch of the other direction keeps its own order."""
    glyphs = _as_seen(line)
    leftwards = [bool(_RIGHT_TO_LEFT.search(each)) for each in glyphs]
    runs_left = sum(leftwards) * 2 > sum(each[0].isalpha() for each in glyphs)
    if runs_left:
        glyphs.reverse()
        leftwards.reverse()
    # O for the other direction, N for a digit, S for the line's own, a dot for what may stand in a number.
    kinds = "".join(
        _kind_of(glyph, is_own=left == runs_left) for glyph, left in zip(glyphs, leftwards, strict=True)
    )
    other_stretch = r"[ON](?:[ON .]*O)?N*(?:\.N+)*" if runs_left else r"O(?:[ON .]*O)?"
    for stretch in re.finditer(other_stretch, kinds):
        glyphs[slice(*stretch.span())] = reversed(glyphs[slice(*stretch.span())])
    text = unicodedata.normalize("NFKC", "".join(glyphs))
    # Programs differ in whether they store a bracket as it looks or as it was typed.
    return _TURNED_BRACKETS.sub(r"(\1)", text) if text.find(")") < text.find("(") else text


def _kind_of(glyph: str, *, is_own: bool) -> str:
    if glyph[0].isdigit():
        return "N"
    if glyph[0].isalpha():
        return "S" if is_own else "O"
    return "." if glyph in ".,:/-" else " "
