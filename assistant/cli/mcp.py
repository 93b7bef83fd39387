import sys
from argparse import Namespace
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text
from assistant.cli.headless import with_core
from assistant.core.core import Core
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


@with_core
async def list_servers(core: Core, arguments: Namespace) -> None:
    _show(arguments, _servers(core).servers)


@with_core
async def add_servers(core: Core, arguments: Namespace) -> int:
    try:
        with sys.stdin.buffer if arguments.file == "-" else Path(arguments.file).open("rb") as file:
            text = file.read(MAX_CONFIG * 4 + 1).decode("utf-8-sig")
    except (OSError, UnicodeDecodeError) as cause:
        raise InvalidInput(f"{arguments.file} cannot be read as UTF-8 text: {cause}") from cause
    return _show(arguments, await _servers(core).add(text))


@with_core
async def refresh_server(core: Core, arguments: Namespace) -> int:
    return _show(arguments, [await _servers(core).refresh(arguments.name)])


@with_core
async def remove_server(core: Core, arguments: Namespace) -> None:
    await _servers(core).remove(arguments.name)
