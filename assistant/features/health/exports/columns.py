"""Which of an export's files a header belongs to, and where its columns are."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from assistant.core.files.sheets import folded
from assistant.features.health.records import Record, RecordKind

_UNIT = re.compile(r"\s*\([^()]*\)\s*$")


@dataclass(frozen=True, eq=False)
class Column:
    key: str
    names: str  # in each language, with bars between
    reads: str = "number"  # or time, zone, truth, text
    low: float = 0  # what is possible, in the file's unit; zero below it is unknown
    high: float = 0
    factor: float = 1  # to the stored unit
    unit: str = ""  # where another column has the same key and another unit


def bare(name: str) -> str:
    return folded(_UNIT.sub("", unicodedata.normalize("NFKC", name)))


def _spellings(name: str, *, needs_unit: bool) -> Iterable[str]:
    """Programs that re-save a header drop its unit or its accented letters, or spell its sign out."""
    for each in (name, *(() if needs_unit else (_UNIT.sub("", name), re.sub(r"\(.*?\)", "", name)))):
        for sign in ("", "pct", "percent"):
            yield folded(spelt := each.replace("%", sign))
            yield folded(spelt.encode("ascii", "ignore").decode())


@dataclass(frozen=True, eq=False)
class Form:
    """One kind of file."""

    maker: str
    columns: Sequence[Column]
    needs: Sequence[str]  # all of these keys
    shows: Sequence[str]  # and one of these
    records: Callable[[str, dict[str, Any], "Layout"], Iterable[tuple[RecordKind, Record]]]
    proofs: Sequence[str] = ()  # without one of these too, it may be something else
    holds: str = ""  # in words, where there is such a doubt
    repeats: str = ""  # the names of a column that only repeats others

    @cached_property
    def by_name(self) -> Mapping[str, Column]:
        return {
            spelling: column
            for column in self.columns
            for name in column.names.split("|")
            for spelling in _spellings(name, needs_unit=bool(column.unit))
        }

    @cached_property
    def repeating_names(self) -> set[str]:
        return {
            each for name in self.repeats.split("|") if name for each in _spellings(name, needs_unit=False)
        }

    @cached_property
    def by_bare_name(self) -> Mapping[str, Column]:
        return {bare(name): column for column in self.columns for name in column.names.split("|")}


@dataclass(frozen=True)
class Layout:
    form: Form
    places: Mapping[Column, int]
    odd_units: Mapping[str, str]  # by key, the headers that are known but for their unit

    @property
    def is_proven(self) -> bool:
        keys = {*(each.key for each in self.places), *self.odd_units}
        return not self.form.proofs or not keys.isdisjoint(self.form.proofs)

    @property
    def lacks_a_unit(self) -> bool:
        """Of the one figure that the file is about."""
        return {each.key for each in self.places}.isdisjoint(self.form.shows)


def layout_of(header: Sequence[str], forms: Sequence[Form]) -> Layout | None:
    if len(header) < 2:
        return None
    names = [folded(each[:200]) for each in header]
    for form in forms:
        places = {
            form.by_name[name]: at for at, name in reversed(list(enumerate(names))) if name in form.by_name
        }
        keys = {each.key for each in places}
        if not keys.issuperset(form.needs):
            continue
        odd = {column.key: each for each in header if (column := form.by_bare_name.get(bare(each[:200])))}
        if (keys | odd.keys()) & set(form.shows):
            return Layout(form, places, {key: name for key, name in odd.items() if key not in keys})
    return None
