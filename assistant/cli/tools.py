"""Commands about tools: what a sentence would do, Undo, and the policy."""

from argparse import Namespace
from dataclasses import replace
from datetime import datetime

from assistant.base.clock import local_time
from assistant.base.errors import InvalidInput
from assistant.base.text import storable
from assistant.base.values import Trigger
from assistant.core.commands.router import Route, Router
from assistant.core.extension.terminal import Commands
from assistant.core.importing.service import Imports
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.step import Call
from assistant.core.turns.orchestrator import Orchestrator
from assistant.terminal import output
from assistant.terminal.downloads import CommandModel


class ToolCommands:
    """The commands `route`, `undo` and `tools`."""

    def __init__(
        self,
        router: Router,
        executor: ToolExecutor,
        orchestrator: Orchestrator,
        imports: Imports,
        command_model: CommandModel,
    ) -> None:
        self._router = router
        self._executor = executor
        self._orchestrator = orchestrator
        self._imports = imports
        self._command_model = command_model

    def declare(self, commands: Commands) -> None:
        route = commands.add("route", self.route, "say what each line of input would do, and run nothing")
        route.add_argument("--now", metavar="TIME", help="read times as if it were then (ISO 8601)")
        undo = commands.add("undo", self.undo, "undo the last change")
        undo.add_argument(
            "--import",
            dest="import_id",
            metavar="N",
            type=int,
            nargs="?",
            const=0,
            help="an import of the last week; by default the latest",
        )
        undo.add_argument("--yes", action="store_true", help="undo that import without asking")
        commands.add("tools", self.list_tools, "list the tools with their policies")

    async def route(self, arguments: Namespace) -> None:
        at = _moment(arguments.now) if arguments.now else None
        await self._command_model.fetch()
        for line in output.input_lines():
            text = storable(line.strip())
            route = await self._router.route(text, at=at)
            # A preview is worded for the present, so with --now it would mislead.
            action = "" if at else self._router.preview(route)[0]
            if at:  # and so would the alternatives below a question
                route = replace(route, question=route.question.partition("\n")[0])
            output.result(arguments, _route_record(text, route), _route_in_words(route, action))

    async def undo(self, arguments: Namespace) -> None:
        call = Call("undo")
        if arguments.import_id is not None:
            record = await self._imports.find(arguments.import_id)
            output.note(f"This takes back the import ({record.summary}), from the backups too.")
            output.require_consent(arguments, "Undo it?")
            call = Call("undo_import", {"id": record.id})
        step = await self._orchestrator.act(call, Trigger.COMMAND_LINE)
        output.result(arguments, {"reply": step.text}, step.text)

    async def list_tools(self, arguments: Namespace) -> None:
        rows = []
        for tool in self._executor.tools.values():
            if tool.traits.internal:
                continue
            policy = self._executor.policy_of(tool)
            record = {
                "name": tool.name,
                "policy": policy,
                "description": tool.description,
                "schema": tool.schema,
            }
            rows.append((record, [tool.name, policy, tool.traits.title]))
        output.table(arguments, rows)


def _route_record(text: str, route: Route) -> dict[str, object]:
    calls: list[dict[str, object]] = [{"tool": call.name, "args": call.args} for call in route.calls]
    first = calls[0] if calls else {"tool": None, "args": {}}
    question = "" if route.for_model else route.question
    return {
        "text": text,
        **first,
        "then": calls[1:],
        "problem": route.problem or None,
        "question": question or None,
        "to_model": not route.is_command,
    }


def _route_in_words(route: Route, action: str) -> str:
    if not route.is_command:
        return "To the model"
    calls = " ".join(f"{call.name} {call.args}" for call in route.calls)
    return f"{action or route.problem or calls} {route.question}".strip()


def _moment(text: str) -> datetime:
    try:
        moment = datetime.fromisoformat(text)
        return moment if moment.tzinfo else local_time(moment)
    except (ValueError, OverflowError):
        raise InvalidInput("--now takes a time in ISO 8601, such as 2030-01-31T15:00+01:00.") from None
