from argparse import Namespace
from itertools import chain, islice
from pathlib import Path

from assistant.base.values import NudgeOutcome
from assistant.cli.headless import with_core
from assistant.core.core import Core
from assistant.core.nudges.arbiter import switched_off
from assistant.core.nudges.replay import replay
from assistant.core.nudges.trace import is_coarse, open_trace, samples_of
from assistant.terminal import output

FIRST_SAMPLES = 1000
ANSWERS = {
    "accept": NudgeOutcome.ACCEPTED,
    "snooze": NudgeOutcome.SNOOZED,
    "dismiss": NudgeOutcome.DISMISSED,
    "ignore": NudgeOutcome.IGNORED,
}


@with_core
async def replay_trace(core: Core, arguments: Namespace) -> None:
    """Nothing is printed before the whole trace is read, so a bad line gives no half result."""
    answer, get = ANSWERS.get(arguments.answer), core.settings.get
    with open_trace(Path(arguments.file)) as trace:
        samples = samples_of(trace, core.privacy)
        first = list(islice(samples, FIRST_SAMPLES))
        shown = await replay(
            chain(first, samples), core.nudges.triggers, get, coarse=is_coarse(first), answer=lambda _: answer
        )
    rows = []
    for each in shown:
        record = {
            "time": each.time.isoformat(),
            "trigger": each.trigger.name,
            "why": each.words.why,
            "title": each.words.title,
            "text": each.words.text,
            "breakpoint": each.breakpoint.lower(),
        }
        rows.append((record, [f"{each.time:%Y-%m-%d %H:%M:%S}", each.trigger.name, each.words.why]))
    output.table(arguments, rows)
    if not rows:
        cause = switched_off(get) if first else "the trace is empty"
        output.note(f"No nudge would show{f': {cause}' if cause else ''}.")


@with_core
async def list_nudges(core: Core, arguments: Namespace) -> None:
    await core.nudges.log.load()
    rows = []
    for each in core.nudges.log.rows:
        time = each.shown_at.astimezone()
        outcome = each.outcome and each.outcome.lower()
        record = {"time": time.isoformat(), "trigger": each.trigger, "why": each.why, "outcome": outcome}
        rows.append((record, [f"{time:%Y-%m-%d %H:%M}", each.trigger, each.outcome_text, each.why]))
    output.table(arguments, rows)
    if not rows:
        output.note("No nudge has been shown yet.")
