"""All that is tried for the Patterns tab, with intervals that allow for how much that is."""

from collections.abc import Mapping
from typing import NamedTuple

from assistant.features.health.chance import Series, standard_errors_for
from assistant.features.health.connections import Connection, connections
from assistant.features.health.days import Days
from assistant.features.health.habits import Habit, Mornings, habits_in

TOO_FEW_DAYS = (
    "Patterns take about three weeks of sleep and recovery. The answers in WHOOP's journal add your habits."
)


class Patterns(NamedTuple):
    """What went with recovery over all the data, and with mood and focus of late."""

    habits: list[Habit]
    connections: list[Connection]  # also those that could not be tried

    @property
    def tried_connections(self) -> list[Connection]:
        return [each for each in self.connections if each.interval]


def patterns_in(answers: Mapping[str, Mornings], days: Days, series: Mapping[str, Series]) -> Patterns:
    habits = habits_in(answers, days)
    found = Patterns(habits, connections(series, others_tried=len(habits)))
    reach = standard_errors_for(len(habits) + len(found.tried_connections))
    return found._replace(habits=[habit._replace(standard_errors=reach) for habit in habits])
