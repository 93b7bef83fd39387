"""Stored values as the user reads them."""

from dataclasses import dataclass
from datetime import timedelta

from assistant.base.clock import length_text
from assistant.features.health.records import KG_PER_LB

METERS_PER_MILE = 1609.344


def hours_text(minutes: float) -> str:
    """A length to the nearest minute, as in "7 h 5 min"."""
    whole = round(minutes)
    return length_text(timedelta(minutes=whole)) if whole else "0 min"


@dataclass(frozen=True)
class Units:
    """Writes weights, distances and temperatures in metric units, or in those of the US."""

    is_imperial: bool = False

    def weight(self, kg: float) -> float:
        return kg / KG_PER_LB if self.is_imperial else kg

    def weight_text(self, kg: float) -> str:
        unit = "lb" if self.is_imperial else "kg"
        return f"{self.weight(kg):.1f} {unit}"

    def distance(self, meters: float) -> float:
        return meters / (METERS_PER_MILE if self.is_imperial else 1000)

    def distance_text(self, meters: float) -> str:
        unit = "mi" if self.is_imperial else "km"
        return f"{self.distance(meters):.1f} {unit}"

    def temperature(self, celsius: float) -> float:
        return celsius * 9 / 5 + 32 if self.is_imperial else celsius

    def temperature_text(self, celsius: float) -> str:
        unit = "°F" if self.is_imperial else "°C"
        return f"{self.temperature(celsius):.1f} {unit}"
