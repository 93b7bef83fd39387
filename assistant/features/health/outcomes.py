"""Keeping each day's advice, and scoring it once the next day's data is there."""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from datetime import date, timedelta
from statistics import fmean

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.features.health.days import Days, HealthDay, load_days
from assistant.features.health.plan import AdviceTarget, HealthPlan, Metric
from assistant.features.health.tables import Recommendation, RecommendationOutcome, Workout

NEAR_ENOUGH = {Metric.SLEEP_MINUTES: 15, Metric.STRAIN: 0.05}  # a strain is shown to one decimal
KINDS = {"training": "Strain targets", "hrv": "Advice from HRV", "sleep": "Sleep targets"}
LEAST_TO_COMPARE = 3
IMPORTED_WITHIN = timedelta(days=28)  # with no workout in that time, their file may just not be imported
Scored = tuple[Recommendation, RecommendationOutcome | None]
_DAY = timedelta(days=1)


def keep(db: Session, plan: HealthPlan, *, is_shown: bool) -> None:
    """Later data of the same day replaces its advice."""
    rows = {each.kind: each for each in db.scalars(select(Recommendation).filter_by(date=plan.date))}
    for advice in plan.actions:
        row = rows.pop(advice.kind, None) or Recommendation(date=plan.date, kind=advice.kind)
        target = {name: value for name, value in asdict(advice.target).items() if value is not None}
        row.shown_at = (row.shown_at if row.target == target else None) or (now() if is_shown else None)
        row.text, row.why, row.target = advice.text, advice.why, target
        db.add(row)
    for row in rows.values():
        db.delete(row)


def _actual(metric: Metric, day: HealthDay | None, following: HealthDay) -> float | None:
    if metric is Metric.SLEEP_MINUTES:
        return following.sleep_minutes
    if (
        day is None or not day.is_over or day.strain is None
    ):  # the strap was off, so no workout proves nothing
        return None
    if metric is Metric.STRAIN:
        return day.strain
    if metric is Metric.WORKOUT_MINUTES:
        return sum(each.minutes for each in day.training)
    hard = [each.hard_minutes for each in day.training]
    return None if None in hard else sum(filter(None, hard))


def is_met(target: AdviceTarget, actual: float) -> bool:
    slack = NEAR_ENOUGH.get(target.metric, 0)
    is_enough = target.least is None or actual >= target.least - slack
    return is_enough and (target.most is None or actual <= target.most + slack)


def _score(row: Recommendation, outcome: RecommendationOutcome, days: Days, *, has_workouts: bool) -> None:
    day, following = days.get(row.date), days.get(row.date + _DAY) or HealthDay(row.date + _DAY)
    target = AdviceTarget(Metric(row.target["metric"]), row.target.get("least"), row.target.get("most"))
    is_unknown = target.metric in (Metric.WORKOUT_MINUTES, Metric.HARD_MINUTES) and not has_workouts
    outcome.actual = None if is_unknown else _actual(target.metric, day, following)
    outcome.followed = None if outcome.actual is None else is_met(target, outcome.actual)
    outcome.recovery_before, outcome.recovery_after = day.recovery if day else None, following.recovery


def score(db: Session, since: date) -> None:
    """Anew each time, since a later export can correct a day."""
    rows = history(db, since)
    days = load_days(db, rows[0][0].date, rows[-1][0].date + _DAY) if rows else {}
    last_workout = db.scalar(select(Workout.start).order_by(Workout.start.desc()).limit(1))
    for row, known in rows:
        outcome = known or RecommendationOutcome(recommendation_id=row.id)
        if known is None or row.date in days or row.date + _DAY in days:
            _score(
                row,
                outcome,
                days,
                has_workouts=bool(last_workout and row.date - last_workout.date() < IMPORTED_WITHIN),
            )
        if outcome.actual is not None or outcome.recovery_after is not None:
            db.add(outcome)


def history(db: Session, since: date) -> Sequence[Scored]:
    rows = select(Recommendation, RecommendationOutcome).outerjoin(RecommendationOutcome)
    return db.execute(
        rows.where(Recommendation.date >= since).order_by(Recommendation.date, Recommendation.id)
    ).all()


@dataclass(frozen=True)
class AdviceTally:
    title: str
    followed: int
    scored: int
    result: str  # what came of it


def _after(how: str, recoveries: list[float]) -> str:
    days = f"{len(recoveries)} day{'s' * (len(recoveries) > 1)}"
    return f"{fmean(recoveries):.0f}% when you {how} ({days})" if recoveries else ""


def tallies(rows: Sequence[Scored]) -> list[AdviceTally]:
    """Only of advice that the user was shown."""
    found = []
    for kind, title in KINDS.items():
        scored = [
            it for row, it in rows if row.kind == kind and row.shown_at and it and it.followed is not None
        ]
        did, did_not = (
            [it.recovery_after for it in scored if it.followed is followed and it.recovery_after is not None]
            for followed in (True, False)
        )
        parts = ", and ".join(filter(None, (_after("did", did), _after("did not", did_not))))
        caveat = " That is too few to compare." * (min(len(did), len(did_not)) < LEAST_TO_COMPARE)
        result = f"The next day's recovery averaged {parts}.{caveat}" if parts else ""
        found += (
            [AdviceTally(title, sum(bool(it.followed) for it in scored), len(scored), result)]
            if scored
            else []
        )
    return found
