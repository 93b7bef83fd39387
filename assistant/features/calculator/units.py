"""Units by their everyday names, and converting between them."""

import difflib
import re
from functools import cache
from typing import Any

from assistant.base import wordings
from assistant.base.errors import InvalidInput
from assistant.features.calculator.arithmetic import rounded

Unit = Any  # one of the library pint, which is imported on first use
SHOWN_DIGITS = 6
GIVEN_DIGITS = 8
TEMPERATURE_PLACES = 10  # further ones are only the error of adding an offset, and would spoil a 0
EXACT_WITHIN = 1e-12  # of the result's size
LEAST_LIKENESS = 0.84  # of a misspelt name
_TEMPERATURE_SIGNS = {"degree_Celsius": "°C", "degree_Fahrenheit": "°F"}
_WITHOUT_PLURAL = ("hertz", "kelvin", "stone", "horsepower", "force")
_US_MEASURE = re.compile(r"\b(?:cup|pint|quart|gallon|fluid_ounce|ton)\b")
_PER = re.compile(r" per | an? (?=hour|second|minute)| ?/ ?")
_POWERS = {
    2: re.compile(r"^sq(?:uare)?[ _]| squared$| ?(?:\*\*|\^) ?2$"),
    3: re.compile(r"^cubic[ _]| cubed$| ?(?:\*\*|\^) ?3$"),
}


def convert(value: float, source: str, target: str) -> str:
    """The conversion in words, as in "5 miles = 8.04672 kilometers"."""
    source_unit, target_unit = _units_to_convert(source, target)
    result = amount_in(value, source_unit, target_unit)
    if str(target_unit) in _TEMPERATURE_SIGNS:
        result = round(result, TEMPERATURE_PLACES)
    shown = rounded(result, SHOWN_DIGITS)
    is_exact = abs(float(shown) - result) <= abs(result) * EXACT_WITHIN
    sign = "=" if is_exact else "≈"
    given = f"{rounded(value, GIVEN_DIGITS)} {name_of(source_unit, value)}"
    conversion = f"{given} {sign} {shown} {name_of(target_unit, float(shown))}"
    if _US_MEASURE.search(f"{source_unit} {target_unit}"):
        return f"{conversion} (US measures)"
    return conversion


def unit_named(words: str) -> Unit | None:
    """The unit that the words name, if any. The library never sees an expression, only single words."""
    words = re.sub(r"(?i)^(?:degrees? |° ?)(?=\w)", "", words.strip())
    words = words.replace("²", " squared").replace("³", " cubed")
    parts = _PER.split(words)
    if len(parts) == 2:
        top, bottom = map(unit_named, parts)
        return None if top is None or bottom is None else top / bottom
    for power, pattern in _POWERS.items():
        if pattern.search(words):
            base = unit_named(pattern.sub("", words))
            return None if base is None else base**power
    name = _library_name(words)
    if name is not None:
        return _registry().Unit(name)
    return _misspelt_unit(words.lower())


def comparable(source: Unit, target: Unit) -> tuple[Unit, Unit] | None:
    """The two units if they measure the same thing. Beside a volume, an ounce is a fluid ounce."""
    if not source.is_compatible_with(target):
        source = _as_fluid(source)
        target = _as_fluid(target)
    return (source, target) if source.is_compatible_with(target) else None


def amount_in(value: float, source: Unit, target: Unit) -> float:
    """How much of `target` it is that `value` of `source` makes."""
    return float(_registry().Quantity(value, source).to(target).magnitude)


def name_of(unit: Unit, amount: float = 2) -> str:
    """The unit in words, as they stand after this amount: "square feet", "mile per hour"."""
    name = str(unit)
    if name in _TEMPERATURE_SIGNS:
        return _TEMPERATURE_SIGNS[name]
    name = re.sub(r"(\w+) \*\* 2", r"square \1", name)
    name = re.sub(r"(\w+) \*\* 3", r"cubic \1", name)
    counted, per, rest = name.replace("_", " ").replace("/", "per").partition(" per ")
    if amount != 1:
        counted = _plural(counted)
    return counted + per + rest


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()


@cache
def _units_by_everyday_name() -> dict[str, str]:
    units: dict[str, str] = {}
    for unit, names in wordings.table("calculator", "everyday_units").items():
        units |= dict.fromkeys(names.split(", "), unit)
    return units


def _library_name(words: str) -> str | None:
    """What the library calls a unit that is neither a ratio nor a power."""
    if re.fullmatch("[MGT]b", words):  # a small b after a capital is bits
        return f"{words}it"
    lower = words.lower()
    everyday = _units_by_everyday_name()
    if lower in everyday:
        return everyday[lower]
    singular = lower.removesuffix("s")
    if len(lower) > 3 and singular in everyday:  # a shorter one may be a symbol: "ks" are no kelvins
        return everyday[singular]
    if re.fullmatch(r"[A-Za-zµ]+(?:[ _][A-Za-z]+){0,3}", words):
        for spelling in (words.replace(" ", "_"), lower.replace(" ", "_")):
            if _registry().parse_unit_name(spelling):
                return str(_registry().get_name(spelling))
    return None


def _misspelt_unit(word: str) -> Unit | None:
    if not word.isalpha():
        return None
    names = wordings.words("calculator", "often_misspelt_units")
    nearest = difflib.get_close_matches(word, names, n=1, cutoff=LEAST_LIKENESS)
    return unit_named(nearest[0]) if nearest else None


def _units_to_convert(source: str, target: str) -> tuple[Unit, Unit]:
    source_unit = _required_unit(source)
    target_unit = _required_unit(target)
    if pair := comparable(source_unit, target_unit):
        return pair
    both = f"{name_of(source_unit)} and {name_of(target_unit)}"
    raise InvalidInput(f"{both.capitalize()} measure different things.")


def _required_unit(name: str) -> Unit:
    unit = unit_named(name)
    if unit is None:
        raise InvalidInput(f"“{name}” is no unit that I know.")
    return unit


def _as_fluid(unit: Unit) -> Unit:
    return _registry().fluid_ounce if unit == _registry().ounce else unit


def _plural(name: str) -> str:
    if name.endswith(_WITHOUT_PLURAL):
        return name
    if name.endswith("foot"):
        return name.replace("foot", "feet")
    return f"{name}es" if name.endswith("ch") else f"{name}s"
