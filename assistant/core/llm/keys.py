"""API keys. A stored key belongs to one server, so changing the address never sends it to another."""

import os

from assistant.base.errors import InvalidInput, Unavailable
from assistant.core.llm.presets import preset_for
from assistant.privacy.addresses import host_of
from assistant.store.secrets import Secrets

KEY_VARIABLE = "ASSISTANT_API_KEY"
LONGEST_KEY = 4096


class ApiKeys:
    """Finds the key for a server: in the environment first, and then among the stored secrets."""

    def __init__(self, secrets: Secrets) -> None:
        self._secrets = secrets

    def variable_in_use(self, base_url: str) -> str | None:
        """Names the environment variable that this server's key comes from, if it comes from one."""
        names = [KEY_VARIABLE]
        preset = preset_for(base_url)
        if preset and preset.key_variable:
            names.append(preset.key_variable)
        return next((name for name in names if os.environ.get(name, "").strip()), None)

    async def get(self, base_url: str) -> str | None:
        if variable := self.variable_in_use(base_url):
            return _checked(os.environ[variable])
        return await self._secrets.get(_entry(base_url))

    async def set(self, base_url: str, key: str) -> None:
        """Stores a server's key. An empty key removes the stored one."""
        if not base_url:
            raise InvalidInput(
                "Set the server's address (llm.base_url) first: a key is saved for one server."
            )
        try:
            await self._secrets.set(_entry(base_url), _checked(key))
        except Unavailable as cause:
            raise Unavailable(f"The key was not saved. {cause} Or set {KEY_VARIABLE} instead.") from cause


def _entry(base_url: str) -> str:
    return f"api-key {base_url.partition(':')[0].lower()}://{host_of(base_url)}"


def _checked(key: str) -> str:
    key = key.strip()
    if not (key.isascii() and key.isprintable()) or len(key) > LONGEST_KEY:
        raise InvalidInput("The API key has characters that no key has. Copy it again.")
    return key
