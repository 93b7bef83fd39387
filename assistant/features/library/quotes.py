"""Words of a passage, with where they stand."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import date_text
from assistant.base.text import one_line
from assistant.features.library.documents import LINKS, PROPERTIES, Genre
from assistant.features.library.lab_results import categories_of
from assistant.features.library.tables import Source, StoredDocument, StoredPassage, Weighting

Placed = tuple[StoredPassage, StoredDocument, Source]


@dataclass(frozen=True)
class Quote:
    text: str
    passage: StoredPassage
    document: StoredDocument
    source: Source

    @property
    def categories(self) -> frozenset[Category]:
        return categories_of(self.passage.text, self.document.facts.get("lab_results"))

    @property
    def heading(self) -> str:
        """Not a page or a time."""
        place = self.passage.place
        is_heading = self.document.genre is not Genre.TRANSCRIPT and place not in (PROPERTIES, LINKS)
        return place if is_heading and not place.startswith("page ") else ""

    @property
    def where(self) -> str:
        passage, day = self.passage, date_text(self.document.dated_at.astimezone().date()).partition(" ")[2]
        place = passage.place if passage.place not in (PROPERTIES, self.document.title) else ""
        place = f"{passage.speaker} at {place}" if passage.speaker else place
        doubt = " (use with caution)" * (self.source.weighting is Weighting.CAUTION)
        return f"{one_line(self.document.title, 60)}, {one_line(place, 50) or day}{doubt}"


def placed(db: Session, passage_ids: Sequence[int]) -> dict[int, Placed]:
    rows = (
        select(StoredPassage, StoredDocument, Source)
        .select_from(StoredPassage)
        .join(StoredDocument)
        .join(Source)
    )
    return {
        it[0].id: (it[0], it[1], it[2]) for it in db.execute(rows.where(StoredPassage.id.in_(passage_ids)))
    }


def quotes_of(db: Session, wanted: Sequence[tuple[int, str]]) -> list[Quote]:
    """Of passages' ids with their words; with none, the whole passage."""
    found = placed(db, [passage_id for passage_id, _ in wanted])
    return [Quote(text or found[it][0].text, *found[it]) for it, text in wanted if it in found]
