from argparse import Namespace
from functools import partial

from assistant.core.core import Core
from assistant.core.extension.terminal import Commands
from assistant.features.tuning.service import Change, Tuner
from assistant.terminal import output


def _print(arguments: Namespace, change: Change) -> None:
    it, time = change.version, change.version.created_at.astimezone()
    record = {"id": it.id, "parent": it.parent_id, "time": time.isoformat(), "config": it.config}
    words = {"what": change.what, "why": it.why, "can_roll_back": change.can_roll_back}
    output.result(arguments, {**record, **words}, f"{it.id}  {time:%Y-%m-%d}  {change.what} {it.why}")


async def list_changes(core: Core, arguments: Namespace) -> None:
    for each in reversed(await (tuner := Tuner(core)).changes()):
        _print(arguments, each)
    for knob, state in await tuner.states():
        output.note(f"{knob.title}. {state}")


async def roll_back(core: Core, arguments: Namespace) -> None:
    _print(arguments, await Tuner(core).roll_back(arguments.id))


def declare(core: Core, commands: Commands) -> None:
    tuning = commands.add_family("tuning", partial(list_changes, core), "what self-tuning has changed")
    tuning.add("list", partial(list_changes, core), "list the versions")
    rollback = tuning.add("rollback", partial(roll_back, core), "take a change back; by default the last")
    rollback.add_argument("id", metavar="ID", type=int, nargs="?", help="its number in the list")
