"""Reads the numbers of sums, units and the volume, in digits or in words."""

import re
from fractions import Fraction

from text_to_num import alpha2digit, text2num

ONES = "one|two|three|four|five|six|seven|eight|nine"
TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
BELOW_100 = rf"(?:(?:{TENS})(?:[ -](?:{ONES}))?|{TEENS}|{ONES}|zero)\b"
_BELOW_1000 = rf"(?:(?:a|{ONES}) hundred(?: (?:and )?{BELOW_100})?|{BELOW_100})"
_WORDS = rf"\b(?:(?:a|{_BELOW_1000}) (?:thousand|million)(?: (?:and )?{_BELOW_1000})?|{_BELOW_1000})"
_DIGITS = r"(?<![\d.,/:])(?:(?:\d+ )?\d+/[1-9]\d*|\d{1,3}(?:,\d{3})+(?:\.\d+)?|\d*[.,]\d+|\d+)"
NUMBER = rf"(?:{_DIGITS}|{_WORDS}(?: point (?:{ONES}))?)"
_VAGUE = {
    "three quarters": Fraction(3, 4),
    "quarter": Fraction(1, 4),
    "third": Fraction(1, 3),
    "half": Fraction(1, 2),
    "couple": Fraction(2),
}
_A_SHARE = rf"\b(?:an? )?(?:{'|'.join(_VAGUE)})(?: of)?(?: an?)?\b"
AMOUNT = rf"(?:{_A_SHARE}|{NUMBER}(?: and an? (?:half|quarter))?|\ban?\b)"


def amount(text: str) -> Fraction:
    """Returns the value of a match of `AMOUNT`."""
    text = text.lower()
    if part := re.fullmatch(r"(.+) and (an? (?:half|quarter))", text):
        return amount(part[1]) + amount(part[2])
    if vague := next((value for word, value in _VAGUE.items() if word in text), None):
        return vague
    if any(character.isdigit() for character in text):
        text = re.sub(r"(?<=\d),(?=\d{3}\b)", "", text).replace(",", ".")
        return sum(map(Fraction, text.split()), Fraction())
    whole, _, tenths = re.sub(r"^an?\b", "one", text).partition(" point ")
    return int(text2num(whole, "en")) + Fraction(int(text2num(tenths, "en")) if tenths else 0, 10)


def in_digits(text: str) -> str:
    """Rewrites the numbers that a text spells out as digits."""
    text = re.sub(r"\ba (?=hundred|thousand|million|billion)", "one ", text, flags=re.IGNORECASE)
    return str(alpha2digit(text, "en", threshold=0))
