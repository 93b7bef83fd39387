"""The types of what a command is handed where it decides by itself when the profile is open."""

from collections.abc import Awaitable, Callable
from typing import Any

WhileOpen = Callable[[Callable[[], Awaitable[Any]]], Any]  # `CommandSession.run`
DataTask = Callable[..., dict[str, Any]]  # `in_holding_process`
