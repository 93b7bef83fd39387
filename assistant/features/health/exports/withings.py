"""Withings' files of weight and of blood pressure. Their times have no zone."""

from collections.abc import Iterator
from datetime import datetime
from typing import Any

from assistant.core.files.dates import localised
from assistant.features.health.exports.columns import Column, Form, Layout
from assistant.features.health.exports.rows import BadRow
from assistant.features.health.records import KG_PER_LB, Record, RecordKind, with_fat_both_ways

_MASSES = {
    "weight_kg": "Weight|Gewicht|Poids|Peso",
    "fat_mass_kg": "Fat mass|Fettmasse|Gras|Masse grasse|Masa grasa|Massa gorda",
    "bone_mass_kg": "Bone mass|Knochenmasse|Masse osseuse|Masa ósea|Massa óssea",
    "muscle_mass_kg": "Muscle mass|Muskelmasse|Masse musculaire|Masa muscular|Massa muscular",
    "hydration_kg": "Hydration|Wasseranteil|Hydratation|Hidratación|Hidratação",
}
_UNITS = {"kg": 1, "lb": KG_PER_LB, "lbs": KG_PER_LB}
_COMMON = (
    Column("time", "Date|Datum|Fecha|Data", "time"),
    Column("comment", "Comments|Comment|Kommentare|Commentaires|Comentarios|Comentários", "text"),
)
_WEIGHT = tuple(
    Column(
        key,
        "|".join(f"{it} ({unit})" for it in names.split("|")),
        "number",
        0.1,
        400 / factor,
        factor,
        unit[:2],
    )
    for key, names in _MASSES.items()
    for unit, factor in _UNITS.items()
)
_HEART = tuple(
    Column(key, "|".join(f"{each} ({unit})" for each in names.split("|")), low=20, high=300)
    for key, unit, names in (
        (
            "heart_rate_bpm",
            "bpm",
            "Heart rate|Herzfrequenz|Fréquence cardiaque|Rythme cardiaque|Frecuencia cardíaca|Frequência cardíaca",
        ),
        ("systolic_bp_mmhg", "mmHg", "Systolic|Systole|Systolique|Sistólica"),
        ("diastolic_bp_mmhg", "mmHg", "Diastolic|Diastole|Diastolique|Diastólica"),
    )
)


def _time(values: dict[str, Any]) -> datetime:
    try:
        return localised(values.pop("time"))
    except (AttributeError, ValueError):
        raise BadRow("It has no date.") from None


def _weights(where: str, values: dict[str, Any], layout: Layout) -> Iterator[tuple[RecordKind, Record]]:
    time, unit = _time(values), next(each.unit for each in layout.places if each.key == "weight_kg")
    if not values["weight_kg"]:
        raise BadRow("It has no weight.")
    values |= {key: round(values[key], 3) for key in _MASSES if values.get(key)}
    yield RecordKind.WEIGHT, Record(where, time, with_fat_both_ways(values) | {"exported_in": unit})


def _readings(where: str, values: dict[str, Any], _: Layout) -> Iterator[tuple[RecordKind, Record]]:
    time = _time(values)
    if not any(values.get(each.key) for each in _HEART):
        raise BadRow("It has no pulse and no pressure.")
    yield RecordKind.HEART, Record(where, time, values)


FORMS = (
    Form(
        "Withings",
        (*_COMMON, *_WEIGHT),
        ["time"],
        ["weight_kg"],
        _weights,
        proofs=[each for each in _MASSES if each != "weight_kg"],
        holds="your body weight",
    ),
    Form(
        "Withings",
        (*_COMMON, *_HEART),
        ["time"],
        [each.key for each in _HEART],
        _readings,
        proofs=["systolic_bp_mmhg", "diastolic_bp_mmhg"],
        holds="readings of your pulse at rest",
    ),
)
