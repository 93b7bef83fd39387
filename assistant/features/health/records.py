"""What an export or an API gave, before it is stored. Both speak in the tables' columns and units."""

from dataclasses import dataclass
from datetime import datetime
from enum import IntEnum
from typing import Any

KJ_PER_KCAL = 4.184
KG_PER_LB = 0.45359237
MILLI_PER_MINUTE = 60_000
ZONES = (
    "zone_one_minutes",
    "zone_two_minutes",
    "zone_three_minutes",
    "zone_four_minutes",
    "zone_five_minutes",
)
Values = dict[str, Any]  # by the name of their column
Skipped = list[tuple[str, str]]  # for an import's report: where, and why


class RecordKind(IntEnum):
    """What a record is of. The kinds are stored in this order."""

    CYCLE = 1
    SLEEP = 2
    RECOVERY = 3
    WORKOUT = 4
    ANSWER = 5
    WEIGHT = 6
    HEART = 7


@dataclass(slots=True)
class Record:
    """The values that one source gives for one row of a table."""

    where: str  # its file and line
    time: datetime  # with its offset; for a recovery or an answer, its cycle's start
    values: Values
    source_id: str | None = None  # only an API gives one
    cycle_start: datetime | None = None  # where an export names it
    counts: bool = True  # in the import's report; it does not where it is a part of another record's line


@dataclass(frozen=True)
class Batch:
    """The records of one kind that one file, or one page of an API, gave."""

    kind: RecordKind
    records: list[Record]


def with_fat_both_ways(values: Values) -> Values:
    """A weigh-in with its fat as a mass and as a percentage, where it gives either."""
    weight = values["weight_kg"]
    mass = values.get("fat_mass_kg")
    percent = values.get("fat_ratio_percent")
    if percent and not mass:
        mass = round(weight * percent / 100, 2)
    elif mass and not percent:
        percent = round(100 * mass / weight, 1)
    return values | {"fat_mass_kg": mass, "fat_ratio_percent": percent}
