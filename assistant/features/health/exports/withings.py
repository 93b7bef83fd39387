"""The two files of Withings' export that are read: weight, and blood pressure. Their times have no zone."""

from collections.abc import Iterator
from datetime import datetime

from assistant.core.files.dates import localised
from assistant.features.health.exports.columns import (
    CellType,
    ExportColumn,
    ExportForm,
    ExportLayout,
    KindsAndRecords,
)
from assistant.features.health.exports.rows import BadRow
from assistant.features.health.records import KG_PER_LB, Record, RecordKind, Values, with_fat_both_ways

MAKER = "Withings"
HEAVIEST_KG = 400
_COMPOSITION = ("fat_mass_kg", "bone_mass_kg", "muscle_mass_kg", "hydration_kg")
_MASSES = ("weight_kg", *_COMPOSITION)
_PRESSURES = ("systolic_bp_mmhg", "diastolic_bp_mmhg")
_HEART_FIGURES = ("heart_rate_bpm", *_PRESSURES)

_COMMON = (ExportColumn("time", CellType.TIME), ExportColumn("comment", CellType.TEXT))
_HEART = (
    ExportColumn("heart_rate_bpm", low=20, high=300, header_unit="bpm"),
    ExportColumn("systolic_bp_mmhg", low=20, high=300, header_unit="mmHg"),
    ExportColumn("diastolic_bp_mmhg", low=20, high=300, header_unit="mmHg"),
)


def _mass_columns() -> Iterator[ExportColumn]:
    heaviest_lb = HEAVIEST_KG / KG_PER_LB
    for key in _MASSES:
        yield ExportColumn(key, low=0.1, high=HEAVIEST_KG, header_unit="kg", unit="kg")
        for pounds in ("lb", "lbs"):
            yield ExportColumn(
                key, low=0.1, high=heaviest_lb, factor=KG_PER_LB, header_unit=pounds, unit="lb"
            )


def _weight_records(where: str, values: Values, layout: ExportLayout) -> KindsAndRecords:
    time = _take_time(values)
    if not values["weight_kg"]:
        raise BadRow("It has no weight.")
    for key in _MASSES:
        if values.get(key):
            values[key] = round(values[key], 3)
    values["exported_in"] = next(column.unit for column in layout.places if column.key == "weight_kg")
    yield RecordKind.WEIGHT, Record(where, time, with_fat_both_ways(values))


def _heart_records(where: str, values: Values, _: ExportLayout) -> KindsAndRecords:
    time = _take_time(values)
    if not any(values.get(key) for key in _HEART_FIGURES):
        raise BadRow("It has no pulse and no pressure.")
    yield RecordKind.HEART, Record(where, time, values)


def _take_time(values: Values) -> datetime:
    """Removes the time from the row's values, and returns it on this machine's clock."""
    try:
        return localised(values.pop("time"))
    except (AttributeError, ValueError):
        raise BadRow("It has no date.") from None


FORMS = (
    ExportForm(
        MAKER,
        (*_COMMON, *_mass_columns()),
        _weight_records,
        needs_all=["time"],
        needs_one=["weight_kg"],
        proofs=_COMPOSITION,
        holds="your body weight",
    ),
    ExportForm(
        MAKER,
        (*_COMMON, *_HEART),
        _heart_records,
        needs_all=["time"],
        needs_one=_HEART_FIGURES,
        proofs=_PRESSURES,
        holds="readings of your pulse at rest",
    ),
)
