"""Simulated people, who take up or let pass what the real knobs offer them."""

import random
from math import exp, log2
from typing import NamedTuple

from assistant.core.extension.knobs import Observation
from assistant.features.library.settings import RANKING
from assistant.features.tuning.service import is_allowed
from assistant.features.tuning.trial import FIRST_BATCH, batch_after, try_out
from assistant.features.wellbeing.settings import THRESHOLD
from assistant.features.writing.settings import PROMPT, TOUCH
from assistant.features.writing.suggesting import TRIED

KNOBS = (PROMPT, THRESHOLD, RANKING)
OFFERS_A_DAY = 3
CANDIDATES = 8


class Outcome(NamedTuple):
    """The share of offers that a person took up in the last quarter, and how often the knob was changed."""

    take_up: float
    changes: int


def likely(odds):
    return 0.1 + 0.75 / (1 + exp(-odds))


class Person:
    """Someone who answers offers by their taste, or else at random: more willingly on some days."""

    def __init__(self, number, has_taste):
        self.chance = random.Random(number)
        self.has_taste = has_taste
        self.touch = self.chance.choice(list(TOUCH.options))
        self.minutes = self.chance.uniform(80, 140)
        self.weight_of_voices = self.chance.uniform(0, 0.5)
        self.weight_of_freshness = self.chance.uniform(0, 0.5)

    def offers(self, knob, values):
        """Lists a day's offers, each with its facts and how likely they are to take it up."""
        if knob is PROMPT:
            return [self._suggestion(values[0]) for _ in range(OFFERS_A_DAY)]
        if knob is THRESHOLD:
            return [self._break(values[0]) for _ in range(OFFERS_A_DAY)]
        return self._briefs(*values)

    def _suggestion(self, usual_touch):
        touch = usual_touch
        if self.chance.random() < TRIED:
            touch = self.chance.choice([other for other in TOUCH.options if other != usual_touch])
        return (touch,), 0.75 if touch == self.touch else 0.45

    def _break(self, threshold):
        stretch = threshold + self.chance.expovariate(1 / 20)
        return (stretch,), likely((stretch - self.minutes) / 12)

    def _brief_facts(self):
        nearness = self.chance.uniform(0.3, 0.7)
        voices = log2(self.chance.choice((1, 1, 1, 2, 3, 4)))
        freshness = 1 / (1 + self.chance.uniform(0, 4))
        return nearness, voices, freshness

    def _briefs(self, percent_for_voices, percent_for_freshness):
        def rank(facts):
            nearness, voices, freshness = facts
            return nearness + (percent_for_voices * voices + percent_for_freshness * freshness) / 100

        candidates = sorted((self._brief_facts() for _ in range(CANDIDATES)), key=rank, reverse=True)
        return [(facts, likely(8 * self._worth(*facts))) for facts in candidates[:OFFERS_A_DAY]]

    def _worth(self, nearness, voices, freshness):
        for_voices = self.weight_of_voices * (voices - 1)
        for_freshness = self.weight_of_freshness * (freshness - 0.4)
        return nearness - 0.6 + for_voices + for_freshness

    def _answers(self, knob, values, day):
        mood = self.chance.uniform(0.3, 0.7)
        for facts, share in self.offers(knob, values):
            willingness = share if self.has_taste else mood
            yield Observation(str(day), self.chance.random() < willingness, facts)

    def live(self, knob, days, tunes):
        """Answers the knob's offers for so many days, with self-tuning on or off, and gives the `Outcome`."""
        values = tuple(setting.default for setting in knob.settings)
        seen = []
        used = FIRST_BATCH
        vain_trials = 0
        changes = 0
        for day in range(days):
            seen += self._answers(knob, values, day)
            if not tunes or len(seen) - used < batch_after(vain_trials):
                continue
            options = [step for step in knob.steps(values) if step != values and is_allowed(knob, step)]
            better = try_out(knob, values, options, seen[:used], seen[used:]).values
            used = len(seen)
            if better:
                values = better
                vain_trials = 0
                changes += 1
            else:
                vain_trials += 1
        last_quarter = seen[-len(seen) // 4 :]
        return Outcome(sum(answer.is_taken_up for answer in last_quarter) / len(last_quarter), changes)
