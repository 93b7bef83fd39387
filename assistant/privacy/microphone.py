"""The only way to the microphone, and to the computer's own sound."""

from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, contextmanager

from assistant.base.errors import Refused
from assistant.base.values import Permission, PermissionStatus, Remedy
from assistant.native.microphone.host import MicrophoneHost
from assistant.native.microphone.host import Stream as Stream
from assistant.privacy.manager import PrivacyManager
from assistant.privacy.permissions import PermissionManager


class Microphone:
    """Opens the microphone, unless privacy mode is on or the user has forbidden it."""

    def __init__(
        self, privacy: PrivacyManager, permissions: PermissionManager, idle_seconds: Callable[[], float]
    ) -> None:
        self._privacy = privacy
        self._permissions = permissions
        self._host = MicrophoneHost(idle_seconds)
        self.devices = self._host.devices
        self.expect_another = self._host.expect_another
        self.close = self._host.close

    @asynccontextmanager
    async def open(self, device: str, *, is_long: bool = False) -> AsyncIterator[Stream]:
        """Only for a key or a button of the user's: that is the consent, unless they have withdrawn it.

        Privacy mode, and withdrawing it, cancel the task that is inside.
        """
        self._privacy.require_off("the microphone stays off")
        with self._privacy.interrupting(), self._permissions.in_use(Permission.MIC):
            status = (await self._permissions.statuses())[Permission.MIC]
            if status is PermissionStatus.DENIED:
                raise Refused("The microphone is switched off in Settings.", Remedy.VOICE_SETTINGS)
            async with self._host.open(device, is_long=is_long) as stream:
                if status is PermissionStatus.UNKNOWN:
                    await self._permissions.record(Permission.MIC, PermissionStatus.GRANTED)
                yield stream

    @contextmanager
    def in_a_meeting(self) -> Iterator[None]:
        """Privacy mode, and withdrawing either permission, cancel the task inside, also between devices."""
        in_use = self._permissions.in_use
        with self._privacy.interrupting(), in_use(Permission.MIC), in_use(Permission.MEETINGS):
            yield

    @asynccontextmanager
    async def open_speakers(self) -> AsyncIterator[Stream]:
        """Other people's voices, so only once the user has said yes."""
        with self.in_a_meeting():
            await self._permissions.load()
            self._permissions.require(Permission.MEETINGS)
            async with self._host.open_speakers() as stream:
                yield stream
