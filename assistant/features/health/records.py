"""What an export or an API gave, before it is stored. Both speak in the tables' columns and units."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Any

KJ_PER_KCAL, KG_PER_LB, MILLI_PER_MINUTE = 4.184, 0.45359237, 60_000
ZONES = tuple(f"zone_{each}_minutes" for each in ("one", "two", "three", "four", "five"))


class RecordKind(IntEnum):
    """In the order in which they are stored."""

    CYCLE = 1
    SLEEP = 2
    RECOVERY = 3
    WORKOUT = 4
    ANSWER = 5
    WEIGHT = 6
    HEART = 7


@dataclass(slots=True)
class Record:
    where: str
    time: datetime  # with its offset; for a recovery or an answer, its cycle's start
    values: dict[str, Any]
    source_id: str | None = None  # only an API gives one
    cycle_start: datetime | None = None  # where an export names it
    counts: bool = True  # or it is a part of another record's row


@dataclass(frozen=True)
class Batch:
    kind: RecordKind
    records: list[Record]


def with_fat_both_ways(values: dict[str, Any]) -> dict[str, Any]:
    weight, mass, ratio = values["weight_kg"], values.get("fat_mass_kg"), values.get("fat_ratio_percent")
    return values | {
        "fat_mass_kg": mass or (ratio and round(weight * ratio / 100, 2)),
        "fat_ratio_percent": ratio or (mass and round(100 * mass / weight, 1)),
    }
