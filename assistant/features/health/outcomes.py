"""Keeps each day's advice, and scores it once the next day's data is there."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date, timedelta
from statistics import fmean
from typing import NamedTuple

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.text import count_text
from assistant.features.health.day_queries import load_days
from assistant.features.health.days import DAY, EARLIEST, Days, HealthDay
from assistant.features.health.plan import Advice, AdviceTarget, HealthPlan, Metric
from assistant.features.health.tables import Recommendation, RecommendationOutcome, Workout

NEAR_ENOUGH = {Metric.SLEEP_MINUTES: 15, Metric.STRAIN: 0.05}  # a strain is shown to one decimal
TITLES = {"training": "Strain targets", "hrv": "Advice from HRV", "sleep": "Sleep targets"}  # by kind
LEAST_TO_COMPARE = 3  # days
IMPORTED_WITHIN = timedelta(days=28)  # with no workout in that time, their file may just not be imported


class ScoredAdvice(NamedTuple):
    """A stored piece of advice, and what came of it once that is known."""

    advice: Recommendation
    outcome: RecommendationOutcome | None


@dataclass(frozen=True)
class AdviceTally:
    """How often one kind of advice was followed."""

    title: str
    followed: int
    scored: int
    result: str  # what came of it, in a sentence or two


def keep(db: Session, plan: HealthPlan, *, is_shown: bool) -> None:
    """Stores the plan's advice, in place of what earlier data of the same day gave."""
    earlier = {row.kind: row for row in db.scalars(select(Recommendation).filter_by(date=plan.date))}
    for advice in plan.actions:
        row = earlier.pop(advice.kind, None) or Recommendation(date=plan.date, kind=advice.kind)
        _fill(row, advice)
        if is_shown and not row.shown_at:
            row.shown_at = now()
        db.add(row)
    for row in earlier.values():
        db.delete(row)


def _fill(row: Recommendation, advice: Advice) -> None:
    target = {name: value for name, value in asdict(advice.target).items() if value is not None}
    if row.target != target:
        row.shown_at = None  # the user saw another target
    row.text = advice.text
    row.why = advice.why
    row.target = target


def history(db: Session, since: date) -> list[ScoredAdvice]:
    """The advice from this day on, the oldest first."""
    query = (
        select(Recommendation, RecommendationOutcome)
        .outerjoin(RecommendationOutcome)
        .where(Recommendation.date >= since)
        .order_by(Recommendation.date, Recommendation.id)
    )
    return [ScoredAdvice(advice, outcome) for advice, outcome in db.execute(query)]


def score(db: Session) -> None:
    """Scores all stored advice anew, since a later export can correct any day."""
    rows = history(db, EARLIEST)
    if not rows:
        return
    days = load_days(db, rows[0].advice.date, rows[-1].advice.date + DAY)
    last_workout = db.scalar(select(Workout.start).order_by(Workout.start.desc()).limit(1))
    for advice, outcome in rows:
        if advice.date not in days and advice.date + DAY not in days:
            continue  # a score outlasts the days that it was made from
        has_workouts = last_workout is not None and advice.date - last_workout.date() < IMPORTED_WITHIN
        outcome = outcome or RecommendationOutcome(recommendation_id=advice.id)
        _score(advice, outcome, days, has_workouts=has_workouts)
        if outcome.actual is not None or outcome.recovery_after is not None:
            db.add(outcome)


def _score(advice: Recommendation, outcome: RecommendationOutcome, days: Days, *, has_workouts: bool) -> None:
    day = days.get(advice.date) or HealthDay(advice.date)
    next_day = days.get(advice.date + DAY) or HealthDay(advice.date + DAY)
    stored = advice.target
    target = AdviceTarget(Metric(stored["metric"]), stored.get("least"), stored.get("most"))
    outcome.actual = _actual(target.metric, day, next_day, has_workouts=has_workouts)
    outcome.followed = None if outcome.actual is None else _is_met(target, outcome.actual)
    outcome.recovery_before = day.recovery
    outcome.recovery_after = next_day.recovery


def _actual(metric: Metric, day: HealthDay, next_day: HealthDay, *, has_workouts: bool) -> float | None:
    """What was measured of the metric, or None while that is not known."""
    if metric is Metric.SLEEP_MINUTES:
        return next_day.sleep_minutes
    if not day.is_over or day.strain is None:  # with the strap off, a lack of workouts proves nothing
        return None
    if metric is Metric.STRAIN:
        return day.strain
    if not has_workouts:
        return None
    if metric is Metric.WORKOUT_MINUTES:
        return sum(workout.minutes for workout in day.training)
    if any(workout.hard_minutes is None for workout in day.training):
        return None
    return sum(workout.hard_minutes or 0 for workout in day.training)


def _is_met(target: AdviceTarget, actual: float) -> bool:
    slack = NEAR_ENOUGH.get(target.metric, 0)
    is_enough = target.least is None or actual >= target.least - slack
    is_not_too_much = target.most is None or actual <= target.most + slack
    return is_enough and is_not_too_much


def tallies(rows: Sequence[ScoredAdvice]) -> list[AdviceTally]:
    """A tally for each kind of advice that the user was shown and that has been scored."""
    result = []
    for kind, title in TITLES.items():
        shown = [outcome for advice, outcome in rows if advice.kind == kind and advice.shown_at]
        followed = [outcome for outcome in shown if outcome and outcome.followed is True]
        missed = [outcome for outcome in shown if outcome and outcome.followed is False]
        if followed or missed:
            scored = len(followed) + len(missed)
            result.append(AdviceTally(title, len(followed), scored, _comparison(followed, missed)))
    return result


def _comparison(followed: list[RecommendationOutcome], missed: list[RecommendationOutcome]) -> str:
    """Compares the recoveries after advice that was followed with those after advice that was not."""
    recoveries = {"did": _recoveries_after(followed), "did not": _recoveries_after(missed)}
    parts = [
        f"{fmean(values):.0f}% when you {verb} ({count_text(len(values), 'day')})"
        for verb, values in recoveries.items()
        if values
    ]
    if not parts:
        return ""
    text = f"The next day's recovery averaged {', and '.join(parts)}."
    if any(len(values) < LEAST_TO_COMPARE for values in recoveries.values()):
        text += " That is too few to compare."
    return text


def _recoveries_after(outcomes: list[RecommendationOutcome]) -> list[float]:
    return [outcome.recovery_after for outcome in outcomes if outcome.recovery_after is not None]
