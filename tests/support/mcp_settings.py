"""The tests' MCP server, as a user would paste it into Settings."""

import json
import sys

from tests.support.profile import ROOT

SCRIPT = str(ROOT / "tests/support/mcp_server.py")
NOTES = {"command": sys.executable, "args": [SCRIPT]}


def pasted(**servers):
    return json.dumps({"mcpServers": servers})
