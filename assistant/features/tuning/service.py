import json
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import TYPE_CHECKING, Any

from sqlalchemy import select, text
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput
from assistant.base.events import Changed, Topic
from assistant.base.setting import Choice, Setting
from assistant.base.text import count_text
from assistant.core.extension.knobs import Knob, Observation, Values
from assistant.features.tuning.tables import Trial, Version
from assistant.features.tuning.trial import FIRST_BATCH, batch_after, try_out
from assistant.store.tables import StoredSetting

if TYPE_CHECKING:
    from assistant.core.core import Core


@dataclass(frozen=True)
class Change:
    version: Version
    what: str
    can_roll_back: bool


def _versions(db: Session) -> Sequence[Version]:
    return db.scalars(select(Version).order_by(Version.id)).all()


def _values(knob: Knob, version: Version | None) -> Values:
    return tuple((version.config if version else {}).get(it.key, it.default) for it in knob.settings)


def _commit(db: Session, knob: Knob, values: Values, why: str, undoes_id: int | None = None) -> None:
    parent = next(reversed(_versions(db)), None)
    config = (parent.config if parent else {}) | {
        it.key: to for it, to in zip(knob.settings, values, strict=True)
    }
    db.add(
        Version(parent_id=parent and parent.id, undoes_id=undoes_id, knob=knob.name, config=config, why=why)
    )


def _set_by_user(db: Session, knob: Knob) -> bool:
    keys = [each.key for each in knob.settings]
    return bool(db.scalar(select(StoredSetting).where(StoredSetting.key.in_(keys)).limit(1)))


def _split(db: Session, knob: Knob) -> tuple[list[Observation], list[Observation], int, Trial | None]:
    """What may propose; what is new, and so may prove; how much of that is needed; and the last trial."""
    seen = [Observation(time, bool(up), tuple(facts)) for time, up, *facts in db.execute(text(knob.history))]
    seen.sort(key=lambda it: it.time)
    trials = db.scalars(select(Trial).filter_by(knob=knob.name).order_by(Trial.id.desc())).all()
    used = max(sum(it.time <= trials[0].until for it in seen) if trials else 0, FIRST_BATCH)
    needed = batch_after(len(list(takewhile(lambda it: not it.is_committed, trials))))
    return seen[:used], seen[used:], needed, next(iter(trials), None)


def is_allowed(knob: Knob, values: Values) -> bool:
    with suppress(InvalidInput):
        return all(it.is_tunable and it.check(to) == to for it, to in zip(knob.settings, values, strict=True))
    return False


def tune(knob: Knob, db: Session) -> bool:
    """Whether there is a new version. What was rolled back is not proposed again."""
    earlier, later, needed, _ = _split(db, knob)
    if len(later) < needed or _set_by_user(db, knob):
        return False
    versions = _versions(db)
    now, undone = _values(knob, next(reversed(versions), None)), {each.undoes_id for each in versions}
    refused = {now, *(_values(knob, it) for it in versions if it.id in undone and it.knob == knob.name)}
    options = [each for each in knob.steps(now) if each not in refused and is_allowed(knob, each)]
    outcome = try_out(knob, now, options, earlier, later)
    db.add(Trial(knob=knob.name, until=later[-1].time, is_committed=bool(outcome.values), why=outcome.why))
    if outcome.values:
        _commit(db, knob, outcome.values, outcome.why)
    return bool(outcome.values)


def _worded(setting: Setting[Any], value: object) -> str:
    if isinstance(setting, Choice):
        return f"“{setting.options.get(str(value), value)}”"
    return f"{json.dumps(value)} {getattr(setting, 'unit', '')}".strip()


def _state(knob: Knob, db: Session) -> str:
    if _set_by_user(db, knob):
        return "You have set this yourself, so it is left alone."
    earlier, later, needed, last = _split(db, knob)
    missing = FIRST_BATCH - len(earlier) + needed - len(later)
    due = f"after {count_text(missing, f'more {knob.noun}')}" if missing > 0 else "within a day"
    return (
        f"{last.why} The next trial is {due}."
        if last and not last.is_committed
        else f"The next trial is {due}."
    )


class Tuner:
    def __init__(self, core: "Core") -> None:
        self._core, self._database = core, core.database
        self.knobs = {each.name: each for each in core.added.knobs}

    async def _adopt(self) -> None:
        await self._core.settings.load()
        self._core.events.publish(Changed(Topic.SETTINGS))

    async def run(self) -> None:
        for knob in self.knobs.values():
            if await self._database.write(partial(tune, knob)):
                await self._adopt()

    async def states(self) -> list[tuple[Knob, str]]:
        return await self._database.read(lambda db: [(it, _state(it, db)) for it in self.knobs.values()])

    def _changes(self, db: Session) -> list[Change]:
        versions, changes, standing = {it.id: it for it in _versions(db)}, list[Change](), set[str]()
        undone = {each.undoes_id for each in versions.values()}
        for each in (each for each in reversed(versions.values()) if each.knob in self.knobs):
            knob, stands = self.knobs[each.knob], not each.undoes_id and each.id not in undone
            pairs = zip(
                knob.settings,
                _values(knob, versions.get(each.parent_id or 0)),
                _values(knob, each),
                strict=True,
            )
            what = (
                f"{it.label}: from {_worded(it, old)} to {_worded(it, new)}."
                for it, old, new in pairs
                if old != new
            )
            changes.append(Change(each, " ".join(what), stands and knob.name not in standing))
            standing |= {knob.name} if stands else set()
        return changes

    async def changes(self) -> list[Change]:
        """The newest first. Of each knob, the last change that stands can be rolled back."""
        return await self._database.read(self._changes)

    async def roll_back(self, version_id: int | None = None) -> Change:
        def change(db: Session) -> Change:
            able = (it.version for it in self._changes(db) if it.can_roll_back)
            if (version := next((it for it in able if version_id in (None, it.id)), None)) is None:
                raise InvalidInput(
                    "There is no change to roll back."
                    if version_id is None
                    else f"Version {version_id} is not the last standing change of its kind."
                )
            knob = self.knobs[version.knob]
            before = _values(knob, db.get(Version, version.parent_id or 0))
            _commit(db, knob, before, "You rolled a change back.", version.id)
            return self._changes(db)[0]

        done = await self._database.write(change)
        await self._adopt()
        return done
