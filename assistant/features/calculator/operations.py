"""The operators, functions and constants that an expression may use. Each stays exact where it can."""

import ast
import math
import operator
from collections.abc import Callable
from fractions import Fraction
from functools import partial
from typing import Any

Number = Fraction | float  # a float is a value that is no longer exact
MAX_DIGITS = 4000
MAX_EXACT_ROOT = 64
MAX_ROUNDED_PLACES = 100
ANGLE_PLACES = 15


def digits_in(value: Number) -> float:
    """About how many digits it takes to write an exact value. A float takes none to speak of."""
    if isinstance(value, float):
        return 0
    return math.log10(max(abs(value.numerator), value.denominator))


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        if digits_in(base) * abs(exponent) > MAX_DIGITS:
            base = float(base)  # the value may still be small, as with compound interest
        elif exponent.denominator == 1:
            return base**exponent.numerator
        elif (root := _exact_root(base, exponent.denominator)) is not None:
            return root**exponent.numerator
    if base < 0 and isinstance(exponent, Fraction) and _is_odd(exponent.denominator):
        size = math.pow(-base, exponent)  # an odd root of a negative number is real, but math.pow refuses it
        return -size if _is_odd(exponent.numerator) else size
    return math.pow(base, exponent)


def _is_odd(number: int) -> bool:
    return number % 2 == 1


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if degree > MAX_EXACT_ROOT or (value < 0 and not _is_odd(degree)):
        return None
    root = Fraction(_whole_root(abs(value.numerator), degree), _whole_root(value.denominator, degree))
    if root**degree != abs(value):
        return None
    return root if value >= 0 else -root


def _whole_root(number: int, degree: int) -> int:
    """The number's root if that is whole, and otherwise a whole number near it."""
    if degree == 2:
        return math.isqrt(number)
    return round(math.pow(number, 1 / degree))


def _factorial(value: Number) -> Number:
    if value > MAX_DIGITS:
        raise OverflowError
    if value != int(value):
        raise ValueError
    return Fraction(math.factorial(int(value)))


def _round(value: Number, places: Number | int = 0) -> object:
    limited = max(-MAX_ROUNDED_PLACES, min(int(places), MAX_ROUNDED_PLACES))
    return round(value, limited)


def _of_angle(function: Callable[[float], float], angle: Number) -> Number:
    """Rounds, so that sin(pi) is 0. Adding 0.0 turns -0.0 into 0.0."""
    return round(function(float(angle)), ANGLE_PLACES) + 0.0


CONSTANTS = {"pi": math.pi, "e": math.e}
OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
    ast.FloorDiv: lambda first, second: Fraction(first // second),
    ast.Mod: operator.mod,
    ast.Pow: _power,
    ast.USub: operator.neg,
    ast.UAdd: operator.pos,
}
FUNCTIONS: dict[str, Callable[..., Any]] = {
    "sqrt": partial(_power, exponent=Fraction(1, 2)),
    "cbrt": partial(_power, exponent=Fraction(1, 3)),
    "factorial": _factorial,
    "abs": abs,
    "min": min,
    "max": max,
    "round": _round,
    "floor": lambda value: Fraction(math.floor(value)),
    "ceil": lambda value: Fraction(math.ceil(value)),
    "ln": math.log,
    "log": lambda value, base=10: math.log(value, base),
    "exp": math.exp,
    "log2": math.log2,
    "log10": math.log10,
    "radians": math.radians,
    "asin": math.asin,
    "acos": math.acos,
    "atan": math.atan,
    "sin": partial(_of_angle, math.sin),
    "cos": partial(_of_angle, math.cos),
    "tan": partial(_of_angle, math.tan),
}
