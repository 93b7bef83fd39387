"""What a restore leaves as it is, so that an old backup never makes the app less private."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.categories import Category, retention_settings, saved_on_purpose, share_switches
from assistant.base.setting import MAX_ITEMS, Section, Setting
from assistant.base.values import Permission, PermissionStatus
from assistant.core.llm.client import LLMClient
from assistant.core.llm.whereabouts import host_by_name
from assistant.core.models.settings import BASE_URL, IS_REMOTE, MODEL, PROVIDER
from assistant.core.nudges.settings import DO_NOT_DISTURB, DO_NOT_DISTURB_ENDS
from assistant.core.tools.executor import ToolExecutor
from assistant.core.tools.tool import Policy
from assistant.privacy.addresses import is_loopback
from assistant.privacy.browsers import INCLUDED_BROWSERS
from assistant.privacy.manager import EXCLUDED_APPS, EXCLUDED_TITLES, PAUSE_ENDS, PRIVACY_MODE, PrivacyManager
from assistant.privacy.outbound import OutboundLog
from assistant.privacy.permissions import PermissionManager
from assistant.privacy.retention import Retention
from assistant.store.database import Database
from assistant.store.settings import SettingsManager
from assistant.store.tables import OutboundRequest

EXCLUSIONS = (EXCLUDED_APPS, EXCLUDED_TITLES)


def _is_precaution(setting: Setting[Any], value: object) -> bool:
    if setting in retention_settings().values():  # a longer time is less private, and a shorter one deletes
        return True
    if setting is INCLUDED_BROWSERS:
        return True
    if setting is PROVIDER:
        return value != "server"
    if setting.key.startswith("tools.") and value in (Policy.ASK, Policy.BLOCK):
        return True
    if setting in (DO_NOT_DISTURB, DO_NOT_DISTURB_ENDS):
        return bool(value)
    if setting.section in (Section.SENSES, Section.NUDGES) or setting in share_switches().values():
        return value is False
    return setting in EXCLUSIONS or (setting in (PRIVACY_MODE, IS_REMOTE) and value is True)


@dataclass(frozen=True)
class Precautions:
    """The user's own choices from before a restore. A new profile's defaults give way to the backup."""

    settings: dict[Setting[Any], Any]
    denied: list[Permission]
    requests: list[OutboundRequest]
    local_server: dict[Setting[Any], Any] = field(default_factory=dict)


class PrecautionKeeper:
    """Notes the user's precautions before a restore, and puts them into the restored data."""

    def __init__(
        self,
        database: Database,
        settings: SettingsManager,
        privacy: PrivacyManager,
        permissions: PermissionManager,
        retention: Retention,
        outbound: OutboundLog,
        llm: LLMClient,
        executor: ToolExecutor,
    ) -> None:
        self._database = database
        self._settings = settings
        self._privacy = privacy
        self._permissions = permissions
        self._retention = retention
        self._outbound = outbound
        self._llm = llm
        self._executor = executor

    async def note(self) -> Precautions:
        chosen = {
            each: value
            for each, value in (await self._settings.stored()).items()
            if _is_precaution(each, value)
        }
        for category in (*saved_on_purpose(), Category.CHATS):
            if await self._retention.holds(category):  # the backup's time would delete what is set aside
                chosen[retention_settings()[category]] = self._settings.get(retention_settings()[category])
        if self._privacy.is_on:
            chosen |= {PRIVACY_MODE: True, PAUSE_ENDS: self._settings.get(PAUSE_ENDS)}
        denied = [each for each, it in self._permissions.known.items() if it is PermissionStatus.DENIED]
        await self._outbound.flush()
        server: dict[Setting[Any], Any] = {it: self._settings.get(it) for it in (PROVIDER, BASE_URL, MODEL)}
        is_local = server[PROVIDER] == "server" and not self._llm.remote_host
        return Precautions(chosen, denied, await self._outbound.newest(), server if is_local else {})

    async def carry_over(self, precautions: Precautions) -> None:
        restored = await self._settings.stored()
        settings = dict(precautions.settings)
        for each in settings.keys() & EXCLUSIONS:
            settings[each] = list(dict.fromkeys([*restored.get(each, ()), *settings[each]]))[:MAX_ITEMS]
        for each in self._executor.policies.values():
            if restored.get(each) == Policy.BLOCK:  # the stricter of the two holds
                settings.pop(each, None)
        is_elsewhere = not is_loopback(restored.get(BASE_URL, "")) or host_by_name(restored.get(MODEL, ""))
        if restored.get(PROVIDER) == "server" and is_elsewhere:
            settings |= precautions.local_server
        await self._settings.set_many(settings)
        for permission in precautions.denied:
            await self._permissions.record(permission, PermissionStatus.DENIED)
        await self._database.write(partial(_add_requests, requests=precautions.requests))


def _add_requests(db: Session, requests: list[OutboundRequest]) -> None:
    listed = set(db.scalars(select(OutboundRequest.sent_at)))
    columns = [column.name for column in OutboundRequest.__table__.c if not column.primary_key]
    for request in reversed(requests):
        if request.sent_at not in listed:
            db.add(OutboundRequest(**{name: getattr(request, name) for name in columns}))
