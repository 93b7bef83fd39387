"""What a restore leaves as it is, so that an old backup never makes the app less private."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.setting import MAX_ITEMS, Section, Setting
from assistant.base.values import Permission, PermissionStatus
from assistant.core.llm.settings import IS_REMOTE
from assistant.core.nudges.settings import DO_NOT_DISTURB
from assistant.privacy.manager import EXCLUDED_APPS, EXCLUDED_TITLES, PAUSE_ENDS, PRIVACY_MODE
from assistant.privacy.outbound import SHARING
from assistant.store.tables import OutboundRequest

if TYPE_CHECKING:
    from assistant.core.core import Core

EXCLUSIONS = (EXCLUDED_APPS, EXCLUDED_TITLES)


def _is_precaution(setting: Setting[Any], value: object) -> bool:
    if setting is DO_NOT_DISTURB:
        return value is True
    if setting.section in (Section.SENSES, Section.NUDGES) or setting in SHARING.values():
        return value is False
    return setting in EXCLUSIONS or (setting in (PRIVACY_MODE, IS_REMOTE) and value is True)


@dataclass(frozen=True)
class Precautions:
    """Only the user's own choices: a new profile's defaults give way to the backup."""

    settings: dict[Setting[Any], Any]
    denied: list[Permission]
    requests: list[OutboundRequest]

    @classmethod
    async def of(cls, core: "Core") -> Self:
        chosen = {
            each: value
            for each, value in (await core.settings.stored()).items()
            if _is_precaution(each, value)
        }
        if core.privacy.is_on:
            chosen |= {PRIVACY_MODE: True, PAUSE_ENDS: core.settings.get(PAUSE_ENDS)}
        denied = [each for each, it in core.permissions.known.items() if it is PermissionStatus.DENIED]
        await core.outbound.flush()
        return cls(chosen, denied, await core.outbound.newest())

    async def carry_over(self, core: "Core") -> None:
        restored, settings = await core.settings.stored(), dict(self.settings)
        for each in settings.keys() & EXCLUSIONS:
            settings[each] = list(dict.fromkeys([*restored.get(each, ()), *settings[each]]))[:MAX_ITEMS]
        await core.settings.set_many(settings)
        for permission in self.denied:
            await core.permissions.record(permission, PermissionStatus.DENIED)
        await core.database.write(self._add_requests)

    def _add_requests(self, db: Session) -> None:
        listed = set(db.scalars(select(OutboundRequest.sent_at)))
        columns = [each.name for each in OutboundRequest.__table__.c if not each.primary_key]
        for each in reversed(self.requests):
            if each.sent_at not in listed:
                db.add(OutboundRequest(**{name: getattr(each, name) for name in columns}))
