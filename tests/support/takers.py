"""Simulated people, who take up or let pass what the real knobs offer them."""

import random
from math import exp, log2

from assistant.core.extension.knobs import Observation
from assistant.features.library.settings import RANKING
from assistant.features.tuning.service import is_allowed
from assistant.features.tuning.trial import FIRST_BATCH, batch_after, try_out
from assistant.features.wellbeing.settings import THRESHOLD
from assistant.features.writing.settings import PROMPT, TOUCH
from assistant.features.writing.suggesting import TRIED

KNOBS, A_DAY, CANDIDATES = (PROMPT, THRESHOLD, RANKING), 3, 8


def likely(odds):
    return 0.1 + 0.75 / (1 + exp(-odds))


class Person:
    """With no taste, they answer at random: more willingly on some days than on others."""

    def __init__(self, number, has_taste):
        self.chance, self.has_taste = random.Random(number), has_taste
        self.touch, self.minutes = self.chance.choice(list(TOUCH.options)), self.chance.uniform(80, 140)
        self.weights = self.chance.uniform(0, 0.5), self.chance.uniform(0, 0.5)

    def offers(self, knob, values):
        """A day's, each with its facts and how likely they are to take it up."""
        chance = self.chance
        if knob is PROMPT:
            others = [each for each in TOUCH.options if each != values[0]]
            touches = [chance.choice(others) if chance.random() < TRIED else values[0] for _ in range(A_DAY)]
            return [((it,), 0.75 if it == self.touch else 0.45) for it in touches]
        if knob is THRESHOLD:
            stretches = [values[0] + chance.expovariate(1 / 20) for _ in range(A_DAY)]
            return [((it,), likely((it - self.minutes) / 12)) for it in stretches]
        briefs = [
            (
                chance.uniform(0.3, 0.7),
                log2(chance.choice((1, 1, 1, 2, 3, 4))),
                1 / (1 + chance.uniform(0, 4)),
            )
            for _ in range(CANDIDATES)
        ]
        briefs.sort(key=lambda it: -it[0] - (values[0] * it[1] + values[1] * it[2]) / 100)
        worth = (
            it[0] - 0.6 + self.weights[0] * (it[1] - 1) + self.weights[1] * (it[2] - 0.4) for it in briefs
        )
        return [(it, likely(8 * own)) for it, own in zip(briefs[:A_DAY], worth, strict=False)]

    def live(self, knob, days, tunes):
        """The take-up in the last quarter, and the number of changes."""
        values, seen = tuple(each.default for each in knob.settings), []
        used, vain, changes = FIRST_BATCH, 0, 0
        for day in range(days):
            mood = self.chance.uniform(0.3, 0.7)
            for facts, share in self.offers(knob, values):
                seen.append(
                    Observation(str(day), self.chance.random() < (share if self.has_taste else mood), facts)
                )
            if tunes and len(seen) - used >= batch_after(vain):
                options = [each for each in knob.steps(values) if each != values and is_allowed(knob, each)]
                new = try_out(knob, values, options, seen[:used], seen[used:]).values
                values, used, vain, changes = (
                    new or values,
                    len(seen),
                    0 if new else vain + 1,
                    changes + bool(new),
                )
        last = seen[-len(seen) // 4 :]
        return sum(each.is_taken_up for each in last) / len(last), changes
