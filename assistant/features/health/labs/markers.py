"""What a marker is, in general. `resources/lab_markers.txt` lists each body system with its markers."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Protocol, TypeVar

from assistant.base.paths import RESOURCES
from assistant.core.files.sheets import folded
from assistant.features.health.labs.patterns import lab_pattern

URINE = "Urine"
OTHER = "Other"
_BRACKETED = re.compile(r"\(([^()]*)\)")


@dataclass(frozen=True)
class Marker:
    """Something that labs measure, with a sentence on what it is."""

    names: tuple[str, ...]  # the first is the one that is shown
    system: str
    note: str


class NamedResult(Protocol):
    """A result, whether it was just read or is stored."""

    @property
    def name(self) -> str: ...


T = TypeVar("T", bound=NamedResult)


@cache
def markers() -> tuple[Marker, ...]:
    """Every known marker, in the order of the file."""
    text = (RESOURCES / "lab_markers.txt").read_text(encoding="utf-8")
    known = []
    for block in text.split("\n\n"):
        system, *lines = block.splitlines()
        for line in lines:
            names, note = line.split(": ", 1)
            known.append(Marker(tuple(names.split("|")), system, note))
    return tuple(known)


def marker_of(name: str) -> Marker | None:
    """The marker that a test's name means. Only a whole name counts: a note on another would mislead."""
    if is_of_urine(name):
        return None
    unbracketed = _BRACKETED.sub(" ", name)
    spellings = [name, _without_qualifiers(name), unbracketed, _without_qualifiers(unbracketed)]
    spellings += _BRACKETED.findall(name)
    for spelling in spellings:
        if marker := _by_name().get(folded(spelling)):
            return marker
    return None


def is_of_urine(name: str) -> bool:
    """Whether a test's or a section's name speaks of urine. The known markers are those of blood."""
    return "urin" in name.lower()


def named_as_of_urine(name: str) -> str:
    return name if is_of_urine(name) else f"{name} (urine)"


def by_system(results: Iterable[T]) -> dict[str, list[T]]:
    """Groups results by body system, in the order of the file. Systems with no result are left out."""
    systems = [marker.system for marker in markers()] + [URINE, OTHER]
    groups: dict[str, list[T]] = {system: [] for system in systems}
    for result in results:
        groups[_system_of(result.name)].append(result)
    return {system: group for system, group in groups.items() if group}


def _system_of(name: str) -> str:
    if marker := marker_of(name):
        return marker.system
    return URINE if is_of_urine(name) else OTHER


def _without_qualifiers(name: str) -> str:
    """Also drops the letter for serum, plasma or blood, as in "S-Kreatinin"."""
    return lab_pattern(r"(?i)\b{qualifier}\b|^[SPB]-").sub(" ", name)


@cache
def _by_name() -> dict[str, Marker]:
    by_name: dict[str, Marker] = {}
    for marker in markers():
        for name in marker.names:
            by_name.setdefault(folded(name), marker)
    return by_name
