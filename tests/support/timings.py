"""Listens in on what llama.cpp says of its own work."""

import json
from contextlib import contextmanager
from unittest.mock import patch

from assistant.core.llm import wire


@contextmanager
def timings_heard():
    """Gives a list that grows by the timings of each reply: `prompt_n` tokens were read, and not cached."""
    heard = []
    parse = wire._parse

    def listening(data, server):
        chunk = json.loads(data)
        if "timings" in chunk and chunk["choices"][0]["finish_reason"]:
            heard.append(chunk["timings"])
        return parse(data, server)

    with patch.object(wire, "_parse", listening):
        yield heard
