"""The background job that gives each knob its trial."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from sqlalchemy import text
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.core.extension.knobs import TUNING, Knob
from assistant.privacy.manager import PrivacyManager
from assistant.store.database import Database
from assistant.store.settings import SettingsManager

if TYPE_CHECKING:
    from assistant.features.tuning.service import Tuner


class TuningJob:
    """Runs the tuner once a day, and again whenever another batch of history has come in."""

    def __init__(
        self,
        database: Database,
        settings: SettingsManager,
        privacy: PrivacyManager,
        knobs: Sequence[Knob],
        make_tuner: Callable[[], "Tuner"],
    ) -> None:
        self._database = database
        self._settings = settings
        self._privacy = privacy
        self._knobs = knobs
        self._make_tuner = make_tuner

    async def due(self, _limit: int) -> list[str]:
        """Names the run by its day and its number of batches, since the job runs once for each name."""
        from assistant.features.tuning.trial import FIRST_BATCH

        if not self._settings.get(TUNING) or self._privacy.is_on:
            return []
        counts = await self._database.read(self._count_observations)
        if max(counts) < 2 * FIRST_BATCH:  # one batch proposes a change, and a second proves it
            return []
        return [f"{now().astimezone():%Y-%m-%d} {sum(counts) // FIRST_BATCH}"]

    async def run(self, _names: list[str]) -> None:
        await self._make_tuner().run()

    def _count_observations(self, db: Session) -> list[int]:
        return [db.scalars(text(f"SELECT count(*) FROM ({knob.history})")).one() for knob in self._knobs]
