"""What the two APIs have in common."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from assistant.core.sync.answers import ApiAnswer
from assistant.features.health.records import Batch, Skipped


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
