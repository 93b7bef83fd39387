import asyncio

from assistant.app import FEATURES
from assistant.base.paths import Paths
from assistant.core.core import Core


def declared_core() -> Core:
    """A core that is never opened, to read off what the features declare."""

    async def build() -> Core:
        return Core(Paths.from_environment(), FEATURES)

    return asyncio.run(build())
