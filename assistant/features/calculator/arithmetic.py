"""Exact arithmetic on fractions. The expression is parsed and walked; nothing in it is run."""

import ast
import math
import operator
import re
from collections.abc import Callable
from decimal import Context, Decimal
from fractions import Fraction
from typing import Any

from assistant.base.errors import InvalidInput

Number = Fraction | float  # a float is a value that is no longer exact
MAX_DIGITS = 4000
SHOWN_DIGITS = 12
CONSTANTS = {"pi": math.pi, "e": math.e}
_TOO_LARGE = f"The result is too large: the limit is {MAX_DIGITS:,} digits."


def _digits(value: Number) -> float:
    if isinstance(value, float):
        return 0
    return math.log10(max(abs(value.numerator), value.denominator))


def _power(base: Number, exponent: Number) -> Number:
    if isinstance(base, Fraction) and isinstance(exponent, Fraction):
        if _digits(base) * abs(exponent) > MAX_DIGITS:
            base = float(base)  # the value may still be small, as with compound interest
        elif exponent.denominator == 1:
            return base**exponent.numerator
        elif (root := _exact_root(base, exponent.denominator)) is not None:
            return root**exponent.numerator
    if base < 0 and isinstance(exponent, Fraction) and exponent.denominator % 2:
        return math.pow(-base, exponent) * (-1 if exponent.numerator % 2 else 1)
    return math.pow(base, exponent)


def _exact_root(value: Fraction, degree: int) -> Fraction | None:
    if degree > 64 or (value < 0 and degree % 2 == 0):
        return None
    parts = (abs(value.numerator), value.denominator)
    root = Fraction(*(math.isqrt(each) if degree == 2 else round(each ** (1 / degree)) for each in parts))
    return (root if value >= 0 else -root) if root**degree == abs(value) else None


def _factorial(value: Number) -> Number:
    if value > MAX_DIGITS:
        raise OverflowError
    if value != int(value):
        raise ValueError
    return Fraction(math.factorial(int(value)))


def _angle(function: Callable[[float], float]) -> Callable[[Number], Number]:
    return lambda value: round(function(float(value)), 15) + 0.0  # so that sin(pi) is 0


_OPERATORS: dict[type, Callable[..., Any]] = {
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
    "sqrt": lambda value: _power(value, Fraction(1, 2)),
    "cbrt": lambda value: _power(value, Fraction(1, 3)),
    "factorial": _factorial,
    "abs": abs,
    "min": min,
    "max": max,
    "round": lambda value, places=0: round(value, int(max(min(places, 100), -100))),
    "floor": lambda value: Fraction(math.floor(value)),
    "ceil": lambda value: Fraction(math.ceil(value)),
    "ln": math.log,
    "log": lambda value, base=10: math.log(value, base),
    **{name: getattr(math, name) for name in ("exp", "log2", "log10", "radians", "asin", "acos", "atan")},
    **{name: _angle(getattr(math, name)) for name in ("sin", "cos", "tan")},
}


def parse(expression: str) -> tuple[ast.expr, str]:
    """The tree, and the text that it was made from. Raises SyntaxError."""
    source = (
        expression.strip()
        .lower()
        .translate(str.maketrans({"×": "*", "÷": "/", "\u2212": "-", "^": "**", "π": "pi", "\n": " "}))
    )
    if not re.search(r"[a-z]\(", source):
        source = re.sub(r"(?<=\d),(?=\d{3}(?!\d))", "", source)
    source = re.sub(r"(?<![\d.e])0+(?=\d)", "", source)
    source = re.sub(r"([\d.]+)!", r"factorial(\1)", source)
    source = re.sub(r"([\d.]+) ?%(?! ?[\d(.])", r"(\1/100)", source)
    source = re.sub(r"(?<![a-z\d])([\d.]+|\)) ?(?=\(|pi\b)|(\)) ?(?=\()", r"\1\2*", source)
    try:
        return ast.parse(source, mode="eval").body, source
    except (ValueError, RecursionError, MemoryError) as cause:
        raise SyntaxError from cause


def _value(node: ast.expr, source: str) -> Number:
    match node:
        case ast.Constant(value=int() | float()) if not isinstance(node.value, bool):
            written = Decimal(ast.get_source_segment(source, node) or "")  # 0.1 as typed, not as a float
            if abs(written.adjusted()) > MAX_DIGITS:
                raise OverflowError
            return Fraction(written)
        case ast.Name(id=name) if name in CONSTANTS:
            return CONSTANTS[name]
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in _OPERATORS:
            function, operands = _OPERATORS[type(sign)], [operand]
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in _OPERATORS:
            function, operands = _OPERATORS[type(sign)], [left, right]
        case ast.Call(func=ast.Name(id=name), args=operands, keywords=[]) if name in FUNCTIONS:
            function = FUNCTIONS[name]
        case _:
            raise SyntaxError
    result: Number = function(*(_value(each, source) for each in operands))
    if _digits(result) > MAX_DIGITS or (isinstance(result, float) and not math.isfinite(result)):
        raise OverflowError
    return result


def evaluate(expression: str) -> Number:
    try:
        return _value(*parse(expression))
    except ZeroDivisionError:
        raise InvalidInput("That divides by zero.") from None
    except OverflowError:
        raise InvalidInput(_TOO_LARGE) from None
    except ValueError:
        raise InvalidInput("That has no result among the real numbers.") from None
    except (SyntaxError, TypeError, RecursionError, ArithmeticError):
        raise InvalidInput(
            f"That is no arithmetic. Use numbers, + - * / ^ %, brackets, and {', '.join(FUNCTIONS)}."
        ) from None


def rounded(value: Number, digits: int = SHOWN_DIGITS) -> str:
    fraction = Fraction(value)
    whole = len(str(abs(int(fraction))))
    context = Context(prec=max(digits, whole + 2) if whole < 16 else digits)
    number = context.divide(fraction.numerator, fraction.denominator).normalize(context)
    return f"{number:f}" if -10 < number.adjusted() < 21 else f"{number:e}"


def calculate(expression: str) -> str:
    value, asked = evaluate(expression), " ".join(expression.split())
    if isinstance(value, Fraction) and value.denominator == 1:
        return f"{asked} = {value}"
    if isinstance(value, Fraction) and Fraction(Decimal(exact := rounded(value, 40))) == value:
        return f"{asked} = {exact}"
    simple = isinstance(value, Fraction) and _digits(value) < 4 and str(value) != asked.replace(" ", "")
    return f"{asked} {f'= {value} ' if simple else ''}≈ {rounded(value)}"
