"""What the windows and the command line can do with the data as a whole."""

import asyncio
import contextlib
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.events import Changed, Forgetting, Topic
from assistant.base.setting import Number, Setting
from assistant.base.text import count_text
from assistant.core.data.precautions import Precautions
from assistant.privacy.retention import KEPT_DAYS, Retention
from assistant.store import database_file
from assistant.store.copying import remove_database
from assistant.store.keys import KEYRING_NAME
from assistant.store.secrets import Secrets

if TYPE_CHECKING:
    from assistant.core.core import Core

DAILY_BACKUPS = Number(
    "backups.daily",
    7,
    "Daily backups",
    "How many to keep, in the profile's folder.",
    minimum=0,
    maximum=365,
    zero_means="None",
)
FIRST_UPKEEP_SECONDS, UPKEEP_SECONDS = 5, 3600
# DATA would also clear the private chats, which are stored nowhere.
_SET_UP = (
    *(Topic.DATA, Topic.SETTINGS, Topic.SECRETS, Topic.HOTKEYS, Topic.PERMISSIONS),
    *(Topic.MODELS, Topic.TOOLS, Topic.BACKUPS),
)


class DataKeeper:
    def __init__(self, core: "Core") -> None:
        self._core, self._database, self._paths = core, core.database, core.paths
        self.retention = Retention(core.database, core.settings)

    async def watch(self) -> None:
        await asyncio.sleep(FIRST_UPKEEP_SECONDS)
        while True:
            try:
                await self.do_upkeep()
            except Exception as error:  # the next round tries again
                self._core.errors.report(error, "Backups")
            await asyncio.sleep(UPKEEP_SECONDS)

    async def do_upkeep(self) -> None:
        """Delete what has expired, and make the day's backup if there is none."""
        try:
            has_expired = bool(await self.retention.expire())
        except Exception:
            await self._after_expiry(has_expired=True)  # it may have failed only in a copy
            raise
        await self._after_expiry(has_expired=has_expired)

    async def _after_expiry(self, *, has_expired: bool) -> None:
        if has_expired:
            await self.reload_saved()
        await self._back_up_daily()

    async def reload_saved(self) -> None:
        """After any of the user's data has come or gone, but none of the set-up."""
        for topic in (each for each in Topic if each not in _SET_UP):
            await self._core.reload(topic)

    async def _back_up_daily(self) -> None:
        today, kept = (
            self._paths.backups / f"daily-{now().astimezone():%Y-%m-%d}.db",
            self._core.settings.get(DAILY_BACKUPS),
        )
        if kept and not today.exists():
            await self._database.copy_to(today)
            for old in sorted(set(self._daily_backups()) - {today}, reverse=True)[kept - 1 :]:
                remove_database(old)
            self._core.events.publish(Changed(Topic.BACKUPS))

    def _daily_backups(self) -> list[Path]:
        return list(self._paths.backups.glob("daily-*.db"))

    async def loss_from(self, setting: Setting[Any], value: object) -> list[str]:
        """What this value would have the upkeep delete for good, a line for each kind."""
        if setting is DAILY_BACKUPS:
            kept = DAILY_BACKUPS.check(value)
            surplus = len(self._daily_backups()) - kept
            return [f"Backups: the oldest {count_text(surplus, 'backup')}"] if kept and surplus > 0 else []
        for category, days in KEPT_DAYS.items():
            if setting is days:
                return await self.retention.preview_expiry(category, days.check(value))
        return []

    async def back_up(self, file: Path, *, overwrite: bool = False) -> None:
        if file.resolve().parent == self._paths.home:
            raise InvalidInput(f"Choose a place for the backup outside {self._paths.home}.")
        if file.is_dir() or (file.exists() and not overwrite):
            raise InvalidInput(f"{file} exists already. Name a new file.")
        await self._database.copy_to(file)

    async def restore(self, backup: Path, recovery_key: str | None = None) -> Path | None:
        """Returns where the present data was set aside. Encryption and the user's precautions stay."""
        core, own = self._core, self._database.key
        known = [*filter(None, [recovery_key]), *await self._database.known_keys()]
        key = own or await adopt_key(
            core.secrets, await asyncio.to_thread(database_file.key_for, backup, self._paths, known)
        )
        await core.orchestrator.close()
        core.events.publish(Forgetting())
        precautions = await Precautions.of(core)
        aside = await self._database.replace_file(
            lambda: database_file.restore(self._paths, key, backup, known), list(filter(None, [key]))
        )
        await precautions.carry_over(core)
        await core.orchestrator.close_abandoned_turns()
        await core.reload(Topic.DATA)
        return aside

    async def encrypt(self, key: str) -> None:
        """The user must have been shown `key` before."""
        if self._database.key:
            raise InvalidInput("The database is encrypted already.")
        await self._core.secrets.set(KEYRING_NAME, key)
        await self._core.secrets.forget_cached()
        if await self._core.secrets.get(KEYRING_NAME) != key:
            raise Unavailable("The keyring did not keep the key, so nothing was encrypted.")
        await self._change_key(None, key)

    async def decrypt(self) -> None:
        if key := self._database.key:
            await self._change_key(key, None)
            with contextlib.suppress(Unavailable):
                await self._core.secrets.set(KEYRING_NAME, None)

    async def _change_key(self, old: str | None, new: str | None) -> None:
        keys = list(filter(None, (old, new)))
        await self._database.replace_file(lambda: database_file.change_key(self._paths, old, new), keys)
        self._core.events.publish(Changed(Topic.BACKUPS))

    async def forget(self, since: datetime | None, *, saves_too: bool = False) -> None:
        """With no time, erase everything."""
        await self._core.orchestrator.close()
        self._core.events.publish(Forgetting())
        await asyncio.sleep(0)  # writes that were only just set off get in line before the erasure
        await self._core.outbound.flush()
        try:
            await (
                self.retention.forget(since, saves_too=saves_too)
                if since
                else self.retention.erase_everything()
            )
        finally:
            self._core.errors.erase_log()
            await self._core.reload(Topic.DATA)


async def adopt_key(secrets: Secrets, key: str | None) -> str | None:
    """An encrypted backup stays encrypted on a new machine, if that has a keyring to hold its key."""
    with contextlib.suppress(Unavailable):
        if key:
            await secrets.set(KEYRING_NAME, key)
            return key
    return None
