"""The day's plan, by rules. It reads no clock and no database."""

import datetime as dt
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from enum import StrEnum
from statistics import fmean, median

from assistant.base.categories import Category
from assistant.base.clock import clock_text, date_text
from assistant.base.text import count_text
from assistant.features.health.days import Days, HealthDay, days_up_to, values_of
from assistant.features.health.units import hours_text
from assistant.features.memory.data import MEMORY_DATA

GREEN_FROM, YELLOW_FROM = 67, 34
HRV_ABOVE, HRV_BELOW = 10, -15  # percent
LEAST_DAYS = 3  # of a week, for its mean
LOOKS_BACK, LEAST_NIGHTS, DEFAULT_SLEEP, SHORT_BY = 90, 14, 480, 30
AWAKE_IN_BED, FALLING_ASLEEP = 30, 15  # minutes; the first until it is known
WORKOUT_MINUTES, HARD_MINUTES = 30, 5
_DAY = timedelta(days=1)


class Zone(StrEnum):
    GREEN = "green"
    YELLOW = "yellow"
    RED = "red"


class Metric(StrEnum):
    STRAIN = "strain"
    WORKOUT_MINUTES = "workout_minutes"  # beyond walks
    HARD_MINUTES = "hard_minutes"
    SLEEP_MINUTES = "sleep_minutes"  # of the night that follows


@dataclass(frozen=True)
class AdviceTarget:
    metric: Metric
    least: float | None = None
    most: float | None = None


@dataclass(frozen=True)
class Advice:
    kind: str  # it is stored; a day has one of each at most
    text: str
    why: str
    target: AdviceTarget


@dataclass(frozen=True)
class HealthPlan:
    date: date
    headline: str
    zone: Zone | None = None
    actions: tuple[Advice, ...] = ()
    notes: tuple[str, ...] = ()
    stale_since: dt.date | None = None  # the day of the last recovery, where today has none
    holds_back: bool = False
    bedtime: datetime | None = None  # with no zone; that which the sleep target needs
    constraint: str = ""  # why there is no training target, in words that quote a memory; it is a note too

    @property
    def has_advice(self) -> bool:
        return bool(self.actions or self.constraint)

    @property
    def also_draws_on(self) -> frozenset[Category]:
        return frozenset({MEMORY_DATA} if self.constraint else ())


def zone_of(recovery: float) -> Zone:
    score = round(recovery)
    return Zone.GREEN if score >= GREEN_FROM else Zone.YELLOW if score >= YELLOW_FROM else Zone.RED


def optimum(days: Days, today: date) -> float | None:
    """The median sleep before the best quarter of recoveries. Those that tie with the last are in it."""
    known = days_up_to(days, today, LOOKS_BACK)
    nights = [(it.recovery, it.sleep_minutes) for it in known if it.recovery is not None and it.sleep_minutes]
    if len(nights) < LEAST_NIGHTS:
        return None
    least = sorted(nights)[len(nights) // -4][0]
    return median(sleep for recovery, sleep in nights if recovery >= least)


def _hrv(days: Days, day: HealthDay) -> tuple[float, str]:
    """The change in percent, and in words."""
    before = values_of(days_up_to(days, day.date - _DAY, 7), "hrv_ms")
    if day.hrv_ms is None or len(before) < LEAST_DAYS:
        return 0, ""
    change = round(100 * (day.hrv_ms / fmean(before) - 1), 6)
    how = f"{abs(change):.0f}% {'above' if change > 0 else 'below'}"
    return change, f"HRV is {day.hrv_ms:.0f} ms, {how} the {fmean(before):.0f} ms of the 7 days before."


def _training(recovery: float, is_hrv_low: bool) -> Advice:
    zone, why = zone_of(recovery), f"Recovery is {recovery:.0f}%"
    if zone is Zone.RED:
        text = "Rest, or move gently: keep strain at 10 or under"
        return Advice("training", text, f"{why}, and below 34 is red.", AdviceTarget(Metric.STRAIN, most=10))
    if zone is Zone.GREEN and not is_hrv_low:
        text = "A day to train hard: aim for strain 14 to 18"
        return Advice(
            "training", text, f"{why}, and 67 and up is green.", AdviceTarget(Metric.STRAIN, 14, 18)
        )
    why += ", and 34 to 66 is yellow." if zone is Zone.YELLOW else ", which is green, but HRV is down."
    return Advice(
        "training", "Train moderately: aim for strain 8 to 14", why, AdviceTarget(Metric.STRAIN, 8, 14)
    )


def _by_hrv(change: float, why: str, zone: Zone | None) -> Advice | None:
    if change < HRV_BELOW:
        text = f"Skip the intervals: at most {HARD_MINUTES} min in zones 4 and 5"
        return Advice("hrv", text, why, AdviceTarget(Metric.HARD_MINUTES, most=HARD_MINUTES))
    if change > HRV_ABOVE and zone in (Zone.GREEN, Zone.YELLOW):
        text = (
            f"Make room for {'a' if zone is Zone.GREEN else 'a steady'} workout "
            f"of {WORKOUT_MINUTES} min or more"
        )
        return Advice("hrv", text, why, AdviceTarget(Metric.WORKOUT_MINUTES, least=WORKOUT_MINUTES))
    return None


def _bedtime(days: Days, today: date, asleep: float) -> datetime | None:
    """Back from the usual waking on a day like tomorrow, a workday or not."""
    recent, tomorrow = [it for it in days_up_to(days, today, 28) if it.woke], today + _DAY
    alike = [it for it in recent if (it.date.weekday() >= 5) == (tomorrow.weekday() >= 5)]
    wakings = [it.woke.hour * 60 + it.woke.minute for it in (alike if len(alike) >= 2 else recent) if it.woke]
    awake = [it.in_bed_minutes - it.sleep_minutes for it in recent if it.in_bed_minutes and it.sleep_minutes]
    if not wakings:
        return None
    minute = median(wakings) - asleep - (median(awake) if awake else AWAKE_IN_BED) - FALLING_ASLEEP
    return datetime.combine(tomorrow, time()) + timedelta(minutes=minute // 5 * 5)


def _sleep(days: Days, today: date) -> tuple[Advice | None, datetime | None]:
    week, own = values_of(days_up_to(days, today, 7), "sleep_minutes"), optimum(days, today)
    wanted = round(own or DEFAULT_SLEEP)
    if len(week) < LEAST_DAYS or round(short := wanted - fmean(week), 6) <= SHORT_BY:
        return None, None
    bedtime = _bedtime(days, today, wanted)
    text = f"Sleep {hours_text(wanted)} tonight" + (
        f": be in bed by {clock_text(bedtime)}" if bedtime else ""
    )
    basis = (
        "what you sleep before your best recoveries"
        if own
        else "8 h, which stands in until there are 14 nights"
    )
    why = (
        f"You slept {hours_text(fmean(week))} a night over the last {len(week)} nights on record, "
        f"{hours_text(short)} short of {basis}."
    )
    return Advice("sleep", text, why, AdviceTarget(Metric.SLEEP_MINUTES, least=wanted)), bedtime


def staleness(latest: date, today: date) -> str:
    """As in "from Monday 2 March, 3 days ago"."""
    back = (today - latest).days
    day = date_text(latest, with_year=latest.year != today.year)
    return "from yesterday" if back == 1 else f"from {day}, {count_text(back, 'day')} ago"


def under_constraint(plan: HealthPlan, constraint: str) -> HealthPlan:
    """With no target for training, and nothing that speaks of one."""
    notes = (constraint, *plan.notes) if plan.stale_since else (constraint,)
    actions = tuple(each for each in plan.actions if each.target.metric is Metric.SLEEP_MINUTES)
    return replace(plan, actions=actions, notes=notes, holds_back=True, constraint=constraint)


def plan_for(days: Days, today: date, last_scored: HealthDay | None = None) -> HealthPlan:
    """`last_scored` is the latest day with a recovery, which may lie before `days`."""
    day = days.get(today) or HealthDay(today)
    zone, (change, hrv) = None if day.recovery is None else zone_of(day.recovery), _hrv(days, day)
    by_hrv, (sleep, bedtime) = _by_hrv(change, hrv, zone), _sleep(days, today)
    notes, training, stale_since = [], None, None
    if day.recovery is not None:
        headline, training = (
            f"Recovery is {day.recovery:.0f}%, {zone}.",
            _training(day.recovery, change < HRV_BELOW),
        )
        if day.strain is not None and round(day.strain, 1) > (training.target.most or 0):
            notes.append(
                f"Strain is {day.strain:.1f} already, past today's target: no more training is called for."
            )
            by_hrv = by_hrv if change < HRV_BELOW else None
        notes += [f"{hrv} The red recovery comes first."] if change > HRV_ABOVE and zone is Zone.RED else []
    elif last_scored and last_scored.recovery is not None:
        headline, stale_since = "Today's recovery is not known.", last_scored.date
        last = f"The last one, {last_scored.recovery:.0f}%, is {staleness(stale_since, today)}"
        notes.append(f"{last}. That is stale, so there is no strain target today.")
    else:
        headline = "There is no recovery on record."
    actions = tuple(filter(None, (training, by_hrv, sleep)))
    return HealthPlan(
        today,
        headline,
        zone,
        actions,
        tuple(notes),
        stale_since,
        zone is Zone.RED or change < HRV_BELOW,
        bedtime,
    )
