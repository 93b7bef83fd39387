"""The only way onto the network."""

import re
import ssl
import sys
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from assistant import __version__
from assistant.base.errors import NetworkError
from assistant.privacy.addresses import host_of, is_loopback
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.outbound import UNEXPLAINED, Errand, OutboundLog, Tally

if TYPE_CHECKING:
    import httpx

    from assistant.privacy.reach import Reach
    from assistant.privacy.response import Response

CONNECT_SECONDS = 15
MAX_REDIRECTS = 8
KEPT_CONNECTIONS = 4
CREDENTIAL_HEADERS = frozenset({"Authorization", "X-Api-Key"})
SECRET_FIELDS = ("client_secret", "code", "refresh_token")
_PICTURE = re.compile(r"data:image/\w+;base64,[\w+/=]+")  # the list of requests keeps none

# httpx loads its own command line, with click and rich, wherever those are installed: 7 MB for nothing.
sys.modules.setdefault("httpx._main", None)  # type: ignore[arg-type]


class NetworkTimeout(NetworkError):
    """The server went silent."""


class ConnectionLost(NetworkError):
    """The connection broke after the server had begun to answer."""


class Network:
    """Makes requests. Privacy mode refuses those that leave this machine, and each of them is listed."""

    def __init__(
        self, privacy: PrivacyManager, outbound: OutboundLog, marked_remote: Callable[[], str]
    ) -> None:
        """`marked_remote` gives a loopback address that leads elsewhere, such as a tunnel's, or nothing."""
        self._privacy = privacy
        self._outbound = outbound
        self._marked_remote = marked_remote
        self._clients: dict[bool, httpx.AsyncClient] = {}  # by whether they are for this machine

    def warm_up(self, url: str) -> None:
        """Load what a request to `url` needs. Nothing is sent."""
        import anyio._backends._asyncio  # noqa: F401

        import assistant.privacy.response  # noqa: F401

        self._client_for(url)

    def _client_for(self, url: str) -> "httpx.AsyncClient":
        is_local = is_loopback(url)
        if is_local not in self._clients:
            self._clients[is_local] = _new_client(is_local=is_local)
        return self._clients[is_local]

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
        """Sends a request, and gives its response to be read.

        Only a GET without credentials follows redirects, and each hop passes the gate again.
        """
        import httpx

        from assistant.privacy.response import Response

        timeout = httpx.Timeout(silence_seconds, connect=CONNECT_SECONDS)
        follows = method == "GET" and CREDENTIAL_HEADERS.isdisjoint(headers or {})
        response = None
        async with AsyncExitStack() as stack:
            try:
                for _ in range(MAX_REDIRECTS):
                    destination = host_of(url) if self.is_remote(url) else errand.ends_at
                    if destination:  # a lookup of its name leaves the machine too
                        self.require_open(destination)
                    client = self._client_for(url)
                    tally = Tally()
                    checks = await reach.admit(url) if reach else {}
                    request = client.build_request(
                        method, url, headers=headers, json=json, data=form, timeout=timeout, extensions=checks
                    )
                    if destination:
                        shown = f"{destination}/(hidden)" if errand.has_secret_address else url
                        content = _content_of(request, shown, form)
                        gate = self.leaving_for(destination, errand, _size_of(request), content)
                        tally = stack.enter_context(gate)
                    response = await client.send(request, stream=True)
                    stack.push_async_callback(_close, response, tally)
                    if not (follows and response.next_request):
                        break
                    url = str(response.next_request.url)
                    response = None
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
        """Raises where nothing may leave this machine."""
        self._privacy.require_off(f"nothing was sent to {destination}")

    @contextmanager
    def leaving_for(
        self, destination: str, errand: Errand = UNEXPLAINED, size: int = 0, content: str = ""
    ) -> Iterator[Tally]:
        """The gate itself: it refuses or lists what is sent inside it, also by another program for us."""
        self.require_open(destination)
        with self._privacy.interrupting(), self._outbound.entry(destination, errand, size, content) as tally:
            yield tally

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()


def _new_client(*, is_local: bool) -> "httpx.AsyncClient":
    from http.cookiejar import CookieJar, DefaultCookiePolicy

    import httpx
    import truststore

    no_cookies = CookieJar(DefaultCookiePolicy(allowed_domains=[]))  # no site gets to follow the user
    try:
        trust = truststore.SSLContext(
            ssl.PROTOCOL_TLS_CLIENT
        )  # the system's authorities, loaded on first use
        return httpx.AsyncClient(
            trust_env=not is_local,  # a proxy never gets loopback traffic
            verify=trust,
            # llama.cpp drops a connection after a streamed reply, so local ones are not reused.
            limits=httpx.Limits(max_keepalive_connections=0 if is_local else KEPT_CONNECTIONS),
            cookies=no_cookies,
            headers={"User-Agent": f"assistant/{__version__}"},
        )
    except (ValueError, OSError, httpx.InvalidURL) as cause:
        raise NetworkError("The environment's proxy or certificate settings cannot be used.") from cause


def _content_of(request: "httpx.Request", url: str, form: Mapping[str, str] | None) -> str:
    """What the user is shown of a request, with no header, login or secret."""
    body = _without_secrets(form) if form else _PICTURE.sub("(a picture)", request.content.decode())
    return f"{request.method} {_without_login(url)}\n\n{body}".strip()


def _without_login(url: str) -> str:
    login, at, _ = urlsplit(url).netloc.rpartition("@")
    return url.replace(login + at, "", 1)


def _without_secrets(form: Mapping[str, str]) -> str:
    shown = {name: "(hidden)" if name in SECRET_FIELDS else value for name, value in form.items()}
    return "&".join(f"{name}={value}" for name, value in shown.items())


def _size_of(request: "httpx.Request") -> int:
    header_bytes = sum(len(name) + len(value) for name, value in request.headers.raw)
    return len(request.url.raw_path) + header_bytes + len(request.content)


async def _close(response: "httpx.Response", tally: Tally) -> None:
    tally.received = response.num_bytes_downloaded
    await response.aclose()
