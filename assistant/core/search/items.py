"""What a search gives."""

from msgspec import Struct

from assistant.base.clock import date_text
from assistant.core.evidence.citation import Citation
from assistant.core.evidence.source import EvidenceSource, Item


class Hit(Struct, frozen=True):
    """An item that fits a query, with the part of it that fits best."""

    source: EvidenceSource
    ref_id: int
    item: Item
    excerpt: str
    cosines: tuple[float, ...] = ()  # of its passages with the query, where those are indexed

    @property
    def citation(self) -> Citation:
        _weekday, _, day = date_text(self.item.time.date()).partition(" ")
        label = self.item.label or f"{self.source.label}, {day}"
        return Citation(self.source.kind, self.ref_id, label, self.excerpt, self.item.categories)
