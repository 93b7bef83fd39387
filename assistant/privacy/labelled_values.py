"""Finding the secret beside or below its label, in notes and prose. No pattern backtracks far."""

import re
from collections.abc import Iterator

from assistant.privacy.labels import LABEL, MASK, NO_FIELD, NO_VALUE, Span, bare, looks_secret

_MARK = r"[*_`]{0,3}+"  # bold, italics or code
_OF_WHAT = r"(?: \([^()\n]{1,40}\)| (?:for|of|to|für|pour|para) [^:=|\n.!?]{1,40}?)"
_BULLET = r"(?:[-*+>•]|\d{1,2}[.)])[ \t]+"
_SIGN = rf"{_MARK}[ \t]{{0,40}}+(?P<sign>::|:|\uff1a|=(?=\d)|(?<= )(?:=|→|->|[-–—])(?= )){_MARK}"
_NEXT_LINE = rf"(?>(?:\r?\n[ \t]{{0,40}}+){{1,4}})(?:```\w*\r?\n)?(?:{_BULLET})?"
_IS = r"(?:is|was|ist|lautet|est|es|é)(?: now| still)?:?"

# Each ends where a value would start.
_FIELD = re.compile(rf"(?i){LABEL}{_OF_WHAT}?{_SIGN}[ \t]{{0,40}}+(?P<below>{_NEXT_LINE})?")
_HEADING = re.compile(
    rf"(?im)^[#*_ \t]{{0,10}}+(?:[\w-]{{1,30}} ){{0,2}}{LABEL}{_MARK}[ \t]*+(?P<below>{_NEXT_LINE})"
)
_SENTENCE = re.compile(rf"(?i){LABEL}{_MARK}(?P<verb>{_OF_WHAT}? {_IS}| to)? ")

_FIELD_START = re.compile(rf"(?:^|[|;] )[ \t]*(?:{_BULLET})?[#*_ ]*(?:[\w'’-]+ ?(?:[ /&] ?)){{0,3}}$")
_QUOTED = re.compile(r"""(`+|\*\*|["'“„‘«])(?P<inside>[^\n]{3,200}?)(?:\1|[”“’»])(?!\w)""")
_DIGITS = re.compile(r"""[*_`"']{0,3}(?P<digits>(?:\d[ -]?){2,15}\d#?)(?![/.:%-]?[^\W_])""")
_WORD = re.compile(r"(?:(?!&\w{1,40}=)\S){1,500}")
_NEXT_WORD = re.compile(r"[,;]? (\S{1,200})")
_REMARK = r" {2}| [(|–—]| - |\.(?:\s|$)|(?<!\[masked)\](?:\s|$)"
_WORDS = re.compile(rf"[^\s|](?:(?!{_REMARK}|[,;] )[^\r\n\t]){{0,300}}")
_PHRASE = re.compile(rf"[^\s|](?:(?!{_REMARK})[^\r\n\t]){{0,400}}")
_NEXT_ITEM = re.compile(rf"[ \t*_`]*{_NEXT_LINE}")
_ITEM = re.compile(r"(?:(?P<name>[^\n:]{1,40}?)(?::| [-–—]) )?(?P<value>[^\r\n]{2,200})")
LEAST_KEY = 8


def labelled_values(text: str) -> Iterator[Span]:
    """Where the secrets are that follow a label such as "Password:" or "my PIN is"."""
    for pattern in (_FIELD, _HEADING):
        for label in pattern.finditer(text):
            if value := _value_after(label, is_sure=_is_own_field(label)):
                yield value
            if label["below"]:
                yield from _list_below(label)
    for label in _SENTENCE.finditer(text):
        if _is_statement(label) and (value := _value_after(label, is_sure=False)):
            yield value


def _is_own_field(label: re.Match[str]) -> bool:
    """Whether even plain words after it are a secret. After "invalid password:" they are an error's."""
    if not (label["password"] or label["phrase"]):
        return False
    text = label.string
    start = label.start("password" if label["password"] else "phrase")
    before = text[max(start - 80, 0) : start].rpartition("\n")[2]
    starts_field = bool(_FIELD_START.search(before)) and not NO_FIELD.search(before)
    if not label["below"]:
        return starts_field or label["sign"] == "::" or bool(label["phrase"] and not NO_FIELD.search(before))
    line = text[label.end() : label.end() + 400].partition("\n")[0].strip()
    is_prose = line.startswith("#") or line.endswith((".", ":", "?")) or ": " in line
    if label.re is _HEADING:  # under it may also stand a title, or a word of a form
        is_prose = is_prose or line[:1].isupper()
    return starts_field and not is_prose and bool(label["phrase"] or " " not in line)


def _is_statement(label: re.Match[str]) -> bool:
    """With no verb, only "password" and a PIN in capitals say enough: a pin can be anything."""
    if label["unclear"]:
        return False
    return bool(label["verb"] or label["password"] or (label["number"] or "")[:3].isupper())


def _value_after(label: re.Match[str], *, is_sure: bool) -> Span | None:
    """The secret right after a label, if any. Unless `is_sure`, it must look like one."""
    text = label.string
    start = label.end()
    if (label["number"] or label["key"]) and (number := _DIGITS.match(text, start)):
        return number.span("digits") if len(number["digits"]) >= _least_digits(label) else None
    if text.startswith(MASK, start) or NO_VALUE.match(text[start : start + 200].partition("\n")[0]):
        return None
    if (label["password"] or label["phrase"]) and (quoted := _QUOTED.match(text, start)):
        return quoted.span("inside")
    if (word := _WORD.match(text, start)) is None:
        return None
    span = bare(text, *word.span())
    if _is_whole_secret(label, text[slice(*span)]) and not (label["phrase"] and is_sure):
        return _with_more_of_it(label, span, is_sure=is_sure)
    pattern = _PHRASE if label["phrase"] else _WORDS
    words = pattern.match(text, start)
    return bare(text, *words.span()) if is_sure and words and len(words[0]) > 3 else None


def _least_digits(label: re.Match[str]) -> int:
    if label["key"]:
        return LEAST_KEY
    return 3 if label["number"].lower().startswith("cv") else 4


def _is_whole_secret(label: re.Match[str], word: str) -> bool:
    if label["key"] or label["unclear"]:
        return len(word) >= LEAST_KEY and any(map(str.isdigit, word))
    if label["number"]:
        return looks_secret(word) and not word.isupper()  # GPIO17 is a board's pin
    return looks_secret(word)


def _with_more_of_it(label: re.Match[str], span: Span, *, is_sure: bool) -> Span:
    """A password can go on after a space, and codes come several to a line."""
    text = label.string
    start, end = span
    while (is_sure or label["key"]) and (more := _NEXT_WORD.match(text, end)):
        word = bare(text, *more.span(1))
        is_name = more[0].startswith(" ") and more[1].rstrip(".,").istitle() and ":" not in more[1]
        is_further_code = label["key"] and _is_whole_secret(label, text[slice(*word)])
        if not ((is_sure and is_name) or is_further_code):
            break
        end = word[1]
    return start, end


def _list_below(label: re.Match[str]) -> Iterator[Span]:
    """A line each: recovery codes, the words of a phrase, or "Bank: …" under the heading "Passwords"."""
    text = label.string
    start = label.end()
    while item := _ITEM.match(text, start):
        span = bare(text, *item.span("value"))
        value = text[slice(*span)]
        is_code = _DIGITS.fullmatch(value) and len(value) > 3 and not label["unclear"]
        is_phrase_word = label["phrase"] and value.isalpha() and value.islower()
        if not (is_code or is_phrase_word or (" " not in value and looks_secret(value))):
            return
        if item["name"] and label["unclear"] and label["unclear"].lower() != "passwords":
            return
        yield span
        if (following := _NEXT_ITEM.match(text, item.end())) is None:
            return
        start = following.end()
