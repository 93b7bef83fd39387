"""The chain of versions: reading it, adding to it, and telling what each one changed."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.setting import Choice, Setting
from assistant.core.extension.knobs import Knob, Values
from assistant.features.tuning.tables import TuningVersion


class TuningChange(Struct, frozen=True):
    """A version, with what it changed in words."""

    version: TuningVersion
    what: str
    can_roll_back: bool


def current_values(db: Session, knob: Knob) -> Values:
    """The values that the newest version gives to the knob's settings."""
    return _values_in(_newest(db), knob)


def values_before(db: Session, knob: Knob, version: TuningVersion) -> Values:
    """The values that the knob's settings had until this version was made."""
    parent = db.get(TuningVersion, version.parent_id) if version.parent_id else None
    return _values_in(parent, knob)


def rolled_back_values(db: Session, knob: Knob) -> set[Values]:
    """The values of the knob that the user has taken back."""
    versions = _newest_first(db)
    undone_ids = {version.undoes_id for version in versions}
    undone = [version for version in versions if version.id in undone_ids]
    return {_values_in(version, knob) for version in undone if version.knob == knob.name}


def add_version(db: Session, knob: Knob, values: Values, why: str, undoes_id: int | None = None) -> None:
    """Stores a version that differs from the newest in this knob's values."""
    parent = _newest(db)
    config = dict(parent.config) if parent else {}
    for setting, value in zip(knob.settings, values, strict=True):
        config[setting.key] = value
    parent_id = parent.id if parent else None
    db.add(TuningVersion(parent_id=parent_id, undoes_id=undoes_id, knob=knob.name, config=config, why=why))


def list_changes(db: Session, knobs: Mapping[str, Knob]) -> list[TuningChange]:
    """The changes, the newest first. Of each knob, the last change that stands can be rolled back."""
    versions = _newest_first(db)
    undone_ids = {version.undoes_id for version in versions}
    with_later_change: set[str] = set()  # the names of knobs
    changes = []
    for version in versions:
        knob = knobs.get(version.knob)
        if knob is None:
            continue
        what = _difference(knob, values_before(db, knob, version), _values_in(version, knob))
        stands = not version.undoes_id and version.id not in undone_ids
        changes.append(TuningChange(version, what, stands and knob.name not in with_later_change))
        if stands:
            with_later_change.add(knob.name)
    return changes


def _newest_first(db: Session) -> Sequence[TuningVersion]:
    return db.scalars(select(TuningVersion).order_by(TuningVersion.id.desc())).all()


def _newest(db: Session) -> TuningVersion | None:
    return db.scalar(select(TuningVersion).order_by(TuningVersion.id.desc()).limit(1))


def _values_in(version: TuningVersion | None, knob: Knob) -> Values:
    config = version.config if version else {}
    return tuple(config.get(setting.key, setting.default) for setting in knob.settings)


def _difference(knob: Knob, before: Values, after: Values) -> str:
    sentences = []
    for setting, old, new in zip(knob.settings, before, after, strict=True):
        if old != new:
            sentences.append(f"{setting.label}: from {_worded(setting, old)} to {_worded(setting, new)}.")
    return " ".join(sentences)


def _worded(setting: Setting[Any], value: object) -> str:
    if isinstance(setting, Choice):
        return f"“{setting.options.get(str(value), value)}”"
    unit = getattr(setting, "unit", "")
    return f"{json.dumps(value)} {unit}".strip()
