"""From paragraphs to passages that can be cited."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import PurePosixPath

from assistant.base.errors import InvalidInput
from assistant.base.text import one_line, storable
from assistant.core.search.words import sentences_of
from assistant.features.library.documents import Passage
from assistant.features.library.kinds import NOTION_ID
from assistant.privacy.masking import mask_each

LONGEST, MAX_CHARACTERS = 800, 5_000_000
LONGEST_PLACE = 80
_UNSEEN = re.compile(
    "[\0-\x08\x0e-\x1f\x7f\xad\u034f\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe]|(?<!\\S)\u200c"
)
_SPACES = re.compile(r"[^\S\t]+")  # tabs stay until a table's columns have been looked at
_GAPS = re.compile(r"[ \t]{2,}|\t")
_WRAPPED = re.compile(r"(?<=[^\s.!?:]) *\n(?=[a-z(])")


def _lines_of(text: str) -> str:
    """Without empty lines, runs of spaces, and characters that do not show."""
    text = unicodedata.normalize("NFC", _UNSEEN.sub("", storable(text)))
    return "\n".join(filter(None, (_SPACES.sub(" ", line).strip() for line in text.splitlines())))


def tidy(text: str) -> str:
    """Lines that were only wrapped are joined."""
    return _joined(_lines_of(text))


def _joined(lines: str) -> str:
    return _WRAPPED.sub(" ", _GAPS.sub(" ", lines))


def short(text: object, limit: int = 200) -> str:
    start = str(text or "")[: limit * 8]
    return one_line(start if start.isascii() and start.isprintable() else tidy(start), limit)


def title_of(name: str) -> str:
    return short(NOTION_ID.sub("", PurePosixPath(name).stem))


def _parts(text: str) -> list[str]:
    parts = [""]
    for sentence in sentences_of(text):
        for piece in textwrap.wrap(sentence, LONGEST) if len(sentence) > LONGEST else [sentence]:
            parts += [""] * (len(parts[-1]) + len(piece) > LONGEST and bool(parts[-1]))
            parts[-1] = f"{parts[-1]} {piece}".lstrip()
    return parts


def require_length(characters: int) -> None:
    """Call it before the slow work, so that a refusal comes at once."""
    if characters > MAX_CHARACTERS:
        raise InvalidInput(f"It has more than {MAX_CHARACTERS:,} characters, which is the limit.")


def within_limit(paragraphs: Iterable[Passage]) -> list[Passage]:
    taken = []
    characters = 0
    for each in paragraphs:
        characters += len(each.text)
        require_length(characters)
        taken.append(each)
    return taken


class HeadedParagraphs:
    """Paragraphs under their headings. A heading that would show nowhere else is kept as text."""

    def __init__(self) -> None:
        self._paragraphs: list[Passage] = []
        self._heading = ""
        self._is_bare = False

    def begin(self, heading: str) -> None:
        self._end_section()
        self._heading = heading
        self._is_bare = True
        if len(heading) > LONGEST_PLACE:
            self.add(heading)

    def add(self, text: str) -> None:
        if any(map(str.isalnum, text)):
            self._paragraphs.append(Passage(text, self._heading))
            self._is_bare = False

    def _end_section(self) -> None:
        if self._is_bare:
            self._paragraphs.append(Passage(self._heading))
            self._is_bare = False

    def paragraphs(self) -> list[Passage]:
        self._end_section()
        return self._paragraphs


def table_texts(header: Sequence[str], rows: Sequence[Sequence[str]]) -> list[str]:
    """A text for each row, which can be quoted by itself; and one with the headers of empty columns."""
    masked = _masked([header, *rows])
    header = masked[0]
    rows = masked[1:]
    empty = [
        name for at, name in enumerate(header) if name and not any(any(row[at : at + 1]) for row in rows)
    ]
    return [*(_row_text(header, row) for row in rows), ", ".join(empty)]


def _row_text(header: Sequence[str], cells: Sequence[str]) -> str:
    if not any(header):
        return " | ".join(cells)
    named = zip_longest(header, cells, fillvalue="")
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in named if cell)


def _masked(table: Sequence[Sequence[str]]) -> Sequence[Sequence[str]]:
    """While it is still a table, since a secret's label may stand beside it, or head its column."""
    require_length(sum(len(cell) for row in table for cell in row))
    lines = [f"| {' | '.join(' '.join(cell.replace('|', '¦').split()) for cell in row)} |" for row in table]
    # Where it has no header, its first row may be one.
    rule_at = 1 if any(table[0]) else 2
    hidden = mask_each([*lines[rule_at - 1 : rule_at], "|---" * len(table[0]) + "|", *lines[rule_at:]])
    masked_lines = [*lines[: rule_at - 1], hidden[0], *hidden[2:]][: len(lines)]
    return [
        cells if masked == line else [each.strip() for each in masked[1:].removesuffix("|").split("|")]
        for cells, line, masked in zip(table, lines, masked_lines, strict=True)
    ]


def with_headings(paragraphs: Sequence[Passage]) -> list[str]:
    """Two texts for each paragraph: its place, where that is new, and its own. A heading can be a label."""
    texts = []
    for before, each in zip([Passage(""), *paragraphs], paragraphs, strict=False):
        texts += [each.place if each.place != before.place else "", each.text]
    return texts


def from_headings(texts: Sequence[str], paragraphs: Sequence[Passage]) -> list[Passage]:
    """The reverse of `with_headings`, for texts that have been changed."""
    places = {each.place: place for each, place in zip(paragraphs, texts[::2], strict=True) if place}
    return [
        Passage(text, places.get(each.place, each.place), each.speaker)
        for each, text in zip(paragraphs, texts[1::2], strict=True)
    ]


def packed(paragraphs: Iterable[Passage]) -> list[Passage]:
    """With secrets masked. Neighbours of one place share a passage while they fit."""
    plain = [
        Passage(_lines_of(it.text), short(it.place, LONGEST_PLACE), it.speaker)
        for it in within_limit(paragraphs)
    ]
    passages: list[Passage] = []
    for each in from_headings(mask_each(with_headings(plain)), plain):
        text, place, last = _joined(each.text), each.place, passages[-1] if passages else None
        if not any(map(str.isalnum, text)):
            continue
        if last and (last.place, last.speaker) == (place, each.speaker) and len(last.text + text) < LONGEST:
            last.text += f"\n{text}"
        else:
            passages += [
                Passage(it, place, each.speaker) for it in (_parts(text) if len(text) > LONGEST else [text])
            ]
    return passages
