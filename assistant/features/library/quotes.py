"""Words of a stored passage, together with where they stand."""

from collections.abc import Sequence

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import date_text, local_time
from assistant.base.text import one_line
from assistant.features.library.documents import LINKS, PROPERTIES, Genre
from assistant.features.library.lab_results import categories_of
from assistant.features.library.tables import StoredDocument, StoredPassage, StoredSource, Weighting


class Quote(Struct, frozen=True):
    """A passage or a part of one, with its document and its source."""

    text: str
    passage: StoredPassage
    document: StoredDocument
    source: StoredSource

    @property
    def categories(self) -> frozenset[Category]:
        return categories_of(self.passage.text, self.document.facts.get("lab_results"))

    @property
    def heading(self) -> str:
        """The heading that it stands under. Empty where its place is a page, a time or no heading."""
        place = self.passage.place
        if self.document.genre is Genre.TRANSCRIPT or place in (PROPERTIES, LINKS):
            return ""
        return "" if place.startswith("page ") else place

    @property
    def where(self) -> str:
        """The label of a citation: its document, and its place there or else the document's day."""
        place = self.passage.place
        title = self.document.title
        if self.heading and title in self.heading:  # as "Project Heron" is, in a file called "Heron"
            title = self.heading
        if place in (PROPERTIES, title):
            place = ""
        if self.passage.speaker:
            place = f"{self.passage.speaker} at {place}"
        _, _, day = date_text(local_time(self.document.dated_at).date()).partition(" ")  # no weekday
        warning = " (use with caution)" if self.source.weighting is Weighting.CAUTION else ""
        return f"{one_line(title, 60)}, {one_line(place, 50) or day}{warning}"


def quotes_of(db: Session, wanted: Sequence[tuple[int, str]]) -> list[Quote]:
    """A quote for each pair of a passage's id and its words, but for passages that are gone.

    Where the words are empty, the whole passage is quoted.
    """
    query = (
        select(StoredPassage, StoredDocument, StoredSource)
        .select_from(StoredPassage)
        .join(StoredDocument)
        .join(StoredSource)
        .where(StoredPassage.id.in_([passage_id for passage_id, _ in wanted]))
    )
    rows = {passage.id: (passage, document, source) for passage, document, source in db.execute(query)}
    quotes = []
    for passage_id, words in wanted:
        if passage_id in rows:
            passage, document, source = rows[passage_id]
            quotes.append(Quote(words or passage.text, passage, document, source))
    return quotes


def whole_passages(db: Session, passage_ids: Sequence[int]) -> list[Quote]:
    """A quote of each of these passages that is still there."""
    return quotes_of(db, [(passage_id, "") for passage_id in passage_ids])
