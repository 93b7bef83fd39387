"""Reads the stored measurements as days."""

from collections.abc import Iterable, Iterator
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache
from typing import Any

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from assistant.features.health.days import DAY, EARLIEST, LATEST, Days, Exercise, HealthDay, Sport, sport_of
from assistant.features.health.habits import Morning
from assistant.features.health.records import MILLI_PER_MINUTE
from assistant.features.health.tables import Cycle, CycleAnswer, HeartRate, Recovery, Sleep, Weight, Workout

MARGIN = timedelta(days=3)  # a cycle can last two days, on any clock
UNTIL_MORNING = timedelta(hours=8)  # from a cycle's start, which is the time of falling asleep
ANY_FIGURE = ""
# The attributes of a day, each with the column that it is taken from.
_LENGTHS_OF_A_NIGHT = {
    "sleep_minutes": Sleep.total_asleep_time_milli,
    "in_bed_minutes": Sleep.total_in_bed_time_milli,
    "deep_sleep_minutes": Sleep.total_slow_wave_sleep_time_milli,
    "rem_sleep_minutes": Sleep.total_rem_sleep_time_milli,
    "light_sleep_minutes": Sleep.total_light_sleep_time_milli,
    "awake_minutes": Sleep.total_awake_time_milli,
    "sleep_need_minutes": Sleep.sleep_need_milli,
    "sleep_debt_minutes": Sleep.sleep_debt_milli,
}
_RATES_OF_A_NIGHT = {
    "sleep_performance": Sleep.sleep_performance_percentage,
    "sleep_efficiency": Sleep.sleep_efficiency_percentage,
    "sleep_consistency": Sleep.sleep_consistency_percentage,
    "respiratory_rate": Sleep.respiratory_rate,
}
_SCORES = {
    "recovery": Recovery.recovery_score,
    "hrv_ms": Recovery.hrv_rmssd_milli,
    "resting_heart_rate": Recovery.resting_heart_rate,
    "spo2": Recovery.spo2_percentage,
    "skin_celsius": Recovery.skin_temp_celsius,
}
_EFFORTS = {
    "kilojoule": Cycle.kilojoule,
    "average_heart_rate": Cycle.average_heart_rate,
    "max_heart_rate": Cycle.max_heart_rate,
}
_OF_A_WEIGH_IN = {
    "weight_kg": Weight.weight_kg,
    "fat_percent": Weight.fat_ratio_percent,
    "fat_kg": Weight.fat_mass_kg,
    "muscle_kg": Weight.muscle_mass_kg,
    "bone_kg": Weight.bone_mass_kg,
    "water_kg": Weight.hydration_kg,
}
_ZONES = (
    Workout.zone_one_minutes,
    Workout.zone_two_minutes,
    Workout.zone_three_minutes,
    Workout.zone_four_minutes,
    Workout.zone_five_minutes,
)


def load_days(db: Session, first: date = EARLIEST, last: date = LATEST) -> Days:
    """The days from `first` to `last` that have any data."""
    days = _DayBuilder(db, first - MARGIN, last + MARGIN).build()
    return {day: days[day] for day in sorted(days) if first <= day <= last}


def latest_day(db: Session, figure: str, until: date) -> HealthDay | None:
    """The last day that has the attribute named `figure`, or `ANY_FIGURE`."""
    newest = _newest_time(db, figure, before=_midnight(until + 2 * DAY))
    if newest is None:
        return None
    days = load_days(db, newest.date() - 3 * MARGIN, until)
    for day in reversed(days.values()):
        if figure == ANY_FIGURE or day.has(figure):
            return day
    return None


def mornings_by_question(db: Session) -> dict[str, dict[date, Morning]]:
    """WHOOP asks about a day on the next morning, and files the answer under that morning's cycle."""
    columns = (Cycle.start, Cycle.utc_offset_minutes, CycleAnswer.answered_yes, Recovery.recovery_score)
    query = (
        select(CycleAnswer.question, *columns)
        .join(Cycle, Cycle.id == CycleAnswer.cycle_id)
        .join(Recovery, Recovery.cycle_id == Cycle.id)
    )
    mornings: dict[str, dict[date, Morning]] = {}
    for question, start, offset, had_it, recovery in db.connection().execute(query):
        if had_it is None or recovery is None:
            continue
        day = (start.astimezone(_zone(offset)) + UNTIL_MORNING).date()
        mornings.setdefault(question, {})[day] = Morning(had_it, recovery)
    return mornings


def unit_of_export(db: Session) -> str | None:
    """The unit, "kg" or "lb", of the latest weight that came from an export."""
    exported = select(Weight.exported_in).where(Weight.exported_in.is_not(None))
    return db.scalar(exported.order_by(Weight.datetime.desc()).limit(1))


def _newest_time(db: Session, figure: str, before: datetime) -> datetime | None:
    times: list[datetime] = []
    for query in _times_of(db, figure):
        column = query.selected_columns[0]
        times += db.scalars(query.where(column < before).order_by(column.desc()).limit(1))
    return max(times, default=None)


def _times_of(db: Session, figure: str) -> list[Select[Any]]:
    """Queries for the times of the rows that may give this figure."""
    match figure:
        case "recovery":
            return [select(Cycle.start).join(Recovery).where(Recovery.recovery_score.is_not(None))]
        case "weight_kg":
            return [select(Weight.datetime)]
        case "systolic":
            return [select(HeartRate.datetime).where(HeartRate.systolic_bp_mmhg.is_not(None))]
        case "exercise":
            names = db.scalars(select(Workout.sport_name).distinct())
            resting = [name for name in names if name and sport_of(name) is Sport.REST]
            return [select(Workout.start).where(func.coalesce(Workout.sport_name, "").not_in(resting))]
    columns = [Cycle.start, Sleep.start]
    if figure == ANY_FIGURE:
        columns += [Weight.datetime, HeartRate.datetime, Workout.start]
    return [select(column) for column in columns]


def _midnight(day: date) -> datetime:
    return datetime.combine(day, time(), UTC)


@cache
def _zone(offset_minutes: int) -> timezone:
    return timezone(timedelta(minutes=offset_minutes))


def _minutes(milli: int | None) -> float | None:
    return None if milli is None else milli / MILLI_PER_MINUTE


def _fill(day: HealthDay, names: Iterable[str], values: Iterable[float | None]) -> None:
    for name, value in zip(names, values, strict=True):
        setattr(day, name, value)


class _DayBuilder:
    """Sorts the rows of a period into days, one table after another."""

    def __init__(self, db: Session, first: date, last: date) -> None:
        self._db = db
        self._from = _midnight(first)
        self._until = _midnight(last)
        self._days: Days = {}
        self._day_of_cycle: dict[int, date] = {}
        self._main_cycle: dict[date, int | None] = {}  # of two that wake on one day, that of the longer night

    def build(self) -> Days:
        self._add_sleeps()  # first, since a night tells which day its cycle belongs to
        self._add_cycles()
        self._add_workouts()
        self._add_weights()
        self._add_heart_readings()
        return self._days

    def _rows(self, table: Any, *columns: Any) -> Iterator[tuple[Any, ...]]:
        """The table's rows in order of time, each as its time on its own clock and then `columns`."""
        when = table.datetime if table in (Weight, HeartRate) else table.start
        query = select(when, table.utc_offset_minutes, *columns)
        query = query.where(when.between(self._from, self._until)).order_by(when)
        if table is Cycle:
            query = query.outerjoin(Recovery, Recovery.cycle_id == Cycle.id)
        for moment, offset, *values in self._db.connection().execute(query):
            yield moment.astimezone(_zone(offset)), *values

    def _day(self, day: date) -> HealthDay:
        if day not in self._days:
            self._days[day] = HealthDay(day)
        return self._days[day]

    def _add_sleeps(self) -> None:
        columns = (*_LENGTHS_OF_A_NIGHT.values(), *_RATES_OF_A_NIGHT.values())
        rows = self._rows(
            Sleep, Sleep.total_asleep_time_milli, Sleep.end, Sleep.cycle_id, Sleep.nap, *columns
        )
        shortest_first = sorted(rows, key=lambda row: row[1] or 0)  # so that a day keeps its longest night
        for start, asleep, end, cycle_id, is_nap, *values in shortest_first:
            woke = (end or start).astimezone(start.tzinfo)
            day = self._day(woke.date())
            if is_nap:
                if asleep:
                    day.nap_minutes = (day.nap_minutes or 0) + asleep / MILLI_PER_MINUTE
                continue
            _fill(day, _LENGTHS_OF_A_NIGHT, map(_minutes, values[: len(_LENGTHS_OF_A_NIGHT)]))
            _fill(day, _RATES_OF_A_NIGHT, values[len(_LENGTHS_OF_A_NIGHT) :])
            day.woke = woke
            self._main_cycle[day.date] = cycle_id
            if cycle_id is not None:
                self._day_of_cycle[cycle_id] = day.date

    def _add_cycles(self) -> None:
        columns = (*_SCORES.values(), *_EFFORTS.values())
        rows = self._rows(Cycle, Cycle.id, Cycle.end.is_not(None), Cycle.strain, *columns)
        main_cycles = set(self._main_cycle.values())
        for start, cycle_id, has_ended, strain, *values in rows:
            day = self._day(self._day_of_cycle.setdefault(cycle_id, start.date()))
            scores = values[: len(_SCORES)]
            is_scored = any(score is not None for score in scores)
            if is_scored and (day.recovery is None or cycle_id in main_cycles):
                _fill(day, _SCORES, scores)
            if strain is not None and strain >= (day.strain or 0):  # the strains of two cycles do not add up
                day.strain = strain
                _fill(day, _EFFORTS, values[len(_SCORES) :])
            if has_ended:
                day.is_over = True

    def _add_workouts(self) -> None:
        hard_minutes = Workout.zone_four_minutes + Workout.zone_five_minutes
        measured = (
            Workout.strain,
            hard_minutes,
            Workout.distance_meter,
            Workout.altitude_gain_meter,
            *_ZONES,
        )
        rows = self._rows(Workout, Workout.end, Workout.cycle_id, Workout.sport_name, *measured)
        for start, end, cycle_id, name, strain, hard, meters, climb, *zones in rows:
            minutes = ((end or start) - start) / timedelta(minutes=1)
            day = self._day(self._day_of_cycle.get(cycle_id, start.date()))
            day.workouts.append(
                Exercise(name or "Activity", minutes, strain, hard, meters, climb, tuple(zones))
            )

    def _add_weights(self) -> None:
        for moment, *values in self._rows(Weight, *_OF_A_WEIGH_IN.values()):
            day = self._day(moment.date())
            if not day.weight_kg:
                _fill(day, _OF_A_WEIGH_IN, values)

    def _add_heart_readings(self) -> None:
        columns = (HeartRate.heart_rate_bpm, HeartRate.systolic_bp_mmhg, HeartRate.diastolic_bp_mmhg)
        for moment, pulse, systolic, diastolic in self._rows(HeartRate, *columns):
            day = self._day(moment.date())
            day.pulse = day.pulse or pulse
            if not day.systolic:
                day.systolic = systolic
                day.diastolic = diastolic
