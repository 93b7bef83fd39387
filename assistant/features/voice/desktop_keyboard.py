"""Pressing keys on GNOME and KDE, which takes the desktop's permission."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import TYPE_CHECKING

from assistant.base.errors import Refused, Unavailable
from assistant.base.events import Events
from assistant.base.tasks import Tasks, finish
from assistant.base.values import Remedy
from assistant.features.voice.settings import DESKTOP_PASTE
from assistant.store.secrets import Secrets
from assistant.store.settings import SettingChanged, SettingsManager

if TYPE_CHECKING:
    from assistant.native.wayland.keyboard import PortalKeyboard

KEYRING_NAME = "desktop keyboard"


class DesktopKeyboard:
    """Borrows the desktop's keyboard for a paste.

    A desktop that remembers its permission gives a token, and its keyboard is given back after each paste.
    Any other would ask the user each time, so its keyboard is kept.
    """

    def __init__(self, settings: SettingsManager, secrets: Secrets, events: Events) -> None:
        self._settings = settings
        self._secrets = secrets
        self._tasks = Tasks()
        self._one_at_a_time = asyncio.Lock()
        self._token: str | None = None  # for where there is no keyring
        self._keyboard: PortalKeyboard | None = None
        events.subscribe(self._on_event)

    @asynccontextmanager
    async def borrowed(self) -> AsyncIterator[None]:
        """Holds the keyboard for the block. The desktop may first ask the user."""
        if not self._settings.get(DESKTOP_PASTE):
            raise Unavailable(
                f"To have them pasted, switch on “{DESKTOP_PASTE.label}”.", Remedy.VOICE_SETTINGS
            )
        async with self._one_at_a_time:
            if self._keyboard is None:
                self._keyboard = await self._ask_for_keyboard()
            try:
                yield
            finally:
                if self._token:  # the desktop shows a sign for as long as it is held
                    self._give_back()

    async def press_insert(self, *, with_shift: bool) -> None:
        """Presses Insert on the keyboard, which must be borrowed. A cancellation leaves no key down."""
        assert self._keyboard
        pressing = asyncio.to_thread(self._keyboard.press_insert, with_shift=with_shift)
        try:
            await finish(asyncio.ensure_future(pressing))
        except Unavailable as error:
            self._give_back()
            raise Unavailable("The desktop has stopped the pasting. It will ask you again.") from error

    async def ask_now(self) -> None:
        """Gets the permission ahead of the first paste. Without it, the setting goes off again."""
        try:
            async with self.borrowed():
                pass
        except Unavailable:
            await self._settings.set(DESKTOP_PASTE, False)
            raise

    async def _ask_for_keyboard(self) -> "PortalKeyboard":
        from assistant.native.wayland.keyboard import PortalKeyboard

        token = self._token or await self._secrets.get(KEYRING_NAME)
        keyboard = await asyncio.to_thread(PortalKeyboard)
        try:
            next_token = await asyncio.to_thread(keyboard.start, token)
            await self._remember(next_token)
        except Refused as error:
            keyboard.close()
            await self._settings.set(DESKTOP_PASTE, False)  # or it would ask at every dictation
            raise Unavailable("Pasting was not allowed, so it is off.", Remedy.VOICE_SETTINGS) from error
        except BaseException:
            keyboard.close()
            raise
        return keyboard

    async def _remember(self, token: str | None) -> None:
        self._token = token
        with suppress(Unavailable):
            if token != await self._secrets.get(KEYRING_NAME):
                await self._secrets.set(KEYRING_NAME, token)

    def _give_back(self) -> None:
        keyboard = self._keyboard
        self._keyboard = None
        if keyboard:
            keyboard.close()

    def _on_event(self, event: object) -> None:
        if event == SettingChanged(DESKTOP_PASTE) and not self._settings.get(DESKTOP_PASTE):
            self._tasks.start(self._forget_permission())

    async def _forget_permission(self) -> None:
        async with self._one_at_a_time:
            self._give_back()
            await self._remember(None)

    async def close(self) -> None:
        self._give_back()
        await self._tasks.cancel()
