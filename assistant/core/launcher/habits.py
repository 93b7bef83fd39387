"""Learns from what the user opens, so that it ranks higher the next time."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.core.launcher.tables import LauncherUse

USES_READ = 400
LETTERS_KEPT = 3
HALF_LIFE = timedelta(days=14)
FOR_ANY_USE = 0.15  # the most that is added to a row's fit
FOR_THE_SAME_LETTERS = 0.35


class Habits:
    """The latest uses, each with a weight that fades."""

    def __init__(self, uses: Sequence[tuple[str, str, float]] = ()) -> None:
        self._uses: dict[str, list[tuple[str, float]]] = defaultdict(list)
        for key, letters, weight in uses:
            self._uses[key].append((letters, weight))
        self.keys = list(self._uses)  # the latest first

    def bonus(self, key: str, text: str) -> float:
        uses = self._uses.get(key, ())
        typed = letters_of(text)
        alike = [
            weight
            for letters, weight in uses
            if letters and (letters.startswith(typed) or typed.startswith(letters))
        ]
        in_all = sum(weight for _, weight in uses)
        return FOR_ANY_USE * _up_to_one(in_all) + FOR_THE_SAME_LETTERS * _up_to_one(sum(alike))


def letters_of(text: str) -> str:
    return text.strip().casefold()[:LETTERS_KEPT]


def read_habits(db: Session) -> Habits:
    latest = select(LauncherUse.row_key, LauncherUse.letters, LauncherUse.used_at)
    latest = latest.order_by(LauncherUse.used_at.desc()).limit(USES_READ)
    moment = now()
    return Habits(
        [
            (key, letters, 0.5 ** max((moment - used_at) / HALF_LIFE, 0))
            for key, letters, used_at in db.execute(latest)
        ]
    )


def note_use(db: Session, key: str, text: str) -> None:
    db.add(LauncherUse(row_key=key, letters=letters_of(text), used_at=now()))


def _up_to_one(weight: float) -> float:
    return weight / (weight + 1)
