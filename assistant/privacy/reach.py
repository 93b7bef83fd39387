"""Keeping what a stranger's server names away from this machine and its network."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from itertools import chain
from typing import Any
from urllib.parse import urlsplit

import psutil

from assistant.base.errors import NetworkError
from assistant.privacy.addresses import host_of

_LOCAL_ENDINGS = (".localhost", ".local", ".lan", ".internal", ".home.arpa")
_NAT64 = ip_network("64:ff9b::/96")


def _own_networks() -> Iterator[Any]:
    """The networks that this machine is on. With IPv6, a home network has public addresses."""
    for own in chain.from_iterable(psutil.net_if_addrs().values()):
        with suppress(ValueError):
            length = int(ip_address(own.netmask or "")).bit_count()
            yield ip_network(f"{_without_zone(own.address)}/{length}", strict=False)


def _without_zone(address: str) -> str:
    return address.partition("%")[0]


def is_public(text: str) -> bool:
    """Whether an IP address is on the internet, and not on this machine or its network."""
    address = ip_address(_without_zone(text))
    if isinstance(address, IPv6Address):
        translated = IPv4Address(int(address) % 2**32) if address in _NAT64 else None
        address = address.ipv4_mapped or address.sixtofour or translated or address
    if not address.is_global or address.is_multicast:
        return False
    return not any(address in network for network in _own_networks())


def looks_local(url: str) -> bool:
    """Whether the address plainly names this machine or its network. No name is looked up."""
    host = (urlsplit(url).hostname or "").removesuffix(".")
    try:
        return not is_public(host)
    except ValueError:
        return "." not in host or host.endswith(_LOCAL_ENDINGS)


async def is_local(url: str) -> bool:
    """As `looks_local`, with a lookup. A name that is not found is left to a proxy, or fails in use."""
    if looks_local(url):
        return True
    try:
        found = await asyncio.get_running_loop().getaddrinfo(
            urlsplit(url).hostname, None, type=socket.SOCK_STREAM
        )
    except (OSError, UnicodeError):
        return False
    return not all(is_public(str(socket_address[0])) for *_, socket_address in found)


def refusal(url: str) -> NetworkError:
    """The error for an address that leads to this machine or its network."""
    return NetworkError(
        f"It leads to {urlsplit(url).hostname}, on this machine or its network, and was not followed."
    )


@dataclass
class Reach:
    """Where one request and its redirects may go: the internet, and before that one local host and port."""

    local_host: str = ""

    async def admit(self, url: str) -> dict[str, Callable[[str, dict[str, Any]], Awaitable[None]]]:
        """Raises for an address that is out of reach, and otherwise gives httpx's extensions for it.

        Those check the connection itself, since a name can change its address.
        """
        parts = urlsplit(url)
        is_direct = False
        if self.local_host and host_of(url) == self.local_host:
            return {}
        self.local_host = ""
        if parts.scheme not in ("http", "https"):
            raise NetworkError("It leads to something other than a web address.")
        if await is_local(url):
            raise refusal(url)

        async def check(event: str, about: dict[str, Any]) -> None:
            nonlocal is_direct
            if event == "connection.connect_tcp.started":
                is_direct = about["host"] == parts.hostname  # or it is the user's proxy
            if event != "connection.connect_tcp.complete" or not is_direct:
                return
            stream = about["return_value"]
            if not is_public(stream.get_extra_info("server_addr")[0]):
                await stream.aclose()
                raise refusal(url)

        return {"trace": check}
