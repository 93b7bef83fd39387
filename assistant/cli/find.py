"""The command `find`."""

from argparse import Namespace

from assistant.core.chats.chat import Chat
from assistant.core.extension.terminal import Commands
from assistant.core.launcher.service import Launcher
from assistant.core.senses.context import Context
from assistant.core.turns.while_typing import Typed
from assistant.terminal import output
from assistant.terminal.downloads import CommandModel


class FindCommand:
    """Prints what the overlay would list, and does none of it."""

    def __init__(self, launcher: Launcher, command_model: CommandModel) -> None:
        self._launcher = launcher
        self._command_model = command_model

    def declare(self, commands: Commands) -> None:
        find = commands.add("find", self.find, "print the overlay's rows for a text, the best first")
        find.add_argument("text", metavar="TEXT", nargs="*", help="with none, those of the empty box")

    async def find(self, arguments: Namespace) -> None:
        await self._command_model.fetch()
        rows = await self._launcher.find(Typed(Chat(), " ".join(arguments.text), Context()))
        lines = []
        for row in rows:
            detail = row.detail or row.kind_label
            record = {"kind": row.kind, "title": row.title, "detail": detail}
            lines.append((record, [row.kind, row.title, detail]))
        output.table(arguments, lines)
