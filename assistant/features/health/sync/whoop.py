"""WHOOP's API, version 2."""

from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime, timedelta
from http import HTTPStatus
from typing import Any, NamedTuple

import msgspec

from assistant.base.clock import now
from assistant.core.sync.answers import (
    MAX_PAGES,
    ApiAnswer,
    EndlessPages,
    KeyRefused,
    parsed,
    require_success,
)
from assistant.features.health.records import MILLI_PER_MINUTE, ZONES, Batch, Record, RecordKind, Values
from assistant.features.health.sync.api import Fetch, FetchedPage, HealthApi

TITLE = "WHOOP"
PAGE_SIZE = 25
OVERLAP = timedelta(days=14)  # it cannot be asked what has changed, and recent days do
_EFFORT = ("strain", "kilojoule", "average_heart_rate", "max_heart_rate")
_SLEEP_RATES = (
    "respiratory_rate",
    "sleep_performance_percentage",
    "sleep_efficiency_percentage",
    "sleep_consistency_percentage",
)
_STAGES = ("total_light_sleep_time_milli", "total_slow_wave_sleep_time_milli", "total_rem_sleep_time_milli")
_NEEDS = (
    "baseline_milli",
    "need_from_sleep_debt_milli",
    "need_from_recent_strain_milli",
    "need_from_recent_nap_milli",
)
_RECOVERY = (
    "recovery_score",
    "hrv_rmssd_milli",
    "resting_heart_rate",
    "spo2_percentage",
    "skin_temp_celsius",
)


class _WhoopListing(msgspec.Struct):
    """One page of a collection. Its entries are read one by one, so that a bad one spoils no other."""

    records: list[Any]
    next_token: str | None = None


class _ScoredEntry(msgspec.Struct, kw_only=True):
    """An entry whose figures are there only once WHOOP has scored it."""

    score_state: str = ""
    score: dict[str, Any] | None = None

    def numbers(self, *names: str, within: str = "") -> Values:
        """The named figures of the score, or of the part of it that is named `within`."""
        score = self.score or {}
        if self.score_state != "SCORED":
            score = {}
        if within:
            score = score.get(within) or {}
        return {name: msgspec.convert(score.get(name), int | float | None) for name in names}


class _PeriodEntry(_ScoredEntry):
    """A cycle, a sleep or a workout."""

    id: int | str
    start: datetime
    timezone_offset: str
    end: datetime | None = None
    nap: bool = False
    sport_name: str | None = None

    def record(self, values: Values) -> Record:
        end = self._on_own_clock(self.end) if self.end else None
        return Record("", self._on_own_clock(self.start), values | {"end": end}, str(self.id))

    def _on_own_clock(self, moment: datetime) -> datetime:
        zone = datetime.strptime(self.timezone_offset, "%z").tzinfo
        return moment.astimezone(zone).replace(microsecond=0)


class _RecoveryEntry(_ScoredEntry):
    """A recovery, which has no id and no times but its cycle's."""

    cycle_id: int | str
    created_at: datetime


def _cycle(entry: object) -> Record:
    cycle = msgspec.convert(entry, _PeriodEntry)
    return cycle.record(cycle.numbers(*_EFFORT))


def _sleep(entry: object) -> Record:
    sleep = msgspec.convert(entry, _PeriodEntry)
    stages = sleep.numbers(*_STAGES, within="stage_summary")
    needs = sleep.numbers(*_NEEDS, within="sleep_needed")
    values = {
        **sleep.numbers(*_SLEEP_RATES),
        **sleep.numbers("total_in_bed_time_milli", "total_awake_time_milli", within="stage_summary"),
        **stages,
        "total_asleep_time_milli": _total(stages),
        "sleep_need_milli": _total(needs),
        "sleep_debt_milli": needs["need_from_sleep_debt_milli"],
        "nap": sleep.nap,
    }
    return sleep.record(values)


def _total(numbers: Values) -> Any:
    """The sum, which is unknown if any part is."""
    return None if None in numbers.values() else sum(numbers.values())


def _recovery(entry: object) -> Record:
    recovery = msgspec.convert(entry, _RecoveryEntry)
    time = recovery.created_at.astimezone(UTC)
    return Record("", time, recovery.numbers(*_RECOVERY), str(recovery.cycle_id), counts=False)


def _workout(entry: object) -> Record:
    workout = msgspec.convert(entry, _PeriodEntry)
    values = workout.numbers(*_EFFORT, "distance_meter", "altitude_gain_meter")
    for zone in ZONES:
        name = zone.replace("minutes", "milli")
        milli = workout.numbers(name, within="zone_durations")[name]
        values[zone] = None if milli is None else round(milli / MILLI_PER_MINUTE, 2)
    sport = workout.sport_name
    if sport:
        sport = sport.replace("-", " ").replace("_", " ").capitalize()
    return workout.record(values | {"sport_name": sport})


class _WhoopCollection(NamedTuple):
    """One of the lists that the API gives, and how an entry of it is read."""

    path: str
    kind: RecordKind
    read: Callable[[object], Record]


_COLLECTIONS = (
    _WhoopCollection("/developer/v2/cycle", RecordKind.CYCLE, _cycle),
    _WhoopCollection("/developer/v2/activity/sleep", RecordKind.SLEEP, _sleep),
    _WhoopCollection("/developer/v2/recovery", RecordKind.RECOVERY, _recovery),
    _WhoopCollection("/developer/v2/activity/workout", RecordKind.WORKOUT, _workout),
)


async def _pages(fetch: Fetch, cursor: datetime | None) -> AsyncIterator[FetchedPage]:
    began = now()
    query = {"limit": str(PAGE_SIZE)}
    if cursor:
        query["start"] = f"{min(cursor, began) - OVERLAP:%Y-%m-%dT%H:%M:%S}.000Z"
    for collection in _COLLECTIONS:
        async for listing in _listings(fetch, collection.path, query):
            yield _page(collection, listing, began)


async def _listings(fetch: Fetch, path: str, query: dict[str, str]) -> AsyncIterator[_WhoopListing]:
    tokens: set[str] = set()
    while True:
        listing = parsed(TITLE, await fetch(path, query), _WhoopListing)
        yield listing
        if not listing.next_token:
            return
        if listing.next_token in tokens or len(tokens) > MAX_PAGES:
            raise EndlessPages(TITLE)
        tokens.add(listing.next_token)
        query = query | {"nextToken": listing.next_token}


def _page(collection: _WhoopCollection, listing: _WhoopListing, cursor: datetime) -> FetchedPage:
    records = []
    skipped = []
    for entry in listing.records:
        try:
            records.append(collection.read(entry))
        except (ValueError, AttributeError, OverflowError) as cause:
            skipped.append((f"A {collection.kind.name.lower()} from {TITLE}", f"It cannot be read: {cause}."))
    return FetchedPage([Batch(collection.kind, records)], skipped, cursor)


def _content(answer: ApiAnswer, is_for_tokens: bool) -> Any:
    is_bad_grant = is_for_tokens and answer.status == HTTPStatus.BAD_REQUEST
    if is_bad_grant or answer.status == HTTPStatus.UNAUTHORIZED:
        raise KeyRefused(f"{TITLE} refused the keys or the sign-in.")
    require_success(TITLE, answer)
    return answer.body


WHOOP = HealthApi(
    name="whoop",
    title=TITLE,
    developer_page="https://developer-dashboard.whoop.com",
    address="https://api.prod.whoop.com",
    consent_address="https://api.prod.whoop.com",
    consent_path="/oauth/oauth2/auth",
    token_path="/oauth/oauth2/token",
    scope="read:cycles read:recovery read:sleep read:workout offline",
    to_tick="read:cycles, read:recovery, read:sleep and read:workout",
    method="GET",
    per_minute=95,
    sign_in_fields={},
    renewal_fields={"scope": "offline"},
    content=_content,
    pages=_pages,
)
