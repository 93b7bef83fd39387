"""Shows a passage in its document, and leads on to the document's own file or web page."""

from functools import partial
from pathlib import Path

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput, Unavailable
from assistant.features.library.documents import Genre
from assistant.features.library.fetching import address_of
from assistant.features.library.kinds import SUFFIXES
from assistant.features.library.quotes import Quote, whole_passages
from assistant.features.library.shelf import Shelved, documents_on
from assistant.features.library.tables import Feed, Origin, SourceFile, StoredPassage
from assistant.native.programs import open_with_default_app
from assistant.privacy import reach
from assistant.privacy.addresses import host_of
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand
from assistant.store.database import Database

PASSAGES_AROUND = 150  # on each side


class PassageInContext(Struct, frozen=True):
    """A cited passage among its neighbours, with the ways to its original."""

    quote: Quote
    passages: list[StoredPassage]
    file: Path | None
    url: str
    local_host: str  # that of a source which the user has named on this machine or its network

    @property
    def has_earlier(self) -> bool:
        return self.passages[0].position > 0

    @property
    def has_later(self) -> bool:
        return self.passages[-1].position == self.quote.passage.position + PASSAGES_AROUND


class Originals:
    """Lists the documents, finds what surrounds a passage, and opens its web page."""

    def __init__(self, database: Database, network: Network) -> None:
        self._database = database
        self._network = network

    async def in_context(self, passage_id: int) -> PassageInContext:
        return await self._database.read(partial(_in_context, passage_id))

    async def on_shelf(self, shelf: str, query: str, count: int) -> list[Shelved]:
        """The shelf's newest documents that have each word of the query in their title, author or source."""
        return await self._database.read(partial(documents_on, shelf, query, count))

    async def open_link(self, cited: PassageInContext) -> None:
        """Opens the document's address. Not even the browser is sent to this machine by a stranger's link."""
        url = address_of(cited.url)
        host = host_of(url)
        self._network.require_open(host)
        await reach.Reach(cited.local_host).admit(url)
        with self._network.leaving_for(host, Errand("Opening an address"), len(url.encode()), url):
            await open_with_default_app(url)


async def open_file(file: Path) -> None:
    if not file.is_file():
        raise Unavailable(f"{file} is no longer there. Its text stays here.")
    await open_with_default_app(str(file))


def _in_context(passage_id: int, db: Session) -> PassageInContext:
    quotes = whole_passages(db, [passage_id])
    if not quotes:
        raise InvalidInput("That passage has since been changed or removed.")
    quote = quotes[0]
    url = quote.document.url
    is_web_address = url.lower().startswith(("http://", "https://"))
    return PassageInContext(
        quote,
        _passages_around(db, quote.passage),
        _openable_file(db, quote),
        url if is_web_address else "",
        _trusted_host(db, quote),
    )


def _passages_around(db: Session, passage: StoredPassage) -> list[StoredPassage]:
    first = passage.position - PASSAGES_AROUND
    last = passage.position + PASSAGES_AROUND
    query = (
        select(StoredPassage)
        .filter_by(document_id=passage.document_id)
        .where(StoredPassage.position.between(first, last))
        .order_by(StoredPassage.position)
    )
    return list(db.scalars(query))


def _openable_file(db: Session, quote: Quote) -> Path | None:
    document = quote.document
    if document.file_id is None or document.genre is Genre.FEED_ITEM:
        return None
    path = Path(quote.source.location)
    if quote.source.kind is Origin.FOLDER or path.is_dir():
        path /= db.get_one(SourceFile, document.file_id).name
    return path if path.suffix.lower() in SUFFIXES else None


def _trusted_host(db: Session, quote: Quote) -> str:
    """The source's host, if the user typed it: that of a saved page, or of a feed that may be local."""
    feed = db.scalar(select(Feed).filter_by(source_id=quote.source.id))
    is_a_saved_page = quote.source.kind is Origin.IMPORT and quote.document.file_id is None
    is_trusted = feed.may_be_local if feed else is_a_saved_page
    return host_of(quote.source.location) if is_trusted else ""
