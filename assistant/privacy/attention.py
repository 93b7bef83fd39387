"""Whether the desktop says that the user is not to be disturbed."""

from assistant.inference.worker import Worker
from assistant.privacy.manager import PrivacyManager

ASK_SECONDS = 20


class Attention:
    """Asks the desktop about calls, presentations and Do Not Disturb."""

    def __init__(self, privacy: PrivacyManager) -> None:
        self._privacy = privacy
        # In a process that ends at once: a sound server can hang, and its library need not stay in memory.
        self._worker = Worker(lambda: 0)

    async def claimed_by(self) -> str:
        """What has the user's attention, in words. Empty where nothing does."""
        if self._privacy.is_on:
            return "privacy mode is on"
        claim: str = await self._worker.call("assistant.native.attention:claim", ASK_SECONDS)
        return claim

    async def close(self) -> None:
        await self._worker.close()
