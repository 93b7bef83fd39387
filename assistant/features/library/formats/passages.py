"""Makes passages that can be cited out of the paragraphs and tables that a reader has found."""

import re
import textwrap
import unicodedata
from collections.abc import Iterable, Sequence
from itertools import zip_longest
from pathlib import PurePosixPath

from assistant.base.errors import InvalidInput
from assistant.base.text import one_line, storable
from assistant.core.language.sentences import sentences_of
from assistant.features.library.documents import Passage
from assistant.features.library.kinds import NOTION_ID
from assistant.privacy.masking import mask_each

LONGEST = 800  # characters of a passage
MAX_CHARACTERS = 5_000_000  # of a document
LONGEST_PLACE = 80
_UNSEEN = re.compile(
    "[\0-\x08\x0e-\x1f\x7f\xad\u034f\u200b\u202a-\u202e\u2060\u2066-\u2069\ufeff\ufffe]|(?<!\\S)\u200c"
)
_SPACES = re.compile(r"[^\S\t]+")  # tabs stay until a table's columns have been looked at
_GAPS = re.compile(r"[ \t]{2,}|\t")
_WRAPPED = re.compile(r"(?<=[^\s.!?:]) *\n(?=[a-z(])")


def short(text: object, limit: int = 200) -> str:
    """Any value as one clean line of limited length, for a title, a name or a place."""
    start = str(text or "")[: limit * 8]  # enough, even if most of it is white space
    if not (start.isascii() and start.isprintable()):
        start = _unwrapped(_clean_lines(start))
    return one_line(start, limit)


def title_of(name: str) -> str:
    """The title that a file's name gives."""
    return short(NOTION_ID.sub("", PurePosixPath(name).stem))


def require_length(characters: int) -> None:
    """Refuses too long a document. Call it before the slow work, so that a refusal comes at once."""
    if characters > MAX_CHARACTERS:
        raise InvalidInput(f"It has more than {MAX_CHARACTERS:,} characters, which is the limit.")


def within_limit(paragraphs: Iterable[Passage]) -> list[Passage]:
    """The paragraphs as a list. It refuses them as soon as they are too long together."""
    taken = []
    characters = 0
    for paragraph in paragraphs:
        characters += len(paragraph.text)
        require_length(characters)
        taken.append(paragraph)
    return taken


def packed(paragraphs: Iterable[Passage]) -> list[Passage]:
    """The paragraphs as passages, with secrets masked. Neighbours of one place share one while they fit."""
    clean = [
        Passage(_clean_lines(paragraph.text), short(paragraph.place, LONGEST_PLACE), paragraph.speaker)
        for paragraph in within_limit(paragraphs)
    ]
    masked = from_headings(mask_each(with_headings(clean)), clean)
    passages: list[Passage] = []
    for paragraph in masked:
        paragraph.text = _unwrapped(paragraph.text)
        if not _has_words(paragraph.text):
            continue
        if passages and _has_room_for(passages[-1], paragraph):
            passages[-1].text += f"\n{paragraph.text}"
        else:
            passages += [Passage(part, paragraph.place, paragraph.speaker) for part in _cut(paragraph.text)]
    return passages


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _has_room_for(passage: Passage, paragraph: Passage) -> bool:
    is_same_place = passage.place == paragraph.place and passage.speaker == paragraph.speaker
    return is_same_place and len(passage.text) + len(paragraph.text) < LONGEST


def _clean_lines(text: str) -> str:
    """The text without empty lines, runs of spaces, and characters that do not show."""
    text = unicodedata.normalize("NFC", _UNSEEN.sub("", storable(text)))
    lines = [_SPACES.sub(" ", line).strip() for line in text.splitlines()]
    return "\n".join(line for line in lines if line)


def _unwrapped(lines: str) -> str:
    """Joins the lines that were only wrapped."""
    return _WRAPPED.sub(" ", _GAPS.sub(" ", lines))


def _cut(text: str) -> list[str]:
    """The text in parts that each fit a passage. It cuts between sentences where it can."""
    if len(text) <= LONGEST:
        return [text]
    pieces = []
    for sentence in sentences_of(text):
        pieces += textwrap.wrap(sentence, LONGEST) if len(sentence) > LONGEST else [sentence]
    parts: list[str] = []
    for piece in pieces:
        if parts and len(parts[-1]) + len(piece) <= LONGEST:
            parts[-1] += f" {piece}"
        else:
            parts.append(piece)
    return parts


def with_headings(paragraphs: Sequence[Passage]) -> list[str]:
    """Two texts for each paragraph: its place, where that is new, and its own.

    Secrets are looked for in these, since a heading can be the label of one.
    """
    texts = []
    last_place = ""
    for paragraph in paragraphs:
        texts.append(paragraph.place if paragraph.place != last_place else "")
        texts.append(paragraph.text)
        last_place = paragraph.place
    return texts


def from_headings(texts: Sequence[str], paragraphs: Sequence[Passage]) -> list[Passage]:
    """The reverse of `with_headings`, for texts that have been changed."""
    new_places = {
        paragraph.place: place for paragraph, place in zip(paragraphs, texts[::2], strict=True) if place
    }
    return [
        Passage(text, new_places.get(paragraph.place, paragraph.place), paragraph.speaker)
        for paragraph, text in zip(paragraphs, texts[1::2], strict=True)
    ]


class HeadedParagraphs:
    """Gathers paragraphs under their headings. A heading that would show nowhere else is kept as text."""

    def __init__(self) -> None:
        self._paragraphs: list[Passage] = []
        self._heading = ""
        self._is_bare = False  # nothing stands under the heading so far

    def begin(self, heading: str) -> None:
        self._end_section()
        self._heading = heading
        self._is_bare = True
        if len(heading) > LONGEST_PLACE:
            self.add(heading)

    def add(self, text: str) -> None:
        if _has_words(text):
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
    """A text for each row, which can be quoted by itself, and one with the headers of empty columns."""
    header, *rows = _masked_table([header, *rows])
    empty_columns = [name for index, name in enumerate(header) if name and _is_empty_column(rows, index)]
    return [*(_row_text(header, row) for row in rows), ", ".join(empty_columns)]


def _is_empty_column(rows: Sequence[Sequence[str]], index: int) -> bool:
    return not any(index < len(row) and row[index] for row in rows)


def _row_text(header: Sequence[str], cells: Sequence[str]) -> str:
    if not any(header):
        return " | ".join(cells)
    named = zip_longest(header, cells, fillvalue="")
    return "; ".join(f"{name}: {cell}" if name else cell for name, cell in named if cell)


def _masked_table(table: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """Masks secrets while it is still a table, since one's label may stand beside it, or head its column."""
    require_length(sum(len(cell) for row in table for cell in row))
    header, *rows = table
    if any(header):
        return _masked_under_header(table, len(header))
    if not rows:
        return [header]
    return [header, *_masked_under_header(rows, len(header))]  # its first row may be the real header


def _masked_under_header(table: Sequence[Sequence[str]], width: int) -> list[Sequence[str]]:
    """Writes the table as Markdown, which the masking understands, and reads back the rows that changed."""
    lines = [_markdown_row(row) for row in table]
    rule = "|---" * width + "|"
    masked_header, _, *masked_rows = mask_each([lines[0], rule, *lines[1:]])
    masked_table: list[Sequence[str]] = []
    for row, line, masked_line in zip(table, lines, [masked_header, *masked_rows], strict=True):
        if masked_line == line:
            masked_table.append(row)
        else:
            masked_table.append([cell.strip() for cell in masked_line[1:].removesuffix("|").split("|")])
    return masked_table


def _markdown_row(row: Sequence[str]) -> str:
    cells = [" ".join(cell.replace("|", "¦").split()) for cell in row]
    return f"| {' | '.join(cells)} |"
