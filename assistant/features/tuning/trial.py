"""Proposing a change from earlier history, and replaying it on later history."""

from collections.abc import Sequence
from math import comb

from msgspec import Struct

from assistant.base.text import count_text
from assistant.core.extension.knobs import Knob, Observation, Values

# How likely a gain may be by chance. The first filter keeps weak ideas from using up the second, which
# chance passes once in a hundred.
PROMISING = 0.1
CONVINCING = 0.01

LEAST_GAIN = 0.05  # in the share of offers that are taken up
LEAST_KEPT = 0.5  # of the offers that were taken up, where a change only drops offers
LEAST_OFFERS = 10
MOST_EARLIER = 1000  # observations from which a change is proposed

# Each trial that changes nothing makes the next wait for more observations, so that chance gets few tries.
FIRST_BATCH = 60
GROWTH = 1.5
MOST_GROWTH_STEPS = 10
LARGEST_BATCH = 300


class TrialOutcome(Struct, frozen=True):
    """What a trial has found, in words, and the values to commit if it has proved any."""

    why: str
    values: Values | None = None


class _Replay(Struct, frozen=True):
    """What old and new values would have offered. Each list says of its offers whether they were taken up."""

    old: list[bool]
    new: list[bool]
    dropped: list[bool]  # offered by the old values only
    added: list[bool]  # offered by the new values only

    @property
    def chance(self) -> float:
        """How likely it is that chance alone makes the new values look this much better."""
        return _fisher_test(self.added or self.new, self.dropped)

    @property
    def is_sound(self) -> bool:
        """Whether the new values make a real gain, and do not make it by falling silent."""
        if not self.old or len(self.new) < LEAST_OFFERS:
            return False
        if not self.added and sum(self.new) < LEAST_KEPT * sum(self.old):
            return False
        return _take_up(self.new) - _take_up(self.old) >= LEAST_GAIN


def batch_after(vain_trials: int) -> int:
    """How many new observations a trial needs, after so many in a row have changed nothing."""
    return min(round(FIRST_BATCH * GROWTH ** min(vain_trials, MOST_GROWTH_STEPS)), LARGEST_BATCH)


def try_out(
    knob: Knob,
    current: Values,
    options: Sequence[Values],
    earlier: Sequence[Observation],
    later: Sequence[Observation],
) -> TrialOutcome:
    """Picks the option that does best on the earlier history, and sees whether the later history agrees."""
    earlier = earlier[-MOST_EARLIER:]
    best = _most_promising(knob, current, options, earlier)
    if best is None:
        return TrialOutcome(f"Nothing looked better on {count_text(len(earlier), knob.noun)}.")
    replay = _replay(knob, current, best, later)
    replayed_on = count_text(len(later), f"later {knob.noun}")
    figures = (
        f"Replayed on {replayed_on}, take-up went from {_take_up_text(replay.old)} "
        f"to {_take_up_text(replay.new)}."
    )
    if replay.is_sound and replay.chance <= CONVINCING:
        return TrialOutcome(figures, best)
    return TrialOutcome(f"A change looked better, but was not proved. {figures}")


def _most_promising(
    knob: Knob, current: Values, options: Sequence[Values], history: Sequence[Observation]
) -> Values | None:
    chances: dict[Values, float] = {}
    for option in options:
        replay = _replay(knob, current, option, history)
        if replay.is_sound and replay.chance <= PROMISING:
            chances[option] = replay.chance
    return min(chances, key=lambda option: chances[option], default=None)


def _replay(knob: Knob, old: Values, new: Values, history: Sequence[Observation]) -> _Replay:
    replay = _Replay(old=[], new=[], dropped=[], added=[])
    picks = zip(history, knob.picks(old, history), knob.picks(new, history), strict=True)
    for observation, by_old, by_new in picks:
        if by_old:
            replay.old.append(observation.is_taken_up)
        if by_new:
            replay.new.append(observation.is_taken_up)
        if by_old and not by_new:
            replay.dropped.append(observation.is_taken_up)
        if by_new and not by_old:
            replay.added.append(observation.is_taken_up)
    return replay


def _fisher_test(ahead: Sequence[bool], behind: Sequence[bool]) -> float:
    """Fisher's exact test, one-sided: the chance that `ahead` gets at least its share of what was taken."""
    offers = len(ahead) + len(behind)
    taken = sum(ahead) + sum(behind)
    ways = 0
    for taken_ahead in range(sum(ahead), len(ahead) + 1):
        ways += comb(taken, taken_ahead) * comb(offers - taken, len(ahead) - taken_ahead)
    return ways / comb(offers, len(ahead))


def _take_up(offers: Sequence[bool]) -> float:
    return sum(offers) / max(len(offers), 1)


def _take_up_text(offers: Sequence[bool]) -> str:
    return f"{_take_up(offers):.0%} ({sum(offers)} of {len(offers)})"
