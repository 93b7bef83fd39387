"""The user's consent to each sensor."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select
from sqlalchemy.dialects.sqlite import insert

from assistant.base.clock import now
from assistant.base.errors import Refused
from assistant.base.events import Changed, Events, Topic
from assistant.base.values import Permission, PermissionStatus, Remedy
from assistant.privacy.manager import PrivacyManager
from assistant.store.database import Database
from assistant.store.schema import USER_ID
from assistant.store.tables import PermissionState

NAMES = {
    Permission.MIC: "microphone",
    Permission.CAMERA: "camera",
    Permission.SCREEN: "screen",
    Permission.MEETINGS: "sound of meetings",
}


class ConsentNeeded(Refused):
    """The user has not said yes, and may be asked."""


class PermissionManager:
    """Consent to each sensor. Unknown means no."""

    def __init__(self, database: Database, privacy: PrivacyManager, events: Events) -> None:
        self._database = database
        self._privacy = privacy
        self._events = events
        self._users: list[tuple[Permission, asyncio.Task[object]]] = []
        self.known = dict.fromkeys(Permission, PermissionStatus.UNKNOWN)  # as last read; for any thread

    async def load(self) -> None:
        """Reads the stored answers, and stops whatever uses a sensor that is now denied."""
        rows = await self._database.read(lambda db: db.scalars(select(PermissionState)).all())
        self.known = dict.fromkeys(Permission, PermissionStatus.UNKNOWN) | {
            row.permission_type: row.status for row in rows
        }
        for used, task in self._users:
            if self.known[used] is PermissionStatus.DENIED and not task.cancelling():
                task.cancel()

    async def statuses(self) -> dict[Permission, PermissionStatus]:
        await self.load()
        return self.known

    async def record(self, permission: Permission, status: PermissionStatus) -> None:
        answer = {"status": status, "last_checked_at": now()}
        row = insert(PermissionState).values(user_id=USER_ID, permission_type=permission, **answer)
        change = row.on_conflict_do_update(["user_id", "permission_type"], set_=answer)
        await self._database.write(lambda db: db.execute(change))
        await self.load()
        self._events.publish(Changed(Topic.PERMISSIONS))

    async def follow_switch(self, permission: Permission, switched_on: bool) -> None:
        """Switching a feature on is the consent to its sensor."""
        if switched_on:
            await self.record(permission, PermissionStatus.GRANTED)

    def require(self, permission: Permission) -> None:
        """Raises unless the sensor may be used now."""
        name = NAMES[permission]
        self._privacy.require_off(f"the {name} is not used")
        if self.known[permission] is not PermissionStatus.GRANTED:
            raise ConsentNeeded(f"You have not allowed the use of the {name}.", Remedy.SENSES_SETTINGS)

    @contextmanager
    def in_use(self, permission: Permission) -> Iterator[None]:
        """Denying the permission cancels the task that is inside this block."""
        task = asyncio.current_task()
        assert task
        self._users.append((permission, task))
        try:
            yield
        finally:
            self._users.remove((permission, task))

    async def allows(self, permission: Permission) -> bool:
        granted = (await self.statuses())[permission] is PermissionStatus.GRANTED
        return granted and not self._privacy.is_on
