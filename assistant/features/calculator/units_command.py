"""Finding the amount and the two units of a conversion."""

import re
from dataclasses import dataclass
from typing import Any

from assistant.base import wordings
from assistant.core.commands.command import Command, Question, Reading
from assistant.core.commands.quantities import AMOUNT, amount
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import find, without_courtesy
from assistant.features.calculator.units import amount_in, comparable, name_of, unit_named

# The library knows most short words as the symbol of some unit.
_NOT_UNITS = set(
    "a an am are as at be by do does go i if in into is it make many me much my of on one s tell that "
    "the there this to us we what will would you unit units long point use help need up and or degree "
    "degrees can get d turn number has".split()
)
_WORD = re.compile(r"°? ?[A-Za-zµ]+(?:[²³]|[23]\b)?(?:/[A-Za-z]+)?|(?<=\d)['\"]")
_FEET_AND_A_NUMBER = re.compile(
    r"(?i)\d ?(?:ft|feet|foot|') ?\d\d?(?= (?:in|to|into) (?!to\b|in\b)\w)"
)  # "5 ft 10 in cm"
LONGEST_NAME = 4


@dataclass(frozen=True)
class _Mention:
    """A unit that a sentence names, with the amount that stands before it."""

    unit: Any
    amount: float | None
    counted: bool  # by a number, not by "a"
    start: int


def _signed_amount(match: re.Match[str]) -> float:
    size = float(amount(match[2]))
    return -size if match[1] else size


def _mentions(text: str) -> list[_Mention]:
    """The units in the text. At each word, the longest name that is a unit wins."""
    words = list(_WORD.finditer(text))
    found = []
    position = 0
    while position < len(words):
        start = words[position].end() - len(words[position][0].lstrip())
        size = 1
        before = find(rf"(-|minus |negative )?({AMOUNT}) ?(?:degrees? )?(?:of an? )?$", text[:start])
        for length in range(min(LONGEST_NAME, len(words) - position), 0, -1):
            name = text[start : words[position + length - 1].end()]
            inches = (
                name == "in"
                and before
                and before[2][-1].isdigit()
                and not find(r"^in (?!to\b|in\b)\w", text[start:])
            )
            edges = {name.split()[0].lower(), name.split()[-1].lower()}
            if (inches or not edges & _NOT_UNITS) and (unit := unit_named(name)) is not None:
                counted = bool(before and before[2].lower() not in ("a", "an"))
                found.append(_Mention(unit, _signed_amount(before) if before else None, counted, start))
                size = length
                break
        position += size
    return found


def _read(sentence: Sentence) -> Reading | None:
    text = sentence.text
    text = re.sub(rf"(?i)({AMOUNT})(?: degrees)? below(?: zero)?", r"minus \1", without_courtesy(text))
    text = _FEET_AND_A_NUMBER.sub(r"\g<0> inches", text)
    mentions = _mentions(text)
    if len(mentions) < 2 and not find(r"conver|measure|metric", text):
        return None
    sources = [each for each in mentions if each.counted] or [
        each for each in mentions if each.amount is not None
    ][:1]
    if not sources and len(mentions) == 2:
        sources = [mentions[1 if find(r"\bhow (?:many|much)\b", text[: mentions[0].start]) else 0]]
    targets = [each for each in mentions if not any(each is source for source in sources)]
    pair = comparable(sources[0].unit, targets[0].unit) if sources and len(targets) == 1 else None
    numbers = len(re.findall(r"(?<![A-Za-z])\d+(?:[ .,/]\d+)*", text))
    if (
        pair is None
        or numbers > len(sources)
        or not all(each.unit.is_compatible_with(sources[0].unit) for each in sources)
    ):
        return Reading("convert_units", missing="value", for_model=bool(mentions))
    first, *more = sources  # as in "5 feet 11 inches"
    value = (1 if first.amount is None else first.amount) + sum(
        amount_in(each.amount or 0, each.unit, first.unit) for each in more
    )
    args = {"value": value, "from_unit": name_of(pair[0]), "to_unit": name_of(pair[1])}
    return Reading("convert_units", args, sure=True)


def _answer(sentence: Sentence, known: object) -> Reading | None:
    return reading if (reading := _read(sentence)) and not reading.missing else None


COMMAND = Command(
    "convert_units",
    ("convert_units",),
    _read,
    ("convert 5 miles to km", "how many cups are in a quart", "what is 70 f in celsius"),
    questions={"value": Question("What should I convert? Type it like 5 miles in km.", _answer)},
    opening=wordings.any_of("calculator", "asks_to_convert"),
)
