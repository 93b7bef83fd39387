"""From a sum in words to an expression. What is left of the sentence must not matter."""

import ast
import re
from datetime import datetime

from assistant.core.commands.command import Command, Question, Reading
from assistant.core.commands.quantities import in_digits
from assistant.core.commands.wording import find, remove, without_courtesy
from assistant.features.calculator.arithmetic import parse
from assistant.features.calculator.operations import CONSTANTS, FUNCTIONS

_N = r"(-?\d*\.?\d+(?:/\d+)?|\([^()]*\))"
_SERIES = rf"((?:{_N}(?:,? and |, ?| ))+{_N})"
_FILLER = (
    r"\b(?:what'?s|what|is|are|was|would|will|be|does|do|you|get|if|when|i|we|how|much|many|the|an?|calculate|compute|solve|evaluate|find"
    r"|work|figure|out|tell|give|me|need|want|like|to|know|answer|result|value|equals?|make|of|for|please|can|could|help|with|this"
    r"|problem|math|total|sum|dollars?|euros?|pounds?|bucks|exactly|quick|it|that|calc)\b|[=?:$€£]|'d\b"
)
_PHRASES = (
    (r"(?<=\d),(?=\d{3}(?!\d))", ""),
    (r"^([^a-z(]*\d),(?=\d)", r"\1."),
    (r"[$€£]| (?:dollars?|euros?|bucks)\b", ""),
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
    (r"\b(?:times|multiplied by)\b|(?<=[\d)]) ?x ?(?=[\d(])", " * "),
    (r"\b(?:divided by|over)\b", "/"),
    (r"\bmod(?:ulo)?\b", "%"),
)


def _numbers(series: str) -> list[str]:
    return re.findall(_N, series)


def _read(text: str, now: datetime) -> Reading:
    """Rewrites the sentence phrase by phrase, and accepts it if an expression is all that remains."""
    words = in_digits(without_courtesy(text).lower()) + ("!" if find(r"(?:^|is )\d+!\??$", text) else "")
    for pattern, replacement in _PHRASES:
        words = re.sub(pattern, replacement, words)
    expression = remove(_FILLER, words).strip(", ")
    if not find(r"\d", words):
        return Reading("calculate", missing="expression", for_model=len(expression.split()) > 2)
    try:
        tree = parse(expression)
    except SyntaxError:
        tree = None
    names = {each.id for each in ast.walk(tree) if isinstance(each, ast.Name)} if tree else set()
    if not isinstance(tree, ast.BinOp | ast.Call) or not names <= {*FUNCTIONS, *CONSTANTS}:
        return Reading("calculate", missing="expression", for_model=True)
    # A date, a telephone number or "24/7" is no sure sum.
    doubtful = re.fullmatch(r"\d+(?:-\d+){2,}|\d{3}-\d{4}|\d+/\d+/\d+|9/11|24/7|20/20|50/50|\d+%", expression)
    return Reading("calculate", {"expression": expression}, sure=not doubtful)


def _answer(text: str, now: datetime, known: object) -> Reading | None:
    return None if (reading := _read(text, now)).missing else reading


COMMAND = Command(
    "calculate",
    ("calculate",),
    _read,
    ("what is 12 times 7", "what's 15% of 80", "calculate 2 + 2", "how much is 90 divided by 4"),
    questions={"expression": Question("What should I calculate? Type it like 12 * (3 + 4).", _answer)},
    opening=r"\d",
)
