"""What the windows and the command line can do with the data as a whole."""

import asyncio
import contextlib
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import Any

from assistant.base.categories import retention_settings
from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.events import Changed, Events, Forgetting, Topic
from assistant.base.paths import Paths
from assistant.base.setting import Number, Setting
from assistant.base.text import count_text
from assistant.core.data.precautions import PrecautionKeeper
from assistant.core.data.reloading import Reloader
from assistant.core.errors import ErrorHandler
from assistant.core.turns.orchestrator import Orchestrator
from assistant.privacy.outbound import OutboundLog
from assistant.privacy.retention import Retention
from assistant.store import database_file
from assistant.store.copying import remove_database
from assistant.store.database import Database
from assistant.store.keys import KEYRING_NAME
from assistant.store.secrets import Secrets
from assistant.store.settings import SettingsManager

DAILY_BACKUPS = Number(
    "backups.daily",
    7,
    "Daily backups",
    "How many to keep, in the profile's folder.",
    minimum=0,
    maximum=365,
    zero_means="None",
)
FIRST_UPKEEP_SECONDS = 5
UPKEEP_SECONDS = 3600


class DataKeeper:
    """Backs the database up, restores, encrypts and erases it, and lets old data expire."""

    def __init__(
        self,
        database: Database,
        paths: Paths,
        secrets: Secrets,
        settings: SettingsManager,
        retention: Retention,
        precautions: PrecautionKeeper,
        orchestrator: Orchestrator,
        outbound: OutboundLog,
        reloader: Reloader,
        events: Events,
        errors: ErrorHandler,
    ) -> None:
        self._database = database
        self._paths = paths
        self._secrets = secrets
        self._settings = settings
        self._retention = retention
        self._precautions = precautions
        self._orchestrator = orchestrator
        self._outbound = outbound
        self._reloader = reloader
        self._events = events
        self._errors = errors

    async def watch(self) -> None:
        await asyncio.sleep(FIRST_UPKEEP_SECONDS)
        while True:
            try:
                await self.do_upkeep()
            except Exception as error:  # the next round tries again
                self._errors.report(error, "Backups")
            await asyncio.sleep(UPKEEP_SECONDS)

    async def do_upkeep(self) -> None:
        """Delete what has expired, and make the day's backup if there is none."""
        try:
            has_expired = bool(await self._retention.expire())
        except Exception:
            await self._after_expiry(has_expired=True)  # it may have failed only in a copy
            raise
        await self._after_expiry(has_expired=has_expired)

    async def _after_expiry(self, *, has_expired: bool) -> None:
        if has_expired:
            await self._reloader.reload_saved()
        await self._back_up_daily()

    async def _back_up_daily(self) -> None:
        today = self._paths.backups / f"daily-{now().astimezone():%Y-%m-%d}.db"
        kept = self._settings.get(DAILY_BACKUPS)
        if kept and not today.exists():
            await self._database.copy_to(today)
            earlier = sorted(set(self._daily_backups()) - {today}, reverse=True)
            for old in earlier[kept - 1 :]:
                remove_database(old)
            self._events.publish(Changed(Topic.BACKUPS))

    def _daily_backups(self) -> list[Path]:
        return list(self._paths.backups.glob("daily-*.db"))

    async def loss_from(self, setting: Setting[Any], value: object) -> list[str]:
        """What this value would have the upkeep delete for good, a line for each kind."""
        if setting is DAILY_BACKUPS:
            kept = DAILY_BACKUPS.check(value)
            surplus = len(self._daily_backups()) - kept
            return [f"Backups: the oldest {count_text(surplus, 'backup')}"] if kept and surplus > 0 else []
        for category, days in retention_settings().items():
            if setting is days:
                return await self._retention.preview_expiry(category, days.check(value))
        return []

    async def back_up(self, file: Path, *, overwrite: bool = False) -> None:
        if file.resolve().parent == self._paths.home:
            raise InvalidInput(f"Choose a place for the backup outside {self._paths.home}.")
        if file.is_dir() or (file.exists() and not overwrite):
            raise InvalidInput(f"{file} exists already. Name a new file.")
        await self._database.copy_to(file)

    async def restore(self, backup: Path, recovery_key: str | None = None) -> Path | None:
        """Puts a backup in the data's place, and returns where that was set aside.

        Encryption and the user's precautions stay.
        """
        known = await self._database.known_keys()
        if recovery_key:
            known.insert(0, recovery_key)
        key = self._database.key
        if key is None:
            backup_key = await asyncio.to_thread(database_file.key_for, backup, self._paths, known)
            key = await adopt_key(self._secrets, backup_key)
        await self._orchestrator.close()
        self._events.publish(Forgetting())
        precautions = await self._precautions.note()
        put_in_place = partial(database_file.restore, self._paths, key, backup, known)
        aside = await self._database.replace_file(put_in_place, [key] if key else [])
        await self._precautions.carry_over(precautions)
        await self._orchestrator.close_abandoned_turns()
        await self._reloader.reload(Topic.DATA)
        return aside

    async def encrypt(self, key: str) -> None:
        """Encrypts the database and its copies. The user must have been shown `key` before."""
        if self._database.key:
            raise InvalidInput("The database is encrypted already.")
        await self._secrets.set(KEYRING_NAME, key)
        await self._secrets.forget_cached()
        if await self._secrets.get(KEYRING_NAME) != key:
            raise Unavailable("The keyring did not keep the key, so nothing was encrypted.")
        await self._change_key(None, key)

    async def decrypt(self) -> None:
        if key := self._database.key:
            await self._change_key(key, None)
            with contextlib.suppress(Unavailable):
                await self._secrets.set(KEYRING_NAME, None)

    async def _change_key(self, old: str | None, new: str | None) -> None:
        keys = [key for key in (old, new) if key]
        await self._database.replace_file(lambda: database_file.change_key(self._paths, old, new), keys)
        self._events.publish(Changed(Topic.BACKUPS))

    async def forget(self, since: datetime | None, *, saves_too: bool = False) -> None:
        """Erases what has come since that time; with none, everything."""
        await self._orchestrator.close()
        self._events.publish(Forgetting())
        await self._database.catch_up()  # with what a listener has just set off
        await self._outbound.flush()
        try:
            if since:
                await self._retention.forget(since, saves_too=saves_too)
            else:
                await self._retention.erase_everything()
        finally:
            self._errors.erase_log()
            await self._reloader.reload(Topic.DATA)


async def adopt_key(secrets: Secrets, key: str | None) -> str | None:
    """Keeps a backup's key in the keyring, so that it stays encrypted. None if there is no keyring."""
    with contextlib.suppress(Unavailable):
        if key:
            await secrets.set(KEYRING_NAME, key)
            return key
    return None
