"""Checks the web addresses that the user gives, and fetches feeds and pages through the privacy gate."""

import asyncio
import base64
import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime
from http import HTTPStatus
from urllib.parse import urlsplit

from msgspec import Struct

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, NetworkError
from assistant.base.text import one_line
from assistant.features.library.documents import LONGEST_ADDRESS
from assistant.features.library.tables import Feed
from assistant.privacy import reach
from assistant.privacy.addresses import host_of
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand

MAX_BYTES = 20 * 10**6
SECONDS = 60
LONGEST_HEADER = 500
LONGEST_WISH = timedelta(days=7)  # for which a server can ask to be left alone
_FILE_NAME = re.compile(r"(?i)[^/]*\.(?:opml|xml|rss|atom)|(?:[.~/]|[a-z]:\\).*")


class BadAnswer(NetworkError):
    """The server answered, but not with what was asked for."""

    def __init__(self, url: str, status: int, retry_after: str) -> None:
        super().__init__(f"{host_of(url)} answered {_status_text(status)}.")
        self.status = status
        self.retry_after = _wished_time(retry_after)


class Fetched(Struct, frozen=True):
    """What a server has sent."""

    url: str  # after its redirects
    body: str | None  # in Base64, for the worker; None where it has not changed
    content_type: str
    etag: str
    last_modified: str


def address_of(typed: str) -> str:
    """The web address that the user means. Raises `InvalidInput` where there is none that may be used."""
    text = typed.strip().replace("feed://", "https://", 1).removeprefix("feed:")
    if _FILE_NAME.fullmatch(text):
        raise InvalidInput(f"“{one_line(typed, 80)}” is a file's name, and no web address. Import the file.")
    if "://" not in text:
        text = f"https://{text}"
    with suppress(ValueError):
        parts = urlsplit(text)
        if parts.username or parts.password:
            raise InvalidInput(
                "An address with a password in it is not taken: it would be stored and listed."
            )
        is_plain = text.isprintable() and " " not in parts.netloc and len(text) <= LONGEST_ADDRESS
        if parts.scheme in ("http", "https") and parts.hostname and parts.port != 0 and is_plain:
            return parts._replace(fragment="").geturl()
    raise InvalidInput(f"“{one_line(typed, 80)}” is no web address.")


async def local_host_of(network: Network, typed_url: str) -> str:
    """The address's host if it is on this machine or its network. Only what the user typed may be there."""
    host = host_of(typed_url)
    network.require_open(host)
    return host if await reach.is_local(typed_url) else ""


async def fetch(
    network: Network, url: str, purpose: str, local_host: str, feed: Feed | None = None
) -> Fetched:
    """Gets what is at the address. Given a `feed`, the server may answer that nothing has changed.

    `local_host` is the one host on this machine or its network that may be reached.
    """
    headers = _conditional_headers(feed) if feed else {}
    network.require_open(host_of(url))
    try:
        async with (
            asyncio.timeout(SECONDS),
            network.request(
                "GET", url, headers=headers, errand=Errand(purpose), reach=reach.Reach(local_host)
            ) as response,
        ):
            if response.status == HTTPStatus.NOT_MODIFIED and headers:
                body = None
            elif response.status == HTTPStatus.OK:
                body = base64.b64encode(await response.whole(MAX_BYTES)).decode()
            else:
                raise BadAnswer(response.url, response.status, response.header("Retry-After"))
            return Fetched(
                response.url,
                body,
                content_type=response.header("Content-Type")[:LONGEST_HEADER],
                etag=response.header("ETag")[:LONGEST_HEADER],
                last_modified=response.header("Last-Modified")[:LONGEST_HEADER],
            )
    except TimeoutError:
        raise NetworkError(f"{host_of(url)} took more than {SECONDS} s.") from None


def _conditional_headers(feed: Feed) -> dict[str, str]:
    headers = {"If-None-Match": feed.etag, "If-Modified-Since": feed.last_modified}
    return {
        name: value for name, value in headers.items() if value and value.isascii() and value.isprintable()
    }


def _status_text(status: int) -> str:
    try:
        return f"{status} {HTTPStatus(status).phrase}"
    except ValueError:
        return str(status)


def _wished_time(retry_after: str) -> datetime | None:
    """Reads a Retry-After header, which holds either seconds or a date."""
    with suppress(ValueError, OverflowError):
        if retry_after.strip().isdecimal():
            return now() + timedelta(seconds=min(int(retry_after), LONGEST_WISH.total_seconds()))
        time = parsedate_to_datetime(retry_after)
        if time.tzinfo is None:
            time = time.replace(tzinfo=UTC)
        return min(time, now() + LONGEST_WISH)
    return None
