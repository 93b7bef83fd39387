"""WHOOP's API, version 2."""

from collections.abc import AsyncIterator, Callable
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec

from assistant.base.clock import now
from assistant.features.health.records import MILLI_PER_MINUTE, ZONES, Batch, Record, RecordKind
from assistant.features.health.sync import api as service
from assistant.features.health.sync.api import ApiAnswer, Fetch, FetchedPage, HealthApi, TokenRefused

TITLE, PAGE_SIZE = "WHOOP", 25
OVERLAP = timedelta(days=14)  # it cannot be asked what has changed, and recent days do
_EFFORT = ("strain", "kilojoule", "average_heart_rate", "max_heart_rate")
_STAGES = ("total_light_sleep_time_milli", "total_slow_wave_sleep_time_milli", "total_rem_sleep_time_milli")
_NEEDS = (
    "baseline_milli",
    "need_from_sleep_debt_milli",
    "need_from_recent_strain_milli",
    "need_from_recent_nap_milli",
)


class _Listing(msgspec.Struct):
    records: list[Any]
    next_token: str | None = None


class _Scored(msgspec.Struct, kw_only=True):
    score_state: str = ""
    score: dict[str, Any] | None = None

    def numbers(self, *names: str, within: str = "") -> dict[str, Any]:
        score = (self.score or {}) if self.score_state == "SCORED" else {}
        score = (score.get(within) or {}) if within else score
        return {name: msgspec.convert(score.get(name), int | float | None) for name in names}


class _Period(_Scored):
    id: int | str
    start: datetime
    timezone_offset: str
    end: datetime | None = None
    nap: bool = False
    sport_name: str | None = None

    def record(self, values: dict[str, Any]) -> Record:
        zone = datetime.strptime(self.timezone_offset, "%z").tzinfo
        start, end = (
            each and each.astimezone(zone).replace(microsecond=0) for each in (self.start, self.end)
        )
        assert start
        return Record("", start, values | {"end": end}, str(self.id))


class _Recovery(_Scored):
    cycle_id: int | str
    created_at: datetime


def _total(numbers: dict[str, Any]) -> Any:
    return None if None in numbers.values() else sum(numbers.values())


def _cycle(given: object) -> Record:
    cycle = msgspec.convert(given, _Period)
    return cycle.record(cycle.numbers(*_EFFORT))


def _sleep(given: object) -> Record:
    sleep = msgspec.convert(given, _Period)
    stages, needs = (
        sleep.numbers(*_STAGES, within="stage_summary"),
        sleep.numbers(*_NEEDS, within="sleep_needed"),
    )
    rates = (f"sleep_{each}_percentage" for each in ("performance", "efficiency", "consistency"))
    return sleep.record(
        sleep.numbers("respiratory_rate", *rates)
        | sleep.numbers("total_in_bed_time_milli", "total_awake_time_milli", within="stage_summary")
        | stages
        | {"total_asleep_time_milli": _total(stages), "nap": sleep.nap}
        | {"sleep_need_milli": _total(needs), "sleep_debt_milli": needs["need_from_sleep_debt_milli"]}
    )


def _recovery(given: object) -> Record:
    found = msgspec.convert(given, _Recovery)
    names = (
        "recovery_score",
        "hrv_rmssd_milli",
        "resting_heart_rate",
        "spo2_percentage",
        "skin_temp_celsius",
    )
    return Record(
        "", found.created_at.astimezone(UTC), found.numbers(*names), str(found.cycle_id), counts=False
    )


def _workout(given: object) -> Record:
    workout = msgspec.convert(given, _Period)
    spent = workout.numbers(*(each.replace("minutes", "milli") for each in ZONES), within="zone_durations")
    zones = {
        name: it and round(it / MILLI_PER_MINUTE, 2) for name, it in zip(ZONES, spent.values(), strict=True)
    }
    name = workout.sport_name and workout.sport_name.replace("-", " ").replace("_", " ").capitalize()
    measured = workout.numbers(*_EFFORT, "distance_meter", "altitude_gain_meter")
    return workout.record(measured | zones | {"sport_name": name})


_COLLECTIONS: tuple[tuple[str, RecordKind, Callable[[object], Record]], ...] = (
    ("cycle", RecordKind.CYCLE, _cycle),
    ("activity/sleep", RecordKind.SLEEP, _sleep),
    ("recovery", RecordKind.RECOVERY, _recovery),
    ("activity/workout", RecordKind.WORKOUT, _workout),
)


async def _pages(fetch: Fetch, cursor: datetime | None) -> AsyncIterator[FetchedPage]:
    began = now()
    since = {"start": f"{min(cursor, began) - OVERLAP:%Y-%m-%dT%H:%M:%S}.000Z"} if cursor else {}
    for path, kind, read in _COLLECTIONS:
        tokens: list[str] = []
        while True:
            query = {"limit": str(PAGE_SIZE), **since, **({"nextToken": tokens[-1]} if tokens else {})}
            listing = service.parsed(TITLE, await fetch(f"/developer/v2/{path}", query), _Listing)
            records, skipped = [], []
            for each in listing.records:
                try:
                    records.append(read(each))
                except (ValueError, AttributeError, OverflowError) as cause:
                    skipped.append((f"A {kind.name.lower()} from {TITLE}", f"It cannot be read: {cause}."))
            yield FetchedPage([Batch(kind, records)], skipped, began)
            if not listing.next_token:
                break
            if listing.next_token in tokens or len(tokens) > service.MAX_PAGES:
                raise service.endless(TITLE)
            tokens.append(listing.next_token)


def _content(answer: ApiAnswer, is_for_tokens: bool) -> Any:
    if answer.status == 401 or (is_for_tokens and answer.status == 400):
        raise TokenRefused(f"{TITLE} refused the keys or the sign-in.")
    service.require_plain_success(TITLE, answer)
    return answer.body


WHOOP = HealthApi(
    "whoop",
    TITLE,
    developer_page="https://developer-dashboard.whoop.com",
    address="https://api.prod.whoop.com",
    consent_address="https://api.prod.whoop.com",
    consent_path="/oauth/oauth2/auth",
    token_path="/oauth/oauth2/token",
    scope="read:cycles read:recovery read:sleep read:workout offline",
    method="GET",
    per_minute=95,
    token_fields=lambda is_refresh: {"scope": "offline"} if is_refresh else {},
    content=_content,
    pages=_pages,
)
