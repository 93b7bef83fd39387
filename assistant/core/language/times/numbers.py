"""The grammar's functions for numbers."""

from fractions import Fraction

Number = int | Fraction


def whole(digits: str) -> int:
    return int(digits)


def within(least: int, most: int, **part: int | str) -> int | None:
    (value,) = part.values()
    return int(value) if least <= int(value) <= most else None


def with_width(digits: str, width: int, most: int, least: int = 0) -> int | None:
    return int(digits) if len(digits) == width and least <= int(digits) <= most else None


def total(**parts: Number) -> Number:
    return sum(parts.values())


def scaled(scale: int, count: int = 1, rest: int = 0) -> int | None:
    """As in "two hundred and five", and in the year "twenty thirty"."""
    return count * scale + rest if rest < scale else None


def decimal(tenths: str | int, units: str | int = 0) -> Fraction:
    return Fraction(f"{units}.{tenths}")


def with_comma(before: str, after: str) -> Number:
    """A comma before three digits parts thousands. Any other is a decimal comma."""
    return int(before + after) if len(after) == 3 else decimal(after, before)


def ratio(above: str, below: str, units: str = "0") -> Fraction | None:
    return int(units) + Fraction(int(above), int(below)) if int(above) < int(below) else None


def parts_of_one(share: Fraction, count: int = 1) -> Fraction | None:
    return count * share if count * share < 1 else None


def in_this_century(digits: str) -> int | None:
    """A year in two digits. From 70 on, it is in the last century."""
    if len(digits) != 2:
        return None
    return int(digits) + (1900 if int(digits) >= 70 else 2000)
