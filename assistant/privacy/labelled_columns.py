"""Finding the secrets in a table: of Markdown, a spreadsheet, or words that only spaces part."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from assistant.privacy.labels import ANY_LABEL, LABEL, NO_FIELD, NO_VALUE, Span, bare, looks_secret

MOST_COLUMNS = 40
LONGEST_TITLE = 40
_TITLE = re.compile(rf"(?i)[\W_]*(?:[\w-]+ ){{0,2}}{LABEL}(?: \([^()]*\))?[\W_]*")
_RULE_BELOW = re.compile(r"\r?\n[ |:]*-")
_USUAL_TITLE = re.compile(r"(?i)(?:web)?site|user ?(?:name)?|login|account|service|url|e-?mail|name")
_LINE = re.compile(r"[^\r\n]+")
_PIN = re.compile(r"\d[\d -]{2,}#?")


class _Header(Struct, frozen=True):
    """What a table's first row says of the rows below it."""

    separator: str
    width: int
    secret_columns: dict[int, bool]  # whether each holds only numbers


def labelled_columns(text: str) -> Iterator[Span]:
    """Where the cells are that stand under, or beside, a title such as "Password"."""
    header = None
    for line in _LINE.finditer(text):
        if ANY_LABEL.search(line[0]):
            separator = next((each for each in "|\t;," if each in line[0]), " ")
            cells = _cells(line, separator)
            may_be_header = separator != "|" or bool(_RULE_BELOW.match(text, line.end()))
            value = _value_beside_label(text, cells, may_be_header=may_be_header)
            if value and header is None and separator in "|\t":
                yield value
                continue
            new = _header_of(text, cells, separator)
            # Within a table, a cell can say "Password manager" and start no new one.
            if new and (header is None or _has_usual_title(text, cells)):
                header = new
                continue
        if header is None or line[0].isspace():
            continue
        cells = _cells(line, header.separator)
        if _is_row(line[0], len(cells), header):
            yield from _secrets_in_row(text, cells, header)
        else:
            header = None


def folded_columns(text: str) -> Iterator[Span]:
    """The same for stored passages, in which a long table has lost its line ends but not its bars."""
    header = None
    for cells, is_first in _folded_rows(text):
        if is_first:
            header = _header_of(text, cells, "|")
        elif header:
            yield from _secrets_in_row(text, cells, header)
        elif value := _value_beside_label(text, cells, may_be_header=False):
            yield value


def _folded_rows(text: str) -> Iterator[tuple[list[Span], bool]]:
    """Each row, and whether it is its table's first. Only a blank lies between the bars of two rows."""
    bars = [each.start() for each in re.finditer(r"(?<!\\)\|", text)]
    gaps = [bare(text, left + 1, right) for left, right in pairwise(bars)]
    is_blank = [not text[start:end].strip() for start, end in gaps] + [True]
    at = 0
    width = 0
    while at < len(gaps):
        starts_line = bars[at] == 0 or text[bars[at] - 1] == "\n"
        continues = width > 0 and is_blank[at - 1]
        if starts_line:
            first_row = gaps[at : is_blank.index(True, at + 1)]
            continues = continues and not _has_usual_title(text, first_row)
        if not continues:
            width = len(first_row) if starts_line else 0
        if width:
            yield gaps[at : at + width], not continues
        at += width + 1


def _cells(line: re.Match[str], separator: str) -> list[Span]:
    text = line.string
    if separator == " ":
        return [each.span() for each in re.compile(r"\S+").finditer(text, *line.span())]
    mark = re.escape(separator)
    cell = re.compile(rf'(?:^|(?<={mark}))(?: *"[^"]*")?(?:\\{mark}|[^{mark}])*', re.MULTILINE)
    spans = [bare(text, *each.span()) for each in cell.finditer(text, *line.span())]
    return spans[1:] if separator == "|" and line[0].lstrip().startswith("|") else spans


def _has_usual_title(text: str, cells: Sequence[Span]) -> bool:
    return any(_USUAL_TITLE.fullmatch(text[start:end]) for start, end in cells)


def _header_of(text: str, cells: Sequence[Span], separator: str) -> _Header | None:
    """Commas and spaces part the words of any sentence, so such a header needs more to show for it."""
    titles = [text[start:end] for start, end in cells]
    if not 1 < len(titles) <= MOST_COLUMNS or max(map(len, titles)) > LONGEST_TITLE:
        return None
    if separator in " ,;" and not _has_usual_title(text, cells):
        return None
    if separator == " " and not all(title.isalpha() and title[0].isupper() for title in titles):
        return None
    is_among_accounts = _has_usual_title(text, cells)
    labels = [_label_in(title, is_among_accounts=is_among_accounts) for title in titles]
    columns = {index: bool(label["number"]) for index, label in enumerate(labels) if label}
    return _Header(separator, len(titles), columns) if columns else None


def _label_in(title: str, *, is_among_accounts: bool = False) -> re.Match[str] | None:
    """The label that a column's title is, if any. Of "Password / PIN", the wider one."""
    if NO_FIELD.search(title):
        return None
    matches = [_TITLE.fullmatch(part) for part in title[:LONGEST_TITLE].split("/")]
    labels = [label for label in matches if label and (is_among_accounts or not label["unclear"])]
    return min(labels, key=lambda label: bool(label["number"]), default=None)


def _is_row(line: str, cells: int, header: _Header) -> bool:
    if header.separator == " ":
        return 1 < cells <= 2 * header.width and not line.endswith((".", ":"))
    if header.separator in ",;":
        return cells == header.width and not line.endswith(".")
    return cells > 1


def _secrets_in_row(text: str, cells: Sequence[Span], header: _Header) -> Iterator[Span]:
    if header.separator == " " and len(cells) != header.width:  # a cell has spaces, so columns tell nothing
        yield from (cell for cell in cells if looks_secret(text[slice(*cell)]))
        return
    for index, is_number in header.secret_columns.items():
        value = text[slice(*cells[index])] if index < len(cells) else ""
        if is_number:
            is_secret = bool(_PIN.fullmatch(value))
        else:
            is_secret = len(value.strip("-: ")) > 2 and value.lower() not in ("yes", "none", "n/a")
        if is_secret:
            yield cells[index]


def _value_beside_label(text: str, cells: Sequence[Span], *, may_be_header: bool) -> Span | None:
    """In a row such as `| Password | hunter2 |`."""
    label = _label_in(text[slice(*cells[0])]) if len(cells) > 1 else None
    if label is None:
        return None
    value = text[slice(*cells[1])]
    if label["number"]:
        return cells[1] if _PIN.fullmatch(value) else None
    is_title = value[:1].isupper() and value.replace(" ", "").isalpha()
    if (is_title and may_be_header) or _USUAL_TITLE.fullmatch(value):
        return None
    if len(value) < 4 or NO_VALUE.match(value):
        return None
    return cells[1]
