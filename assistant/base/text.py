"""Small pieces of wording that the windows and the command line share."""

import re
from collections.abc import Sequence

WRAPPED_AT = 60  # characters
LINES_AT_A_GLANCE = 6
HASHTAG = re.compile(r"(?<!\S)#([^\W\d][\w/-]{1,60})")


def size_text(byte_count: float) -> str:
    """As in "2.5 GB"."""
    if byte_count >= 1e9:
        return f"{byte_count / 1e9:.1f} GB"
    if byte_count >= 1e6:
        decimals = 1 if byte_count < 1e7 else 0
        return f"{byte_count / 1e6:.{decimals}f} MB"
    return f"{byte_count / 1e3:.0f} kB"


def limit_text(byte_count: int) -> str:
    """A limit of size as a round figure, whether it was set in powers of two or of ten."""
    if byte_count % 2**20 == 0:
        return f"{byte_count >> 20} MB"
    return size_text(byte_count).replace(".0 ", " ")


def one_line(text: str, limit: int) -> str:
    """The text with single spaces, cut to `limit` characters with an ellipsis."""
    line = " ".join(text[: limit * 8].split())
    return line if len(line) <= limit else line[: limit - 1].rstrip() + "…"


def count_text(count: int, noun: str) -> str:
    """As in "1 entry" and "2,000 entries"."""
    plural = f"{noun[:-1]}ies" if re.search("[^aeiou]y$", noun) else f"{noun}s"
    return f"{count:,} {noun if count == 1 else plural}"


def listed(items: Sequence[str]) -> str:
    """As in "tea, milk and bread"."""
    if len(items) < 2:
        return "".join(items)
    return f"{', '.join(items[:-1])} and {items[-1]}"


def revealed(text: str) -> str:
    """The text with escapes for the characters that could hide or reorder a part of it."""
    return "".join(map(_revealed_character, text))


def _revealed_character(character: str) -> str:
    if character.isprintable() or character == "\n":
        return character
    return ascii(character)[1:-1]


def extent_if_long(text: str) -> str:
    """A warning for a text that is to be approved, and cannot be taken in at a glance."""
    lines = text.count("\n") + 1
    lines_when_wrapped = lines + len(text) // WRAPPED_AT
    if lines_when_wrapped <= LINES_AT_A_GLANCE:
        return ""
    return f"This is {count_text(lines, 'line')} and {count_text(len(text), 'character')} long."


def storable(text: str) -> str:
    """Replace lone surrogates, which neither SQLite nor a request can carry."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


_MARKDOWN_MARKS = re.compile(r"([\\`*_\[\]<>#|])")


def as_markdown_text(text: str) -> str:
    """The text on one line, with no mark that Markdown would act on."""
    return _MARKDOWN_MARKS.sub(r"\\\1", " ".join(text.split()))


def capitalised(text: str) -> str:
    """The text with a capital first letter. Unlike `str.capitalize`, it keeps that of "Monday"."""
    return text[:1].upper() + text[1:]
