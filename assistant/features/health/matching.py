"""Finds the stored row that a new one repeats. Exports have no ids, and a spreadsheet drops the seconds."""

from bisect import bisect_left
from collections.abc import Callable, Sequence
from datetime import datetime, time, timedelta
from typing import Any, NamedTuple

Row = dict[str, Any]
# Given a stored row and a new one, it tells how far apart they are, or None where they cannot be one.
Distance = Callable[[Row, Row], float | None]

MINUTE = timedelta(minutes=1)
QUARTER_HOUR = timedelta(minutes=15)  # any two zones are a multiple of it apart
REACH = timedelta(hours=27)  # the widest gap between two clocks
EDITED_START = timedelta(hours=4)  # how far an edit of a night moves its cycle
ROUNDED_SECONDS = timedelta(seconds=2)
STAND_IN_TIMES = (time(0), time(12))  # what a date with no time of day becomes
# The values of a measurement, each with how far rounding may move it.
TOLERANCES = {"weight_kg": 0.051, "heart_rate_bpm": 0.5, "systolic_bp_mmhg": 0.5, "diastolic_bp_mmhg": 0.5}


class RowMatcher(NamedTuple):
    """How the rows of one table are recognised: by the source's id, or else by each distance in turn."""

    time_column: str
    id_column: str
    distances: Sequence[Distance]

    def match(self, stored: Sequence[Row], new: Sequence[Row], taken: set[int]) -> list[Row | None]:
        """For each new row, the stored one that it repeats, or None.

        `stored` is in order of time. The ids of matched rows are added to `taken`, and none is taken twice.
        """
        by_id = {row[self.id_column]: row for row in stored if row[self.id_column]}
        matches = [by_id.get(row[self.id_column]) for row in new]
        taken.update(match["id"] for match in matches if match)
        times = [row[self.time_column] for row in stored]
        for distance in self.distances:
            for index, row in enumerate(new):
                if matches[index]:
                    continue
                first = bisect_left(times, row[self.time_column] - REACH)
                end = bisect_left(times, row[self.time_column] + REACH)
                free = [candidate for candidate in stored[first:end] if candidate["id"] not in taken]
                if nearest := _nearest(free, row, distance):
                    matches[index] = nearest
                    taken.add(nearest["id"])
        return matches


def _nearest(candidates: list[Row], row: Row, distance: Distance) -> Row | None:
    nearest = None
    least = float("inf")
    for candidate in candidates:
        apart = distance(candidate, row)
        if apart is not None and apart < least:
            nearest = candidate
            least = apart
    return nearest


def _same_start(stored: Row, new: Row) -> float | None:
    gap = abs(stored["start"] - new["start"])
    return gap.total_seconds() if gap < MINUTE else None


def _near_start(stored: Row, new: Row) -> float | None:
    """A cycle that ended before the other began is the one before it, however short."""
    gap = abs(stored["start"] - new["start"])
    later_start = max(stored["start"], new["start"])
    is_apart = any(row["end"] and row["end"] <= later_start + MINUTE for row in (stored, new))
    return gap.total_seconds() if gap < EDITED_START and not is_apart else None


def _mostly_overlaps(stored: Row, new: Row) -> float | None:
    """The more time two periods share, the nearer they are."""
    if not (stored["end"] and new["end"]):
        return None
    shared = min(stored["end"], new["end"]) - max(stored["start"], new["start"])
    shorter = min(row["end"] - row["start"] for row in (stored, new))
    return -shared.total_seconds() if shared > shorter / 2 else None


def _same_reading(stored: Row, new: Row) -> float | None:
    return _same_wall_time(stored, new) if _values_agree(stored, new) else None


def _same_wall_time(stored: Row, new: Row) -> float | None:
    if _are_both_synced(stored, new):
        return None
    stored_time = _wall_time(stored)
    new_time = _wall_time(new)
    gap = abs(stored_time - new_time)
    slack = ROUNDED_SECONDS if stored_time.second and new_time.second else MINUTE
    return gap.total_seconds() if gap < slack else None


def _same_on_another_clock(stored: Row, new: Row) -> float | None:
    """An export and the API may disagree on the zone of a journey. A re-saved file may have dates only."""
    if _are_both_synced(stored, new) or not _values_agree(stored, new):
        return None
    stored_time = _wall_time(stored)
    new_time = _wall_time(new)
    gap = abs(stored_time - new_time)
    is_one_synced = bool(stored["withings_id"] or new["withings_id"])
    is_shifted = is_one_synced and not gap % QUARTER_HOUR and gap != timedelta(days=1)
    lacks_a_time = _is_stand_in(stored_time) or _is_stand_in(new_time)
    is_date_only = lacks_a_time and stored_time.date() == new_time.date()
    return gap.total_seconds() if is_shifted or is_date_only else None


def _wall_time(row: Row) -> datetime:
    """What the clock on the wall showed at a measurement."""
    moment: datetime = row["datetime"]
    return moment + timedelta(minutes=row["utc_offset_minutes"])


def _is_stand_in(moment: datetime) -> bool:
    return moment.time().replace(microsecond=0) in STAND_IN_TIMES


def _values_agree(stored: Row, new: Row) -> bool:
    in_both = [name for name in TOLERANCES if stored.get(name) and new.get(name)]
    return all(abs(stored[name] - new[name]) <= TOLERANCES[name] for name in in_both)


def _are_both_synced(stored: Row, new: Row) -> bool:
    """Such rows are two measurements, or their ids would have matched."""
    return bool(stored["withings_id"] and new["withings_id"])


CYCLES = RowMatcher("start", "whoop_id", (_same_start, _near_start))
PERIODS = RowMatcher("start", "whoop_id", (_same_start, _mostly_overlaps))
MEASUREMENTS = RowMatcher("datetime", "withings_id", (_same_reading, _same_wall_time, _same_on_another_clock))
