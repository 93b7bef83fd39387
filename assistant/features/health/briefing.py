"""The day's plan as a line of the morning briefing."""

from datetime import datetime, timedelta
from functools import partial

from assistant.core.extension.briefing import BriefingItem, Headline
from assistant.features.health.coach import Coach
from assistant.features.health.data import HEALTH_DATA
from assistant.features.health.plan import HealthPlan, staleness
from assistant.features.health.wording import plan_lines

STALE_TOLD_FOR = timedelta(days=3)  # after that, it would be said every morning


async def briefing_items(coach: Coach, start: datetime) -> list[BriefingItem]:
    """The plan, if it has something to say. Only a briefing of today gets it: tomorrow has no plan yet."""
    plan = (await coach.standing()).plan
    if start.date() != plan.date:
        return []
    is_freshly_stale = plan.stale_since and plan.date - plan.stale_since <= STALE_TOLD_FOR
    if not plan.has_advice and not is_freshly_stale:
        return []
    headline = Headline(
        "a health plan",
        HEALTH_DATA,
        details=tuple(plan_lines(plan)),
        on_shown=partial(coach.mark_shown, plan),
        also=plan.also_draws_on,
    )
    return [BriefingItem(_in_one_line(plan), HEALTH_DATA, headline=headline)]


def _in_one_line(plan: HealthPlan) -> str:
    if plan.stale_since:
        sentences = [f"The last recovery is {staleness(plan.stale_since, plan.date)}, so it is stale."]
    else:
        sentences = [plan.headline]
    if plan.constraint:
        sentences.append(plan.constraint)
    sentences += [f"{advice.text}." for advice in plan.actions]
    return " ".join(sentences)
