"""Runs many `assistant` commands in one process, on a set clock. Starting each would take a second.

Usage: python in_process.py TIME COMMAND..., with the profile in the environment

It prints one JSON list, which holds for each command what that printed with `--json`.
"""

import io
import json
import os
import shlex
import sys
from contextlib import redirect_stdout
from datetime import datetime
from unittest.mock import patch
from zoneinfo import ZoneInfo

import time_machine

from assistant.cli.main import main

ZONE = ZoneInfo("Europe/Berlin")


def living_at(time):
    """Sets the clock, the time zone and the region, on all of which a command's output depends."""
    os.environ["LC_ALL"] = "C.UTF-8"
    return time_machine.travel(datetime.fromisoformat(time).replace(tzinfo=ZONE))


def run(command, stdin="", status=0):
    """Runs a command line through the program's own entry, and gives the objects that it printed."""
    arguments = ["assistant", "--json", *shlex.split(command)]
    typed = io.TextIOWrapper(io.BytesIO(stdin.encode()), encoding="utf-8")
    printed = io.StringIO()
    with patch("sys.argv", arguments), patch("sys.stdin", typed), redirect_stdout(printed):
        ended_with = main()
    assert ended_with == status, f"`{command}` ended with {ended_with}: {printed.getvalue()}"
    return [json.loads(line) for line in printed.getvalue().splitlines()]


if __name__ == "__main__":
    with living_at(sys.argv[1]):
        print(json.dumps([run(command) for command in sys.argv[2:]]))
