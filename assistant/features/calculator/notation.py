"""Numbers as people write them: with commas, with a currency, or in another base."""

import re
from fractions import Fraction

from assistant.base.errors import InvalidInput

CURRENCY = "[$€£¥₹]"
PREFIXED = r"\b0(?:x[\da-f]+|b[01]+|o[0-7]+)\b"  # as 0xff is
BASES = {"hex": hex, "binary": bin, "octal": oct}
THOUSANDS_OR_DECIMAL = r"(?<![\d.,])[1-9]\d{0,2},\d{3}(?![\d]|[.,]\d)"  # as 1,500 may be
_WRITTEN = re.compile(r"\d+(?:[.,]\d+)+")
_IN_THOUSANDS = re.compile(r"[1-9]\d{0,2}(?:,\d\d\d?)*,\d{3}(?:\.\d+)?")
_WITH_A_DECIMAL_COMMA = re.compile(r"(?:\d+|\d{1,3}(?:\.\d{3})+),\d+")


def with_points(text: str) -> str:
    """Writes 1,000 as 1000, and both 1,5 and 1.234,5 with a decimal point."""

    def plainly(number: re.Match[str]) -> str:
        if _IN_THOUSANDS.fullmatch(number[0]):
            return number[0].replace(",", "")
        if _WITH_A_DECIMAL_COMMA.fullmatch(number[0]):
            return number[0].replace(".", "").replace(",", ".")
        return number[0]

    return _WRITTEN.sub(plainly, text)


def currency_of(text: str) -> str:
    """The sign of the currency that a sum's result is in, if any. One amount over another is in none."""
    signs = set(re.findall(CURRENCY, text))
    if len(signs) > 1:
        raise InvalidInput("That mixes currencies, and I have no exchange rates.")
    is_a_ratio = re.search(
        rf"{CURRENCY}.*(?:/|divided by|percent\w*|% of) ?(?:{CURRENCY}|[\d.,]+ ?{CURRENCY})", text
    )
    return "" if is_a_ratio else "".join(signs)


def as_money(value: Fraction, sign: str) -> tuple[str, bool]:
    """The amount to the cent, and whether that is exact."""
    cents = value * 100
    rounded = int(abs(cents) + Fraction(1, 2))
    whole, rest = divmod(rounded, 100)
    amount = f"{whole:,}.{rest:02}" if rest else f"{whole:,}"
    minus = "-" if value < 0 else ""
    return f"{minus}{sign}{amount}", rounded == abs(cents)
