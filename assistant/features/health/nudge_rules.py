"""Decides when health data is a reason to speak. The log of nudges gets none of the figures."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from typing import NamedTuple

from assistant.base.clock import clock_text, date_text
from assistant.core.nudges.settings import QUIET_FROM, QUIET_UNTIL, Get
from assistant.core.nudges.situation import Situation, workday_of
from assistant.core.nudges.trigger import Offer, Proposal, Words
from assistant.core.tools.step import Call
from assistant.features.health.coach import HealthStanding
from assistant.features.health.days import DAY, HealthDay, Sport, days_up_to
from assistant.features.health.plan import staleness
from assistant.features.health.units import hours_text

HIDDEN_STRAIN = 10
HABIT_DAYS = 3  # a habit was kept on so many days,
HABIT_WITHIN = timedelta(days=28)  # within this time up to the last of them
LAPSED_AFTER = timedelta(days=7)
GIVEN_UP_AFTER = timedelta(days=28)
HOURS_FOR_A_RUN = range(6, 20)
WEIGH_IN_AT = time(7, 30)
LEAST_WORK_BEFORE_BED = timedelta(minutes=10)
BEFORE_QUIET_HOURS = timedelta(minutes=30)
SHOW_PLAN = Offer("Show my plan", "Show my health plan", (Call("show_health_plan"),))


class _Lapse(NamedTuple):
    """A habit that has paused for a week."""

    last_day: date
    days_kept: int  # in the weeks up to the last day


def _hidden_strain(standing: HealthStanding, situation: Situation, _: Get) -> Proposal | None:
    """Looks at yesterday too, since an export or a sync often brings a day only the next morning."""
    today = standing.plan.date
    for day in reversed(days_up_to(standing.days, today, 2)):
        if day.strain is None or round(day.strain, 1) <= HIDDEN_STRAIN or day.training:
            continue
        opening = "Today's strain is" if day.date == today else "Yesterday's strain was"
        remark = standing.plan.constraint or "Daily life can be a load too."
        words = Words(
            "Strain with no workout",
            f"{opening} {day.strain:.1f}, with no workout beyond walks. {remark}",
            f"{opening} over {HIDDEN_STRAIN}, and no workout beyond walks is on record for it.",
        )
        return _proposal(situation, words, SHOW_PLAN)
    return None


def _no_run(standing: HealthStanding, situation: Situation, _: Get) -> Proposal | None:
    """Stays silent on a day of rest, and on stale data, which would miss the runs."""
    plan = standing.plan
    if plan.zone is None or plan.holds_back or situation.time.hour not in HOURS_FOR_A_RUN:
        return None
    lapse = _lapse_of(standing, _has_run)
    if lapse is None:
        return None
    last_day = date_text(lapse.last_day, with_year=False)
    words = Words(
        "A week with no run",
        f"Your last run was {(plan.date - lapse.last_day).days} days ago. {plan.headline}",
        f"You ran on {lapse.days_kept} days in the four weeks up to {last_day}, and not since.",
    )
    return _proposal(situation, words, SHOW_PLAN)


def _no_weigh_in(standing: HealthStanding, situation: Situation, _: Get) -> Proposal | None:
    lapse = _lapse_of(standing, _has_weigh_in)
    if lapse is None:
        return None
    words = Words(
        "A week with no weigh-in",
        f"The last one that I know of is {staleness(lapse.last_day, standing.plan.date)}.",
        f"You weighed in on {lapse.days_kept} days in the four weeks before, and none "
        "has been imported or synced since.",
    )
    morning = datetime.combine(workday_of(situation.time) + DAY, WEIGH_IN_AT)
    remind = Call("add_reminder", {"text": "Weigh in", "at": morning.isoformat()})
    offer = Offer("Remind me tomorrow", "Remind me to weigh in tomorrow", (remind,))
    return _proposal(situation, words, offer)


def _bedtime(standing: HealthStanding, situation: Situation, get_setting: Get) -> Proposal | None:
    bedtime = standing.plan.bedtime
    if bedtime is None or situation.stretch < LEAST_WORK_BEFORE_BED:
        return None
    now = situation.time.replace(tzinfo=None)
    if now < _time_to_tell(bedtime, get_setting):
        return None
    advice = standing.plan.actions[-1]  # that on sleep comes last
    is_past = now >= bedtime
    title = "Past your bedtime" if is_past else "Bedtime is coming"
    needs = "needed" if is_past else "needs"
    wanted = hours_text(advice.target.least or 0)
    text = f"It is {clock_text(now)}. Sleeping {wanted} {needs} you in bed by {clock_text(bedtime)}."
    return _proposal(situation, Words(title, text, advice.why), SHOW_PLAN)


# By the name of their trigger.
RULES: dict[str, Callable[[HealthStanding, Situation, Get], Proposal | None]] = {
    "bedtime": _bedtime,
    "hidden_strain": _hidden_strain,
    "no_run": _no_run,
    "no_weigh_in": _no_weigh_in,
}


def _proposal(situation: Situation, words: Words, offer: Offer) -> Proposal:
    stored = Words(words.title, "It was about your health data.", "See the Health page.")
    return Proposal(words, offer, situation.time, stored_words=stored)


def _has_run(day: HealthDay) -> bool:
    return any(workout.sport is Sport.RUN for workout in day.workouts)


def _has_weigh_in(day: HealthDay) -> bool:
    return day.weight_kg is not None


def _lapse_of(standing: HealthStanding, keeps_habit: Callable[[HealthDay], bool]) -> _Lapse | None:
    today = standing.plan.date
    kept_on = [day.date for day in standing.days.values() if keeps_habit(day) and day.date <= today]
    if not kept_on:
        return None
    last_day = kept_on[-1]
    if not LAPSED_AFTER <= today - last_day <= GIVEN_UP_AFTER:
        return None
    recent = [day for day in kept_on if last_day - day < HABIT_WITHIN]
    return _Lapse(last_day, len(recent)) if len(recent) >= HABIT_DAYS else None


def _time_to_tell(bedtime: datetime, get_setting: Get) -> datetime:
    """The bedtime itself, or a little before the quiet hours where those would swallow it."""
    quiet_from = _since_midnight(get_setting(QUIET_FROM))
    quiet_length = (_since_midnight(get_setting(QUIET_UNTIL)) - quiet_from) % DAY
    soon_after = bedtime + BEFORE_QUIET_HOURS
    into_quiet = (timedelta(hours=soon_after.hour, minutes=soon_after.minute) - quiet_from) % DAY
    quiet_began = soon_after - into_quiet
    if into_quiet < quiet_length and quiet_began <= bedtime:
        return quiet_began - BEFORE_QUIET_HOURS
    return bedtime


def _since_midnight(clock: str) -> timedelta:
    """Reads a setting such as "22:30"."""
    return timedelta(hours=int(clock[:2]), minutes=int(clock[3:]))
