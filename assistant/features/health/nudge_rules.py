"""When health data is a reason to speak. The log of nudges gets none of the figures."""

from collections.abc import Callable
from datetime import date, datetime, time, timedelta
from functools import partial

from assistant.base.clock import clock_text, date_text
from assistant.core.extension.briefing import BriefingItem, Headline
from assistant.core.nudges.settings import QUIET_FROM, QUIET_UNTIL, Get
from assistant.core.nudges.situation import Situation, workday_of
from assistant.core.nudges.trigger import Offer, Proposal, Words
from assistant.core.tools.step import Call
from assistant.features.health.coach import Coach, Standing
from assistant.features.health.data import HEALTH_DATA
from assistant.features.health.days import Day, Sport, days_up_to
from assistant.features.health.plan import staleness
from assistant.features.health.units import hours_text
from assistant.features.health.wording import plan_lines

HIDDEN_STRAIN = 10
LAPSE, GIVEN_UP = timedelta(days=7), timedelta(days=28)
HABIT, HABIT_WITHIN = 3, 28  # on so many days, within so many up to the last
LEAST_STRETCH, BEFORE_QUIET = timedelta(minutes=10), timedelta(minutes=30)
STALE_TOLD_FOR = timedelta(days=3)  # in the briefing; after that, it would be said every morning
SHOW_PLAN = Offer("Show my plan", "Show my health plan", (Call("show_health_plan"),))


def _proposal(situation: Situation, words: Words, offer: Offer) -> Proposal:
    stored = Words(words.title, "It was about your health data.", "See the Health page.")
    return Proposal(words, offer, situation.time, stored_words=stored)


def hidden_strain(standing: Standing, situation: Situation, get: Get) -> Proposal | None:
    """Yesterday's too, since an export or a sync often brings it only the next morning."""
    for day in reversed(days_up_to(standing.days, standing.plan.date, 2)):
        if day.strain is not None and round(day.strain, 1) > HIDDEN_STRAIN and not day.training:
            when = "Today's strain is" if day.date == standing.plan.date else "Yesterday's strain was"
            remark = standing.plan.constraint or "Daily life can be a load too."
            words = Words(
                "Strain with no workout",
                f"{when} {day.strain:.1f}, with no workout beyond walks. {remark}",
                f"{when} over {HIDDEN_STRAIN}, and no workout beyond walks is on record for it.",
            )
            return _proposal(situation, words, SHOW_PLAN)
    return None


def _lapsed_since(standing: Standing, counts: Callable[[Day], bool]) -> tuple[date, int] | None:
    """The last day of a habit that has paused for a week, and how often it was kept before."""
    days = [day for day, each in standing.days.items() if counts(each) and day <= standing.plan.date]
    if not days or not LAPSE <= standing.plan.date - days[-1] <= GIVEN_UP:
        return None
    kept = sum((days[-1] - each).days < HABIT_WITHIN for each in days)
    return (days[-1], kept) if kept >= HABIT else None


def no_run(standing: Standing, situation: Situation, get: Get) -> Proposal | None:
    """Not on a day of rest, and not from stale data, which would miss the runs."""
    plan, lapse = (
        standing.plan,
        _lapsed_since(standing, lambda day: any(it.sport is Sport.RUN for it in day.workouts)),
    )
    if not lapse or plan.zone is None or plan.holds_back or not 6 <= situation.time.hour < 20:
        return None
    words = Words(
        "A week with no run",
        f"Your last run was {(plan.date - lapse[0]).days} days ago. {plan.headline}",
        f"You ran on {lapse[1]} days in the four weeks up to "
        f"{date_text(lapse[0], with_year=False)}, and not since.",
    )
    return _proposal(situation, words, SHOW_PLAN)


def no_weigh_in(standing: Standing, situation: Situation, get: Get) -> Proposal | None:
    if not (lapse := _lapsed_since(standing, lambda day: day.weight_kg is not None)):
        return None
    words = Words(
        "A week with no weigh-in",
        f"The last one that I know of is {staleness(lapse[0], standing.plan.date)}.",
        f"You weighed in on {lapse[1]} days in the four weeks before, and none "
        "has been imported or synced since.",
    )
    morning = datetime.combine(workday_of(situation.time) + timedelta(days=1), time(7, 30))
    remind = Call("add_reminder", {"text": "Weigh in", "at": morning.isoformat()})
    return _proposal(
        situation, words, Offer("Remind me tomorrow", "Remind me to weigh in tomorrow", (remind,))
    )


def _quiet_begins(bed: datetime, get: Get) -> datetime | None:
    """Where quiet hours would swallow the bedtime, or leave it little time."""
    begin, end = (
        timedelta(hours=int(it[:2]), minutes=int(it[3:])) for it in (get(QUIET_FROM), get(QUIET_UNTIL))
    )
    day, soon = timedelta(days=1), bed + BEFORE_QUIET
    since = (timedelta(hours=soon.hour, minutes=soon.minute) - begin) % day
    return soon - since if since < (end - begin) % day else None


def bedtime(standing: Standing, situation: Situation, get: Get) -> Proposal | None:
    plan, now = standing.plan, situation.time.replace(tzinfo=None)
    if plan.bedtime is None or situation.stretch < LEAST_STRETCH:
        return None
    quiet = _quiet_begins(plan.bedtime, get)
    if now < (quiet - BEFORE_QUIET if quiet and plan.bedtime >= quiet else plan.bedtime):
        return None
    sleep, bed = plan.actions[-1], clock_text(plan.bedtime)
    wanted = hours_text(sleep.target.least or 0)
    title, need = ("Past your bedtime", "needed") if now >= plan.bedtime else ("Bedtime is coming", "needs")
    words = Words(title, f"It is {clock_text(now)}. Sleeping {wanted} {need} you in bed by {bed}.", sleep.why)
    return _proposal(situation, words, SHOW_PLAN)


async def briefing(coach: Coach, start: datetime) -> list[BriefingItem]:
    """Only of the day that it is: tomorrow has no plan yet."""
    plan = (await coach.standing()).plan
    is_freshly_stale = plan.stale_since and plan.date - plan.stale_since <= STALE_TOLD_FOR
    if start.date() != plan.date or not (plan.has_advice or is_freshly_stale):
        return []
    text = " ".join(
        filter(None, [plan.headline, plan.constraint, *(f"{each.text}." for each in plan.actions)])
    )
    if plan.stale_since:
        text = text.replace(
            plan.headline, f"The last recovery is {staleness(plan.stale_since, plan.date)}, so it is stale."
        )
    headline = Headline(
        "a health plan",
        HEALTH_DATA,
        tuple(plan_lines(plan)),
        partial(coach.mark_shown, plan),
        plan.also_draws_on,
    )
    return [BriefingItem(text, headline.category, headline=headline)]
