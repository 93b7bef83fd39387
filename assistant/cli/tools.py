"""Commands about tools: what a sentence would do, Undo, and the policy."""

from argparse import Namespace
from datetime import datetime

from assistant.base.errors import InvalidInput
from assistant.base.text import storable
from assistant.base.values import Trigger
from assistant.cli.headless import with_core
from assistant.cli.models import fetch_command_model
from assistant.core.core import Core
from assistant.core.tools.step import Call
from assistant.terminal import output


@with_core
async def route(core: Core, arguments: Namespace) -> None:
    at = arguments.now and _moment(arguments.now)
    await fetch_command_model(core)
    for line in output.input_lines():
        text = storable(line.strip())
        found = await core.router.route(text, at=at)
        calls: list[dict[str, object]] = [{"tool": call.name, "args": call.args} for call in found.calls] or [
            {"tool": None, "args": {}}
        ]
        # A preview is worded for the present, so with --now it would mislead.
        action = "" if at else core.router.preview(found)[0]
        record = {"text": text, **calls[0], "then": calls[1:], "problem": found.problem or None}
        record |= {
            "question": None if found.for_model else found.question or None,
            "to_model": not found.is_command,
        }
        told = action or found.problem or " ".join(f"{call.name} {call.args}" for call in found.calls)
        output.result(
            arguments, record, f"{told} {found.question}".strip() if found.is_command else "To the model"
        )


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
        return moment if moment.tzinfo else moment.astimezone()
    except (ValueError, OverflowError):
        raise InvalidInput("--now takes a time in ISO 8601, such as 2030-01-31T15:00+01:00.") from None


@with_core
async def undo(core: Core, arguments: Namespace) -> None:
    call = Call("undo")
    if arguments.import_id is not None:
        record = await core.imports.find(arguments.import_id)
        output.note(f"This takes back the import ({record.summary}), from the backups too.")
        output.require_consent(arguments, "Undo it?")
        call = Call("undo_import", {"id": record.id})
    step = await core.orchestrator.act(call, Trigger.COMMAND_LINE)
    output.result(arguments, {"reply": step.text}, step.text)


@with_core
async def list_tools(core: Core, arguments: Namespace) -> None:
    rows = []
    for tool in core.executor.tools.values():
        if not tool.traits.internal:
            policy = core.executor.policy_of(tool)
            record = {
                "name": tool.name,
                "policy": policy,
                "description": tool.description,
                "schema": tool.schema,
            }
            rows.append((record, [tool.name, policy, tool.traits.title]))
    output.table(arguments, rows)
