"""The only way to read the clipboard."""

import asyncio
from typing import Protocol

from assistant.base.errors import Refused
from assistant.native.clipboard import ProgramClipboard
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.masking import mask
from assistant.privacy.sensors import Sensors


class SystemClipboard(Protocol):
    """The desktop's clipboard, through Qt or through a program."""

    async def read(self) -> str: ...

    async def write(self, text: str) -> None: ...


class Clipboard:
    """Reads the clipboard unless privacy mode or an exclusion forbids it."""

    def __init__(self, privacy: PrivacyManager, sensors: Sensors, system: SystemClipboard | None) -> None:
        self._privacy = privacy
        self._sensors = sensors
        self.system = system or ProgramClipboard()

    async def read(self) -> str:
        """The text exactly as it is, to put it back later. What is stored or sent comes from `capture`."""
        self._privacy.require_off("the clipboard was not read")
        return await self.system.read()

    async def capture(self) -> str:
        """The text with its secrets masked. Raises if it was copied in an excluded window."""
        self._privacy.require_off("the clipboard was not read")
        if self._sensors.clipboard_is_excluded():
            raise Refused("It was copied in an application or window that is excluded, so it was not read.")
        return await asyncio.to_thread(mask, await self.system.read())

    def has_a_known_owner(self) -> bool:
        """Where it has none, no exclusion can apply, so the user must see the text first."""
        return self._sensors.knows_the_clipboards_owner()

    async def write(self, text: str) -> None:
        await self.system.write(text)
