import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import select, update

from assistant.base.clock import now
from assistant.base.values import Permission, PermissionStatus
from assistant.privacy.manager import PrivacyManager
from assistant.store.database import Database
from assistant.store.tables import PermissionState


class PermissionManager:
    """Consent to the microphone, camera and screen. Unknown means no."""

    def __init__(self, database: Database, privacy: PrivacyManager) -> None:
        self._database, self._privacy = database, privacy
        self._users: list[tuple[Permission, asyncio.Task[object]]] = []

    async def statuses(self) -> dict[Permission, PermissionStatus]:
        rows = await self._database.read(lambda db: db.scalars(select(PermissionState)).all())
        return {row.permission_type: row.status for row in rows}

    async def record(self, permission: Permission, status: PermissionStatus) -> None:
        change = update(PermissionState).filter_by(permission_type=permission)
        await self._database.write(lambda db: db.execute(change.values(status=status, last_checked_at=now())))
        for used, task in self._users:
            if used is permission and status is PermissionStatus.DENIED:
                task.cancel()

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
