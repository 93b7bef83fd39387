"""The only way onto the network."""

import ipaddress
import ssl
import sys
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, nullcontext
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from assistant import __version__
from assistant.base.errors import NetworkError
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.outbound import UNEXPLAINED, Errand, OutboundLog, Tally

if TYPE_CHECKING:
    import httpx

    from assistant.privacy.reach import Reach
    from assistant.privacy.response import Response

CONNECT_SECONDS = 15
MAX_REDIRECTS = 8
SECRET_FIELDS = ("client_secret", "code", "refresh_token")

# httpx loads its own command line, with click and rich, wherever those are installed: 7 MB for nothing.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]


class NetworkTimeout(NetworkError):
    pass


class ConnectionLost(NetworkError):
    """The server had begun to answer."""


def is_loopback(url: str) -> bool:
    host = urlsplit(url).hostname or ""
    try:
        address = ipaddress.ip_address(host)
    except ValueError:
        return host.removesuffix(".") == "localhost"
    address = getattr(address, "ipv4_mapped", None) or address
    return address.is_loopback or address.is_unspecified  # servers print 0.0.0.0, and people paste it


def host_of(url: str) -> str:
    """With its port, and without a user or password."""
    return urlsplit(url).netloc.rpartition("@")[2].lower()


class Network:
    def __init__(
        self, privacy: PrivacyManager, outbound: OutboundLog, marked_remote: Callable[[], str]
    ) -> None:
        """`marked_remote` gives a loopback address that leads elsewhere, such as a tunnel's, or nothing."""
        self._privacy = privacy
        self.outbound = outbound
        self._marked_remote = marked_remote
        self._clients: dict[tuple[bool, bool], httpx.AsyncClient] = {}

    def warm_up(self, url: str) -> None:
        """Load what a request to `url` needs. Nothing is sent."""
        import anyio._backends._asyncio  # noqa: F401

        import assistant.privacy.response  # noqa: F401

        self._client_for(url)

    def _client_for(self, url: str) -> "httpx.AsyncClient":
        from http.cookiejar import CookieJar, DefaultCookiePolicy

        import httpx

        local = is_loopback(url)
        needs_certificates = not local or url.lower().startswith("https")
        if (local, needs_certificates) not in self._clients:
            try:
                self._clients[local, needs_certificates] = httpx.AsyncClient(
                    trust_env=not local,  # a proxy never gets loopback traffic
                    # Loading the certificate authorities takes time that plain loopback can save.
                    verify=httpx.create_ssl_context()
                    if needs_certificates
                    else ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),
                    # llama.cpp drops a connection after a streamed reply, so local ones are not reused.
                    limits=httpx.Limits(max_keepalive_connections=0 if local else 4),
                    cookies=CookieJar(
                        DefaultCookiePolicy(allowed_domains=[])
                    ),  # no site gets to follow the user
                    headers={"User-Agent": f"assistant/{__version__}"},
                )
            except (ValueError, OSError, httpx.InvalidURL) as cause:
                raise NetworkError(
                    "The environment's proxy or certificate settings cannot be used."
                ) from cause
        return self._clients[local, needs_certificates]

    @asynccontextmanager
    async def request(
        self,
        method: str,
        url: str,
        *,
        headers: Mapping[str, str] | None = None,
        json: object = None,
        form: Mapping[str, str] | None = None,
        silence_seconds: float | None = None,
        errand: Errand = UNEXPLAINED,
        reach: "Reach | None" = None,
    ) -> AsyncIterator["Response"]:
        """Only a GET without credentials follows redirects, and each hop passes the gate again."""
        import httpx

        from assistant.privacy.response import Response

        timeout = httpx.Timeout(silence_seconds, connect=CONNECT_SECONDS)
        follows = method == "GET" and "Authorization" not in (headers or {})
        response = None
        async with AsyncExitStack() as stack:
            try:
                for _ in range(MAX_REDIRECTS):
                    destination = host_of(url) if self.is_remote(url) else errand.ends_at
                    if destination:  # a lookup of its name leaves the machine too
                        self.require_open(destination)
                    client, tally, checks = (
                        self._client_for(url),
                        Tally(),
                        await reach.admit(url) if reach else {},
                    )
                    request = client.build_request(
                        method, url, headers=headers, json=json, data=form, timeout=timeout, extensions=checks
                    )
                    if destination:
                        body = _without_secrets(form) if form else request.content.decode()
                        content = f"{method} {_without_login(url)}\n\n{body}".strip()
                        gate = self.leaving_for(destination, errand, _size_of(request), content)
                        tally = stack.enter_context(gate)
                    response = await client.send(request, stream=True)
                    stack.push_async_callback(_close, response, tally)
                    if not (follows and response.next_request):
                        break
                    url, response = str(response.next_request.url), None
                if response is None:
                    raise NetworkError(f"{host_of(url)} redirects without end.")
                yield Response(response)
            except (httpx.ReadTimeout, httpx.WriteTimeout) as cause:
                raise NetworkTimeout(f"{host_of(url)} stopped answering.") from cause
            except (httpx.HTTPError, httpx.InvalidURL) as cause:
                if response is not None:
                    raise ConnectionLost(f"The connection to {host_of(url)} broke.") from cause
                why = ": its certificate is not trusted" if "CERTIFICATE_VERIFY" in str(cause) else ""
                raise NetworkError(f"{host_of(url)} cannot be reached{why}.") from cause

    def is_remote(self, url: str) -> bool:
        return not is_loopback(url) or host_of(url) == host_of(self._marked_remote())

    def require_open(self, destination: str) -> None:
        self._privacy.require_off(f"nothing was sent to {destination}")

    @contextmanager
    def leaving_for(
        self, destination: str, errand: Errand = UNEXPLAINED, size: int = 0, content: str = ""
    ) -> Iterator[Tally]:
        """The gate itself. It also stands before what another program sends for us."""
        self.require_open(destination)
        listing = (
            self.outbound.entry(destination, errand, size, content) if self.outbound else nullcontext(Tally())
        )
        with self._privacy.interrupting(), listing as tally:
            yield tally

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()


def _without_login(url: str) -> str:
    login, at, _ = urlsplit(url).netloc.rpartition("@")
    return url.replace(login + at, "", 1)


def _without_secrets(form: Mapping[str, str]) -> str:
    return "&".join(f"{name}={'(hidden)' if name in SECRET_FIELDS else it}" for name, it in form.items())


def _size_of(request: "httpx.Request") -> int:
    return (
        len(request.url.raw_path)
        + sum(len(name) + len(value) for name, value in request.headers.raw)
        + len(request.content)
    )


async def _close(response: "httpx.Response", tally: Tally) -> None:
    tally.received = response.num_bytes_downloaded
    await response.aclose()
