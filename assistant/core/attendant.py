"""Whoever is in front of the core: the tray app's windows, or nobody."""

from collections.abc import Awaitable, Callable

from msgspec import Struct

from assistant.privacy.clipboard import SystemClipboard


async def _never() -> bool:
    return False


async def _at_once() -> None:
    pass


class Attendant(Struct, frozen=True, kw_only=True):
    """What the core may count on from whoever runs it. The defaults are those of a core with no window."""

    can_approve: bool = False  # somebody is there to answer a tool's question
    clipboard: SystemClipboard | None = None  # with none, the system's clipboard programs are used
    overlay_is_open: Callable[[], Awaitable[bool]] = _never
    until_drawn: Callable[[], Awaitable[None]] = _at_once  # returns once all that was announced is on screen
