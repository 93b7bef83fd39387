from typing import Any

from assistant.base.events import Topic
from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.features.mcp.servers import McpServers


def feature(core: Core) -> Feature:
    servers = McpServers(core)

    def page(shell: Any) -> Any:
        from assistant.features.mcp.page import ServersPage

        return ServersPage(shell.bridge, servers)

    def declare_commands(commands: Commands) -> None:
        from assistant.features.mcp.cli import declare

        declare(core, commands)

    return Feature(
        terminal=TerminalCommands(("mcp",), declare_commands),
        pages=(Page("mcp", "MCP servers", "plug", page, ("mcp_servers",), Place.SETTINGS),),
        service=servers,
        load={Topic.TOOLS: servers.load},
        close=servers.close,
    )
