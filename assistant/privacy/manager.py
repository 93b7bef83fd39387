import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from assistant.base.events import Events
from assistant.base.setting import Section, Switch, TextList
from assistant.store.settings import SettingChanged, SettingsManager

PRIVACY_MODE = Switch(
    "privacy.mode",
    False,
    "Privacy mode",
    "Nothing is sensed, nothing leaves this machine, and chats are not saved.",
    section=Section.PRIVACY,
)
EXCLUDED_APPS = TextList(
    "privacy.excluded_apps",
    ("1Password", "Bitwarden", "Dashlane", "Enpass", "KeePass", "Keychain Access", "LastPass", "Proton Pass"),
    "Never look at",
    "Applications whose name contains one of these are not sensed at all.",
    section=Section.PRIVACY,
)


class PrivacyManager:
    def __init__(self, settings: SettingsManager, events: Events) -> None:
        self._settings = settings
        self._interruptible: list[asyncio.Task[object]] = []
        events.subscribe(self._on_event)

    @property
    def is_on(self) -> bool:
        return self._settings.get(PRIVACY_MODE)

    async def toggle(self) -> None:
        await self._settings.set(PRIVACY_MODE, not self.is_on)

    def excludes(self, app: str) -> bool:
        return any(_bare(name) in _bare(app) for name in self._settings.get(EXCLUDED_APPS) if _bare(name))

    @contextmanager
    def interrupting(self) -> Iterator[None]:
        """Switching privacy mode on cancels the task that is inside this block."""
        task = asyncio.current_task()
        assert task
        self._interruptible.append(task)
        try:
            yield
        finally:
            self._interruptible.remove(task)

    def _on_event(self, event: object) -> None:
        if event == SettingChanged(PRIVACY_MODE) and self.is_on:
            for task in set(self._interruptible):
                task.cancel()


def _bare(name: str) -> str:
    """Without case or separators: Proton Pass is also proton-pass."""
    return "".join(filter(str.isalnum, name.casefold()))
