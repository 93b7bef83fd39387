"""Simulated days of sleep, recovery, mood and focus."""

import math
from calendar import SATURDAY
from datetime import date, timedelta

from assistant.features.health.connections import PAIRS, connections

NAMES = ("sleep", "recovery", "mood", "focus")
DAYS = [date(2026, 1, 1) + timedelta(days=number) for number in range(60)]


def _noise(chance, carry_over=0.0):
    values = [chance.gauss(0, 1)]
    for _ in DAYS[1:]:
        values.append(carry_over * values[-1] + math.sqrt(1 - carry_over**2) * chance.gauss(0, 1))
    return values


def _reported(values):
    """Gives the strength of each connection that the app would report, by its pair of names."""
    series = {name: dict(zip(DAYS, daily, strict=True)) for name, daily in values.items()}
    return {(link.first, link.second): link.strength for link in connections(series) if link.is_clear}


def _planted(chance):
    """Makes noise in which one pair has a correlation of 0.5, and returns it with that pair."""
    values = {name: _noise(chance) for name in NAMES}
    first, second = chance.choice(PAIRS)
    values[second] = [
        0.5 * x + math.sqrt(0.75) * y for x, y in zip(values[first], values[second], strict=True)
    ]
    return values, (first, second)


def finds_planted(chance):
    values, pair = _planted(chance)
    return _reported(values).get(pair, 0) > 0


def reports_shuffled(chance):
    values, _ = _planted(chance)
    return bool(_reported({name: chance.sample(daily, len(daily)) for name, daily in values.items()}))


def reports_weekends_and_runs(chance):
    """Tries series that are unrelated, but each differs at weekends, and each day is like the last."""
    weekend_rises = [1.5 if day.weekday() >= SATURDAY else 0 for day in DAYS]
    values = {}
    for name in NAMES:
        noise = _noise(chance, carry_over=0.5)
        values[name] = [value + rise for value, rise in zip(noise, weekend_rises, strict=True)]
    return bool(_reported(values))
