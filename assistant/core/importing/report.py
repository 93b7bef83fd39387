"""What came of an import."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field

from assistant.base.text import listed

Progress = Callable[[int, int], object]  # told how many are done, of how many
STAYS_DELETED = "You deleted it here, and it stays deleted."


@dataclass
class Imported:
    """The counts of what an import stored, and the places that it skipped."""

    kind: str
    added: int = 0
    updated: int = 0
    unchanged: int = 0
    skipped: list[tuple[str, str]] = field(default_factory=list)  # where, and why
    notes: list[str] = field(default_factory=list)  # what holds for all of it
    stopped: str = ""  # why it did not come to its end; the counts are of what was saved

    @property
    def deleted(self) -> int:
        """How many of the skipped ones the user had deleted before."""
        return sum(why == STAYS_DELETED for _, why in self.skipped)

    @property
    def has_changed(self) -> bool:
        return bool(self.added or self.updated)

    @property
    def summary(self) -> str:
        counts = {
            "added": self.added,
            "updated": self.updated,
            "unchanged": self.unchanged,
            "deleted by you": self.deleted,
            "skipped": len(self.skipped) - self.deleted,
        }
        said = listed([f"{count:,} {word}" for word, count in counts.items() if count])
        return f"{said or 'Nothing was saved'}. {self.stopped}".strip()

    def note(self, *notes: str) -> None:
        self.notes += [each for each in notes if each not in self.notes]

    def details(self, most_of_a_cause: int) -> list[str]:
        """The notes, and a line for each cause. A thousand pictures must not bury one damaged note."""
        by_cause = defaultdict(list)
        for where, why in self.skipped:
            by_cause[why].append(where)
        lines = list(self.notes)
        for why, places in sorted(by_cause.items(), key=lambda it: len(it[1])):
            more = [f"and {len(places) - most_of_a_cause:,} more"] if len(places) > most_of_a_cause else []
            lines.append(f"{'; '.join([*places[:most_of_a_cause], *more])}: {why}")
        return lines


def combined(parts: list[Imported]) -> Imported:
    """One report for a path that held several kinds."""
    by_kind: dict[str, Imported] = {}
    for part in parts:
        _add(by_kind.setdefault(part.kind, Imported(part.kind)), part)
    whole = Imported(listed(list(by_kind)))
    if len(by_kind) > 1:
        whole.note(*(f"As {kind}: {it.summary}" for kind, it in by_kind.items()))
    for part in by_kind.values():
        _add(whole, part)
    return whole


def _add(whole: Imported, part: Imported) -> None:
    whole.added += part.added
    whole.updated += part.updated
    whole.unchanged += part.unchanged
    whole.skipped += part.skipped
    whole.note(*part.notes)
