"""A service's answer, and the ways in which a request can fail."""

from dataclasses import dataclass
from http import HTTPStatus
from typing import Any, TypeVar

import msgspec

from assistant.base.errors import NetworkError, Refused

T = TypeVar("T")
MAX_PAGES = 5000
DEFAULT_PAUSE_SECONDS = 60


class KeyRefused(Refused):
    """The service no longer accepts the key or the sign-in, so the user must connect it again."""


class RateLimited(NetworkError):
    """The service wants no more requests for some seconds."""

    def __init__(self, title: str, seconds: float) -> None:
        super().__init__(f"{title} asks for a pause: its limit of requests is reached.")
        self.seconds = seconds


class EndlessPages(NetworkError):
    """The service repeats a page, or gives more pages than any account has."""

    def __init__(self, title: str) -> None:
        super().__init__(f"{title}'s pages do not come to an end.")


class AnswerTooLarge(NetworkError):
    """Asking again would not help."""


@dataclass(frozen=True)
class ApiAnswer:
    """A service's answer to one request."""

    status: int
    body: Any  # None where it is no JSON
    wait_seconds: float | None  # what its headers ask for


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
    if answer.status >= HTTPStatus.INTERNAL_SERVER_ERROR and answer.wait_seconds:
        raise RateLimited(title, answer.wait_seconds)
    if answer.status != HTTPStatus.OK:
        raise NetworkError(f"{title} answered with error {answer.status}.")
