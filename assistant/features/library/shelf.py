"""Lists the library's documents for browsing."""

from datetime import datetime
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from assistant.features.library.documents import LINKS, PROPERTIES, Genre
from assistant.features.library.tables import StoredDocument, StoredPassage, StoredSource

SHELVES = {
    "Everything": tuple(Genre),
    "Notes": (Genre.NOTE,),
    "Highlights": (Genre.HIGHLIGHTS,),
    "Feed items": (Genre.FEED_ITEM,),
    "Transcripts": (Genre.TRANSCRIPT,),
    "Articles and mail": (Genre.ARTICLE, Genre.LETTER),
    "Documents": (Genre.DOCUMENT,),
}


class Shelved(NamedTuple):
    """A document, as a row of the list."""

    id: int
    title: str
    author: str
    source: str
    genre: Genre
    dated_at: datetime
    first_passage_id: int


def documents_on(shelf: str, query: str, count: int, db: Session) -> list[Shelved]:
    document = StoredDocument
    passages = select(StoredPassage.id).where(StoredPassage.document_id == document.id)
    text = passages.where(StoredPassage.place.not_in((PROPERTIES, LINKS)))
    is_listed = passages.exists() if query.strip() else text.exists()  # a stub only where it is looked for
    first_passage_id = passages.order_by(StoredPassage.position).limit(1).scalar_subquery()
    labels = func.casefold(document.title + " " + document.author + " " + StoredSource.title)
    columns = (
        document.id,
        document.title,
        document.author,
        StoredSource.title,
        document.genre,
        document.dated_at,
    )
    rows = db.execute(
        select(*columns, first_passage_id)
        .join(StoredSource)
        .where(document.genre.in_(SHELVES[shelf]), is_listed)
        .where(func.json_extract(document.facts, "$.is_template").is_(None))
        .where(*(func.instr(labels, word) > 0 for word in query.casefold().split()))
        .order_by(document.dated_at.desc(), document.id)
        .limit(count)
    )
    return [Shelved(*row) for row in rows]
