"""Tells which of an export's files a header belongs to, and where its columns are."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from enum import Enum, auto
from functools import cached_property

from assistant.base.wordings import lines
from assistant.core.files.sheets import folded
from assistant.features.health.records import Record, RecordKind, Values

HEADERS = "health_export_columns"  # the file of wordings
LONGEST_HEADER = 200  # characters
_LAST_BRACKETS = re.compile(r"\s*\([^()]*\)\s*$")
_ANY_BRACKETS = re.compile(r"\(.*?\)")
KindsAndRecords = Iterator[tuple[RecordKind, Record]]


class CellType(Enum):
    """How the cells of a column are read."""

    NUMBER = auto()
    TIME = auto()
    ZONE = auto()
    TRUTH = auto()
    TEXT = auto()


@dataclass(frozen=True, eq=False)
class ExportColumn:
    """A column that an export may have. Its headers, in each language, are in the file of wordings."""

    key: str
    cell_type: CellType = CellType.NUMBER
    _: KW_ONLY
    low: float = 0  # what is possible, in the file's unit; a zero below that means unknown
    high: float = 0
    factor: float = 1  # to the stored unit
    section: str = ""  # of its headers, where that is not named as its key
    header_unit: str = ""  # follows each of its headers, in brackets
    unit: str = ""  # where another column has the same key and another unit

    @property
    def headers(self) -> Sequence[str]:
        names = lines(HEADERS, self.section or self.key)
        return [f"{name} ({self.header_unit})" for name in names] if self.header_unit else names

    def spellings(self) -> Iterator[str]:
        """Programs that re-save a header drop its unit or its accented letters, or spell its sign out."""
        headers = list(self.headers)
        if not self.unit:  # otherwise the header must tell which unit it is
            headers += [_LAST_BRACKETS.sub("", header) for header in self.headers]
            headers += [_ANY_BRACKETS.sub("", header) for header in self.headers]
        for header in headers:
            for sign in ("", "pct", "percent"):
                spelt = header.replace("%", sign)
                yield folded(spelt)
                yield folded(spelt.encode("ascii", "ignore").decode())


@dataclass(frozen=True, eq=False)
class ExportForm:
    """One kind of file in an export, and the keys of the columns by which it is known."""

    maker: str
    columns: Sequence[ExportColumn]
    # Makes a row's records, given where the row is, its values and the file's layout.
    records: Callable[[str, Values, "ExportLayout"], Iterable[tuple[RecordKind, Record]]]
    _: KW_ONLY
    needs_all: Sequence[str]
    needs_one: Sequence[str]
    proofs: Sequence[str] = ()  # without one of these too, it may be something else
    holds: str = ""  # in words, where there is such a doubt
    redundant: ExportColumn | None = None  # it only repeats what other columns say

    @cached_property
    def by_spelling(self) -> Mapping[str, ExportColumn]:
        columns: dict[str, ExportColumn] = {}
        for column in self.columns:
            columns |= dict.fromkeys(column.spellings(), column)
        return columns

    @cached_property
    def by_bare_header(self) -> Mapping[str, ExportColumn]:
        columns: dict[str, ExportColumn] = {}
        for column in self.columns:
            columns |= dict.fromkeys(map(bare, column.headers), column)
        return columns


@dataclass(frozen=True)
class ExportLayout:
    """Where one file has the columns of its form."""

    form: ExportForm
    places: Mapping[ExportColumn, int]
    odd_units: Mapping[str, str]  # by key, the headers that are known but for their unit

    @property
    def keys(self) -> set[str]:
        """Those of the columns that can be read."""
        return {column.key for column in self.places}

    @property
    def is_proven(self) -> bool:
        """Whether it is surely an export, rather than some other table with a few such columns."""
        if not self.form.proofs:
            return True
        return any(key in self.keys or key in self.odd_units for key in self.form.proofs)

    @property
    def lacks_a_unit(self) -> bool:
        """Whether the very figure that the file is about has no known unit."""
        return self.keys.isdisjoint(self.form.needs_one)

    def known_places(self, header: Sequence[str]) -> set[int]:
        """The places of the columns that are read, and of those whose unit is not known."""
        return {*self.places.values(), *map(header.index, self.odd_units.values())}


def bare(header: str) -> str:
    """A header without its unit, case, accents and spaces."""
    return folded(_LAST_BRACKETS.sub("", unicodedata.normalize("NFKC", header)))


def layout_of(header: Sequence[str], forms: Sequence[ExportForm]) -> ExportLayout | None:
    """The header's layout in the first form that fits it."""
    if len(header) < 2:
        return None
    spellings = [folded(name[:LONGEST_HEADER]) for name in header]
    for form in forms:
        places = _places(spellings, form)
        keys = {column.key for column in places}
        if not keys.issuperset(form.needs_all):
            continue
        odd_units = _headers_with_odd_units(header, form, keys)
        if any(key in keys or key in odd_units for key in form.needs_one):
            return ExportLayout(form, places, odd_units)
    return None


def _places(spellings: list[str], form: ExportForm) -> dict[ExportColumn, int]:
    """From right to left, so that of two columns for one key, the left one is the one that counts."""
    places = {}
    for place in reversed(range(len(spellings))):
        if column := form.by_spelling.get(spellings[place]):
            places[column] = place
    return places


def _headers_with_odd_units(header: Sequence[str], form: ExportForm, read_keys: set[str]) -> dict[str, str]:
    odd_units = {}
    for name in header:
        column = form.by_bare_header.get(bare(name[:LONGEST_HEADER]))
        if column and column.key not in read_keys:
            odd_units[column.key] = name
    return odd_units
