"""Sets a day's recovery, and the night behind it, against the user's usual. It claims no cause."""

from datetime import date
from statistics import fmean, stdev

from assistant.features.health.days import DAY, Days
from assistant.features.health.figures import USUAL_DAYS, usual_before, values_in
from assistant.features.health.measures import MEASURES
from assistant.features.health.units import Units

STANDS_OUT = 1  # in standard deviations of the usual
OF_THE_NIGHT = ("hrv", "resting_heart_rate", "sleep", "deep_sleep", "respiratory_rate", "skin_temperature")
NO_CAUSE = "That came with it, and need not be its cause."


def what_stood_out(days: Days, day: date, units: Units) -> str:
    """Empty where there are too few days to know what is usual."""
    if not usual_before(values_in(days, MEASURES["recovery"]), day):
        return ""
    lines = [_line(days, name, day, units) for name in OF_THE_NIGHT]
    lines.append(_line(days, "strain", day - DAY, units, " the day before"))
    if not any(lines):
        return f"Nothing else of that night stood out from the {USUAL_DAYS} days before."
    return "\n".join([*filter(None, lines), NO_CAUSE])


def _line(days: Days, name: str, day: date, units: Units, when: str = "") -> str:
    measure = MEASURES[name]
    values = values_in(days, measure)
    usual = usual_before(values, day)
    if day not in values or not usual or abs(values[day] - fmean(usual)) <= STANDS_OUT * stdev(usual):
        return ""
    way = "above" if values[day] > fmean(usual) else "below"
    then, mean = (measure.in_words(value, units) for value in (values[day], fmean(usual)))
    return f"• Your {measure.title}{when} was {then}, {way} your usual {mean}." if then != mean else ""
