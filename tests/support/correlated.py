"""Simulated days of sleep, recovery, mood and focus."""

import math
from calendar import SATURDAY
from datetime import date, timedelta

from assistant.features.health.connections import PAIRS, connections
from assistant.features.health.habits import Morning
from assistant.features.health.patterns import patterns_in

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


def _clear_habits(chance, *, effect):
    """Half a year of twelve habits, from rare to common, and of recoveries that come in runs.

    The first is followed by `effect` points. With none, the days are shuffled, and five pairs are tried too.
    """
    noise = [value for _ in range(3) for value in _noise(chance, carry_over=0.3)]
    days = [DAYS[0] + timedelta(days=number) for number in range(len(noise))]
    had = {
        f"habit {number}": [chance.random() < 0.4 / (1 + number / 2) for _ in days] for number in range(12)
    }
    recoveries = [
        55 + 20 * value + effect * first for value, first in zip(noise, had["habit 0"], strict=True)
    ]
    if not effect:
        chance.shuffle(recoveries)
    answers = {
        name: dict(zip(days, map(Morning, daily, recoveries), strict=True)) for name, daily in had.items()
    }
    series = {name: {} if effect else dict(zip(DAYS, _noise(chance), strict=True)) for name in NAMES}
    found = patterns_in(answers, {}, series)
    return [each for each in (*found.habits, *found.connections) if each.is_clear]


def finds_a_habit(chance):
    return any(each.name == "habit 0" for each in _clear_habits(chance, effect=-15))


def reports_a_shuffled_habit(chance):
    return bool(_clear_habits(chance, effect=0))
