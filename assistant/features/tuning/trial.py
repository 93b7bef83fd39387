"""Proposing a change from earlier history, and replaying it on later history."""

from collections.abc import Sequence
from math import comb

from msgspec import Struct

from assistant.base.text import count_text
from assistant.core.extension.knobs import Knob, Observation, Values

# The first filter keeps weak ideas from using up the second, which chance passes once in a hundred.
PROMISING, CONVINCING = 0.1, 0.01
LEAST_GAIN, LEAST_KEPT, LEAST_PICKED = 0.05, 0.5, 10
# Each trial that changes nothing makes the next wait longer, so that chance gets few tries.
FIRST_BATCH, GROWTH, LARGEST_BATCH, MOST_EARLIER = 60, 1.5, 300, 1000


def batch_after(vain_trials: int) -> int:
    return min(round(FIRST_BATCH * GROWTH ** min(vain_trials, 10)), LARGEST_BATCH)


def _chance(ahead: Sequence[bool], behind: Sequence[bool]) -> float:
    """Fisher's exact test, one-sided."""
    size, taken = len(ahead) + len(behind), sum(ahead) + sum(behind)
    ways = (comb(taken, it) * comb(size - taken, len(ahead) - it) for it in range(sum(ahead), len(ahead) + 1))
    return sum(ways) / comb(size, len(ahead))


class Replay(Struct, frozen=True):
    old: list[bool]  # of each that would have been offered, whether it was taken up
    new: list[bool]
    chance: float

    @property
    def rates(self) -> tuple[float, float]:
        return sum(self.old) / max(len(self.old), 1), sum(self.new) / max(len(self.new), 1)


def replay(knob: Knob, old: Values, new: Values, seen: Sequence[Observation]) -> tuple[Replay, bool]:
    """With whether it keeps the limits: a real gain, and not by falling silent."""
    picked = list(
        zip(knob.picks(old, seen), knob.picks(new, seen), (it.is_taken_up for it in seen), strict=True)
    )
    before, after = ([each[2] for each in picked if each[side]] for side in (0, 1))
    dropped, added = ([it[2] for it in picked if it[side] and not it[1 - side]] for side in (0, 1))
    found = Replay(before, after, _chance(added or after, dropped))
    keeps_enough = len(after) >= LEAST_PICKED and bool(added or sum(after) >= LEAST_KEPT * sum(before))
    return found, keeps_enough and bool(before) and found.rates[1] - found.rates[0] >= LEAST_GAIN


class Outcome(Struct, frozen=True):
    why: str
    values: Values | None = None  # to commit


def try_out(
    knob: Knob,
    now: Values,
    options: Sequence[Values],
    earlier: Sequence[Observation],
    later: Sequence[Observation],
) -> Outcome:
    replays = {each: replay(knob, now, each, earlier[-MOST_EARLIER:]) for each in options}
    hopeful = [each for each, (found, is_sound) in replays.items() if is_sound and found.chance <= PROMISING]
    if not hopeful:
        return Outcome(f"Nothing looked better on {count_text(len(earlier[-MOST_EARLIER:]), knob.noun)}.")
    found, is_sound = replay(knob, now, best := min(hopeful, key=lambda it: replays[it][0].chance), later)
    figures = (
        f"Replayed on {count_text(len(later), f'later {knob.noun}')}, take-up went from {found.rates[0]:.0%} "
        f"({sum(found.old)} of {len(found.old)}) to {found.rates[1]:.0%} ({sum(found.new)} of "
        f"{len(found.new)})."
    )
    if is_sound and found.chance <= CONVINCING:
        return Outcome(figures, best)
    return Outcome(f"A change looked better, but was not proved. {figures}")
