"""The four files of WHOOP's export: cycles, sleeps, workouts and the answers to its journal."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from assistant.base.errors import InvalidInput
from assistant.features.health.exports.columns import (
    CellType,
    ExportColumn,
    ExportForm,
    ExportLayout,
    KindsAndRecords,
)
from assistant.features.health.exports.rows import BadRow
from assistant.features.health.records import KJ_PER_KCAL, MILLI_PER_MINUTE, ZONES, Record, RecordKind, Values

MAKER = "WHOOP"
LONGEST_DURATION = 2880  # minutes
LATEST_NIGHT = timedelta(hours=3)  # a sleep that begins later in its cycle is a nap

_CYCLE = (
    ExportColumn("cycle_start", CellType.TIME),
    ExportColumn("cycle_end", CellType.TIME),
    ExportColumn("zone", CellType.ZONE),
)
_EFFORT = (
    ExportColumn("kilojoule", high=30_000, factor=KJ_PER_KCAL),
    ExportColumn("max_heart_rate", low=20, high=260),
    ExportColumn("average_heart_rate", low=20, high=260),
)
_DAY = (*_EFFORT, ExportColumn("strain", high=21, section="day_strain"))
_RECOVERY = (
    ExportColumn("recovery_score", high=100),
    ExportColumn("resting_heart_rate", low=20, high=220),
    ExportColumn("hrv_rmssd_milli", low=1, high=900),
    ExportColumn("skin_temp_celsius", low=10, high=50),
    ExportColumn("spo2_percentage", low=40, high=100),
)
_SLEEP_TIMES = (ExportColumn("onset", CellType.TIME), ExportColumn("woke", CellType.TIME))
_DURATIONS = (
    "total_asleep_time_milli",
    "total_in_bed_time_milli",
    "total_light_sleep_time_milli",
    "total_slow_wave_sleep_time_milli",
    "total_rem_sleep_time_milli",
    "total_awake_time_milli",
    "sleep_need_milli",
    "sleep_debt_milli",
)
_SLEEP = (
    ExportColumn("sleep_performance_percentage", high=100),
    ExportColumn("sleep_efficiency_percentage", high=100),
    ExportColumn("sleep_consistency_percentage", high=100),
    ExportColumn("respiratory_rate", low=2, high=80),
    *(ExportColumn(key, high=LONGEST_DURATION, factor=MILLI_PER_MINUTE) for key in _DURATIONS),
)
_NAP = ExportColumn("nap", CellType.TRUTH)
_WORKOUT_TIMES = (ExportColumn("began", CellType.TIME), ExportColumn("ended", CellType.TIME))
_ZONE_SHARES = tuple(ExportColumn(key, high=100) for key in ZONES)  # in percent of the workout
_WORKOUT = (
    *_EFFORT,
    ExportColumn("sport_name", CellType.TEXT),
    ExportColumn("strain", high=21, section="workout_strain"),
    ExportColumn("distance_meter", high=2_000_000),
    ExportColumn("altitude_gain_meter", high=50_000),
    ExportColumn("altitude_change_meter", low=-50_000, high=50_000),
    ExportColumn("used_gps", CellType.TRUTH),
)
_ANSWER = (
    ExportColumn("question", CellType.TEXT),
    ExportColumn("answered_yes", CellType.TRUTH),
    ExportColumn("notes", CellType.TEXT),
)


def _cycle_records(where: str, values: Values, _: ExportLayout) -> KindsAndRecords:
    """A cycle's line holds its night and its recovery too."""
    start, end = _period(values, "cycle_start", "cycle_end", may_be_open=True)
    yield RecordKind.CYCLE, Record(where, start, _pick(values, _DAY) | {"end": end})
    if values.get("woke") or values.get("total_asleep_time_milli"):
        night = values | {"onset": values.get("onset") or values["cycle_start"], "nap": False}
        yield RecordKind.SLEEP, _sleep(where, night, counts=False)
    recovery = _pick(values, _RECOVERY)
    if any(value is not None for value in recovery.values()):
        yield RecordKind.RECOVERY, Record(where, start, recovery, counts=False)


def _sleep_records(where: str, values: Values, _: ExportLayout) -> KindsAndRecords:
    yield RecordKind.SLEEP, _sleep(where, values, counts=True)


def _workout_records(where: str, values: Values, _: ExportLayout) -> KindsAndRecords:
    start, end = _period(values, "began", "ended")
    minutes = round(((end or start) - start) / timedelta(minutes=1))
    measured = _pick(values, _WORKOUT) | {"end": end}
    for zone in ZONES:
        percent = values.get(zone)
        measured[zone] = None if percent is None else round(percent * minutes / 100, 2)
    yield RecordKind.WORKOUT, Record(where, start, measured, cycle_start=_time(values, "cycle_start"))


def _answer_records(where: str, values: Values, _: ExportLayout) -> KindsAndRecords:
    if not values["question"]:
        raise BadRow("It has no question.")
    yield RecordKind.ANSWER, Record(where, _start(values, "cycle_start"), _pick(values, _ANSWER))


def _refuse(where: str, values: Values, _: ExportLayout) -> KindsAndRecords:
    raise InvalidInput(
        "It is from WHOOP, but its columns are not known here. Export it with WHOOP's app set to English."
    )


def _sleep(where: str, values: Values, *, counts: bool) -> Record:
    start, end = _period(values, "onset", "woke")
    cycle_start = _time(values, "cycle_start")
    is_nap = values.get("nap")
    if is_nap is None:  # a cycle begins with its night
        is_nap = cycle_start is not None and start - cycle_start > LATEST_NIGHT
    measured = _pick(values, _SLEEP)
    for key in _DURATIONS:
        if measured[key]:
            measured[key] = round(measured[key])
    measured |= {"end": end, "nap": is_nap}
    return Record(where, start, measured, cycle_start=cycle_start, counts=counts)


def _pick(values: Values, columns: Sequence[ExportColumn]) -> Values:
    return {column.key: values.get(column.key) for column in columns}


def _time(values: Values, key: str) -> datetime | None:
    """A time on the cycle's clock, or with no zone given, on this machine's."""
    time: datetime | None = values.get(key)
    if time is None:
        return None
    zone = values.get("zone")
    if zone and time.tzinfo is None:
        return time.replace(tzinfo=zone)
    return time.astimezone(zone or time.tzinfo)


def _start(values: Values, key: str) -> datetime:
    start = _time(values, key)
    if start is None:
        raise BadRow("It has no start time.")
    return start


def _period(
    values: Values, start_key: str, end_key: str, *, may_be_open: bool = False
) -> tuple[datetime, datetime | None]:
    start = _start(values, start_key)
    end = _time(values, end_key)
    if end is None and not may_be_open:
        raise BadRow("It has no end time.")
    if end and end < start:
        raise BadRow("It ends before it starts.")
    return start, end


ANSWERS = ExportForm(
    MAKER, (*_CYCLE, *_ANSWER), _answer_records, needs_all=["cycle_start"], needs_one=["question"]
)
# A header has the first of these that fits it.
FORMS = (
    ExportForm(
        MAKER,
        (*_CYCLE, *_WORKOUT_TIMES, *_ZONE_SHARES, *_WORKOUT),
        _workout_records,
        needs_all=["began"],
        needs_one=["ended", "sport_name"],
        proofs=["cycle_start", "zone", "strain"],
        holds="your workouts",
        redundant=ExportColumn("duration"),
    ),
    ExportForm(
        MAKER,
        (*_CYCLE, *_DAY, *_RECOVERY, *_SLEEP_TIMES, *_SLEEP),
        _cycle_records,
        needs_all=["cycle_start"],
        needs_one=["recovery_score", "hrv_rmssd_milli", "strain"],
    ),
    ExportForm(
        MAKER,
        (*_CYCLE, *_SLEEP_TIMES, *_SLEEP, _NAP),
        _sleep_records,
        needs_all=["onset"],
        needs_one=["woke"],
    ),
    ANSWERS,
    ExportForm(MAKER, _CYCLE, _refuse, needs_all=["cycle_start"], needs_one=["zone"]),
)
