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

    async def statuses(self) -> dict[Permission, PermissionStatus]:
        rows = await self._database.read(lambda db: db.scalars(select(PermissionState)).all())
        return {row.permission_type: row.status for row in rows}

    async def record(self, permission: Permission, status: PermissionStatus) -> None:
        change = update(PermissionState).filter_by(permission_type=permission)
        await self._database.write(lambda db: db.execute(change.values(status=status, last_checked_at=now())))

    async def allows(self, permission: Permission) -> bool:
        granted = (await self.statuses())[permission] is PermissionStatus.GRANTED
        return granted and not self._privacy.is_on
