"""The command `import`."""

from argparse import Namespace
from datetime import date

from assistant.core.extension.terminal import Commands
from assistant.core.importing.service import Imports
from assistant.terminal.imports import take_each


class ImportCommand:
    """Brings in files of any kind that an importer reads."""

    def __init__(
        self,
        imports: Imports,
    ) -> None:
        self._imports = imports

    def declare(self, commands: Commands) -> None:
        parser = commands.add(
            "import", self.import_paths, "bring in a journal, an export, a report or a source"
        )
        parser.add_argument("paths", metavar="PATH", nargs="+")
        parser.add_argument(
            "--yes", action="store_true", help="save what would be asked about, such as a lab report"
        )
        parser.add_argument("--date", metavar="DAY", type=day, help="a lab report's day, like 2030-01-31")

    async def import_paths(self, arguments: Namespace) -> int:
        return await take_each(self._imports, arguments, arguments.paths, self._imports.importers)


def day(text: str) -> date:
    """Reads an argument. argparse names this function in its message about a wrong one."""
    return date.fromisoformat(text)
