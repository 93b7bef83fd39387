"""The versions that self-tuning has made, and the trials that it has run."""

from typing import Any

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column

from assistant.features.memory.data import MEMORY_DATA
from assistant.store.import_rules import SET_UP, ImportRules
from assistant.store.schema import Lasting, of
from assistant.store.tables import NO_ID_REUSE


class TuningVersion(Lasting):
    """The values of all tuned settings after one change. The newest version is the one in force.

    A trigger refuses updates, so rolling back makes a new version too.
    """

    __tablename__ = "agent_versions"
    __table_args__ = NO_ID_REUSE
    category = MEMORY_DATA
    importing = ImportRules(never=SET_UP)

    parent_id: Mapped[int | None] = of("agent_versions.id")  # None: the defaults
    undoes_id: Mapped[int | None] = of("agent_versions.id")
    knob: Mapped[str]
    config: Mapped[dict[str, Any]] = mapped_column(JSON)  # every tuned setting
    why: Mapped[str]


class TuningTrial(Lasting):
    """One attempt to improve a knob, whether or not it led to a new version."""

    __tablename__ = "tuning_trials"
    category = MEMORY_DATA
    importing = ImportRules(never=SET_UP)

    knob: Mapped[str]
    until: Mapped[str]  # the time of the last observation that it used
    is_committed: Mapped[bool]
    why: Mapped[str]
