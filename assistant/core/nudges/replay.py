"""Runs the nudge engine over samples of the past. It neither reads the log nor writes to it."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from assistant.base.values import NudgeOutcome
from assistant.core.nudges.arbiter import Arbiter, Nudge
from assistant.core.nudges.settings import Get
from assistant.core.nudges.situation import Situation
from assistant.core.nudges.tables import ProactiveMessage
from assistant.core.nudges.trigger import NudgeTrigger
from assistant.core.senses.activity import Sample

YIELD_EVERY = 200  # samples; a hotkey must not wait for a replay


def _no_answer(_nudge: Nudge) -> None:
    return None


async def replay(
    samples: Iterable[Sample],
    triggers: Sequence[NudgeTrigger],
    get: Get,
    *,
    coarse: bool = False,
    answer: Callable[[Nudge], NudgeOutcome | None] = _no_answer,
) -> list[Nudge]:
    """Returns the nudges that would have shown.

    `answer` stands in for the user. Without it, nothing is learnt.
    """
    situation = Situation(coarse=coarse)
    arbiter = Arbiter(triggers, get, situation)
    shown: list[Nudge] = []
    log: list[ProactiveMessage] = []
    for count, sample in enumerate(samples):
        situation.observe(sample)
        if nudge := await arbiter.choose(log):
            arbiter.note_shown(nudge)
            shown.append(nudge)
            row = nudge.as_row()
            row.outcome = answer(nudge)
            log.append(row)
            arbiter.note_answer(nudge, row.outcome)
        if count % YIELD_EVERY == 0:
            await asyncio.sleep(0)  # it waits for nothing, and only lets other tasks run
    return shown
