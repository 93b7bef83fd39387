"""Privacy mode, and the applications and windows that are never looked at."""

import asyncio
import re
import unicodedata
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from fnmatch import fnmatchcase

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, PrivacyRefusal, StorageError
from assistant.base.events import Events
from assistant.base.setting import Number, Section, Switch, TextList
from assistant.base.values import Remedy
from assistant.store.settings import SettingChanged, SettingsManager

PRIVACY_MODE = Switch(
    "privacy.mode",
    False,
    "Privacy mode",
    "Nothing is sensed, nothing leaves this machine, and chats are not saved.",
    section=Section.PRIVACY,
)
PAUSE_ENDS = Number(
    "privacy.pause_ends",
    0,
    "End of the pause",
    "When privacy mode ends by itself, in seconds since 1970. `assistant pause` sets it.",
    minimum=0,
    maximum=2**35,
    zero_means="Never",
)
PAUSES = {"15 minutes": 15, "1 hour": 60, "8 hours": 480}
_LITERAL = re.compile(r"[\[?]")
LONGEST_PAUSE_MINUTES = 30 * 24 * 60
LOOK_EVERY_SECONDS = 5  # the loop's clock stands still while the machine sleeps
EXCLUDED_APPS = TextList(
    "privacy.excluded_apps",
    (
        "1Password",
        "Bitwarden",
        "Dashlane",
        "Enpass",
        "KeePass",
        "Keychain Access",
        "LastPass",
        "Passwords",
        "Proton Pass",
    ),
    "Never look at",
    "Applications whose name contains one of these are not sensed at all.",
    section=Section.PRIVACY,
)
EXCLUDED_TITLES = TextList(
    "privacy.excluded_titles",
    (
        "Private Browsing",
        "Private Window",
        "Incognito",
        "InPrivate",
        "Tor Browser",
        "Privater Modus",
        "Inkognito",
        "Navigation privée",
        "Navegación privada",
        "Incógnito",
        "Navegação privada",
        "Navegação anônima",
        "Navigazione anonima",
        "Приватный просмотр",
        "Инкогнито",
        "プライベートブラウジング",
        "シークレット",
        "隐私浏览",
        "无痕",
        # In a browser:
        "1Password",
        "Bitwarden",
        "LastPass",
        "Proton Pass",
    ),
    "Never look at windows titled",
    "Windows whose title contains one of these, in any letter case. * stands for anything.",
    section=Section.PRIVACY,
)


class PrivacyManager:
    """Says whether anything may be sensed or sent now, and stops what runs when that changes."""

    def __init__(self, settings: SettingsManager, events: Events) -> None:
        self._settings = settings
        self._interruptible: list[asyncio.Task[object]] = []
        self._pause_changed = asyncio.Event()
        settings.resets(PRIVACY_MODE, PAUSE_ENDS)
        settings.hurry(PRIVACY_MODE, True)
        events.subscribe(self._on_event)

    @property
    def is_on(self) -> bool:
        return self._settings.get(PRIVACY_MODE)

    async def toggle(self) -> None:
        await self._settings.set(PRIVACY_MODE, not self.is_on)

    @property
    def pause_ends(self) -> datetime | None:
        seconds = self._settings.get(PAUSE_ENDS)
        return datetime.fromtimestamp(seconds, UTC) if seconds and self.is_on else None

    async def pause(self, minutes: int) -> None:
        """Switches privacy mode on for a while."""
        if not 1 <= minutes <= LONGEST_PAUSE_MINUTES:
            raise InvalidInput(f"A pause lasts from 1 to {LONGEST_PAUSE_MINUTES:,} minutes.")
        if self.is_on and not self.pause_ends:
            raise InvalidInput("Privacy mode is on already, with no end. A pause would switch it off later.")
        ends = int(now().timestamp()) + minutes * 60
        await self._settings.set_many({PRIVACY_MODE: True, PAUSE_ENDS: ends})

    async def end_pause_if_over(self) -> None:
        if self.pause_ends and self.pause_ends <= now():
            await self._settings.set(PRIVACY_MODE, False)

    async def watch(self) -> None:
        """Ends a pause when its time is up."""
        while True:
            self._pause_changed.clear()
            with suppress(StorageError):  # it then stays on
                await self.end_pause_if_over()
            with suppress(TimeoutError):
                async with asyncio.timeout(LOOK_EVERY_SECONDS if self.pause_ends else None):
                    await self._pause_changed.wait()

    def excludes(self, app: str) -> bool:
        return is_named_in(self._settings.get(EXCLUDED_APPS), app)

    def excludes_title(self, title: str) -> bool:
        title = _folded(title)
        return any(fnmatchcase(title, _pattern_for(words)) for words in self._settings.get(EXCLUDED_TITLES))

    def require_off(self, consequence: str) -> None:
        """Raises in privacy mode, with a message that ends in the `consequence`."""
        if self.is_on:
            raise PrivacyRefusal(f"Privacy mode is on, so {consequence}.", Remedy.LEAVE_PRIVACY_MODE)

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
        if event == SettingChanged(PAUSE_ENDS):
            self._pause_changed.set()
        if event == SettingChanged(PRIVACY_MODE) and self.is_on:
            for task in set(self._interruptible):
                task.cancel()


def is_named_in(names: Iterable[str], app: str) -> bool:
    """Whether the application's name contains one of the names, whatever the case and separators."""
    return any(_bare(name) in _bare(app) for name in names if _bare(name))


def _pattern_for(words: str) -> str:
    """Finds the words anywhere in a title. Of their signs, only the star is special."""
    escaped = _LITERAL.sub(r"[\g<0>]", _folded(words))
    return f"*{escaped}*"


def _folded(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _bare(name: str) -> str:
    """Without case or separators: Proton Pass is also proton-pass."""
    return "".join(filter(str.isalnum, name.casefold()))
