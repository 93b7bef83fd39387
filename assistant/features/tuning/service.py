"""Gives each knob a trial when enough history has come in, and rolls a change back on request."""

from collections.abc import Sequence
from functools import partial
from itertools import takewhile

from msgspec import Struct
from sqlalchemy import select, text
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.base.events import Changed, Events, Topic
from assistant.base.text import count_text
from assistant.core.extension.knobs import Knob, Observation, Values
from assistant.features.tuning import versions
from assistant.features.tuning.tables import TuningTrial, TuningVersion
from assistant.features.tuning.trial import FIRST_BATCH, batch_after, try_out
from assistant.features.tuning.versions import TuningChange
from assistant.store.database import Database
from assistant.store.settings import SettingsManager
from assistant.store.tables import StoredSetting


class Tuner:
    """Changes the settings that features have offered for tuning, where history proves a change better."""

    def __init__(
        self, database: Database, settings: SettingsManager, events: Events, knobs: Sequence[Knob]
    ) -> None:
        self._database = database
        self._settings = settings
        self._events = events
        self._knobs = {knob.name: knob for knob in knobs}

    async def run(self) -> None:
        """Gives a trial to each knob that is ready for one."""
        for knob in self._knobs.values():
            if await self._database.write(partial(_tune, knob)):
                await self._adopt_newest_version()

    async def states(self) -> list[tuple[Knob, str]]:
        """Each knob, with a sentence on when it is next tried."""

        def read(db: Session) -> list[tuple[Knob, str]]:
            return [(knob, _state_of(db, knob)) for knob in self._knobs.values()]

        return await self._database.read(read)

    async def changes(self) -> list[TuningChange]:
        """The changes that were made, the newest first."""
        return await self._database.read(partial(versions.list_changes, knobs=self._knobs))

    async def roll_back(self, version_id: int | None = None) -> TuningChange:
        """Takes a change back, by default the last, and returns the change that does so."""

        def add_reversal(db: Session) -> TuningChange:
            version = self._version_to_roll_back(db, version_id)
            knob = self._knobs[version.knob]
            before = versions.values_before(db, knob, version)
            versions.add_version(db, knob, before, "You rolled a change back.", undoes_id=version.id)
            return versions.list_changes(db, self._knobs)[0]

        reversal = await self._database.write(add_reversal)
        await self._adopt_newest_version()
        return reversal

    def _version_to_roll_back(self, db: Session, version_id: int | None) -> TuningVersion:
        for change in versions.list_changes(db, self._knobs):
            if change.can_roll_back and version_id in (None, change.version.id):
                return change.version
        if version_id is None:
            raise InvalidInput("There is no change to roll back.")
        raise InvalidInput(f"Version {version_id} is not the last standing change of its kind.")

    async def _adopt_newest_version(self) -> None:
        await self._settings.load()
        self._events.publish(Changed(Topic.SETTINGS))


def is_allowed(knob: Knob, values: Values) -> bool:
    """Whether each of the knob's settings may be tuned, and accepts its value as it is."""
    pairs = zip(knob.settings, values, strict=True)
    try:
        return all(setting.is_tunable and setting.check(value) == value for setting, value in pairs)
    except InvalidInput:
        return False


class _KnobHistory(Struct, frozen=True):
    """A knob's observations, divided where its last trial ended."""

    earlier: list[Observation]  # these may propose a change
    later: list[Observation]  # these are new, and so may prove one
    later_needed: int
    last_trial: TuningTrial | None


def _history_of(db: Session, knob: Knob) -> _KnobHistory:
    rows = db.execute(text(knob.history))
    observations = [Observation(time, bool(taken_up), tuple(facts)) for time, taken_up, *facts in rows]
    observations.sort(key=lambda observation: observation.time)
    trials = db.scalars(select(TuningTrial).filter_by(knob=knob.name).order_by(TuningTrial.id.desc())).all()
    last_trial = trials[0] if trials else None
    divide = FIRST_BATCH
    if last_trial:
        used = sum(observation.time <= last_trial.until for observation in observations)
        divide = max(used, FIRST_BATCH)
    vain_trials = list(takewhile(lambda trial: not trial.is_committed, trials))
    later_needed = batch_after(len(vain_trials))
    return _KnobHistory(observations[:divide], observations[divide:], later_needed, last_trial)


def _is_set_by_user(db: Session, knob: Knob) -> bool:
    keys = [setting.key for setting in knob.settings]
    return db.scalar(select(StoredSetting).where(StoredSetting.key.in_(keys)).limit(1)) is not None


def _tune(knob: Knob, db: Session) -> bool:
    """Runs the knob's trial if it is due, and returns whether that made a new version."""
    history = _history_of(db, knob)
    if len(history.later) < history.later_needed or _is_set_by_user(db, knob):
        return False
    current = versions.current_values(db, knob)
    refused = {current} | versions.rolled_back_values(db, knob)
    options = [values for values in knob.steps(current) if values not in refused and is_allowed(knob, values)]
    outcome = try_out(knob, current, options, history.earlier, history.later)
    is_committed = bool(outcome.values)
    until = history.later[-1].time
    db.add(TuningTrial(knob=knob.name, until=until, is_committed=is_committed, why=outcome.why))
    if outcome.values:
        versions.add_version(db, knob, outcome.values, outcome.why)
    return is_committed


def _state_of(db: Session, knob: Knob) -> str:
    if _is_set_by_user(db, knob):
        return "You have set this yourself, so it is left alone."
    history = _history_of(db, knob)
    missing = FIRST_BATCH + history.later_needed - len(history.earlier) - len(history.later)
    next_trial = "The next trial is within a day."
    if missing > 0:
        more = count_text(missing, f"more {knob.noun}")
        next_trial = f"The next trial is after {more}."
    if history.last_trial and not history.last_trial.is_committed:
        return f"{history.last_trial.why} {next_trial}"
    return next_trial
