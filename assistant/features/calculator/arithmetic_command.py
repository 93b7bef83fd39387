"""From a sum in words to an expression. What is left of the sentence must not matter."""

import ast
import re
from dataclasses import replace
from fractions import Fraction

from assistant.base import wordings
from assistant.base.clock import region
from assistant.base.errors import InvalidInput
from assistant.core.commands.command import Arguments, Command, Question, Reading
from assistant.core.commands.quantities import in_digits
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import cut, find, remove, without_courtesy
from assistant.features.calculator.arithmetic import evaluate, parse, rounded
from assistant.features.calculator.notation import (
    CURRENCY,
    PREFIXED,
    THOUSANDS_OR_DECIMAL,
    currency_of,
    with_points,
)
from assistant.features.calculator.operations import CONSTANTS, FUNCTIONS

_N = r"(-?\d*\.?\d+(?:/\d+)?|\([^()]*\))"
_SERIES = rf"((?:{_N}(?:,? and |, ?| ))+{_N})"
_FILLER = wordings.any_of("calculator", "sum_filler")
_IN_A_BASE = rf"\b(?:in|to|into|as) ({'|'.join(wordings.table('calculator', 'bases'))})$"
_GOES_ON = wordings.any_of("calculator", "goes_on")
_WITH_A_POINT = wordings.words("calculator", "regions_with_a_decimal_point")
SHORTEST_STORY = 4  # words, beyond which one number may still be a sum for the model
LONGEST_CARRIED = 200  # characters of an expression that the next sum goes on from
_PHRASES = (
    (r"\bnegative ", "-"),
    (r" ?\bper ?cent\b| %", "%"),
    (
        rf"\b(?:the )?(?:average|mean) of {_SERIES}",
        lambda m: f"({' + '.join(_numbers(m[1]))}) / {len(_numbers(m[1]))}",
    ),
    (
        rf"\b(?:the )?(?:sum of|total of|add(?: up| together)?) {_SERIES}(?: together| up)?",
        lambda m: " + ".join(_numbers(m[1])),
    ),
    (rf"\b(?:the )?product of {_SERIES}", lambda m: " * ".join(_numbers(m[1]))),
    (rf"\b(?:the )?difference (?:between|of) {_N} and {_N}", r"abs(\1 - \2)"),
    (rf"\badd {_N} to {_N}", r"\2 + \1"),
    (rf"\b(?:subtract|take(?: away)?) {_N} (?:away )?from {_N}", r"\2 - \1"),
    (rf"\bmultiply {_N} (?:by|and|with|times) {_N}", r"\1 * \2"),
    (rf"\b(?:divide|split) {_N} (?:by|between|among) {_N}(?: people| ways)?", r"\1 divided by \2"),
    (rf"\bwhat(?:% | percentage )(?:of {_N} is {_N})", r"\2 / \1 * 100"),
    (rf"{_N} (?:is what ?%|is what percentage|as a percentage|as a%) of {_N}", r"\1 / \2 * 100"),
    (rf"^([^\d]*){_N} (?:\+|plus) {_N}%$", r"\1\2 * (1 + \3%)"),
    (rf"^([^\d]*){_N} (?:-|minus|less) {_N}%$", r"\1\2 * (1 - \3%)"),
    (rf"{_N}% off(?: of| on)? {_N}", r"\2 * (1 - \1%)"),
    (rf"{_N}% (?:of|(?:tip |tax )?on) ", r"\1% * "),
    (rf"(\d+/\d+) of {_N}", r"\1 * \2"),
    (rf"\b(?:1 |a )?half of {_N}", r"\1 / 2"),
    (rf"\b(?:1|a) 3rd of {_N}", r"\1 / 3"),
    (rf"\b(?:1|a) quarter of {_N}", r"\1 / 4"),
    (rf"\b(?:twice|double) {_N}", r"2 * \1"),
    (rf"(?:\b(?:square ?root|sqrt)(?: of)? |√){_N}", r"sqrt(\1)"),
    (rf"\bcubed? root(?: of)? {_N}", r"cbrt(\1)"),
    (rf"\b(sin|cos|tan)(?:e|ine|gent)?(?: of)? {_N} ?(?:degrees|°)", r"\1(radians(\2))"),
    (rf"\b(log|ln|factorial)(?: of)? {_N}", r"\1(\2)"),
    (rf"\bsquare of {_N}", r"\1 ^ 2"),
    (r"(divided by|over|power of|÷|/ ) ?(\d+/\d+)", r"\1 (\2)"),
    (r" factorial\b(?!\()", "!"),
    (r" ?(?:squared\b|²)", " ^ 2"),
    (r" ?(?:cubed\b|³)", " ^ 3"),
    (r"\b(?:raised )?to the (\d+)(?:st|nd|rd|th)(?: power)?", r"^ \1"),
    (r"\b(?:raised )?to the power(?: of)?\b|\braised to\b", "^"),
    (r"\b(?:plus|added to)\b", "+"),
    (r"\b(?:minus|take away)\b", "-"),
    (r"\b(?:times|multiplied by)\b|(?<=[\d)])(?:(?<!\b0)x| x) ?(?=[\d(])", " * "),
    (r"\b(?:divided by|over)\b", "/"),
    (r"\bmod(?:ulo)?\b", "%"),
)


def _numbers(series: str) -> list[str]:
    return re.findall(_N, series)


def _read(sentence: Sentence) -> Reading | None:
    """Reads a sum of its own, or else one that goes on from the last."""
    text = without_courtesy(sentence.text).lower()
    if find(r"(?:^|is )\d+!\??$", sentence.text):
        text += "!"
    last = sentence.last if sentence.last and sentence.last.kind == "sum" else None
    reading = _read_sum(text)
    if last and "expression" in last.args and (not reading.sure or find(f"^{_GOES_ON}", text)):
        going_on = _read_sum(_from_the_last(text, last.args), last.args.get("currency", ""))
        reading = going_on if going_on.sure else reading
    if reading.for_model and len(re.findall(r"\d+", text)) == 1 and len(text.split()) <= SHORTEST_STORY:
        return None  # as "I said 50" is no sum
    if reading.sure and region() not in ("", *_WITH_A_POINT) and find(THOUSANDS_OR_DECIMAL, text):
        as_decimals = re.sub(THOUSANDS_OR_DECIMAL, lambda number: number[0].replace(",", "."), text)
        return replace(_read_sum(as_decimals), doubt="Is that a decimal comma?", others=(reading,))
    return reading


def _from_the_last(text: str, last: Arguments) -> str:
    """The sum, with the last one's result where it says "that", or else at its start."""
    result = _result_of(last["expression"])
    for verb, operator in wordings.table("calculator", "verbs_that_go_on").items():
        if find(rf"^{verb} [\d.,]+%?$", text):
            text = text.replace(verb, operator, 1)
    if referring := find(wordings.any_of("calculator", "last_result"), text):
        return f"{text[: referring.start()]}{result}{text[referring.end() :]}"
    return f"{result} {text}" if find(f"^(?:{_GOES_ON}|{_IN_A_BASE})", text) else text


def _result_of(expression: str) -> str:
    """As a number if it is exactly one. A third stays a third."""
    try:
        value = evaluate(expression)
    except InvalidInput:
        return ""
    written = rounded(value)
    is_exact = isinstance(value, Fraction) and Fraction(written) == value and "e" not in written
    if not is_exact:
        return f"({expression if len(expression) <= LONGEST_CARRIED else written})"
    return f"({written})" if value < 0 else written


def _read_sum(text: str, currency: str = "") -> Reading:
    """Rewrites the text phrase by phrase, and accepts it if an expression is all that remains."""
    words, more = _without_notation(text, currency)
    for pattern, replacement in _PHRASES:
        words = re.sub(pattern, replacement, words)
    expression = remove(_FILLER, words).strip(", ")
    if not find(r"\d", words):
        return Reading("calculate", missing="expression", for_model=len(expression.split()) > 2)
    is_rewriting = bool(find(_IN_A_BASE, text) or find(PREFIXED, text))
    if more is None or not _is_a_sum(expression, may_be_a_number=is_rewriting):
        return Reading("calculate", missing="expression", for_model=True)
    # A date, a telephone number or "24/7" is no sure sum.
    doubtful = re.fullmatch(r"\d+(?:-\d+){2,}|\d{3}-\d{4}|\d+/\d+/\d+|9/11|24/7|20/20|50/50|\d+%", expression)
    return Reading("calculate", {"expression": expression} | more, sure=not doubtful)


def _without_notation(text: str, currency: str) -> tuple[str, Arguments | None]:
    """The text in plain digits, and how to write the result. That is None where currencies are mixed."""
    signs = wordings.table("calculator", "currencies")
    words = re.sub(rf"\b({'|'.join(signs)})\b", lambda name: signs[name[1]], in_digits(with_points(text)))
    try:
        more = {"currency": currency_of(words) or currency}
    except InvalidInput:
        return words, None
    if named := find(_IN_A_BASE, words):
        words = cut(named)
        more = {"base": wordings.table("calculator", "bases")[named[1]].removesuffix("ten")}
    words = " ".join(re.sub(CURRENCY, "", words).split())
    return words, {name: value for name, value in more.items() if value}


def _is_a_sum(expression: str, *, may_be_a_number: bool) -> bool:
    try:
        tree = parse(expression)
    except SyntaxError:
        return False
    names = {each.id for each in ast.walk(tree) if isinstance(each, ast.Name)}
    is_a_number = may_be_a_number and isinstance(tree, ast.Constant)
    return (is_a_number or isinstance(tree, ast.BinOp | ast.Call)) and names <= {*FUNCTIONS, *CONSTANTS}


def _answer(sentence: Sentence, known: object) -> Reading | None:
    reading = _read(sentence)
    return reading if reading and not reading.missing else None


COMMAND = Command(
    "calculate",
    ("calculate",),
    _read,
    ("what is 12 times 7", "what's 15% of 80", "calculate 2 + 2", "how much is 90 divided by 4"),
    questions={"expression": Question("What should I calculate? Type it like 12 * (3 + 4).", _answer)},
    opening=wordings.any_of("calculator", "may_be_a_sum"),
)
