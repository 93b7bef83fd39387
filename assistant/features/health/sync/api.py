"""What the two APIs have in common, and the ways in which a request can fail."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from typing import Any, TypeVar

import msgspec

from assistant.base.errors import NetworkError, Refused
from assistant.features.health.records import Batch, Skipped

T = TypeVar("T")
MAX_PAGES = 5000
DEFAULT_PAUSE_SECONDS = 60


class TokenRefused(Refused):
    """The service no longer accepts the sign-in, so the user must connect the account again."""


class RateLimited(NetworkError):
    """The service wants no more requests for some seconds."""

    def __init__(self, title: str, seconds: float) -> None:
        super().__init__(f"{title} asks for a pause: its limit of requests is reached.")
        self.seconds = seconds


class EndlessPages(NetworkError):
    """The service repeats a page, or gives more pages than any account has."""

    def __init__(self, title: str) -> None:
        super().__init__(f"{title}'s pages do not come to an end.")


@dataclass(frozen=True)
class ApiAnswer:
    """A service's answer to one request."""

    status: int
    body: Any  # None where it is no JSON
    wait_seconds: float | None  # what its headers ask for


@dataclass(frozen=True)
class FetchedPage:
    """The records of one page of a sync."""

    batches: list[Batch]
    skipped: Skipped
    cursor: datetime  # where the next sync begins, once all pages are in


# Given a path, and a query or a form. It gives what `HealthApi.content` makes of the answer.
Fetch = Callable[[str, Mapping[str, str]], Awaitable[Any]]


@dataclass(frozen=True, kw_only=True)
class HealthApi:
    """All in which one service differs from the other: its addresses, its errors and its pages."""

    name: str  # it is stored
    title: str
    developer_page: str  # where the user makes an app
    address: str
    consent_address: str
    consent_path: str
    token_path: str
    scope: str
    to_tick: str = ""  # the scopes that the user must choose for that app, if the service asks
    method: str  # of a request for data
    per_minute: int  # requests; a little under its limit
    # What a request for tokens needs beyond the fields of OAuth 2.
    sign_in_fields: Mapping[str, str]
    renewal_fields: Mapping[str, str]
    content: Callable[[ApiAnswer, bool], Any]  # given whether tokens were asked for; raises for a failure
    pages: Callable[[Fetch, datetime | None], AsyncIterator[FetchedPage]]  # given the last sync's cursor


def parsed(title: str, body: object, shape: type[T]) -> T:
    """An answer's body in the expected shape. Raises NetworkError if it has another."""
    try:
        return msgspec.convert(body, shape, strict=False)
    except msgspec.ValidationError:
        raise NetworkError(f"{title} gave an answer that cannot be read.") from None


def require_success(title: str, answer: ApiAnswer) -> None:
    """Raises for any HTTP status but 200."""
    if answer.status == HTTPStatus.TOO_MANY_REQUESTS:
        seconds = DEFAULT_PAUSE_SECONDS if answer.wait_seconds is None else answer.wait_seconds
        raise RateLimited(title, seconds)
    if answer.status != HTTPStatus.OK:
        raise NetworkError(f"{title} answered with error {answer.status}.")
