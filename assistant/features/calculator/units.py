"""Units by their everyday names, and converting between them."""

import difflib
import re
from functools import cache
from typing import Any

from assistant.base.errors import InvalidInput
from assistant.features.calculator.arithmetic import rounded

SHOWN_DIGITS = 6
_EVERYDAY = {
    "degree_Celsius": "c, celsius, centigrade, degc",
    "degree_Fahrenheit": "f, fahrenheit, degf",
    "kelvin": "k",
    "kilogram": "kilo, kg",
    "foot": "ft, '",
    "inch": 'in, "',
    "liter": "l",
    "tablespoon": "tbsp, tbs",
    "fluid_ounce": "fl oz",
    "mile_per_hour": "mph",
    "kilometer_per_hour": "kph, kmh",
    "mile / gallon": "mpg",
    "kilocalorie": "kcal, calorie",
    "kilowatt_hour": "kwh",
    "kilowatt": "kw",
    "kilojoule": "kj",
    "horsepower": "hp",
    "hour": "h, hr",
    "stone": "st",
    "foot ** 2": "sqft",
    "meter ** 2": "sqm, m2",
    "meter ** 3": "m3",
    "pound_force_per_square_inch": "psi",
    "megabit / second": "mbps",
    "gigabit / second": "gbps",
    **{f"{prefix}byte": f"{prefix[0]}b" for prefix in ("kilo", "mega", "giga", "tera")},
    **{f"{prefix}byte": f"{prefix[0]}ib" for prefix in ("kibi", "mebi", "gibi", "tebi")},
}
_ALIASES = {alias: unit for unit, aliases in _EVERYDAY.items() for alias in aliases.split(", ")}
_OFTEN_MISSPELT = (
    "celsius fahrenheit kilometers centimeters millimeters milliliters kilograms "
    "tablespoons teaspoons gallons ounces"
)
_WORDS = {"degree_Celsius": "°C", "degree_Fahrenheit": "°F"}


@cache
def _registry() -> Any:
    import pint

    return pint.UnitRegistry()


def unit_named(words: str) -> Any:
    """None if there is no such unit. The library never sees an expression, only single words."""
    words = (
        re.sub(r"(?i)^(?:degrees? |° ?)(?=\w)", "", words.strip())
        .replace("²", " squared")
        .replace("³", " cubed")
    )
    if len(parts := re.split(r" per | an? (?=hour|second|minute)| ?/ ?", words)) == 2:
        top, bottom = map(unit_named, parts)
        return top / bottom if top is not None and bottom is not None else None
    for pattern, power in (
        (r"^sq(?:uare)?[ _]| squared$| ?(?:\*\*|\^) ?2$", 2),
        (r"^cubic[ _]| cubed$| ?(?:\*\*|\^) ?3$", 3),
    ):
        if re.search(pattern, words):
            return None if (unit := unit_named(re.sub(pattern, "", words))) is None else unit**power
    lower = words.lower()
    if re.fullmatch("[MGT]b", words):  # a small b after a capital is bits
        return _registry().Unit(f"{words}it")
    if alias := _ALIASES.get(lower) or (len(lower) > 3 and _ALIASES.get(lower.removesuffix("s"))):
        return _registry().Unit(alias)
    if re.fullmatch(r"[A-Za-zµ]+(?:[ _][A-Za-z]+){0,3}", words):
        for spelling in (words.replace(" ", "_"), lower.replace(" ", "_")):
            if _registry().parse_unit_name(spelling):
                return _registry().Unit(_registry().get_name(spelling))
    near = (
        difflib.get_close_matches(lower, _OFTEN_MISSPELT.split(), n=1, cutoff=0.84) if lower.isalpha() else []
    )
    return unit_named(near[0]) if near else None


def comparable(source: Any, target: Any) -> tuple[Any, Any] | None:
    """Beside a volume, an ounce is a fluid ounce."""
    ounce, fluid = _registry().ounce, _registry().fluid_ounce
    for pair in ((source, target), tuple(fluid if each == ounce else each for each in (source, target))):
        if pair[0].is_compatible_with(pair[1]):
            return pair[0], pair[1]
    return None


def amount_in(value: float, source: Any, target: Any) -> float:
    return float(_registry().Quantity(value, source).to(target).magnitude)


def name_of(unit: Any, amount: float = 2) -> str:
    name = str(unit)
    if name in _WORDS:
        return _WORDS[name]
    name = re.sub(
        r"(\w+) \*\* ([23])", lambda part: f"{'square' if part[2] == '2' else 'cubic'} {part[1]}", name
    )
    head, per, tail = name.replace("_", " ").replace("/", "per").partition(" per ")
    if amount != 1 and not head.endswith(("hertz", "kelvin", "stone", "horsepower", "force")):
        head = (
            head.replace("foot", "feet")
            if head.endswith("foot")
            else head + ("es" if head.endswith("ch") else "s")
        )
    return head + per + tail


def convert(value: float, source: str, target: str) -> str:
    units = [unit_named(each) for each in (source, target)]
    for name, unit in zip((source, target), units, strict=True):
        if unit is None:
            raise InvalidInput(f"“{name}” is no unit that I know.")
    if (pair := comparable(*units)) is None:
        raise InvalidInput(
            f"{name_of(units[0])} and {name_of(units[1])} measure different things.".capitalize()
        )
    result = round(amount_in(value, *pair), 10 if str(pair[1]) in _WORDS else 300)
    shown = rounded(result, SHOWN_DIGITS)
    sign = "=" if abs(float(shown) - result) <= abs(result) * 1e-12 else "≈"
    us = (
        " (US measures)"
        if re.search(r"\b(?:cup|pint|quart|gallon|fluid_ounce|ton)\b", f"{pair[0]} {pair[1]}")
        else ""
    )
    given = f"{rounded(value, SHOWN_DIGITS + 2)} {name_of(pair[0], value)}"
    return f"{given} {sign} {shown} {name_of(pair[1], float(shown))}{us}"
