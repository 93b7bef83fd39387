"""Exact arithmetic on fractions. The expression is parsed and walked; nothing in it is run."""

import ast
import math
import re
import warnings
from decimal import Context, Decimal
from fractions import Fraction

from assistant.base.errors import InvalidInput
from assistant.features.calculator.notation import (
    BASES,
    CURRENCY,
    PREFIXED,
    as_money,
    currency_of,
    with_points,
)
from assistant.features.calculator.operations import (
    CONSTANTS,
    FUNCTIONS,
    MAX_DIGITS,
    OPERATORS,
    Number,
    digits_in,
)

SHOWN_DIGITS = 12
MOST_EXACT_DIGITS = 40  # of a decimal that is shown in full
SIMPLE_FRACTION_DIGITS = 4  # a fraction with fewer is shown beside its rounded value
MOST_WHOLE_DIGITS = 15  # up to here, rounding keeps the whole part and two decimals
PLAIN_EXPONENTS = range(-9, 21)  # beyond these, a number is written as 1.5e+30
_TAKES_SEVERAL = r"(?:min|max|round|log)\("
_PYTHON_SIGNS = str.maketrans({"×": "*", "÷": "/", "\u2212": "-", "^": "**", "π": "pi", "\n": " "})


def calculate(expression: str, currency: str = "", base: str = "") -> str:
    """The expression with its result: after "=" where that is exact, and after "≈" where it is rounded."""
    value = evaluate(expression)
    asked = " ".join(expression.split())
    currency = currency or currency_of(expression)
    if base in BASES:
        return f"{asked} = {_in_base(value, base)}"
    if currency:
        amount, is_exact = as_money(Fraction(value), currency)
        return f"{asked} {'=' if is_exact else '≈'} {amount}"
    if isinstance(value, Fraction):
        if value.denominator == 1 and "0x" in asked.lower() and not re.fullmatch(PREFIXED, asked.lower()):
            return f"{asked} = {value} = {_in_base(value, 'hex')}"
        if value.denominator == 1:
            return f"{asked} = {value}"
        decimal = rounded(value, MOST_EXACT_DIGITS)
        if Fraction(Decimal(decimal)) == value:
            return f"{asked} = {decimal}"
        if digits_in(value) < SIMPLE_FRACTION_DIGITS and str(value) != asked.replace(" ", ""):
            return f"{asked} = {value} ≈ {rounded(value)}"
    return f"{asked} ≈ {rounded(value)}"


def _in_base(value: Number, base: str) -> str:
    if value != int(value):
        raise InvalidInput(f"Only a whole number can be written in {base}.")
    return BASES[base](int(value))


def evaluate(expression: str) -> Number:
    """The value of an expression. Raises InvalidInput, with the reason, where it has none."""
    try:
        source = _as_python(expression)
        return _value(_tree_of(source), source)
    except ZeroDivisionError:
        raise InvalidInput("That divides by zero.") from None
    except OverflowError:
        raise InvalidInput(f"The result is too large: the limit is {MAX_DIGITS:,} digits.") from None
    except ValueError:
        raise InvalidInput("That has no result among the real numbers.") from None
    except (SyntaxError, TypeError, RecursionError, ArithmeticError):
        raise InvalidInput(
            f"That is no arithmetic. Use numbers, + - * / ^ %, brackets, and {', '.join(FUNCTIONS)}."
        ) from None


def parse(expression: str) -> ast.expr:
    """The syntax tree of an expression as people write it. Raises SyntaxError."""
    return _tree_of(_as_python(expression))


def rounded(value: Number, digits: int = SHOWN_DIGITS) -> str:
    """The value as a decimal with so many significant digits, or more where its whole part needs them."""
    fraction = Fraction(value)
    whole_digits = len(str(abs(int(fraction))))
    if whole_digits <= MOST_WHOLE_DIGITS:
        digits = max(digits, whole_digits + 2)
    context = Context(prec=digits)
    number = context.divide(fraction.numerator, fraction.denominator).normalize(context)
    return f"{number:f}" if number.adjusted() in PLAIN_EXPONENTS else f"{number:e}"


def _as_python(expression: str) -> str:
    source = expression.strip().lower().translate(_PYTHON_SIGNS)
    source = re.sub(CURRENCY, "", source)
    source = re.sub(PREFIXED, lambda number: str(int(number[0], 0)), source)
    if not re.search(_TAKES_SEVERAL, source):  # there a comma may stand between the arguments
        source = with_points(source)
    source = re.sub(r"(?<![\d.e])0+(?=\d)", "", source)  # 007
    source = re.sub(r"([\d.]+)!", r"factorial(\1)", source)
    source = re.sub(r"([\d.]+) ?%(?! ?[\d(.])", r"(\1/100)", source)  # 15%, but not 17 % 5
    return re.sub(r"(?<![a-z\d])([\d.]+|\)) ?(?=\(|pi\b)|(\)) ?(?=\()", r"\1\2*", source)  # 2(3 + 4), 2pi


def _tree_of(source: str) -> ast.expr:
    try:
        with warnings.catch_warnings(action="ignore"):  # of what is no Python, such as "5or 6"
            return ast.parse(source, mode="eval").body
    except (ValueError, RecursionError, MemoryError) as cause:
        raise SyntaxError from cause


def _value(node: ast.expr, source: str) -> Number:
    match node:
        case ast.Constant(value=int() | float()) if not isinstance(node.value, bool):
            return _as_typed(node, source)
        case ast.Name(id=name) if name in CONSTANTS:
            return CONSTANTS[name]
        case ast.UnaryOp(op=sign, operand=operand) if type(sign) in OPERATORS:
            function = OPERATORS[type(sign)]
            operands = [operand]
        case ast.BinOp(left=left, op=sign, right=right) if type(sign) in OPERATORS:
            function = OPERATORS[type(sign)]
            operands = [left, right]
        case ast.Call(func=ast.Name(id=name), args=operands, keywords=[]) if name in FUNCTIONS:
            function = FUNCTIONS[name]
        case _:
            raise SyntaxError
    values = [_value(operand, source) for operand in operands]
    result: Number = function(*values)
    if digits_in(result) > MAX_DIGITS or (isinstance(result, float) and not math.isfinite(result)):
        raise OverflowError
    return result


def _as_typed(node: ast.expr, source: str) -> Fraction:
    """A number read from its own text, so that 0.1 is a tenth and not the nearest float."""
    typed = Decimal(ast.get_source_segment(source, node) or "")
    if abs(typed.adjusted()) > MAX_DIGITS:
        raise OverflowError
    return Fraction(typed)
