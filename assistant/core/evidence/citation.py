"""A piece of the user's data that an answer draws on."""

from dataclasses import dataclass

from assistant.base.categories import Category


@dataclass(frozen=True)
class Citation:
    """An excerpt of a stored item, with what is needed to open the item and to decide who may read it."""

    kind: str  # of its `EvidenceSource`
    ref_id: int
    label: str
    excerpt: str  # empty for one that an answer's own words draw on, and that is not listed beside them
    categories: frozenset[Category] = frozenset()

    @property
    def line(self) -> str:
        """The excerpt after its label, which is in square brackets unless it begins with a number in them."""
        label = self.label if self.label.startswith("[") else f"[{self.label}]"
        return f"{label} {self.excerpt}"
