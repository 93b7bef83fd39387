from argparse import Namespace

from assistant.cli.headless import with_core
from assistant.core.core import Core
from assistant.features.tuning.service import Change, Tuner
from assistant.terminal import output


def _print(arguments: Namespace, change: Change) -> None:
    it, time = change.version, change.version.created_at.astimezone()
    record = {"id": it.id, "parent": it.parent_id, "time": time.isoformat(), "config": it.config}
    words = {"what": change.what, "why": it.why, "can_roll_back": change.can_roll_back}
    output.result(arguments, {**record, **words}, f"{it.id}  {time:%Y-%m-%d}  {change.what} {it.why}")


@with_core
async def list_changes(core: Core, arguments: Namespace) -> None:
    for each in reversed(await (tuner := Tuner(core)).changes()):
        _print(arguments, each)
    for knob, state in await tuner.states():
        output.note(f"{knob.title}. {state}")


@with_core
async def roll_back(core: Core, arguments: Namespace) -> None:
    _print(arguments, await Tuner(core).roll_back(arguments.id))
