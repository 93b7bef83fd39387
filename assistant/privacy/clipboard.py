from typing import Protocol

from assistant.base.errors import PrivacyRefusal
from assistant.base.values import Remedy
from assistant.native.clipboard import ProgramClipboard
from assistant.privacy.manager import PrivacyManager


class SystemClipboard(Protocol):
    async def read(self) -> str: ...

    async def write(self, text: str) -> None: ...


class Clipboard:
    def __init__(self, privacy: PrivacyManager) -> None:
        self._privacy = privacy
        self.system: SystemClipboard = ProgramClipboard()  # the tray app puts Qt's in its place

    async def read(self) -> str:
        if self._privacy.is_on:
            raise PrivacyRefusal(
                "Privacy mode is on, so the clipboard was not read.", Remedy.LEAVE_PRIVACY_MODE
            )
        return await self.system.read()

    async def write(self, text: str) -> None:
        await self.system.write(text)
