"""What a restore leaves as it is, so that an old backup never makes the app less private."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.setting import MAX_ITEMS, Section, Setting
from assistant.base.values import Category, Permission, PermissionStatus
from assistant.core.llm.settings import BASE_URL, IS_REMOTE, MODEL, PROVIDER
from assistant.core.llm.whereabouts import host_by_name
from assistant.core.nudges.settings import DO_NOT_DISTURB
from assistant.core.tools.tool import Policy
from assistant.privacy.browsers import INCLUDED_BROWSERS
from assistant.privacy.manager import EXCLUDED_APPS, EXCLUDED_TITLES, PAUSE_ENDS, PRIVACY_MODE
from assistant.privacy.net import is_loopback
from assistant.privacy.retention import KEPT_DAYS, SAVED_ON_PURPOSE
from assistant.privacy.sharing import SHARING
from assistant.store.tables import OutboundRequest

if TYPE_CHECKING:
    from assistant.core.core import Core

EXCLUSIONS = (EXCLUDED_APPS, EXCLUDED_TITLES)


def _is_precaution(setting: Setting[Any], value: object) -> bool:
    if setting in KEPT_DAYS.values():  # a longer time is less private, and a shorter one deletes
        return True
    if setting is INCLUDED_BROWSERS:
        return True
    if setting is PROVIDER:
        return value != "server"
    if setting.key.startswith("tools.") and value in (Policy.ASK, Policy.BLOCK):
        return True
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
    local_server: dict[Setting[Any], Any] = field(default_factory=dict)

    @classmethod
    async def of(cls, core: "Core") -> Self:
        chosen = {
            each: value
            for each, value in (await core.settings.stored()).items()
            if _is_precaution(each, value)
        }
        for category in (*SAVED_ON_PURPOSE, Category.CHATS):
            if await core.data.retention.holds(category):  # the backup's time would delete what is set aside
                chosen[KEPT_DAYS[category]] = core.settings.get(KEPT_DAYS[category])
        if core.privacy.is_on:
            chosen |= {PRIVACY_MODE: True, PAUSE_ENDS: core.settings.get(PAUSE_ENDS)}
        denied = [each for each, it in core.permissions.known.items() if it is PermissionStatus.DENIED]
        await core.outbound.flush()
        server: dict[Setting[Any], Any] = {it: core.settings.get(it) for it in (PROVIDER, BASE_URL, MODEL)}
        is_local = server[PROVIDER] == "server" and not core.model_turns.remote_host
        return cls(chosen, denied, await core.outbound.newest(), server if is_local else {})

    async def carry_over(self, core: "Core") -> None:
        restored, settings = await core.settings.stored(), dict(self.settings)
        for each in settings.keys() & EXCLUSIONS:
            settings[each] = list(dict.fromkeys([*restored.get(each, ()), *settings[each]]))[:MAX_ITEMS]
        for each in core.executor.policies.values():
            if restored.get(each) == Policy.BLOCK:  # the stricter of the two holds
                settings.pop(each, None)
        is_elsewhere = not is_loopback(restored.get(BASE_URL, "")) or host_by_name(restored.get(MODEL, ""))
        if restored.get(PROVIDER) == "server" and is_elsewhere:
            settings |= self.local_server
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
