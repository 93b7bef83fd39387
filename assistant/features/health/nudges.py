"""Declares the health nudges. Their rules, in `nudge_rules`, load only once there is data."""

from datetime import timedelta
from functools import partial

from assistant.core.nudges.settings import Get
from assistant.core.nudges.situation import Situation
from assistant.core.nudges.trigger import NudgeTrigger, Proposal
from assistant.features.health.service import Health


def triggers(health: Health, get_setting: Get) -> tuple[NudgeTrigger, ...]:
    """The feature's nudges, each of which asks the rule of its own name."""

    async def propose(rule: str, situation: Situation) -> Proposal | None:
        if not await health.has_data():
            return None
        from assistant.features.health.nudge_rules import RULES

        standing = await health.coach.standing(situation.time)
        return RULES[rule](standing, situation, get_setting)

    return (
        NudgeTrigger(
            "bedtime",
            "Bedtime",
            "When you work on past the bedtime that your sleep target needs.",
            "moon",
            partial(propose, "bedtime"),
            cooldown=timedelta(hours=12),
            heeded_by_leaving=True,
        ),
        NudgeTrigger(
            "hidden_strain",
            "Strain with no workout",
            "When a day's strain passes 10 with no more than walks.",
            "heart",
            partial(propose, "hidden_strain"),
            cooldown=timedelta(hours=44),
            is_minor=True,
        ),
        NudgeTrigger(
            "no_run",
            "A week with no run",
            "If you usually run, and today suits it.",
            "heart",
            partial(propose, "no_run"),
            cooldown=timedelta(weeks=1),
            is_minor=True,
        ),
        NudgeTrigger(
            "no_weigh_in",
            "A week with no weigh-in",
            "If you usually weigh in.",
            "gauge",
            partial(propose, "no_weigh_in"),
            cooldown=timedelta(weeks=1),
            is_minor=True,
        ),
    )
