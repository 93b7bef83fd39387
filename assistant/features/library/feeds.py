"""Subscribing to feeds and polling them, and saving a page."""

import asyncio
import base64
import re
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from functools import partial
from http import HTTPStatus
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import msgspec
from sqlalchemy import select, update
from sqlalchemy.orm import Session

from assistant.base.clock import moment_text, now
from assistant.base.errors import InvalidInput, NetworkError, Unavailable, WorkerError
from assistant.base.text import one_line
from assistant.base.values import WorkStatus
from assistant.core.importing.importer import Saving
from assistant.core.importing.report import Imported
from assistant.features.library import storing
from assistant.features.library.documents import Document
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.runs import Runs
from assistant.features.library.sources import find_or_add
from assistant.features.library.tables import Feed, FeedItem, Origin, Source, StoredDocument, Weighting
from assistant.privacy import reach
from assistant.privacy.addresses import host_of
from assistant.privacy.outbound import Errand
from assistant.store.announced import AnnouncedWrite

if TYPE_CHECKING:
    from assistant.core.core import Core

PARSER = "assistant.features.library.formats.feeds"
MAX_BYTES, SECONDS, MAX_FEEDS, MAX_ADDRESS = 20 * 10**6, 60, 2000, 2000
EVERY, FIRST_RETRY, LONGEST_RETRY = timedelta(hours=1), timedelta(minutes=15), timedelta(days=1)
LONGEST_WISH = timedelta(days=7)
NO_FEED = "It is no RSS or Atom feed"


class BadAnswer(NetworkError):
    def __init__(self, url: str, status: int, retry_after: str) -> None:
        phrase = next((each.phrase for each in HTTPStatus if each == status), "")
        super().__init__(f"{host_of(url)} answered {f'{status} {phrase}'.strip()}.")
        self.status, self.retry_after = status, _wished(retry_after)


def _wished(header: str) -> datetime | None:
    with suppress(ValueError, OverflowError):
        if header.strip().isdecimal():
            return now() + timedelta(seconds=min(int(header), LONGEST_WISH.total_seconds()))
        time = parsedate_to_datetime(header)
        return min(time if time.tzinfo else time.replace(tzinfo=UTC), now() + LONGEST_WISH)
    return None


@dataclass(frozen=True)
class Fetched:
    url: str  # after its redirects
    body: str | None  # in Base64, for the worker; None where it has not changed
    content_type: str
    etag: str
    last_modified: str


def address_of(typed: str) -> str:
    text = typed.strip().replace("feed://", "https://", 1).removeprefix("feed:")
    if re.fullmatch(r"(?i)[^/]*\.(?:opml|xml|rss|atom)|(?:[.~/]|[a-z]:\\).*", text):
        raise InvalidInput(f"“{one_line(typed, 80)}” is a file's name, and no web address. Import the file.")
    text = text if "://" in text else f"https://{text}"
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.username or parts.password:
            raise InvalidInput(
                "An address with a password in it is not taken: it would be stored and listed."
            )
        is_plain = text.isprintable() and " " not in parts.netloc and len(text) <= MAX_ADDRESS
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_plain:
            return parts._replace(fragment="").geturl()
    raise InvalidInput(f"“{one_line(typed, 80)}” is no web address.")


def health_of(feed: Feed) -> str:
    if feed.next_poll_at is None:
        return f"Stopped. {feed.problem}"
    if feed.problem:
        times = f" That was {feed.failures} times in a row." * (feed.failures > 1)
        return f"{feed.problem}{times} The next try is {moment_text(feed.next_poll_at)}."
    return f"Checked {moment_text(feed.last_success_at)}." if feed.last_success_at else "Not checked yet."


def _subscribe(db: Session, url: str, title: str, *, may_be_local: bool) -> tuple[Source, bool]:
    """And whether it is new."""
    source = find_or_add(db, Origin.FEED, url, title or host_of(url))
    if followed := db.scalar(select(Feed).filter_by(source_id=source.id)):
        followed.may_be_local |= may_be_local  # which one from an export has to be given anew
        return source, False
    if db.scalar(select(Feed.id).offset(MAX_FEEDS - 1).limit(1)):
        raise InvalidInput(f"There are {MAX_FEEDS:,} feeds already, which is the limit.")
    source.kind, source.weighting = Origin.FEED, Weighting.REFERENCE
    db.add(Feed(source_id=source.id, may_be_local=may_be_local, next_poll_at=now()))
    return source, True


def _store(db: Session, source_id: int, fetched: Fetched, items: list[Document]) -> Imported:
    result, new = Imported("feed"), dict[str, Document]()
    if (feed := db.scalar(select(Feed).filter_by(source_id=source_id))) is None:
        return result
    carried = {it.key: it.document_id for it in db.scalars(select(FeedItem).filter_by(source_id=source_id))}
    for item in {each.key: each for each in items}.values():
        if item.key in carried:
            row = db.get(StoredDocument, carried[item.key] or 0)
        elif row := db.scalar(
            select(StoredDocument)
            .join(Source)
            .where(Source.kind != Origin.FOLDER, StoredDocument.identity == item.identity)
            .limit(1)
        ):
            db.add(FeedItem(source_id=source_id, key=item.key, document_id=row.id))
        else:
            new[item.identity] = item
            result.skipped += item.left_out
            continue
        if row and row.source_id == source_id:  # no feed rewrites another's item
            item.time = row.dated_at
            storing.renew(db, row, item, result)
        else:
            result.unchanged += 1
    ids = storing.add(db, source_id, [(None, each) for each in new.values()])
    db.add_all(
        FeedItem(source_id=source_id, key=it.key, document_id=at)
        for at, it in zip(ids, new.values(), strict=True)
    )
    if fetched.body is not None:
        feed.etag, feed.last_modified = fetched.etag, fetched.last_modified
    feed.last_success_at, feed.next_poll_at, feed.retry_after = now(), now() + EVERY, None
    feed.failures, feed.problem, result.added = 0, "", len(ids)
    return result


class Feeds:
    def __init__(self, core: "Core", runs: Runs) -> None:
        self._core, self._database, self._runs = core, core.database, runs
        self._write = AnnouncedWrite(core.database, core.events, LIBRARY_TOPIC)

    async def _fetch(self, url: str, purpose: str, local_host: str, feed: Feed | None = None) -> Fetched:
        known = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified} if feed else {}
        headers = {name: it for name, it in known.items() if it and it.isascii() and it.isprintable()}
        self._core.network.require_open(host_of(url))
        try:
            async with (
                asyncio.timeout(SECONDS),
                self._core.network.request(
                    "GET", url, headers=headers, errand=Errand(purpose), reach=reach.Reach(local_host)
                ) as response,
            ):
                is_unchanged = response.status == 304 and headers
                if response.status != 200 and not is_unchanged:
                    raise BadAnswer(response.url, response.status, response.header("Retry-After"))
                body = None if is_unchanged else base64.b64encode(await response.whole(MAX_BYTES)).decode()
                about = (response.header(each)[:500] for each in ("Content-Type", "ETag", "Last-Modified"))
                return Fetched(response.url, body, *about)
        except TimeoutError:
            raise NetworkError(f"{host_of(url)} took more than {SECONDS} s.") from None

    async def _parsed(self, fetched: Fetched) -> dict[str, Any]:
        given = {"body": fetched.body, "url": fetched.url, "content_type": fetched.content_type}
        found: dict[str, Any] = await self._core.background_worker.call(
            f"{PARSER}:read_response", SECONDS, **given
        )
        return found

    async def _local_host(self, url: str) -> str:
        """Only what the user typed may be on this machine or its network."""
        self._core.network.require_open(host_of(url))
        return host_of(url) if await reach.is_local(url) else ""

    async def add(self, typed: str) -> tuple[Source, Imported]:
        """A feed's address, or that of a page which names one."""
        local_host = await self._local_host(url := address_of(typed))
        found = await self._parsed(fetched := await self._fetch(url, "Adding a feed", local_host))
        if named := found.get("named"):
            local_host *= host_of(fetched.url) == local_host  # it may have led to the internet
            url = address_of(named[0])
            found = await self._parsed(fetched := await self._fetch(url, "Adding a feed", local_host))
        if "items" not in found:
            raise InvalidInput(f"{NO_FEED}, and names none. Look on the site for a link called RSS or Feed.")

        def store(db: Session) -> tuple[Source, Imported]:
            place = fetched.url if db.scalar(select(Source.id).filter_by(location=fetched.url)) else url
            source, _ = _subscribe(db, place, found["title"], may_be_local=host_of(place) == local_host)
            return source, _store(db, source.id, fetched, msgspec.convert(found["items"], list[Document]))

        return await self._write(store)

    async def add_listed(self, path: str, saving: Saving) -> None:
        """Those of an OPML file. The next pass of the jobs fetches them."""
        listed = await self._core.background_worker.call(f"{PARSER}:subscriptions", path=path)
        if not listed:
            raise InvalidInput("That OPML file lists no feed.")
        report = saving.report
        report.note("Of each feed that is listed, the title and the address are kept.")

        def store(db: Session) -> None:
            for typed, title in listed:
                try:
                    url = address_of(typed)
                    _, is_new = _subscribe(db, url, title, may_be_local=reach.looks_local(url))
                except InvalidInput as cause:
                    report.skipped.append((title or "A feed", str(cause)))
                    continue
                report.added += is_new
                report.unchanged += not is_new

        try:
            await saving.write(store, [Source, Feed])
        finally:
            self._write.announce()

    async def page_at(self, typed: str) -> object:
        url = address_of(typed)
        fetched = await self._fetch(url, "Saving an article", await self._local_host(url))
        return await self._core.background_worker.call(
            f"{PARSER}:read_page", SECONDS, body=fetched.body, url=url
        )

    async def due(self, limit: int) -> list[int]:
        """A time far ahead was set by a wrong clock."""
        is_due = (Feed.next_poll_at <= now()) | (Feed.next_poll_at > now() + LONGEST_WISH + EVERY)
        listed = select(Feed.source_id).where(is_due).order_by(Feed.next_poll_at).limit(limit)
        return list(await self._database.read(lambda db: db.scalars(listed).all()))

    async def poll(self, source_id: int) -> Imported:
        """A fault is noted on the feed, and given as skipped. Not even the user's click outruns a server's
        wish."""
        chosen = select(Feed, Source).join(Source).where(Source.id == source_id)
        if (row := await self._database.read(lambda db: db.execute(chosen).first())) is None:
            raise InvalidInput(f"There is no feed {source_id}.")
        feed, source = row
        if feed.retry_after and now() < feed.retry_after <= now() + LONGEST_WISH:
            return Imported("feed", skipped=[(source.title, health_of(feed))])
        self._core.network.require_open(host_of(source.location))
        async with self._runs.logged("poll", source_id) as run:
            try:
                local_host = host_of(source.location) * feed.may_be_local
                fetched = await self._fetch(source.location, "Checking a feed", local_host, feed)
                found = {"items": []} if fetched.body is None else await self._parsed(fetched)
                if "items" not in found:
                    raise InvalidInput(f"{NO_FEED} any more.")
            except (NetworkError, InvalidInput, Unavailable, WorkerError) as error:
                await self._note_failure(feed, error)
                run.status, run.summary, run.cursor = (
                    WorkStatus.FAILED,
                    str(error),
                    feed.etag or feed.last_modified,
                )
                return Imported("feed", skipped=[(source.title, str(error))])
            items = msgspec.convert(found["items"], list[Document])
            result = await self._database.write(
                partial(_store, source_id=source_id, fetched=fetched, items=items)
            )
            run.cursor = (
                fetched.etag or fetched.last_modified or feed.etag or feed.last_modified or now().isoformat()
            )
            run.summary = result.summary if result.added or result.updated else "Nothing is new."
        return result

    async def _note_failure(self, feed: Feed, error: Exception) -> None:
        wish, is_gone = (
            (error.retry_after, error.status == 410) if isinstance(error, BadAnswer) else (None, False)
        )
        next_try = max(now() + min(FIRST_RETRY * 2 ** min(feed.failures, 10), LONGEST_RETRY), wish or now())
        change = (
            update(Feed)
            .filter_by(id=feed.id)
            .values(
                failures=feed.failures + 1,
                problem=str(error),
                last_failure_at=now(),
                retry_after=wish,
                next_poll_at=None if is_gone else next_try,
            )
        )
        await self._database.write(lambda db: db.execute(change))
