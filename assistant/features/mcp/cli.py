"""The command `mcp`."""

import sys
from argparse import Namespace
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text
from assistant.core.extension.terminal import Commands
from assistant.features.mcp.config import MAX_CONFIG
from assistant.features.mcp.service import McpServers
from assistant.features.mcp.tables import McpServer
from assistant.terminal import output

MAX_BYTES_PER_CHARACTER = 4  # in UTF-8


class McpCommands:
    """Lists, adds, checks and removes the user's MCP servers."""

    def __init__(self, servers: McpServers) -> None:
        self._servers = servers

    def declare(self, commands: Commands) -> None:
        mcp = commands.add_family("mcp", self.list_servers, "manage MCP servers")
        mcp.add("list", self.list_servers, "list the servers")
        add = mcp.add("add", self.add, "add the servers of an mcpServers file")
        add.add_argument("file", metavar="FILE", nargs="?", default="-", help="default: standard input")
        refresh = mcp.add("refresh", self.refresh, "list a server's tools again")
        refresh.add_argument("name", metavar="NAME")
        remove = mcp.add("remove", self.remove, "remove a server")
        remove.add_argument("name", metavar="NAME")

    async def list_servers(self, arguments: Namespace) -> None:
        _print(arguments, self._servers.servers)

    async def add(self, arguments: Namespace) -> int:
        added = await self._servers.add(_read_config(arguments.file))
        _print(arguments, added)
        return 1 if any(server.problem for server in added) else 0

    async def refresh(self, arguments: Namespace) -> int:
        server = await self._servers.refresh(arguments.name)
        _print(arguments, [server])
        return 1 if server.problem else 0

    async def remove(self, arguments: Namespace) -> None:
        await self._servers.remove(arguments.name)


def _read_config(name: str) -> str:
    """Reads a file or standard input, but no more than it takes to tell that it is too long."""
    try:
        file = sys.stdin.buffer if name == "-" else Path(name).open("rb")  # noqa: SIM115  (closed below)
        with file:
            return file.read(MAX_CONFIG * MAX_BYTES_PER_CHARACTER + 1).decode("utf-8-sig")
    except (OSError, UnicodeDecodeError) as cause:
        raise InvalidInput(f"{name} cannot be read as UTF-8 text: {cause}") from cause


def _print(arguments: Namespace, servers: list[McpServer]) -> None:
    rows = []
    for server in servers:
        record = {
            "name": server.name,
            "place": server.place,
            "tools": [tool["name"] for tool in server.tools],
            "problem": server.problem or None,
        }
        cells = [server.name, server.place, server.problem or count_text(len(server.tools), "tool")]
        rows.append((record, cells))
    output.table(arguments, rows)
