"""A server for an early version of the MCP SDK, which the test installs apart."""

from mcp.server.fastmcp import FastMCP

server = FastMCP("old")


@server.tool()
def double(number: int) -> int:
    return number * 2


server.run()
