"""The line on nudges in `assistant doctor`."""

from collections.abc import AsyncIterator

from assistant.core.extension.findings import Finding, Standing
from assistant.core.nudges.settings import ENABLED
from assistant.privacy.sensors import Sensors
from assistant.store.settings import SettingsManager


async def examine_nudges(settings: SettingsManager, sensors: Sensors) -> AsyncIterator[Finding]:
    """Tells whether nudges can show on this desktop."""
    if not settings.get(ENABLED):
        yield Finding("Nudges", Standing.OK, "switched off")
    elif sensors.tells_pauses():
        yield Finding("Nudges", Standing.OK, "switched on")
    else:
        yield Finding("Nudges", Standing.LIMITED, "This desktop does not tell when you pause, so none shows.")
