"""Withings' API. Its errors come with HTTP status 200."""

from collections.abc import AsyncIterator, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Annotated, Any
from zoneinfo import ZoneInfo

import msgspec

from assistant.base.clock import now
from assistant.base.errors import NetworkError
from assistant.features.health.records import Batch, Record, RecordKind, with_fat_both_ways
from assistant.features.health.sync import api as service
from assistant.features.health.sync.api import (
    ApiAnswer,
    Fetch,
    FetchedPage,
    HealthApi,
    RateLimited,
    TokenRefused,
)

TITLE = "Withings"
OVERLAP = timedelta(minutes=5)  # for what is saved in the very second of a sync
MAYBE_ANOTHER_PERSON, MEASURED, WHOLE_BODY = 1, 1, 7
AUTH_FAILED, INVALID_PARAMETERS, TOO_MANY_REQUESTS = (100, 101, 102, 200, 401), 503, 601
_TYPES = {
    RecordKind.WEIGHT: {
        1: "weight_kg",
        6: "fat_ratio_percent",
        8: "fat_mass_kg",
        76: "muscle_mass_kg",
        77: "hydration_kg",
        88: "bone_mass_kg",
    },
    RecordKind.HEART: {9: "diastolic_bp_mmhg", 10: "systolic_bp_mmhg", 11: "heart_rate_bpm"},
}
Seconds = Annotated[int, msgspec.Meta(ge=0, le=2**33)]


class _Envelope(msgspec.Struct):
    status: int
    body: Any = None


class _Listing(msgspec.Struct):
    measuregrps: list[Any]
    updatetime: Seconds | None = None
    timezone: str | None = None
    more: bool | int = False
    offset: int | None = None


class _Measure(msgspec.Struct):
    type: int
    value: Annotated[int, msgspec.Meta(ge=-(2**62), le=2**62)]
    unit: Annotated[int, msgspec.Meta(ge=-20, le=20)]
    position: int | None = None


class _Group(msgspec.Struct):
    grpid: int
    date: Seconds
    measures: list[_Measure]
    attrib: int = 0
    category: int = MEASURED
    timezone: str | None = None
    comment: str | None = None


def _zone(*names: str | None) -> tzinfo | None:
    for name in filter(None, names):
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name)
    return None


def _records(groups: list[_Group], zone: str | None) -> Iterator[tuple[RecordKind, Record]]:
    """Groups with one id are one measurement."""
    whole = (
        it for group in groups for it in group.measures if it.position in (None, WHOLE_BODY) and it.value > 0
    )
    values, group = {each.type: round(each.value * 10.0**each.unit, 3) for each in whole}, groups[-1]
    time = datetime.fromtimestamp(group.date, UTC).astimezone(_zone(group.timezone, zone))
    for kind, names in _TYPES.items():
        own: dict[str, Any] = {name: values.get(number) for number, name in names.items()}
        if own["weight_kg"] if kind is RecordKind.WEIGHT else any(own.values()):
            own = with_fat_both_ways(own) if kind is RecordKind.WEIGHT else own
            yield kind, Record("", time, own | {"comment": group.comment or None}, str(group.grpid))


def _page(listing: _Listing, cursor: datetime) -> FetchedPage:
    by_id, skipped = dict[int, list[_Group]](), []
    for each in listing.measuregrps:
        try:
            group = msgspec.convert(each, _Group, strict=False)
        except msgspec.ValidationError as cause:
            skipped.append((f"A measurement from {TITLE}", f"It cannot be read: {cause}."))
            continue
        if group.attrib == MAYBE_ANOTHER_PERSON:
            when = datetime.fromtimestamp(group.date, UTC).astimezone()
            why = f"It may be another person's. Assign it in the {TITLE} app."
            skipped.append((f"The measurement of {when:%Y-%m-%d %H:%M}", why))
        elif group.category == MEASURED:
            by_id.setdefault(group.grpid, []).append(group)
    found = [each for groups in by_id.values() for each in _records(groups, listing.timezone)]
    return FetchedPage(
        [Batch(kind, [it for own, it in found if own is kind]) for kind in _TYPES], skipped, cursor
    )


async def _pages(fetch: Fetch, cursor: datetime | None) -> AsyncIterator[FetchedPage]:
    since = int((cursor - OVERLAP).timestamp()) if cursor else 0
    form, offsets, began = (
        {"action": "getmeas", "category": str(MEASURED), "lastupdate": str(since)},
        set[int](),
        now(),
    )
    while True:
        listing = service.parsed(TITLE, await fetch("/measure", form), _Listing)
        if not offsets and listing.updatetime:  # on its own clock, since ours may be ahead
            began = min(began, datetime.fromtimestamp(listing.updatetime, UTC))
        yield _page(listing, began)
        if not listing.more:
            return
        if listing.offset is None or listing.offset in offsets or len(offsets) > service.MAX_PAGES:
            raise service.endless(TITLE)
        offsets.add(listing.offset)
        form = form | {"offset": str(listing.offset)}


def _content(answer: ApiAnswer, is_for_tokens: bool) -> Any:
    if answer.status != 401:
        service.require_plain_success(TITLE, answer)
    found = _Envelope(401) if answer.status == 401 else service.parsed(TITLE, answer.body, _Envelope)
    if found.status in AUTH_FAILED or (is_for_tokens and found.status == INVALID_PARAMETERS):
        raise TokenRefused(f"{TITLE} refused the keys or the sign-in.")
    if found.status == TOO_MANY_REQUESTS:
        raise RateLimited(TITLE, 120)
    if found.status:
        raise NetworkError(f"{TITLE} answered with error {found.status}.")
    return found.body


WITHINGS = HealthApi(
    "withings",
    TITLE,
    developer_page="https://developer.withings.com/dashboard/",
    address="https://wbsapi.withings.net",
    consent_address="https://account.withings.com",
    consent_path="/oauth2_user/authorize2",
    token_path="/v2/oauth2",
    scope="user.metrics",
    method="POST",
    per_minute=110,
    token_fields=lambda _: {"action": "requesttoken"},
    content=_content,
    pages=_pages,
)
