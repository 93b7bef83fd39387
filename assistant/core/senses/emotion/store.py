"""Keeps the current guess at the user's state, and stores it with the baselines from time to time."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from datetime import timedelta

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import StorageError
from assistant.base.events import Events, Forgetting
from assistant.base.tasks import Tasks
from assistant.base.values import EmotionState
from assistant.core.senses.activity import Sample
from assistant.core.senses.emotion.evidence import Baseline, Signal, joined
from assistant.core.senses.emotion.face import Face
from assistant.core.senses.emotion.rhythm import Rhythm
from assistant.core.senses.emotion.settings import CAMERA, RHYTHM
from assistant.privacy.manager import PRIVACY_MODE
from assistant.store.database import Database
from assistant.store.settings import SettingChanged, SettingsManager
from assistant.store.tables import EmotionBaseline, EmotionSignal

SAVE_EVERY = timedelta(minutes=5)
CORRECTION_HOLDS = timedelta(minutes=30)
CORRECTION_STEP = 1.25


class EmotionChanged(Struct, frozen=True):
    """`EmotionSignalStore.reading` has changed."""


class EmotionSignalStore:
    """Joins the rhythm's and the face's signals into one `reading`, which the user can correct."""

    def __init__(self, database: Database, settings: SettingsManager, events: Events) -> None:
        self._database = database
        self._settings = settings
        self._events = events
        self._saving = Tasks()
        self.reading: Signal | None = None  # it is replaced whole, so any thread may read it
        self._start_over()
        events.subscribe(self._on_event)

    def _start_over(self) -> None:
        self._rhythm = Rhythm()
        self._face = Face()
        self._correction: Signal | None = None
        self._corrected_at = now()
        self._saved_state: EmotionState | None = None
        self._saved_at = now()

    @property
    def _sources(self) -> dict[str, Rhythm | Face]:
        """The sources that are on, by the names under which their baselines are stored."""
        sources: dict[str, Rhythm | Face] = {}
        if self._settings.get(PRIVACY_MODE):
            return sources
        if self._settings.get(RHYTHM):
            sources["rhythm"] = self._rhythm
        if self._settings.get(CAMERA):
            sources["camera"] = self._face
        return sources

    async def load(self) -> None:
        """Reads the stored baselines."""
        rows = await self._database.read(lambda db: db.scalars(select(EmotionBaseline)).all())
        stored = {row.source: Baseline(row.count, row.mean, row.variance, row.leeway) for row in rows}
        self._rhythm.baseline = stored.get("rhythm", Baseline())
        self._face.baseline = stored.get("camera", Baseline())

    async def recall(self) -> None:
        """Takes over the tray app's reading, if it is fresh, for a terminal's command that senses nothing."""
        if not self._sources:
            return
        newest = select(EmotionSignal).filter_by(session_id=None).order_by(EmotionSignal.emotion_id.desc())
        row = await self._database.read(lambda db: db.scalar(newest.limit(1)))
        if row and abs(now() - row.timestamp) <= SAVE_EVERY:
            self.reading = Signal(row.state, row.confidence, row.reason)

    def observe_activity(self, sample: Sample) -> None:
        self._rhythm.observe(sample)
        self._update()

    def observe_face(self, expression: Mapping[str, float] | None) -> None:
        self._face.observe(expression)
        self._update()

    def camera_closed(self) -> None:
        self._face.look_away()
        self._update()

    def correct(self, state: EmotionState) -> None:
        """Takes the user's word for a while, and moves what each source takes for stress."""
        if self._correction is None:
            for source in self._sources.values():
                _learn_from_correction(source, state)
        self._correction = Signal(state, 1.0, "You said so.")
        self._corrected_at = now()
        self._saved_state = None  # so that it is stored at once
        self._update()

    def _update(self) -> None:
        time = now()
        sources = self._sources
        if not sources or abs(time - self._corrected_at) >= CORRECTION_HOLDS:
            self._correction = None
        signals = {name: source.signal() for name, source in sources.items()}
        reading = self._correction or joined(signals.get("rhythm"), signals.get("camera"))
        if reading != self.reading:
            self.reading = reading
            self._events.publish(EmotionChanged())
        state = reading.state if reading else None
        is_save_due = state is not self._saved_state or abs(time - self._saved_at) >= SAVE_EVERY
        if sources and is_save_due:
            self._saved_state = state
            self._saved_at = time
            self._saving.start(self._save(reading))

    async def _save(self, reading: Signal | None) -> None:
        baselines = {name: asdict(source.baseline) for name, source in self._sources.items()}

        def write(db: Session) -> None:
            for name, baseline in baselines.items():
                db.merge(EmotionBaseline(source=name, **baseline))
            if reading and baselines:
                db.add(reading.as_row())

        with suppress(StorageError):  # a guess is not worth an error; the next one tries again
            await self._database.write(write)

    def _on_event(self, event: object) -> None:
        if event == Forgetting():
            self._start_over()
            self._update()
        elif isinstance(event, SettingChanged) and event.setting in (RHYTHM, CAMERA, PRIVACY_MODE):
            self._update()

    async def flush(self) -> None:
        """Waits until what is being saved is stored."""
        await self._saving.wait()


def _learn_from_correction(source: Rhythm | Face, state: EmotionState) -> None:
    """Makes a source slower to see stress where it wrongly saw it, and quicker where it missed it."""
    signal = source.signal()
    if signal is None:
        return
    saw_stress = signal.state is EmotionState.STRESSED
    is_stressed = state is EmotionState.STRESSED
    if saw_stress and not is_stressed:
        source.baseline.scale_leeway(CORRECTION_STEP)
    elif is_stressed and not saw_stress:
        source.baseline.scale_leeway(1 / CORRECTION_STEP)
