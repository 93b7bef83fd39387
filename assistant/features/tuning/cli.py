"""The command `tuning`."""

from argparse import Namespace

from assistant.base.clock import local_time
from assistant.core.extension.terminal import Commands
from assistant.features.tuning.service import Tuner
from assistant.features.tuning.versions import TuningChange
from assistant.terminal import output


class TuningCommands:
    """Lists what self-tuning has changed, and takes a change back."""

    def __init__(self, tuner: Tuner) -> None:
        self._tuner = tuner

    def declare(self, commands: Commands) -> None:
        tuning = commands.add_family("tuning", self.list_changes, "what self-tuning has changed")
        tuning.add("list", self.list_changes, "list the versions")
        rollback = tuning.add("rollback", self.roll_back, "take a change back; by default the last")
        rollback.add_argument("id", metavar="ID", type=int, nargs="?", help="its number in the list")

    async def list_changes(self, arguments: Namespace) -> None:
        for change in reversed(await self._tuner.changes()):
            _print(arguments, change)
        for knob, state in await self._tuner.states():
            output.note(f"{knob.title}. {state}")

    async def roll_back(self, arguments: Namespace) -> None:
        _print(arguments, await self._tuner.roll_back(arguments.id))


def _print(arguments: Namespace, change: TuningChange) -> None:
    version = change.version
    time = local_time(version.created_at)
    record = {
        "id": version.id,
        "parent": version.parent_id,
        "time": time.isoformat(),
        "config": version.config,
        "what": change.what,
        "why": version.why,
        "can_roll_back": change.can_roll_back,
    }
    output.result(arguments, record, f"{version.id}  {time:%Y-%m-%d}  {change.what} {version.why}")
