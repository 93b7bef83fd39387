"""Withings' API. Its errors come with HTTP status 200."""

from collections.abc import AsyncIterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta, tzinfo
from http import HTTPStatus
from typing import Annotated, Any
from zoneinfo import ZoneInfo

import msgspec

from assistant.base.clock import local_time, now
from assistant.base.errors import NetworkError
from assistant.core.sync.answers import (
    MAX_PAGES,
    ApiAnswer,
    EndlessPages,
    KeyRefused,
    RateLimited,
    parsed,
    require_success,
)
from assistant.features.health.records import Batch, Record, RecordKind, Skipped, Values, with_fat_both_ways
from assistant.features.health.sync.api import Fetch, FetchedPage, HealthApi

TITLE = "Withings"
OVERLAP = timedelta(minutes=5)  # for what is saved in the very second of a sync
PAUSE_SECONDS = 120  # after too many requests; it names no time itself
REFUSED = f"{TITLE} refused the keys or the sign-in."

# Its own codes.
MAYBE_ANOTHER_PERSON = 1  # as a group's `attrib`
MEASURED = 1  # as a group's `category`; the other is a goal
WHOLE_BODY = 7  # as a measure's `position`
AUTH_FAILED = (100, 101, 102, 200, 401)
INVALID_PARAMETERS = 503
TOO_MANY_REQUESTS = 601
_WEIGHT_TYPES = {
    "weight_kg": 1,
    "fat_ratio_percent": 6,
    "fat_mass_kg": 8,
    "muscle_mass_kg": 76,
    "hydration_kg": 77,
    "bone_mass_kg": 88,
}
_HEART_TYPES = {"diastolic_bp_mmhg": 9, "systolic_bp_mmhg": 10, "heart_rate_bpm": 11}
Seconds = Annotated[int, msgspec.Meta(ge=0, le=2**33)]


class _WithingsEnvelope(msgspec.Struct):
    """What every answer comes in. Its status is 0 for a success."""

    status: int
    body: Any = None


class _WithingsListing(msgspec.Struct):
    """One page of measurements. Its groups are read one by one, so that a bad one spoils no other."""

    measuregrps: list[Any]
    updatetime: Seconds | None = None
    timezone: str | None = None
    more: bool | int = False
    offset: int | None = None


class _Measure(msgspec.Struct):
    """One figure, which is `value` times ten to the power of `unit`."""

    type: int
    value: Annotated[int, msgspec.Meta(ge=-(2**62), le=2**62)]
    unit: Annotated[int, msgspec.Meta(ge=-20, le=20)]
    position: int | None = None


class _MeasureGroup(msgspec.Struct):
    """Figures that were taken together. Groups with the same id are one measurement."""

    grpid: int
    date: Seconds
    measures: list[_Measure]
    attrib: int = 0
    category: int = MEASURED
    timezone: str | None = None
    comment: str | None = None


async def _pages(fetch: Fetch, cursor: datetime | None) -> AsyncIterator[FetchedPage]:
    since = int((cursor - OVERLAP).timestamp()) if cursor else 0
    form = {"action": "getmeas", "category": str(MEASURED), "lastupdate": str(since)}
    offsets: set[int] = set()
    began = now()
    while True:
        listing = parsed(TITLE, await fetch("/measure", form), _WithingsListing)
        if not offsets and listing.updatetime:  # on its own clock, since ours may be ahead
            began = min(began, datetime.fromtimestamp(listing.updatetime, UTC))
        yield _page(listing, began)
        if not listing.more:
            return
        if listing.offset is None or listing.offset in offsets or len(offsets) > MAX_PAGES:
            raise EndlessPages(TITLE)
        offsets.add(listing.offset)
        form = form | {"offset": str(listing.offset)}


def _page(listing: _WithingsListing, cursor: datetime) -> FetchedPage:
    measurements, skipped = _own_measurements(listing)
    weights = Batch(RecordKind.WEIGHT, [])
    heart_readings = Batch(RecordKind.HEART, [])
    for groups in measurements:
        figures = _whole_body_figures(groups)
        weight = {name: figures.get(code) for name, code in _WEIGHT_TYPES.items()}
        heart = {name: figures.get(code) for name, code in _HEART_TYPES.items()}
        if weight["weight_kg"]:
            weights.records.append(_record(groups[-1], with_fat_both_ways(weight), listing.timezone))
        if any(heart.values()):
            heart_readings.records.append(_record(groups[-1], heart, listing.timezone))
    return FetchedPage([weights, heart_readings], skipped, cursor)


def _own_measurements(listing: _WithingsListing) -> tuple[list[list[_MeasureGroup]], Skipped]:
    """The groups of each measurement that is surely the user's, and what was left out."""
    by_id: dict[int, list[_MeasureGroup]] = {}
    skipped = []
    for entry in listing.measuregrps:
        try:
            group = msgspec.convert(entry, _MeasureGroup, strict=False)
        except msgspec.ValidationError as cause:
            skipped.append((f"A measurement from {TITLE}", f"It cannot be read: {cause}."))
            continue
        if group.attrib == MAYBE_ANOTHER_PERSON:
            when = local_time(datetime.fromtimestamp(group.date, UTC))
            why = f"It may be another person's. Assign it in the {TITLE} app."
            skipped.append((f"The measurement of {when:%Y-%m-%d %H:%M}", why))
        elif group.category == MEASURED:
            by_id.setdefault(group.grpid, []).append(group)
    return list(by_id.values()), skipped


def _whole_body_figures(groups: list[_MeasureGroup]) -> dict[int, float]:
    """By their type. Some scales give figures for each limb too."""
    figures = {}
    for group in groups:
        for measure in group.measures:
            if measure.position in (None, WHOLE_BODY) and measure.value > 0:
                figures[measure.type] = round(measure.value * 10.0**measure.unit, 3)
    return figures


def _record(group: _MeasureGroup, values: Values, account_zone: str | None) -> Record:
    zone = _zone_named(group.timezone) or _zone_named(account_zone)  # with neither, it is this machine's
    time = datetime.fromtimestamp(group.date, UTC).astimezone(zone)
    return Record("", time, values | {"comment": group.comment or None}, str(group.grpid))


def _zone_named(name: str | None) -> tzinfo | None:
    if name:
        with suppress(KeyError, ValueError, OSError):
            return ZoneInfo(name)
    return None


def _content(answer: ApiAnswer, is_for_tokens: bool) -> Any:
    if answer.status == HTTPStatus.UNAUTHORIZED:
        raise KeyRefused(REFUSED)
    require_success(TITLE, answer)
    envelope = parsed(TITLE, answer.body, _WithingsEnvelope)
    is_bad_grant = is_for_tokens and envelope.status == INVALID_PARAMETERS
    if is_bad_grant or envelope.status in AUTH_FAILED:
        raise KeyRefused(REFUSED)
    if envelope.status == TOO_MANY_REQUESTS:
        raise RateLimited(TITLE, PAUSE_SECONDS)
    if envelope.status:
        raise NetworkError(f"{TITLE} answered with error {envelope.status}.")
    return envelope.body


WITHINGS = HealthApi(
    name="withings",
    title=TITLE,
    developer_page="https://developer.withings.com/dashboard/",
    address="https://wbsapi.withings.net",
    consent_address="https://account.withings.com",
    consent_path="/oauth2_user/authorize2",
    token_path="/v2/oauth2",
    scope="user.metrics",
    method="POST",
    per_minute=110,
    sign_in_fields={"action": "requesttoken"},
    renewal_fields={"action": "requesttoken"},
    content=_content,
    pages=_pages,
)
