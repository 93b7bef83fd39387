"""The values of the settings: stored in the database, and held in memory."""

import asyncio
import contextlib
import difflib
import json
from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from typing import Any, TypeVar

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.base.events import Changed, Events, Topic
from assistant.base.setting import Section, Setting, Text
from assistant.store.database import Database
from assistant.store.schema import USER_ID
from assistant.store.tables import StoredSetting, User

T = TypeVar("T")

# Kept in `users.display_name`, not in `settings`.
USER_NAME = Text(
    "user.name", "", "Your name", "What the assistant calls you. Optional.", section=Section.GENERAL
)


class SettingChanged(Struct, frozen=True):
    """Announces that a setting has another value now."""

    setting: Setting[Any]


class TunedValues(Struct, frozen=True):
    """Gives the values, by key, that stand in for the defaults of tunable settings."""

    read: Callable[[Session], Mapping[str, object]]


class SettingsManager:
    """Reads and changes the settings. `get` is safe from any thread; the rest runs on the core's loop."""

    def __init__(
        self,
        database: Database,
        events: Events,
        declared: Iterable[Setting[Any]],
        tuners: Sequence[TunedValues],
    ) -> None:
        self._database = database
        self._events = events
        self.declared = {setting.key: setting for setting in (USER_NAME, *declared)}
        self._values: dict[str, Any] = {}
        self._tuned: dict[str, Any] = {}
        self._effects: dict[str, Callable[[Any], Awaitable[None] | None]] = {}
        self._urgent: list[tuple[str, object]] = []
        self._unsaved: dict[str, Any] = {}
        self._resets: dict[Setting[Any], Setting[Any]] = {}
        self._changing = asyncio.Lock()
        self._tuners = tuners

    def _read_tuned(self, db: Session) -> dict[str, object]:
        return {key: value for tuner in self._tuners for key, value in tuner.read(db).items()}

    def declare(self, setting: Setting[Any]) -> None:
        """Makes a setting known. Its stored value applies from the next `load`."""
        self.declared = self.declared | {setting.key: setting}

    def withdraw(self, setting: Setting[Any]) -> None:
        self.declared = {key: each for key, each in self.declared.items() if each is not setting}

    def find(self, key: str) -> Setting[Any]:
        if setting := self.declared.get(key.strip().lower()):
            return setting
        near = difflib.get_close_matches(key, self.declared, n=1)
        hint = f"Did you mean {near[0]}?" if near else f"The settings are: {', '.join(self.declared)}."
        raise InvalidInput(f"There is no setting “{key}”. {hint}")

    def get(self, setting: Setting[T]) -> T:
        """The user's value, or else the one from self-tuning, or else the default."""
        value: T = self._values.get(setting.key, self._tuned.get(setting.key, setting.default))
        return value

    def was_set(self, setting: Setting[Any]) -> bool:
        return setting.key in self._values

    def before_saving(self, setting: Setting[T], effect: Callable[[T], Awaitable[None] | None]) -> None:
        """Run `effect` with each new value; if it raises, the value is not saved."""
        self._effects[setting.key] = effect

    def resets(self, setting: Setting[Any], other: Setting[Any]) -> None:
        """Setting the one alone puts the other back to its default."""
        self._resets[setting] = other

    def hurry(self, setting: Setting[T], value: T) -> None:
        """Has this value of the setting apply before it is saved, and even if it cannot be."""
        self._urgent.append((setting.key, value))

    async def set(self, setting: Setting[Any], value: object) -> None:
        await self.set_many({setting: value})

    async def set_many(self, changes: Mapping[Setting[Any], object]) -> None:
        """Checks all the values, and saves them together or not at all."""
        values = {other.key: other.default for setting, other in self._resets.items() if setting in changes}
        values |= {setting.key: setting.check(value) for setting, value in changes.items()}
        for key in values.keys() & self._effects.keys():
            if pending := self._effects[key](values[key]):
                await pending
        urgent = {key: value for key, value in values.items() if (key, value) in self._urgent}
        self._unsaved = {key: value for key, value in self._unsaved.items() if key not in values}
        self._unsaved |= urgent
        if urgent:
            self._adopt(self._values)
            self._events.publish(Changed(Topic.SETTINGS))
        async with self._changing:
            await self._database.write(lambda db: _save(db, values))
            self._unsaved = {key: value for key, value in self._unsaved.items() if key not in urgent}
            self._adopt(self._values | values)
        self._events.publish(Changed(Topic.SETTINGS))

    async def stored(self) -> dict[Setting[Any], Any]:
        """The settings that were ever set, with their stored values."""
        return self._checked(await self._database.read(_load))

    def _checked(self, rows: Mapping[str, str]) -> dict[Setting[Any], Any]:
        values = {}
        for key, stored in rows.items():
            # What this version cannot use stays stored, and the default applies.
            with contextlib.suppress(KeyError, ValueError, InvalidInput):
                values[self.declared[key]] = self.declared[key].check(json.loads(stored))
        return values

    async def load(self) -> None:
        async with self._changing:
            rows, values = await self._database.read(lambda db: (_load(db), self._read_tuned(db)))
            own = self._checked(rows)
            tuned = self._checked({key: json.dumps(value) for key, value in values.items()})
            self._adopt(
                {setting.key: value for setting, value in own.items()},
                {setting.key: value for setting, value in tuned.items() if setting.is_tunable},
            )

    def _adopt(self, values: dict[str, Any], tuned: dict[str, Any] | None = None) -> None:
        before = {setting: self.get(setting) for setting in self.declared.values()}
        self._values = values | self._unsaved
        if tuned is not None:
            self._tuned = tuned
        for setting, old in before.items():
            if self.get(setting) != old:
                self._events.publish(SettingChanged(setting))


def _load(db: Session) -> dict[str, str]:
    stored = {row.key: row.value for row in db.scalars(select(StoredSetting))}
    return stored | {USER_NAME.key: json.dumps(db.scalar(select(User.display_name)) or "")}


def _save(db: Session, values: dict[str, Any]) -> None:
    for key, value in values.items():
        if key == USER_NAME.key:
            db.get_one(User, USER_ID).display_name = value or None
        else:
            row = db.scalar(select(StoredSetting).filter_by(key=key)) or StoredSetting(key=key)
            row.value = json.dumps(value, ensure_ascii=False)
            db.add(row)
