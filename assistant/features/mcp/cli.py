import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text
from assistant.core.core import Core
from assistant.core.extension.terminal import Commands
from assistant.features.mcp.config import MAX_CONFIG
from assistant.features.mcp.servers import McpServers
from assistant.features.mcp.tables import McpServer
from assistant.terminal import output


def _servers(core: Core) -> McpServers:
    return core.service(McpServers)


def _show(arguments: Namespace, servers: list[McpServer]) -> int:
    rows = []
    for each in servers:
        record = {"name": each.name, "place": each.place, "tools": [tool["name"] for tool in each.tools]}
        cells = [each.name, each.place, each.problem or count_text(len(each.tools), "tool")]
        rows.append((record | {"problem": each.problem or None}, cells))
    output.table(arguments, rows)
    return int(any(each.problem for each in servers))


async def list_servers(core: Core, arguments: Namespace) -> None:
    _show(arguments, _servers(core).servers)


async def add_servers(core: Core, arguments: Namespace) -> int:
    try:
        with sys.stdin.buffer if arguments.file == "-" else Path(arguments.file).open("rb") as file:
            text = file.read(MAX_CONFIG * 4 + 1).decode("utf-8-sig")
    except (OSError, UnicodeDecodeError) as cause:
        raise InvalidInput(f"{arguments.file} cannot be read as UTF-8 text: {cause}") from cause
    return _show(arguments, await _servers(core).add(text))


async def refresh_server(core: Core, arguments: Namespace) -> int:
    return _show(arguments, [await _servers(core).refresh(arguments.name)])


async def remove_server(core: Core, arguments: Namespace) -> None:
    await _servers(core).remove(arguments.name)


def declare(core: Core, commands: Commands) -> None:
    mcp = commands.add_family("mcp", partial(list_servers, core), "manage MCP servers")
    mcp.add("list", partial(list_servers, core), "list the servers")
    add = mcp.add("add", partial(add_servers, core), "add the servers of an mcpServers file")
    add.add_argument("file", metavar="FILE", nargs="?", default="-", help="default: standard input")
    mcp.add("refresh", partial(refresh_server, core), "list a server's tools again").add_argument(
        "name", metavar="NAME"
    )
    mcp.add("remove", partial(remove_server, core), "remove a server").add_argument("name", metavar="NAME")
