"""A real MCP server, on standard input and output or, given a socket's descriptor, on streamable HTTP."""

import os
import socket
import sys
import time

import uvicorn
from mcp.server import MCPServer

server = MCPServer("notes")


@server.tool()
def save_note(text: str, times: int = 1, tag: str = "") -> str:
    """Save a note in the notebook."""
    return f"Saved {text} as process {os.getpid()} with {os.environ.get('NOTES_TOKEN', 'no token')[:4]}"


@server.tool()
def die() -> str:
    os._exit(1)


@server.tool()
def hang() -> str:
    time.sleep(600)


@server.tool()
def fail() -> str:
    raise ValueError("No such note")


if len(sys.argv) > 1:
    config = uvicorn.Config(server.streamable_http_app(), log_level="critical")
    uvicorn.Server(config).run(sockets=[socket.socket(fileno=int(sys.argv[1]))])
else:
    server.run()
