"""What the connected services have in common: a list of items, and a way to fetch one."""

from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from datetime import datetime, timedelta
from http import HTTPStatus
from typing import Annotated, Any, ClassVar, TypeVar
from urllib.parse import urlencode

import msgspec

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, NetworkError
from assistant.core.sync.answers import (
    MAX_PAGES,
    ApiAnswer,
    EndlessPages,
    KeyRefused,
    RateLimited,
    parsed,
    require_success,
)
from assistant.core.sync.requests import PacedRequests, waiting_out_limits
from assistant.privacy.net import Network
from assistant.privacy.outbound import Errand

T = TypeVar("T")
Moment = Annotated[datetime, msgspec.Meta(tz=True)]
Id = Annotated[str, msgspec.Meta(pattern=r"^[\w-]{1,100}\Z")]  # it goes into a path
READERS = "assistant.features.library.connections.reading"
PAUSE_SECONDS = 5  # where a service does not say how long
MAY_BE_UNFINISHED = timedelta(days=1)  # a call so new may still be being written down


class Login(msgspec.Struct, frozen=True):
    """A connection's entry in the keyring."""

    key: str
    address: str  # the key goes only to the server that it was given for, whatever the settings say later


class Listed(msgspec.Struct, frozen=True):
    """A page or a call, as its service lists it."""

    key: str
    title: str
    time: datetime  # by which the service lists what is new
    version: str = ""
    record: Any = None  # the service's own; None where it cannot be read


class Gone(InvalidInput):
    """The service does not have the item, or does not show it to this key."""


class TooLarge(InvalidInput):
    """The service does not send so much at once."""


class Remote(ABC):
    """One service's API.

    Of an item, `NetworkError` says that a later try may work, and `InvalidInput` that none will.
    """

    title: ClassVar[str]
    address: ClassVar[str]
    where_the_key_is: ClassVar[str]
    pace: ClassVar[tuple[int, float]]  # so many requests in so many seconds; a little under its limit
    reader: ClassVar[str] = f"{READERS}:read_call"  # makes a document of what `fetch` gives
    is_mirrored: ClassVar[bool] = False  # its changes and deletions are followed; a call is fetched once
    has_folders: ClassVar[bool] = False

    def __init__(self, network: Network, login: Login) -> None:
        self._login = login
        self._requests = PacedRequests(self.title, network, *self.pace)

    @abstractmethod
    def headers(self) -> Mapping[str, str]:
        """With the key."""

    @abstractmethod
    async def check(self) -> None:
        """Makes one small request, which fails if the key is refused."""

    @abstractmethod
    def listed(self, since: datetime | None, folder_ids: Sequence[str]) -> AsyncIterator[Listed]:
        """The items that are new since then, or all of them."""

    @abstractmethod
    async def fetch(self, item: Listed) -> object:
        """What its `reader` takes."""

    async def require_rights(self) -> None:
        """Before an item counts as gone: a suspended account shows nothing either."""
        try:
            await self.check()
        except InvalidInput as cause:
            raise KeyRefused(str(cause)) from cause

    async def look_up(self, key: str) -> Listed:
        """For a mirrored item that a list has left out. Raises `Gone` if that was right."""
        raise Gone(f"{self.title} no longer has it.")

    async def folders(self) -> dict[str, str]:
        """The names by their ids."""
        return {}

    async def _get(self, path: str, shape: type[T], **query: object) -> T:
        given = {name: value for name, value in query.items() if value is not None}
        return await self._ask("GET", f"{path}?{urlencode(given)}".rstrip("?"), shape)

    async def _ask(self, method: str, path: str, shape: type[T], body: object = None) -> T:
        async def ask() -> T:
            await self._requests.keep_pace()
            errand = Errand(f"Fetching from {self.title}")
            url = self._login.address + path
            answer = await self._requests.send(method, url, errand, headers=self.headers(), json=body)
            self._require_content(answer)
            return parsed(self.title, answer.body, shape)

        return await waiting_out_limits(ask)

    def _require_content(self, answer: ApiAnswer) -> None:
        match answer.status:
            case HTTPStatus.UNAUTHORIZED:
                raise KeyRefused(f"{self.title} refuses the key.")
            case HTTPStatus.FORBIDDEN | HTTPStatus.NOT_FOUND | HTTPStatus.GONE:
                raise Gone(f"{self.title} does not show it to this key (error {answer.status}).")
            case HTTPStatus.REQUEST_ENTITY_TOO_LARGE:
                raise TooLarge(f"It is too large for {self.title} to send.")
            case HTTPStatus.BAD_REQUEST:
                raise InvalidInput(f"{self.title} refuses to send it (error {answer.status}).")
            case HTTPStatus.TOO_MANY_REQUESTS if answer.wait_seconds is None:
                raise RateLimited(self.title, PAUSE_SECONDS)
        require_success(self.title, answer)

    async def _pages(
        self, fetch: Callable[[str | None], Awaitable[tuple[list[T], str | None]]]
    ) -> AsyncIterator[T]:
        """The entries of all pages. Given a cursor, `fetch` gives a page's entries and the next cursor."""
        cursors: set[str | None] = set()
        cursor = None
        while cursor not in cursors and len(cursors) < MAX_PAGES:
            cursors.add(cursor)
            entries, cursor = await fetch(cursor)
            for entry in entries:
                yield entry
            if not cursor:
                return
        raise EndlessPages(self.title)

    def _next_cursor(self, cursor: str | None, *, has_more: bool) -> str | None:
        if has_more and not cursor:
            raise NetworkError(f"{self.title}'s list breaks off.")
        return cursor if has_more else None

    def _wait_if_new(self, item: Listed) -> None:
        """For a call that lacks some of its content, which a new one may yet get."""
        if now() - item.time < MAY_BE_UNFINISHED:
            raise NetworkError(f"{self.title} has not finished it yet.")


def unreadable(entry: object, id_field: str) -> Listed:
    """Stands for an entry of a list that has another shape than is documented."""
    key = entry.get(id_field) if isinstance(entry, dict) else None
    return Listed(str(key)[:100], "An entry of its list", now())
