"""Finding the secret beside or below its label, in notes and prose. No pattern backtracks far."""

import re
from collections.abc import Iterator

from assistant.privacy.labels import LABEL, NO_VALUE, Span, bare, looks_secret

_MARK = r"[*_`]{0,3}+"  # bold, italics or code
_OF_WHAT = r"(?: \([^()\n]{1,40}\)| (?:for|of|to|für|pour|para) [^:=|\n.!?]{1,40}?)"
_BULLET = r"(?:[-*+>•]|\d{1,2}[.)])[ \t]+"
_SIGN = rf"{_MARK}[ \t]{{0,40}}+(?:::|:|\uff1a|(?<= )(?:=|→|->|[-–—])(?= )){_MARK}"
_NEXT_LINE = rf"(?>(?:\r?\n[ \t]{{0,40}}+){{1,4}})(?:```\w*\r?\n)?(?:{_BULLET})?"
_IS = r"(?:is|was|ist|lautet|est|es|é)(?: now| still)?:?"

# Each ends where a value would start.
_FIELD = re.compile(rf"(?i){LABEL}{_OF_WHAT}?{_SIGN}[ \t]{{0,40}}+(?P<below>{_NEXT_LINE})?")
_HEADING = re.compile(rf"(?im)^[#*_ \t]{{0,10}}+(?:[\w-]{{1,30}} ){{0,2}}{LABEL}{_MARK}[ \t]*+{_NEXT_LINE}")
_SENTENCE = re.compile(rf"(?i){LABEL}{_MARK}(?P<verb>{_OF_WHAT}? {_IS}| to)? ")

_FIELD_START = re.compile(rf"(?:^|[|;] )[ \t]*(?:{_BULLET})?[#*_ ]*(?:[\w'’-]+ ){{0,3}}$")
_PROMPT = re.compile(r"(?i)\b(?:invalid|wrong|bad|incorrect|error|failed|enter|missing|retype|confirm)\b")
_QUOTED = re.compile(r"""(`+|\*\*|["'“„‘«])(?P<inside>[^\n]{3,200}?)(?:\1|[”“’»])(?!\w)""")
_DIGITS = re.compile(r"""[*_`"']{0,3}(?P<digits>(?:\d[ -]?){2,15}\d#?)(?![/.:%-]?[^\W_])""")
_WORD = re.compile(r"(?:(?!&\w{1,40}=)\S){1,500}")
_WORDS = re.compile(r"[^\s|](?:(?! {2}| [(|–—]| - |[,;] |\.(?:\s|$))[^\r\n\t]){0,300}")
_LIST_ITEM = re.compile(
    rf"[ \t*_`]*(?:\r?\n){{1,2}}[ \t]*(?:{_BULLET})?{_MARK}(\S{{4,200}}?){_MARK} *(?=\r?\n|$)"
)
LEAST_KEY = 8


def labelled_values(text: str) -> Iterator[Span]:
    for label in _FIELD.finditer(text):
        if value := _value_after(label, is_sure=_is_own_field(label)):
            yield from _with_list(text, value) if label["below"] else [value]
    for label in _HEADING.finditer(text):
        if value := _value_after(label, is_sure=False):
            yield from _with_list(text, value)
    for label in _SENTENCE.finditer(text):
        if _is_statement(label) and (value := _value_after(label, is_sure=False)):
            yield value


def _is_own_field(label: re.Match[str]) -> bool:
    """Whether even plain words after it are a secret. After "invalid password:" they are an error's."""
    text = label.string
    before = text[max(label.start() - 80, 0) : label.start()].rpartition("\n")[2]
    starts_field = bool(_FIELD_START.search(before)) and not _PROMPT.search(before)
    is_clear = bool(label["password"] or label["phrase"])
    if not label["below"]:
        return bool(label["phrase"]) or (is_clear and starts_field)
    line = text[label.end() : label.end() + 400].partition("\n")[0].strip()
    return is_clear and starts_field and ":" not in line and bool(label["phrase"] or " " not in line)


def _is_statement(label: re.Match[str]) -> bool:
    """With no verb, only "password" and a PIN in capitals say enough: a pin can be anything."""
    if label["unclear"]:
        return False
    return bool(label["verb"] or label["password"] or (label["number"] or "").isupper())


def _value_after(label: re.Match[str], *, is_sure: bool) -> Span | None:
    """Unless `is_sure`, it must look like a secret."""
    text, start = label.string, label.end()
    if label["number"] and (number := _DIGITS.match(text, start)):
        is_long_enough = len(number["digits"]) > 3 or label["number"].lower().startswith("cv")
        return number.span("digits") if is_long_enough else None
    if NO_VALUE.match(text[start : start + 200].partition("\n")[0]):
        return None
    if (label["password"] or label["phrase"]) and (quoted := _QUOTED.match(text, start)):
        return quoted.span("inside")
    if (word := _WORD.match(text, start)) is None:
        return None
    span = bare(text, *word.span())
    if _is_whole_secret(label, text[slice(*span)]) and not (label["phrase"] and is_sure):
        return span
    if is_sure and (words := _WORDS.match(text, start)) and len(words[0]) > 3:
        return bare(text, *words.span())
    return None


def _is_whole_secret(label: re.Match[str], word: str) -> bool:
    if label["key"] or label["unclear"]:
        return len(word) >= LEAST_KEY and any(map(str.isdigit, word))
    if label["number"]:
        return looks_secret(word) and not word.isupper()  # GPIO17 is a board's pin
    return looks_secret(word)


def _with_list(text: str, first: Span) -> Iterator[Span]:
    """A value under its label, and those that follow it a line each, as recovery codes do."""
    yield first
    end = first[1]
    while (item := _LIST_ITEM.match(text, end)) and looks_secret(item[1]):
        yield item.span(1)
        end = item.end()
