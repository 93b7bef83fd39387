"""The command `nudges`."""

from argparse import Namespace
from itertools import chain, islice
from pathlib import Path

from assistant.base.clock import local_time
from assistant.base.values import NudgeOutcome
from assistant.core.extension.terminal import Commands
from assistant.core.nudges.arbiter import Nudge, switched_off
from assistant.core.nudges.live import Nudges
from assistant.core.nudges.replay import replay
from assistant.core.nudges.trace import is_coarse, open_trace, samples_of
from assistant.privacy.manager import PrivacyManager
from assistant.store.settings import SettingsManager
from assistant.terminal import output

FIRST_SAMPLES = 1000  # tell how often the trace was sampled
ANSWERS = {
    "accept": NudgeOutcome.ACCEPTED,
    "snooze": NudgeOutcome.SNOOZED,
    "dismiss": NudgeOutcome.DISMISSED,
    "ignore": NudgeOutcome.IGNORED,
}


class NudgeCommands:
    """Lists the nudges that were shown, and those that a recorded trace would show."""

    def __init__(
        self,
        nudges: Nudges,
        settings: SettingsManager,
        privacy: PrivacyManager,
    ) -> None:
        self._nudges = nudges
        self._settings = settings
        self._privacy = privacy

    def declare(self, commands: Commands) -> None:
        nudges = commands.add_family("nudges", self.list_nudges, "what the assistant says first")
        nudges.add("list", self.list_nudges, "list those that were shown, and what came of them")
        parser = nudges.add("replay", self.replay_trace, "say which a recorded trace would show")
        parser.add_argument("file", metavar="FILE", help="a sample a line, as JSON")
        parser.add_argument(
            "--answer", choices=tuple(ANSWERS), type=str.lower, help="answer each so, and learn from it"
        )

    async def list_nudges(self, arguments: Namespace) -> None:
        await self._nudges.log.load()
        rows = []
        for row in self._nudges.log.rows:
            time = local_time(row.shown_at)
            outcome = row.outcome.lower() if row.outcome else None
            record = {"time": time.isoformat(), "trigger": row.trigger, "why": row.why, "outcome": outcome}
            rows.append((record, [f"{time:%Y-%m-%d %H:%M}", row.trigger, row.outcome_text, row.why]))
        output.table(arguments, rows)
        if not rows:
            output.note("No nudge has been shown yet.")

    async def replay_trace(self, arguments: Namespace) -> None:
        """Nothing is printed before the whole trace is read, so a bad line gives no half result."""
        answer = ANSWERS.get(arguments.answer)
        get = self._settings.get
        with open_trace(Path(arguments.file)) as trace:
            samples = samples_of(trace, self._privacy)
            first = list(islice(samples, FIRST_SAMPLES))
            shown = await replay(
                chain(first, samples),
                self._nudges.triggers,
                get,
                coarse=is_coarse(first),
                answer=lambda _: answer,
            )
        output.table(arguments, [_replayed_row(nudge) for nudge in shown])
        if not shown:
            cause = switched_off(get) if first else "the trace is empty"
            output.note(f"No nudge would show: {cause}." if cause else "No nudge would show.")


def _replayed_row(nudge: Nudge) -> tuple[dict[str, str], list[str]]:
    record = {
        "time": nudge.time.isoformat(),
        "trigger": nudge.trigger.name,
        "why": nudge.words.why,
        "title": nudge.words.title,
        "text": nudge.words.text,
        "breakpoint": nudge.breakpoint.lower(),
    }
    return record, [f"{nudge.time:%Y-%m-%d %H:%M:%S}", nudge.trigger.name, nudge.words.why]
