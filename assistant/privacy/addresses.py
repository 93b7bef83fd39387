"""What a web address says about where it leads."""

import ipaddress
from urllib.parse import urlsplit


def is_loopback(url: str) -> bool:
    """Whether the address names this machine."""
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.removesuffix(".") == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified  # servers print 0.0.0.0, and people paste it


def host_of(url: str) -> str:
    """The address's host with its port, and without a user or password."""
    return urlsplit(url).netloc.rpartition("@")[2].lower()
