"""Gets a calendar's text, from a file or through the privacy gate. No message holds a private address."""

import asyncio
import base64
import re
from contextlib import suppress
from http import HTTPStatus
from pathlib import Path
from urllib.parse import unquote, urlsplit

from assistant.base.errors import InvalidInput, NetworkError, Unavailable
from assistant.core.files.text import decoded, require_size
from assistant.privacy import reach
from assistant.privacy.addresses import host_of
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand

MAX_BYTES = 30 * 10**6
LONGEST_ADDRESS = 2000
SECONDS = 60
POLLING = Errand("Reading a calendar", has_secret_address=True)
NO_LONGER_VALID = (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND, HTTPStatus.GONE)


def address_in(typed: str) -> str:
    """The web address that the user means, or nothing where they name a file."""
    if not re.match(r"(?i)(?:https?|webcals?)://", typed):
        return ""
    address = re.sub(r"(?i)^webcals?://", "https://", typed)
    with suppress(ValueError):
        parts = urlsplit(address)
        if parts.hostname and parts.port != 0 and address.isprintable() and len(address) <= LONGEST_ADDRESS:
            return address
    raise InvalidInput("That is no web address.")


async def text_of_file(path: Path) -> str:
    def read() -> str:
        if not path.is_file():
            raise Unavailable(f"There is no file {path}.")
        try:
            require_size(path.name, path.stat().st_size, MAX_BYTES)
            return decoded(path.read_bytes())
        except OSError as cause:
            raise Unavailable(f"{path.name} cannot be read: {cause.strerror}.") from cause

    return await asyncio.to_thread(read)


async def text_at(network: Network, address: str) -> str:
    """The user typed the address, so it may be on their own network. What it redirects to may not."""
    host = host_of(address)
    if network.is_remote(address):
        network.require_open(host)
    allowed = reach.Reach(host if await reach.is_local(address) else "")
    try:
        async with (
            asyncio.timeout(SECONDS),
            network.request(
                "GET", address, headers=_login_of(address), errand=POLLING, reach=allowed
            ) as response,
        ):
            if response.status in NO_LONGER_VALID:
                raise NetworkError(f"{host} does not take this address ({response.status}). Copy it anew.")
            if response.status != HTTPStatus.OK:
                raise NetworkError(f"{host} answered with the error {response.status}.")
            body = await response.whole(MAX_BYTES)
    except TimeoutError:
        raise NetworkError(f"{host} took more than {SECONDS} s.") from None
    return await asyncio.to_thread(decoded, body)


def _login_of(address: str) -> dict[str, str]:
    """Nextcloud's address for a calendar that is not shared takes a name and a password."""
    parts = urlsplit(address)
    if not parts.username:
        return {}
    login = f"{unquote(parts.username)}:{unquote(parts.password or '')}"
    return {"Authorization": f"Basic {base64.b64encode(login.encode()).decode()}"}
