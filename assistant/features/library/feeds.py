"""Follows feeds and checks them for new items, and fetches a page that is to be saved."""

from datetime import timedelta
from functools import partial
from http import HTTPStatus

import msgspec
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from assistant.base.clock import moment_text, now
from assistant.base.errors import InvalidInput, NetworkError, Unavailable, WorkerError
from assistant.base.events import Events
from assistant.base.values import WorkStatus
from assistant.core.importing.importer import Saving
from assistant.core.importing.report import Imported
from assistant.features.library import storing
from assistant.features.library.documents import Document, ParsedResponse
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.fetching import (
    LONGEST_WISH,
    BadAnswer,
    Fetched,
    address_of,
    fetch,
    local_host_of,
)
from assistant.features.library.runs import Runs
from assistant.features.library.tables import Feed, FeedItem, Origin, StoredDocument, StoredSource, Weighting
from assistant.inference.worker import Worker
from assistant.privacy import reach
from assistant.privacy.addresses import host_of
from assistant.privacy.net import Network
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

PARSER = "assistant.features.library.formats.feeds"
PARSING_SECONDS = 60
MAX_FEEDS = 2000
POLL_EVERY = timedelta(hours=1)
FIRST_RETRY = timedelta(minutes=15)
LONGEST_RETRY = timedelta(days=1)
MOST_DOUBLINGS = 10  # of the wait before a retry
NO_FEED = "It is no RSS or Atom feed"


def health_of(feed: Feed) -> str:
    """Says in words how the feed's last check went."""
    if feed.next_poll_at is None:
        return f"Stopped. {feed.problem}"
    if feed.problem:
        times = f" That was {feed.failures} times in a row." if feed.failures > 1 else ""
        return f"{feed.problem}{times} The next try is {moment_text(feed.next_poll_at)}."
    if feed.last_success_at:
        return f"Checked {moment_text(feed.last_success_at)}."
    return "Not checked yet."


class Feeds:
    """Fetches from the web for the library, and has a worker parse what comes."""

    def __init__(
        self, database: Database, events: Events, network: Network, worker: Worker, runs: Runs
    ) -> None:
        self._database = database
        self._network = network
        self._worker = worker
        self._runs = runs
        self._write = AnnouncedWrite(database, events, LIBRARY_TOPIC)

    async def add(self, typed: str) -> tuple[StoredSource, Imported]:
        """Follows the feed at this address, or the one that the page there names, and stores its items."""
        url = address_of(typed)
        local_host = await local_host_of(self._network, url)
        fetched = await fetch(self._network, url, "Adding a feed", local_host)
        parsed = await self._parse(fetched)
        if parsed.named_feeds:
            if host_of(fetched.url) != local_host:  # it has led to the internet
                local_host = ""
            url = address_of(parsed.named_feeds[0])
            fetched = await fetch(self._network, url, "Adding a feed", local_host)
            parsed = await self._parse(fetched)
        if not parsed.is_feed:
            raise InvalidInput(f"{NO_FEED}, and names none. Look on the site for a link called RSS or Feed.")

        def store(db: Session) -> tuple[StoredSource, Imported]:
            is_known_as_redirected = db.scalar(select(StoredSource.id).filter_by(location=fetched.url))
            location = fetched.url if is_known_as_redirected else url
            source, _ = _subscribe(db, location, parsed.title, may_be_local=host_of(location) == local_host)
            return source, _store_poll(source.id, fetched, parsed.items, db)

        return await self._write(store)

    async def add_listed(self, path: str, saving: Saving) -> None:
        """Follows the feeds of an OPML file. The next pass of the jobs fetches them."""
        listed = await self._worker.call(f"{PARSER}:subscriptions", path=path)
        if not listed:
            raise InvalidInput("That OPML file lists no feed.")
        saving.report.note("Of each feed that is listed, the title and the address are kept.")
        try:
            await saving.write(partial(_subscribe_to_all, listed, saving.report), [StoredSource, Feed])
        finally:
            self._write.announce()

    async def page_at(self, typed: str) -> Document:
        """Fetches an article or a PDF, and reads it."""
        url = address_of(typed)
        local_host = await local_host_of(self._network, url)
        fetched = await fetch(self._network, url, "Saving an article", local_host)
        page = await self._worker.call(f"{PARSER}:read_page", PARSING_SECONDS, body=fetched.body, url=url)
        return msgspec.convert(page, Document)

    async def due(self, limit: int) -> list[int]:
        """The ids of the sources whose feeds are to be checked now."""
        is_due = Feed.next_poll_at <= now()
        was_set_by_a_wrong_clock = Feed.next_poll_at > now() + LONGEST_WISH + POLL_EVERY
        query = (
            select(Feed.source_id)
            .where(is_due | was_set_by_a_wrong_clock)
            .order_by(Feed.next_poll_at)
            .limit(limit)
        )
        return list(await self._database.read(lambda db: db.scalars(query).all()))

    async def poll(self, source_id: int) -> Imported:
        """Checks one feed. A fault is noted on the feed, and reported as skipped.

        Where the server has asked for a pause, not even the user's click makes a request.
        """
        feed, source = await self._database.read(partial(_feed_of, source_id))
        if feed.retry_after and now() < feed.retry_after <= now() + LONGEST_WISH:
            return Imported("feed", skipped=[(source.title, health_of(feed))])
        self._network.require_open(host_of(source.location))
        async with self._runs.logged("poll", source_id) as run:
            known_version = feed.etag or feed.last_modified
            try:
                fetched, items = await self._fetch_items(feed, source.location)
            except (NetworkError, InvalidInput, Unavailable, WorkerError) as error:
                await self._note_failure(feed, error)
                run.status = WorkStatus.FAILED
                run.summary = str(error)
                run.cursor = known_version
                return Imported("feed", skipped=[(source.title, str(error))])
            report = await self._database.write(partial(_store_poll, source_id, fetched, items))
            run.cursor = fetched.etag or fetched.last_modified or known_version or now().isoformat()
            run.summary = report.summary if report.added or report.updated else "Nothing is new."
        return report

    async def _fetch_items(self, feed: Feed, url: str) -> tuple[Fetched, list[Document]]:
        local_host = host_of(url) if feed.may_be_local else ""
        fetched = await fetch(self._network, url, "Checking a feed", local_host, feed)
        if fetched.body is None:
            return fetched, []
        parsed = await self._parse(fetched)
        if not parsed.is_feed:
            raise InvalidInput(f"{NO_FEED} any more.")
        return fetched, parsed.items

    async def _parse(self, fetched: Fetched) -> ParsedResponse:
        parsed = await self._worker.call(
            f"{PARSER}:read_response",
            PARSING_SECONDS,
            body=fetched.body,
            url=fetched.url,
            content_type=fetched.content_type,
        )
        return msgspec.convert(parsed, ParsedResponse)

    async def _note_failure(self, feed: Feed, error: Exception) -> None:
        """Each failure in a row doubles the wait. A feed that is gone for good is not tried again."""
        wait = min(FIRST_RETRY * 2 ** min(feed.failures, MOST_DOUBLINGS), LONGEST_RETRY)
        wished_time = error.retry_after if isinstance(error, BadAnswer) else None
        next_try = max(now() + wait, wished_time or now())
        is_gone = isinstance(error, BadAnswer) and error.status == HTTPStatus.GONE
        change = (
            update(Feed)
            .filter_by(id=feed.id)
            .values(
                failures=feed.failures + 1,
                problem=str(error),
                last_failure_at=now(),
                retry_after=wished_time,
                next_poll_at=None if is_gone else next_try,
            )
        )
        await self._database.write(lambda db: db.execute(change))


def _feed_of(source_id: int, db: Session) -> tuple[Feed, StoredSource]:
    feed = db.scalar(select(Feed).filter_by(source_id=source_id))
    if feed is None:
        raise InvalidInput(f"There is no feed {source_id}.")
    return feed, db.get_one(StoredSource, source_id)


def _subscribe(db: Session, url: str, title: str, *, may_be_local: bool) -> tuple[StoredSource, bool]:
    """Returns the feed's source, and whether it is new."""
    source = storing.find_or_add_source(db, Origin.FEED, url, title or host_of(url))
    if followed := db.scalar(select(Feed).filter_by(source_id=source.id)):
        followed.may_be_local |= may_be_local  # a feed from an export has to be given that anew
        return source, False
    if db.scalar(select(Feed.id).offset(MAX_FEEDS - 1).limit(1)):
        raise InvalidInput(f"There are {MAX_FEEDS:,} feeds already, which is the limit.")
    source.kind = Origin.FEED
    source.weighting = Weighting.REFERENCE
    db.add(Feed(source_id=source.id, may_be_local=may_be_local, next_poll_at=now()))
    return source, True


def _subscribe_to_all(listed: list[tuple[str, str]], report: Imported, db: Session) -> None:
    for address, title in listed:
        try:
            url = address_of(address)
            _, is_new = _subscribe(db, url, title, may_be_local=reach.looks_local(url))
        except InvalidInput as cause:
            report.skipped.append((title or "A feed", str(cause)))
            continue
        if is_new:
            report.added += 1
        else:
            report.unchanged += 1


def _store_poll(source_id: int, fetched: Fetched, items: list[Document], db: Session) -> Imported:
    """Stores the items of a check that went well, and sets the time of the next one."""
    feed = db.scalar(select(Feed).filter_by(source_id=source_id))
    if feed is None:  # it was removed meanwhile
        return Imported("feed")
    report = _store_items(db, source_id, items)
    if fetched.body is not None:
        feed.etag = fetched.etag
        feed.last_modified = fetched.last_modified
    feed.last_success_at = now()
    feed.next_poll_at = now() + POLL_EVERY
    feed.retry_after = None
    feed.failures = 0
    feed.problem = ""
    return report


def _store_items(db: Session, source_id: int, items: list[Document]) -> Imported:
    report = Imported("feed")
    carried = {
        row.key: row.document_id for row in db.scalars(select(FeedItem).filter_by(source_id=source_id))
    }
    items_by_key = {item.key: item for item in items}
    new_by_identity: dict[str, Document] = {}
    for key, item in items_by_key.items():
        if key in carried:
            document_id = carried[key]  # None once it has expired
            stored = db.get(StoredDocument, document_id) if document_id else None
            _renew_own_item(db, source_id, stored, item, report)
        elif stored := storing.copy_elsewhere(db, item):
            db.add(FeedItem(source_id=source_id, key=key, document_id=stored.id))
            _renew_own_item(db, source_id, stored, item, report)
        else:
            new_by_identity[item.identity] = item
            report.skipped += item.left_out
    new_items = list(new_by_identity.values())
    new_ids = storing.add(db, source_id, [(None, item) for item in new_items])
    for item, document_id in zip(new_items, new_ids, strict=True):
        db.add(FeedItem(source_id=source_id, key=item.key, document_id=document_id))
    report.added = len(new_ids)
    return report


def _renew_own_item(
    db: Session, source_id: int, stored: StoredDocument | None, item: Document, report: Imported
) -> None:
    """No feed rewrites an item that another source brought."""
    if stored is None or stored.source_id != source_id:
        report.unchanged += 1
        return
    item.time = stored.dated_at
    storing.renew(db, stored, item, report)
