"""How a command for the terminal is declared."""

from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, NamedTuple

JSON_HELP = "print one JSON object a line"
# Given the parsed arguments, it returns the exit status; None is success.
# An async one runs while the profile is open. A plain one runs before that, with no event loop.
Handler = Callable[[Namespace], Coroutine[Any, Any, int | None] | int | None]
Request = Callable[..., Awaitable[dict[str, Any]]]  # runs in the tray app, given a command's keywords


class Commands:
    """The commands of one level of the command line, such as those after `assistant journal`."""

    def __init__(self, parser: ArgumentParser) -> None:
        self._parsers = parser.add_subparsers(metavar="COMMAND")

    def add(self, name: str, run: Handler, about: str) -> ArgumentParser:
        """Adds a command, and returns its parser, to which its own arguments are added."""
        parser = self._parsers.add_parser(name, help=about, description=about)
        parser.add_argument("--json", action="store_true", default=SUPPRESS, help=JSON_HELP)
        parser.set_defaults(run=run)
        return parser

    def add_with_id(self, name: str, run: Handler, about: str) -> ArgumentParser:
        """Adds a command whose first argument is a number that a list has shown."""
        parser = self.add(name, run, about)
        parser.add_argument("id", metavar="ID", type=int, help="its number in the list")
        return parser

    def add_family(self, name: str, run: Handler, about: str) -> "Commands":
        """Adds a command that has commands of its own. It does `run` where none of them follows."""
        return Commands(self.add(name, run, about))


class TerminalCommands(NamedTuple):
    """Commands that are declared, and whose code is imported, only when one of their names is typed."""

    names: tuple[str, ...]
    declare: Callable[[Commands], None]
