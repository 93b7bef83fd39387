"""Adds MCP servers to the app. Their tools join the executor's when the stored servers are loaded."""

from typing import TYPE_CHECKING

from assistant.base.events import Topic
from assistant.core.core import Core
from assistant.core.extension.feature import Feature
from assistant.core.extension.pages import Page, Place
from assistant.core.extension.terminal import Commands, TerminalCommands
from assistant.features.mcp.connections import McpConnections
from assistant.features.mcp.service import McpServers

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.ui.shell import Shell


def feature(core: Core) -> Feature:
    connections = McpConnections(core.network, core.events, core.new_worker)
    servers = McpServers(core.database, core.secrets, core.settings, core.executor, core.events, connections)

    def servers_page(shell: "Shell") -> "QWidget":
        from assistant.features.mcp.views.page import ServersPage

        return ServersPage(shell.bridge, servers)

    def declare_commands(commands: Commands) -> None:
        from assistant.features.mcp.cli import McpCommands

        McpCommands(servers).declare(commands)

    return Feature(
        terminal=TerminalCommands(("mcp",), declare_commands),
        pages=(Page("mcp", "MCP servers", "plug", servers_page, ("mcp_servers",), Place.SETTINGS),),
        service=servers,
        load={Topic.TOOLS: servers.load},
        close=connections.close,
    )
