"""The engine over samples of the past. Nothing is read from the log, or written to it."""

import asyncio
from collections.abc import Callable, Iterable, Sequence

from assistant.base.values import NudgeOutcome
from assistant.core.nudges.arbiter import Arbiter, Nudge
from assistant.core.nudges.settings import Get
from assistant.core.nudges.situation import Situation
from assistant.core.nudges.table import ProactiveMessage
from assistant.core.nudges.trigger import NudgeTrigger
from assistant.core.senses.activity import Sample

YIELD_EVERY = 200  # samples; a hotkey must not wait for a replay


async def replay(
    samples: Iterable[Sample],
    triggers: Sequence[NudgeTrigger],
    get: Get,
    *,
    coarse: bool = False,
    answer: Callable[[Nudge], NudgeOutcome | None] = lambda _: None,
) -> list[Nudge]:
    """Each that would have shown. With no answers, nothing is learnt."""
    situation = Situation(coarse=coarse)
    arbiter, shown, log = Arbiter(triggers, get, situation), list[Nudge](), list[ProactiveMessage]()
    for count, sample in enumerate(samples):
        situation.observe(sample)
        if nudge := await arbiter.choose(log):
            arbiter.note_shown(nudge)
            shown.append(nudge)
            log.append(row := nudge.as_row())
            row.outcome = answer(nudge)
            arbiter.note_answer(nudge, row.outcome)
        if count % YIELD_EVERY == 0:
            await asyncio.sleep(0)
    return shown
