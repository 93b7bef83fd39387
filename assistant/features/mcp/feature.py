from typing import Any

from assistant.base.events import Topic
from assistant.core.core import Core
from assistant.core.extension.feature import Feature, Page
from assistant.features.mcp.servers import McpServers


def feature(core: Core) -> Feature:
    servers = McpServers(core)

    def page(shell: Any) -> Any:
        from assistant.features.mcp.page import ServersPage

        return ServersPage(shell.bridge, servers)

    return Feature(
        settings_pages=(Page("mcp", "MCP servers", "plug", page, ("mcp_servers",)),),
        service=servers,
        open=servers.load,
        reload={Topic.TOOLS: servers.load},
        close=servers.close,
    )
