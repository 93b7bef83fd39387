"""The last thing that a tool did, to which "it", "that" and "too" refer."""

from typing import Any

from msgspec import Struct


class LastResult(Struct, frozen=True):
    """A call that has just run, and what it was about."""

    tool: str
    kind: str  # as its tool names it: "timer", "item", "sum"
    ids: tuple[int, ...]  # in the order in which they were shown
    args: dict[str, Any]
    among: tuple[int, ...] = ()  # those that were shown, where the call was about some of them
