"""The stored rows as days. A night and its cycle belong to the day of waking."""

import re
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta, timezone
from enum import Enum, auto
from functools import cache
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.orm import Session

from assistant.core.files.sheets import folded
from assistant.features.health.records import MILLI_PER_MINUTE
from assistant.features.health.tables import Cycle, HeartRate, Recovery, Sleep, Weight, Workout

DAY = timedelta(days=1)
MARGIN = timedelta(days=3)  # a cycle can last two days, on any clock
EVER = date(1900, 1, 9), date(2200, 1, 1)


class Sport(Enum):
    WALK = auto()
    RUN = auto()
    REST = auto()  # WHOOP logs these as activities too
    OTHER = auto()


_SPORTS = {
    Sport.WALK: r"walk|^gehen|spazier|gassi|^marche|promenade|^camina|caminhada|^paseo|^passeio|^andar",
    Sport.RUN: r"run(?:ning)?$|jogg|^(?:trail|gelande)?lauf(?:en|band)?$|^course(?:apied)?$|^correr|^carrera|^corrida|trackfield|treadmill",
    Sport.REST: r"medita|sauna|icebath|eisbad|massage|masaje|stretch|dehnen|breath|coldshower|hottub|steamroom|compression|^otherrecovery",
}


@cache
def sport_of(name: str) -> Sport:
    return next((sport for sport, words in _SPORTS.items() if re.search(words, folded(name))), Sport.OTHER)


@dataclass(frozen=True)
class Exercise:
    name: str
    minutes: float
    strain: float | None = None
    hard_minutes: float | None = None  # in heart-rate zones 4 and 5
    meters: float | None = None

    @property
    def sport(self) -> Sport:
        return sport_of(self.name)


@dataclass
class HealthDay:
    date: date
    recovery: float | None = None
    hrv_ms: float | None = None
    resting_heart_rate: float | None = None
    sleep_minutes: float | None = None
    nap_minutes: float | None = None
    in_bed_minutes: float | None = None
    woke: datetime | None = None  # on that day's clock
    strain: float | None = None
    is_over: bool = False  # its cycle has ended, so its strain and its workouts are final
    weight_kg: float | None = None  # the first of the day
    pulse: float | None = None
    systolic: float | None = None
    diastolic: float | None = None
    workouts: list[Exercise] = field(default_factory=list)

    @property
    def exercise(self) -> list[Exercise]:
        return [each for each in self.workouts if each.sport is not Sport.REST]

    @property
    def training(self) -> list[Exercise]:
        """The workouts beyond walks."""
        return [each for each in self.workouts if each.sport in (Sport.RUN, Sport.OTHER)]


Days = dict[date, HealthDay]  # in order; a day with no data is missing


def days_up_to(days: Days, last: date, count: int) -> list[HealthDay]:
    return [days[day] for back in reversed(range(count)) if (day := last - timedelta(days=back)) in days]


def values_of(days: list[HealthDay], name: str) -> list[float]:
    return [value for each in days if (value := getattr(each, name)) is not None]


@cache
def _zone(minutes: int) -> timezone:
    return timezone(timedelta(minutes=minutes))


def _minutes(milli: int | None) -> float | None:
    return None if milli is None else milli / MILLI_PER_MINUTE


class _Reading:
    def __init__(self, db: Session, first: date, last: date) -> None:
        self._db = db
        self._span = [datetime.combine(each, time(), UTC) for each in (first - MARGIN, last + MARGIN)]
        self.days: Days = {}
        self._day_of_cycle: dict[int | None, date] = {}
        self._main_cycles: set[int] = set()  # of two that wake on one day, the one with the longer night

    def _rows(self, table: Any, *columns: Any) -> Any:
        when = table.datetime if table in (Weight, HeartRate) else table.start
        query = (
            select(when, table.utc_offset_minutes, *columns).where(when.between(*self._span)).order_by(when)
        )
        query = query.outerjoin(Recovery, Recovery.cycle_id == Cycle.id) if table is Cycle else query
        rows = self._db.connection().execute(query)
        return ((moment.astimezone(_zone(offset)), *rest) for moment, offset, *rest in rows)

    def _day(self, day: date) -> HealthDay:
        return self.days.get(day) or self.days.setdefault(day, HealthDay(day))

    def sleeps(self) -> None:
        columns = (
            Sleep.end,
            Sleep.cycle_id,
            Sleep.nap,
            Sleep.total_asleep_time_milli,
            Sleep.total_in_bed_time_milli,
        )
        main: dict[date, int] = {}
        for start, end, cycle_id, is_nap, asleep, in_bed in sorted(
            self._rows(Sleep, *columns), key=lambda it: it[4] or 0
        ):
            day = self._day((woke := (end or start).astimezone(start.tzinfo)).date())
            if is_nap:
                day.nap_minutes = (
                    (day.nap_minutes or 0) + asleep / MILLI_PER_MINUTE if asleep else day.nap_minutes
                )
            else:  # the longest comes last
                day.sleep_minutes, day.in_bed_minutes, day.woke = _minutes(asleep), _minutes(in_bed), woke
                self._day_of_cycle[cycle_id], main[day.date] = day.date, cycle_id
        self._day_of_cycle.pop(None, None)
        self._main_cycles = set(main.values())

    def cycles(self) -> None:
        scores = (Recovery.recovery_score, Recovery.hrv_rmssd_milli, Recovery.resting_heart_rate)
        for start, cycle_id, is_over, strain, *scored in self._rows(
            Cycle, Cycle.id, Cycle.end.is_not(None), Cycle.strain, *scores
        ):
            day = self._day(self._day_of_cycle.setdefault(cycle_id, start.date()))
            if any(each is not None for each in scored) and (
                day.recovery is None or cycle_id in self._main_cycles
            ):
                day.recovery, day.hrv_ms, day.resting_heart_rate = scored
            if strain is not None:  # it does not add up
                day.strain = max(strain, day.strain or 0)
            day.is_over |= is_over

    def workouts(self) -> None:
        hard = Workout.zone_four_minutes + Workout.zone_five_minutes
        columns = (
            Workout.end,
            Workout.cycle_id,
            Workout.sport_name,
            Workout.strain,
            hard,
            Workout.distance_meter,
        )
        for start, end, cycle_id, name, *measured in self._rows(Workout, *columns):
            minutes = ((end or start) - start) / timedelta(minutes=1)
            day = self._day(self._day_of_cycle.get(cycle_id, start.date()))
            day.workouts.append(Exercise(name or "Activity", minutes, *measured))

    def measurements(self) -> None:
        for moment, weight in self._rows(Weight, Weight.weight_kg):
            day = self._day(moment.date())
            day.weight_kg = day.weight_kg or weight
        columns = (HeartRate.heart_rate_bpm, HeartRate.systolic_bp_mmhg, HeartRate.diastolic_bp_mmhg)
        for moment, pulse, *pressure in self._rows(HeartRate, *columns):
            day = self._day(moment.date())
            day.pulse = day.pulse or pulse
            if not day.systolic:
                day.systolic, day.diastolic = pressure


def load_days(db: Session, first: date = EVER[0], last: date = EVER[1]) -> Days:
    reading = _Reading(db, first, last)
    reading.sleeps()
    reading.cycles()
    reading.workouts()
    reading.measurements()
    return {day: reading.days[day] for day in sorted(reading.days) if first <= day <= last}


def latest_day(db: Session, name: str, until: date) -> HealthDay | None:
    """The last that has this value; with no name, any."""
    ends = datetime.combine(until + timedelta(days=2), time(), UTC)
    names = db.scalars(select(Workout.sport_name).distinct()) if name == "exercise" else ()
    resting = [each for each in names if each and sport_of(each) is Sport.REST]
    sources: dict[str, list[Any]] = {
        "recovery": [select(Cycle.start).join(Recovery).where(Recovery.recovery_score.is_not(None))],
        "weight_kg": [select(Weight.datetime)],
        "systolic": [select(HeartRate.datetime).where(HeartRate.systolic_bp_mmhg.is_not(None))],
        "exercise": [select(Workout.start).where(func.coalesce(Workout.sport_name, "").not_in(resting))],
    }
    others = [
        select(it)
        for it in (
            Cycle.start,
            Sleep.start,
            *([] if name else (Weight.datetime, HeartRate.datetime, Workout.start)),
        )
    ]
    found: list[datetime] = []
    for query in sources.get(name, others):
        column = query.selected_columns[0]
        found += filter(None, [db.scalar(query.where(column < ends).order_by(column.desc()).limit(1))])
    days = load_days(db, max(found).date() - 3 * MARGIN, until).values() if found else ()
    return next((it for it in reversed(list(days)) if not name or getattr(it, name) not in (None, [])), None)


def unit_of_export(db: Session) -> str | None:
    exported = select(Weight.exported_in).where(Weight.exported_in.is_not(None))
    return db.scalar(exported.order_by(Weight.datetime.desc()).limit(1))
