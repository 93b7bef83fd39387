"""What the two APIs have in common, and the ways in which a request can fail."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

import msgspec

from assistant.base.errors import NetworkError, Refused
from assistant.features.health.records import Batch

T = TypeVar("T")
MAX_PAGES = 5000


class TokenRefused(Refused):
    pass


class RateLimited(NetworkError):
    def __init__(self, title: str, seconds: float) -> None:
        super().__init__(f"{title} asks for a pause: its limit of requests is reached.")
        self.seconds = seconds


@dataclass(frozen=True)
class ApiAnswer:
    status: int
    body: Any  # None where it is no JSON
    wait_seconds: float | None  # what its headers ask for


@dataclass(frozen=True)
class FetchedPage:
    batches: list[Batch]
    skipped: list[tuple[str, str]]
    cursor: datetime  # where the next sync begins, once all pages are in


# Given a path, and a query or a form. It gives what `content` makes of the answer.
Fetch = Callable[[str, Mapping[str, str]], Awaitable[Any]]


@dataclass(frozen=True)
class HealthApi:
    name: str
    title: str
    developer_page: str  # where the user makes an app
    address: str
    consent_address: str
    consent_path: str
    token_path: str
    scope: str
    method: str  # of a request for data
    per_minute: int  # a little under its limit
    token_fields: Callable[[bool], Mapping[str, str]]  # beyond the standard's, given whether it is a refresh
    content: Callable[[ApiAnswer, bool], Any]  # given whether tokens were asked for; raises for a failure
    pages: Callable[[Fetch, datetime | None], AsyncIterator[FetchedPage]]


def parsed(title: str, body: object, shape: type[T]) -> T:
    try:
        return msgspec.convert(body, shape, strict=False)
    except msgspec.ValidationError:
        raise NetworkError(f"{title} gave an answer that cannot be read.") from None


def require_plain_success(title: str, answer: ApiAnswer) -> None:
    if answer.status == 429:
        raise RateLimited(title, 60 if answer.wait_seconds is None else answer.wait_seconds)
    if answer.status != 200:
        raise NetworkError(f"{title} answered with error {answer.status}.")


def endless(title: str) -> NetworkError:
    return NetworkError(f"{title}'s pages do not come to an end.")
