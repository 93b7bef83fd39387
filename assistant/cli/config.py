"""The commands `config` and `key`."""

import json
from argparse import Namespace
from typing import Any

from assistant.base.errors import InvalidInput
from assistant.base.setting import Setting
from assistant.core.data.keeper import DataKeeper
from assistant.core.extension.terminal import Commands
from assistant.core.llm.keys import KEY_VARIABLE, ApiKeys
from assistant.core.models.settings import BASE_URL
from assistant.store.settings import SettingsManager
from assistant.terminal import output


class ConfigCommands:
    """Reads and changes the settings, and the API key of the model's server."""

    def __init__(
        self,
        settings: SettingsManager,
        data: DataKeeper,
        keys: ApiKeys,
    ) -> None:
        self._settings = settings
        self._data = data
        self._keys = keys

    def declare(self, commands: Commands) -> None:
        config = commands.add_family("config", self.list_settings, "read and change settings")
        config.add("list", self.list_settings, "list every setting with its value")
        get = config.add("get", self.get_setting, "print a setting's value")
        get.add_argument("key", metavar="KEY")
        change = config.add("set", self.set_setting, "change a setting")
        change.add_argument("key", metavar="KEY")
        change.add_argument("value", metavar="VALUE", help="a list is given as JSON")
        change.add_argument("--yes", action="store_true", help="do not ask before a change that deletes data")

        key = commands.add_family("key", self.key_status, "keep the server's API key in the system keyring")
        key.add("status", self.key_status, "say where the key comes from")
        key.add("set", self.set_key, "read the key from standard input, and save it")
        key.add("remove", self.remove_key, "forget the key")

    async def list_settings(self, arguments: Namespace) -> None:
        settings = sorted(self._settings.declared.values(), key=lambda setting: setting.key)
        rows = [(self._record(setting), [setting.key, self._value_text(setting)]) for setting in settings]
        output.table(arguments, rows)

    async def get_setting(self, arguments: Namespace) -> None:
        setting = self._find(arguments.key)
        output.result(arguments, self._record(setting), self._value_text(setting))

    async def set_setting(self, arguments: Namespace) -> None:
        setting = self._find(arguments.key)
        if lost := await self._data.loss_from(setting, arguments.value):
            output.note("\n  ".join(["This will be deleted for good, and no backup keeps it:", *lost]))
            output.require_consent(arguments, "Set it? This cannot be undone.")
        await self._settings.set(setting, arguments.value)
        if arguments.json:
            output.result(arguments, self._record(setting), "")

    def _find(self, key: str) -> Setting[Any]:
        if key.lower().endswith("api_key"):
            raise InvalidInput(f"API keys are not settings. Use `assistant key set`, or set {KEY_VARIABLE}.")
        return self._settings.find(key)

    def _record(self, setting: Setting[Any]) -> dict[str, object]:
        value = self._settings.get(setting)
        return {"key": setting.key, "value": value, "default": setting.default, "allowed": setting.allowed}

    def _value_text(self, setting: Setting[Any]) -> str:
        value = self._settings.get(setting)
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)

    async def key_status(self, arguments: Namespace) -> None:
        base_url = self._settings.get(BASE_URL)
        source = self._keys.variable_in_use(base_url) or None
        if source is None and await self._keys.get(base_url):
            source = "the keyring"
        text = f"The key comes from {source}." if source else "There is no key for this server."
        output.result(arguments, {"base_url": base_url, "source": source}, text)

    async def set_key(self, arguments: Namespace) -> None:
        key = output.read_secret("API key")
        if not key.strip():
            raise InvalidInput("No key was given.")
        await self._keys.set(self._settings.get(BASE_URL), key)

    async def remove_key(self, arguments: Namespace) -> None:
        await self._keys.set(self._settings.get(BASE_URL), "")
