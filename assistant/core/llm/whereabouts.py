"""Finds out where a model really runs. Ollama answers on loopback, but passes its cloud models' work on."""

import re
import time
from typing import Any

from msgspec import Struct

from assistant.base.events import Events
from assistant.core.llm import wire
from assistant.core.llm.wire import Server
from assistant.privacy.addresses import host_of
from assistant.privacy.net import Network

OLLAMA_CLOUD = "ollama.com"
FRESH_SECONDS = 2  # long enough for the steps of one request; a name can be given to another model any time
_CLOUD_NAME = re.compile(r"[-:]cloud(?::latest)?$", re.IGNORECASE)


class ModelLocated(Struct, frozen=True):
    """A server has said something new about where its model runs."""


def host_by_name(model: str) -> str:
    """Returns the host that a model's name alone says it runs on. It is empty if the name says none."""
    return OLLAMA_CLOUD if _CLOUD_NAME.search(model.strip()) else ""


class Whereabouts:
    """Asks servers on this machine about their models, and remembers what they last said."""

    def __init__(self, network: Network, events: Events) -> None:
        self._network = network
        self._events = events
        self._described: dict[tuple[str, str], str] = {}
        self._asked_at: dict[tuple[str, str], float] = {}

    def known_host(self, base_url: str, model: str) -> str:
        """Returns the model's machine as far as it is known, or nothing for this one.

        Any thread may call it.
        """
        if self._network.is_remote(base_url):
            return host_of(base_url)
        return host_by_name(model) or self._described.get((base_url, model), "")

    async def host(self, server: Server, model: str, seconds: float) -> str:
        """Returns the model's machine as `known_host` does, but asks the server first where that may matter.

        It raises if the server does not answer, since its model cannot then be taken for a local one.
        """
        key = server.base_url, model
        is_settled = self._network.is_remote(server.base_url) or host_by_name(model)
        is_fresh = key in self._asked_at and time.monotonic() - self._asked_at[key] < FRESH_SECONDS
        if model and not is_settled and not is_fresh:
            host = _host_in(await self._description(server, model, seconds))
            self._asked_at[key] = time.monotonic()
            if host != self._described.get(key, ""):
                self._described[key] = host
                self._events.publish(ModelLocated())
        return self.known_host(*key)

    async def _description(self, server: Server, model: str, seconds: float) -> dict[str, Any]:
        listing = await wire.ask_about_models(self._network, server, "/api/tags", None, seconds)
        models = listing.get("models")
        if not isinstance(models, list):
            return {}  # it is no Ollama
        for entry in models:
            if isinstance(entry, dict) and entry.get("name") in (model, f"{model}:latest"):
                return entry
        # Ollama also knows a model in another letter case, or with its registry in front.
        return await wire.ask_about_models(self._network, server, "/api/show", {"model": model}, seconds)


def _host_in(description: dict[str, Any]) -> str:
    if address := str(description.get("remote_host") or ""):
        return (host_of(address) or address).removesuffix(":443")
    return OLLAMA_CLOUD if description.get("remote_model") else ""
