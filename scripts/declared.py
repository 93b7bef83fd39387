"""Lets a script see what the features declare, without opening a profile."""

import asyncio

from assistant.app import FEATURES
from assistant.base.paths import Paths
from assistant.core.core import Core


def declared_core() -> Core:
    """Builds a core that is never opened, to read off what the features declare."""

    async def build() -> Core:
        return Core(Paths.from_environment(), FEATURES)

    return asyncio.run(build())
