from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict
from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import StorageError
from assistant.base.events import Events, Forgetting
from assistant.base.tasks import Tasks
from assistant.base.values import EmotionState
from assistant.core.emotion.evidence import Baseline, Signal, joined
from assistant.core.emotion.face import Face
from assistant.core.emotion.rhythm import Rhythm
from assistant.core.emotion.settings import CAMERA, RHYTHM
from assistant.core.senses.activity import Sample
from assistant.privacy.manager import PRIVACY_MODE
from assistant.store.database import Database
from assistant.store.settings import SettingChanged, SettingsManager
from assistant.store.tables import EmotionBaseline, EmotionSignal

SAVE_EVERY = timedelta(minutes=5)
CORRECTION_HOLDS = timedelta(minutes=30)
CORRECTION_STEP = 1.25


class EmotionChanged(Struct, frozen=True):
    pass


class EmotionSignalStore:
    def __init__(self, database: Database, settings: SettingsManager, events: Events) -> None:
        self._database, self._settings, self._events = database, settings, events
        self._saving = Tasks()
        self.reading: Signal | None = None  # for any thread
        self._start_over()
        events.subscribe(self._on_event)

    def _start_over(self) -> None:
        self._rhythm, self._face = Rhythm(), Face()
        self._correction: tuple[Signal, datetime] | None = None
        self._saved: tuple[EmotionState | None, datetime] = None, now()

    @property
    def _sources(self) -> dict[str, Rhythm | Face]:
        sources: dict[str, Rhythm | Face] = {"rhythm": self._rhythm} if self._settings.get(RHYTHM) else {}
        sources |= {"camera": self._face} if self._settings.get(CAMERA) else {}
        return {} if self._settings.get(PRIVACY_MODE) else sources

    async def load(self) -> None:
        """The baselines."""
        rows = await self._database.read(
            lambda db: {row.source: row for row in db.scalars(select(EmotionBaseline))}
        )
        for name, source in (("rhythm", self._rhythm), ("camera", self._face)):
            row = rows.get(name)
            source.baseline = Baseline(row.count, row.mean, row.variance, row.leeway) if row else Baseline()

    async def recall(self) -> None:
        """For a command, which senses nothing itself: take over the tray app's reading, if it is fresh."""
        newest = select(EmotionSignal).filter_by(session_id=None).order_by(EmotionSignal.emotion_id.desc())
        row = await self._database.read(lambda db: db.scalar(newest.limit(1))) if self._sources else None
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
        """The user's word holds for a while, and moves what each source takes for stress."""
        for source in self._sources.values():
            signal = source.signal()
            said_stressed = signal is not None and signal.state is EmotionState.STRESSED
            if signal and said_stressed != (state is EmotionState.STRESSED) and not self._correction:
                source.baseline.scale_leeway(CORRECTION_STEP if said_stressed else 1 / CORRECTION_STEP)
        self._correction, self._saved = (Signal(state, 1.0, "You said so."), now()), (None, now())
        self._update()

    def _update(self) -> None:
        time, sources = now(), self._sources
        if self._correction and not (sources and abs(time - self._correction[1]) < CORRECTION_HOLDS):
            self._correction = None
        signals = {name: source.signal() for name, source in sources.items()}
        reading = (
            self._correction[0] if self._correction else joined(signals.get("rhythm"), signals.get("camera"))
        )
        if reading != self.reading:
            self.reading = reading
            self._events.publish(EmotionChanged())
        state = reading.state if reading else None
        if sources and (state is not self._saved[0] or abs(time - self._saved[1]) >= SAVE_EVERY):
            self._saved = state, time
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
        await self._saving.wait()
