"""Finds the goals for sleep, training and weight among the memories. English only."""

import re
from dataclasses import dataclass, field, replace
from datetime import date, datetime, time, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import local_time
from assistant.base.wordings import plain, table, wording
from assistant.features.health.records import KG_PER_LB
from assistant.features.health.tables import Weight
from assistant.features.memory.facts import people_in
from assistant.features.memory.memories import CURRENT
from assistant.features.memory.tables import Memory

WORDINGS = "health_goals"
RECENT = timedelta(days=14)  # an older weight is not the present one
PLAUSIBLE_SLEEP_HOURS = (5, 11)
_NUMBERS = "one two three four five six seven eight nine ten".split()
_TIMES = {"once": 1, "twice": 2}


@dataclass(frozen=True)
class TrainingGoal:
    """So many sessions a week, or else a race to train for."""

    told: str
    session: str  # such as "run"
    a_week: int | None


@dataclass(frozen=True)
class WeightGoal:
    """A weight to reach, or a change from the weight of the day on which it was told."""

    told: str
    told_on: date
    kg: float
    is_change: bool
    is_in_pounds: bool
    start_kg: float | None = None  # the weight when it was told, or else the first one since


@dataclass
class Goals:
    """Of several goals of a kind, the one that was told last."""

    sleep_minutes: float | None = None
    training: dict[str, TrainingGoal] = field(default_factory=dict)  # by their kind of session
    weight: WeightGoal | None = None


def goals_in_memory(db: Session) -> Goals:
    goals = Goals()
    for memory in db.scalars(CURRENT.filter_by(done_at=None).order_by(Memory.memory_id)):
        add_goals_of(memory.text, local_time(memory.told_at).date(), goals)
    if goals.weight:
        goals.weight = replace(goals.weight, start_kg=_weight_at(db, goals.weight.told_on))
    return goals


def _weight_at(db: Session, day: date) -> float | None:
    end = local_time(datetime.combine(day, time.max))
    weights = select(Weight.weight_kg).where(Weight.weight_kg.is_not(None)).limit(1)
    recent = weights.where(Weight.datetime.between(end - RECENT, end)).order_by(Weight.datetime.desc())
    return db.scalar(recent) or db.scalar(weights.where(Weight.datetime > end).order_by(Weight.datetime))


def add_goals_of(told: str, told_on: date, goals: Goals) -> None:
    """Adds what the memory aims at, if it is the user's own aim."""
    text = plain(told)
    is_for_another = people_in(text) and not _find("with_company", text)
    if not _find("aim", text) or _find("no_aim", text) or is_for_another:
        return
    goals.sleep_minutes = _sleep_minutes(text) or goals.sleep_minutes
    goals.weight = _weight_goal(told, told_on) or goals.weight
    if training := _training_goal(told):
        goals.training[training.session] = training


def _find(section: str, text: str) -> re.Match[str] | None:
    return wording(WORDINGS, section).search(text)


def _number(word: str) -> float:
    return _NUMBERS.index(word) + 1 if word in _NUMBERS else float(word.replace(",", "."))


def _sleep_minutes(text: str) -> float | None:
    found = _find("sleep", text)
    if found is None:
        return None
    hours = _number(found["hours"] or found["hours_first"])
    if found["half"] or found["half_first"]:
        hours += 0.5
    least, most = PLAUSIBLE_SLEEP_HOURS
    return hours * 60 if least <= hours <= most else None


def _training_goal(told: str) -> TrainingGoal | None:
    text = plain(told)
    kinds = table(WORDINGS, "sessions")
    session = next((kind for kind, words in kinds.items() if re.search(rf"\b(?:{words})\b", text)), None)
    if session is None:
        return None
    if often := _find("how_often", text):
        a_week = _TIMES.get(often["word"]) or round(_number(often["times"]))
        return TrainingGoal(told, session, a_week)
    return TrainingGoal(told, session, None) if _find("race", text) else None


def _weight_goal(told: str, told_on: date) -> WeightGoal | None:
    text = plain(told)
    change = _find("weight_change", text)
    found = change or _find("weight", text)
    if found is None or _find("other_weight", text):
        return None
    is_in_pounds = found["unit"].startswith(("lb", "pound"))
    kg = _number(found["amount"]) * (KG_PER_LB if is_in_pounds else 1)
    if change and change["way"] not in ("gain", "put on"):
        kg = -kg
    return WeightGoal(told, told_on, kg, bool(change), is_in_pounds)
