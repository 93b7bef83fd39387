"""A passage in its document, and the way to the document's own file or page."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput, Unavailable
from assistant.features.library.documents import Genre
from assistant.features.library.feeds import address_of
from assistant.features.library.kinds import SUFFIXES
from assistant.features.library.quotes import Quote, quotes_of
from assistant.features.library.tables import Feed, Origin, Source, SourceFile, StoredPassage
from assistant.native.programs import open_with_default_app
from assistant.privacy import reach
from assistant.privacy.addresses import host_of
from assistant.privacy.outbound import Errand

if TYPE_CHECKING:
    from assistant.core.core import Core

AROUND = 150  # passages on each side


@dataclass(frozen=True)
class Reading:
    quote: Quote
    passages: list[StoredPassage]
    file: Path | None
    url: str
    local_host: str  # that of a feed which the user follows on this machine or its network


def _file_of(source: Source, file: SourceFile) -> Path:
    location = Path(source.location)
    is_in_folder = source.kind is Origin.FOLDER or location.is_dir()
    return location / file.name if is_in_folder else location


def reading_of(db: Session, passage_id: int) -> Reading:
    if not (quotes := quotes_of(db, [(passage_id, "")])):
        raise InvalidInput("That passage has since been changed or removed.")
    at, document, source = quotes[0].passage.position, quotes[0].document, quotes[0].source
    near = select(StoredPassage).filter_by(document_id=document.id).order_by(StoredPassage.position)
    near = near.where(StoredPassage.position.between(at - AROUND, at + AROUND))
    row, feed = (
        db.get(SourceFile, document.file_id or 0),
        db.scalar(select(Feed).filter_by(source_id=source.id)),
    )
    file = _file_of(source, row) if row else None
    is_openable = file and file.suffix.lower() in SUFFIXES and document.genre is not Genre.FEED_ITEM
    url = document.url if document.url.lower().startswith(("http://", "https://")) else ""
    is_trusted = feed.may_be_local if feed else row is None
    return Reading(
        quotes[0],
        list(db.scalars(near)),
        file if is_openable else None,
        url,
        host_of(source.location) * is_trusted,
    )


async def open_file(file: Path) -> None:
    if not file.is_file():
        raise Unavailable(f"{file} is no longer there. Its text stays here.")
    await open_with_default_app(str(file))


async def open_link(core: "Core", reading: Reading) -> None:
    """Not even the browser is sent to this machine by a stranger's link."""
    core.network.require_open(host_of(url := address_of(reading.url)))
    await reach.Reach(reading.local_host).admit(url)
    with core.network.leaving_for(host_of(url), Errand("Opening an address"), len(url.encode()), url):
        await open_with_default_app(url)
