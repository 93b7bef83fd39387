"""Makes the day's plan for training and sleep, by rules. It reads no clock and no database."""

import datetime as dt
import math
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from statistics import fmean, median
from typing import NamedTuple

from assistant.base.categories import Category
from assistant.base.clock import clock_text, date_text
from assistant.base.text import count_text
from assistant.features.health.days import DAY, Days, HealthDay, days_up_to, is_weekend, values_of
from assistant.features.health.units import hours_text
from assistant.features.memory.data import MEMORY_DATA

LOOKS_BACK = 90  # days
LEAST_DAYS = 3  # of a week, for its mean
LEAST_NIGHTS = 14  # for the user's own optimum
WAKING_LOOKS_BACK = 28  # days
LEAST_DAYS_ALIKE = 2  # for a usual waking time of workdays, or of weekends

# In percent.
GREEN_FROM = 67
YELLOW_FROM = 34
HRV_UP_ABOVE = 10
HRV_DOWN_BELOW = -15

# In minutes.
DEFAULT_SLEEP = 480
SHORT_BY = 30  # a week that lacks more than this a night gets a sleep target
AWAKE_IN_BED = 30  # until the user's own is known
FALLING_ASLEEP = 15
BEDTIME_STEP = 5
WORKOUT_MINUTES = 30
HARD_MINUTES = 5

YOUR_GOAL = "your goal"


class Zone(StrEnum):
    """WHOOP's three bands of recovery."""

    GREEN = "green"
    YELLOW = "yellow"
    RED = "red"


class Metric(StrEnum):
    """What a piece of advice is measured by."""

    STRAIN = "strain"
    WORKOUT_MINUTES = "workout_minutes"  # beyond walks
    HARD_MINUTES = "hard_minutes"
    SLEEP_MINUTES = "sleep_minutes"  # of the night that follows


@dataclass(frozen=True)
class AdviceTarget:
    """The bounds within which a piece of advice counts as followed."""

    metric: Metric
    least: float | None = None
    most: float | None = None


@dataclass(frozen=True)
class Advice:
    """One thing to do today, with the figures that call for it."""

    kind: str  # it is stored; a day has one of each at most
    text: str
    why: str
    target: AdviceTarget


@dataclass(frozen=True)
class HealthPlan:
    """How recovered the user is on a day, and what to do about it."""

    date: date
    headline: str
    zone: Zone | None = None
    actions: tuple[Advice, ...] = ()
    notes: tuple[str, ...] = ()
    stale_since: dt.date | None = None  # the day of the last recovery, where today has none
    holds_back: bool = False  # nothing should urge the user to train
    is_past_target: bool = False  # of strain, already
    bedtime: datetime | None = None  # with no zone; that which the sleep target needs
    constraint: str = ""  # why there is no training target, in words that quote a memory; it is a note too
    goal_lines: tuple[str, ...] = ()  # what the day means for each goal; they quote memories

    @property
    def has_advice(self) -> bool:
        return bool(self.actions or self.constraint)

    @property
    def also_draws_on(self) -> frozenset[Category]:
        """The categories of data in the plan's words, beyond health data."""
        has_sleep_goal = any(advice.why.endswith(f"{YOUR_GOAL}.") for advice in self.actions)
        return frozenset({MEMORY_DATA} if self.constraint or self.goal_lines or has_sleep_goal else ())


class _HrvChange(NamedTuple):
    """How a day's HRV compares with that of the week before. Where that is not known, it is no change."""

    percent: float = 0
    in_words: str = ""

    @property
    def is_up(self) -> bool:
        return self.percent > HRV_UP_ABOVE

    @property
    def is_down(self) -> bool:
        return self.percent < HRV_DOWN_BELOW


def plan_for(
    days: Days, today: date, last_scored: HealthDay | None = None, sleep_goal: float | None = None
) -> HealthPlan:
    """The plan of `today`. `last_scored` is the latest day with a recovery, which may lie before `days`."""
    day = days.get(today) or HealthDay(today)
    hrv = _hrv_change(days, day)
    if day.recovery is None:
        plan = _plan_without_recovery(today, hrv, last_scored)
    else:
        plan = _plan_by_recovery(day, day.recovery, hrv)
    return _with_sleep_advice(plan, days, sleep_goal)


def under_constraint(plan: HealthPlan, constraint: str) -> HealthPlan:
    """The plan with no target for training, and with no note that speaks of one."""
    notes = (constraint, *plan.notes) if plan.stale_since else (constraint,)
    actions = tuple(advice for advice in plan.actions if advice.target.metric is Metric.SLEEP_MINUTES)
    return replace(plan, actions=actions, notes=notes, holds_back=True, constraint=constraint)


def zone_of(recovery: float) -> Zone:
    score = round(recovery)
    if score >= GREEN_FROM:
        return Zone.GREEN
    if score >= YELLOW_FROM:
        return Zone.YELLOW
    return Zone.RED


def optimum(days: Days, today: date) -> float | None:
    """The median sleep before the best quarter of recoveries. Those that tie with the last are in it."""
    nights = [
        (day.recovery, day.sleep_minutes)
        for day in days_up_to(days, today, LOOKS_BACK)
        if day.recovery is not None and day.sleep_minutes
    ]
    if len(nights) < LEAST_NIGHTS:
        return None
    best_first = sorted((recovery for recovery, _ in nights), reverse=True)
    best_quarter = best_first[: math.ceil(len(nights) / 4)]
    return median(sleep for recovery, sleep in nights if recovery >= best_quarter[-1])


def staleness(latest: date, today: date) -> str:
    """Says how old a figure is, as in "from Monday 2 March, 3 days ago"."""
    days_ago = (today - latest).days
    if days_ago == 1:
        return "from yesterday"
    day = date_text(latest, with_year=latest.year != today.year)
    return f"from {day}, {count_text(days_ago, 'day')} ago"


def _plan_by_recovery(day: HealthDay, recovery: float, hrv: _HrvChange) -> HealthPlan:
    zone = zone_of(recovery)
    training = _training_advice(recovery, hrv)
    is_past_target = day.strain is not None and round(day.strain, 1) > (training.target.most or 0)

    actions = [training]
    if hrv.is_down:
        actions.append(_skip_intervals(hrv))
    elif hrv.is_up and zone is not Zone.RED and not is_past_target:
        actions.append(_make_room_for_a_workout(hrv, zone))

    notes = []
    if is_past_target:
        notes.append(
            f"Strain is {day.strain:.1f} already, past today's target: no more training is called for."
        )
    if hrv.is_up and zone is Zone.RED:
        notes.append(f"{hrv.in_words} The red recovery comes first.")

    headline = f"Recovery is {recovery:.0f}%, {zone}."
    holds_back = zone is Zone.RED or hrv.is_down
    return HealthPlan(
        day.date,
        headline,
        zone,
        tuple(actions),
        tuple(notes),
        holds_back=holds_back,
        is_past_target=is_past_target,
    )


def _plan_without_recovery(today: date, hrv: _HrvChange, last_scored: HealthDay | None) -> HealthPlan:
    actions = (_skip_intervals(hrv),) if hrv.is_down else ()
    plan = HealthPlan(today, "There is no recovery on record.", actions=actions, holds_back=hrv.is_down)
    if last_scored is None or last_scored.recovery is None:
        return plan
    note = (
        f"The last one, {last_scored.recovery:.0f}%, is {staleness(last_scored.date, today)}. "
        "That is stale, so there is no strain target today."
    )
    return replace(
        plan, headline="Today's recovery is not known.", notes=(note,), stale_since=last_scored.date
    )


def _hrv_change(days: Days, day: HealthDay) -> _HrvChange:
    week_before = values_of(days_up_to(days, day.date - DAY, 7), "hrv_ms")
    if day.hrv_ms is None or len(week_before) < LEAST_DAYS:
        return _HrvChange()
    usual = fmean(week_before)
    percent = _without_float_error(100 * (day.hrv_ms / usual - 1))
    side = "above" if percent > 0 else "below"
    in_words = (
        f"HRV is {day.hrv_ms:.0f} ms, {abs(percent):.0f}% {side} the {usual:.0f} ms of the 7 days before."
    )
    return _HrvChange(percent, in_words)


def _training_advice(recovery: float, hrv: _HrvChange) -> Advice:
    zone = zone_of(recovery)
    if zone is Zone.RED:
        text = "Rest, or move gently: keep strain at 10 or under"
        reason = "and below 34 is red"
        target = AdviceTarget(Metric.STRAIN, most=10)
    elif zone is Zone.GREEN and not hrv.is_down:
        text = "A day to train hard: aim for strain 14 to 18"
        reason = "and 67 and up is green"
        target = AdviceTarget(Metric.STRAIN, 14, 18)
    else:
        text = "Train moderately: aim for strain 8 to 14"
        reason = "and 34 to 66 is yellow" if zone is Zone.YELLOW else "which is green, but HRV is down"
        target = AdviceTarget(Metric.STRAIN, 8, 14)
    return Advice("training", text, f"Recovery is {recovery:.0f}%, {reason}.", target)


def _skip_intervals(hrv: _HrvChange) -> Advice:
    text = f"Skip the intervals: at most {HARD_MINUTES} min in zones 4 and 5"
    return Advice("hrv", text, hrv.in_words, AdviceTarget(Metric.HARD_MINUTES, most=HARD_MINUTES))


def _make_room_for_a_workout(hrv: _HrvChange, zone: Zone) -> Advice:
    workout = "a workout" if zone is Zone.GREEN else "a steady workout"
    text = f"Make room for {workout} of {WORKOUT_MINUTES} min or more"
    return Advice("hrv", text, hrv.in_words, AdviceTarget(Metric.WORKOUT_MINUTES, least=WORKOUT_MINUTES))


def _with_sleep_advice(plan: HealthPlan, days: Days, goal: float | None) -> HealthPlan:
    """Adds a sleep target and its bedtime, where the last week's nights were short."""
    week = values_of(days_up_to(days, plan.date, 7), "sleep_minutes")
    if len(week) < LEAST_DAYS:
        return plan
    own_optimum = optimum(days, plan.date)
    wanted = round(goal or own_optimum or DEFAULT_SLEEP)
    shortfall = wanted - fmean(week)
    if _without_float_error(shortfall) <= SHORT_BY:
        return plan

    bedtime = _bedtime(days, plan.date, wanted)
    text = f"Sleep {hours_text(wanted)} tonight"
    if bedtime:
        text += f": be in bed by {clock_text(bedtime)}"
    if goal:
        basis = YOUR_GOAL
    elif own_optimum:
        basis = "what you sleep before your best recoveries"
    else:
        basis = "8 h, which stands in until there are 14 nights"
    why = (
        f"You slept {hours_text(fmean(week))} a night over the last {len(week)} nights on record, "
        f"{hours_text(shortfall)} short of {basis}."
    )
    advice = Advice("sleep", text, why, AdviceTarget(Metric.SLEEP_MINUTES, least=wanted))
    return replace(plan, actions=(*plan.actions, advice), bedtime=bedtime)


def _bedtime(days: Days, today: date, sleep_minutes: float) -> datetime | None:
    """Counts back from the time at which the user will probably wake tomorrow."""
    nights = [day for day in days_up_to(days, today, WAKING_LOOKS_BACK) if day.woke]
    if not nights:
        return None
    tomorrow = today + DAY
    minute = _usual_waking(nights, tomorrow) - sleep_minutes - _usual_time_awake(nights) - FALLING_ASLEEP
    rounded_down = minute // BEDTIME_STEP * BEDTIME_STEP
    return datetime.combine(tomorrow, time()) + timedelta(minutes=rounded_down)


def _usual_waking(nights: list[HealthDay], on: date) -> float:
    """In minutes from midnight, on days of the same kind: workdays, or weekends."""
    alike = [day for day in nights if is_weekend(day.date) == is_weekend(on)]
    sample = alike if len(alike) >= LEAST_DAYS_ALIKE else nights
    return median(day.woke.hour * 60 + day.woke.minute for day in sample if day.woke)


def _usual_time_awake(nights: list[HealthDay]) -> float:
    awake = [
        day.in_bed_minutes - day.sleep_minutes for day in nights if day.in_bed_minutes and day.sleep_minutes
    ]
    return median(awake) if awake else AWAKE_IN_BED


def _without_float_error(value: float) -> float:
    """Rounds, so that a value that is exactly on a threshold does not pass it."""
    return round(value, 6)
