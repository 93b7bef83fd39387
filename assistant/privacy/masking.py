"""Finding keys, tokens, passwords and card numbers in captured text. No pattern backtracks far."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate

from assistant.privacy.labels import ANY_LABEL, MASK, Span

_START = r"(?<![A-Za-z0-9])"
# Where a pattern has a group, only that is masked.
_CERTAIN = [
    re.compile(each)
    for each in (
        # The end of a private key may be out of sight.
        r"-{3,5} ?BEGIN[A-Z ]{0,30}PRIVATE ?KEY[A-Z ]{0,9}-{3,5}([\w\s+/=\\]*[\w=])",
        _START + r"(?:sk|pk|rk)[-_](?:live|test|proj|ant|or)[-_][\w-]{10,}",
        _START + r"(?:sk-|gh[pousr]_|hf_|npm_|gsk_|whsec_)[A-Za-z0-9]{20,}[\w-]*",
        _START + r"(?:github_pat_|glpat-|xox[abeprs]-|xapp-|AIza|ya29\.|pypi-AgE|dop_v1_|shpat_)[\w.-]{16,}",
        _START + r"(?:AKIA|ASIA)[A-Z0-9]{16}",
        r"(?<![\w-])eyJ[\w-]{8,}+\.[\w-]{8,}+(?:\.[\w-]+)?",  # a JSON Web Token
        r"\b(?i:bearer|authorization: ?(?:basic|token)) (?=[a-z]{0,40}[^a-z\s])([\w.~+/=-]{12,})",
        r"\bcurl\b[^\n]{0,200}? (?:-u|--user) ['\"]?[^\s:]{1,100}:([^\s'\"]+)",
        r"\b(?:mysql|mariadb)\w{0,9} [^\n]{0,200}?(?<= )-p(\S{4,})",
        r"://[^\s/:@]{0,100}:(?!\d{1,5}/)(\S{1,200})@",
        r"(?i)--(?:password|token|api-key|secret) ([^\s-]\S{3,})",
        _START + r"(?:[0-9A-Fa-f]{8}[-\s]){7}[0-9A-Fa-f]{8}",  # our own recovery key
    )
]
_LABELLED = re.compile(
    r"""(?ix)
    (?P<label> pass(?:word|wd|wort|phrase) | (?<![a-z])pass | pwd | secret | token | key | sess(?:ion)?_?id )
    (?: ["']? [ ]{0,40}+ (?P<sign> => | [:=] ) [ ]{0,4}+ | > (?= [^<\n]{1,200} </ ) )
    (?: ["'`] (?P<quoted> [^"'`\n]{4,500} ) ["'`]
      | (?P<bare> (?> (?: [^\s"'<&,;] | &(?!\w{1,40}=) | [,;](?=\S) ){6,500} ) ) (?P<more> [ ][a-z] )? )"""
)
_CODE = re.compile(r"^(?:/|\$\{?[A-Z_]+\}?$)|^[A-Za-z_.]+[(\[]")  # a path, a variable, a call, a type
# What follows a key at the end of a line, where a terminal has wrapped it.
_WRAPPED = re.compile(r"(?:\n(?=[\w+/=-]*?(?:\d|[a-z][A-Z]))[\w+/=-]{4,}+(?=\s|$|[\"']))+")
LEAST_KEY = 16
_CARDS = [
    re.compile(rf"(?<!\d)(?<!\d\.)(?=(?=2[2-7]|[3-6])(\d{shape})(?!\d))")
    for shape in (
        r"\d{12,18}",
        r"\d{3}(?:[^\S\n]{0,2}-?\d{4}){3}",
        r"\d{3}(?:[ -]\d{4}){3}[ -]\d{3}",
        r"\d{3}[ -]\d{6}[ -]\d{4,5}",
    )
]
_FOUR_DIGITS = re.compile(r"\d{4}(?!-\d\d-)")  # every card has them, and few notes but in a date
_LONG_WORD = re.compile(r"[A-Za-z0-9+/_-]{24,}")
_CHANGE_OF_KIND = re.compile(r"[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])")
# Random letters and digits change kind at 44% of places, and names in code at about 15%.
RANDOM_FROM = 0.27


def mask(text: str) -> str:
    """The text with each secret replaced by a mark."""
    return masked_at(text, secrets_in(text))


def mask_each(texts: Sequence[str]) -> list[str]:
    """Masks the paragraphs of one text together: a label can stand in one, and its value in the next."""
    return masked_each_at(texts, secrets_in("\n".join(texts)))


def masked_at(text: str, spans: Iterable[Span]) -> str:
    """The text with a mark in place of each span. Spans that overlap get one."""
    pieces = []
    done = 0
    for start, end in sorted(spans):
        if start >= done:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def masked_each_at(texts: Sequence[str], spans: Iterable[Span]) -> list[str]:
    """As `masked_at`, for spans of the texts joined by line ends."""
    starts = list(accumulate((len(each) + 1 for each in texts), initial=0))
    own: dict[int, list[Span]] = defaultdict(list)
    for start, end in spans:
        for index in range(bisect_right(starts, start) - 1, bisect_left(starts, end)):
            own_start = max(start - starts[index], 0)
            own_end = min(end - starts[index], len(texts[index]))
            if own_start < own_end:
                own[index].append((own_start, own_end))
    return [masked_at(text, own[index]) if index in own else text for index, text in enumerate(texts)]


def secrets_in(text: str) -> Iterator[Span]:
    """Where the secrets are, in no order."""
    if ANY_LABEL.search(text):
        # Their patterns are slow to compile, and most texts have no label.
        from assistant.privacy.labelled_columns import labelled_columns
        from assistant.privacy.labelled_values import labelled_values

        yield from labelled_values(text)
        yield from labelled_columns(text)
    for start, end in _keys(text):
        wrapped = _WRAPPED.match(text, end, end + 1000)
        yield start, wrapped.end() if wrapped else end
    if _FOUR_DIGITS.search(text):
        for pattern in _CARDS:
            yield from (card.span(1) for card in pattern.finditer(text) if _passes_luhn(card[1]))


def _keys(text: str) -> Iterator[Span]:
    for pattern in _CERTAIN:
        yield from (key.span(pattern.groups) for key in pattern.finditer(text))
    for labelled in _LABELLED.finditer(text):
        if _is_secret(labelled):
            yield labelled.span("quoted" if labelled["quoted"] else "bare")
    yield from (word.span() for word in _LONG_WORD.finditer(text) if _looks_random(word[0]))


def _is_secret(found: re.Match[str]) -> bool:
    """Tells a secret from code, and from such errors as "invalid password: authentication failed"."""
    label = found["label"].lower()
    value = found["quoted"] or found["bare"]
    has_digit = any(map(str.isdigit, value))
    if label == "key":
        return has_digit and len(value) >= LEAST_KEY and not _CODE.search(value)
    if found["quoted"]:
        return True
    is_prose = found["sign"] == ":" and found["more"]
    is_password = label.startswith("pass") and not is_prose and label not in value.lower()
    return not _CODE.search(value) and (has_digit or is_password)


def _passes_luhn(number: str) -> bool:
    digits = [int(each) for each in reversed(number) if each.isdigit()]
    doubled = [sum(divmod(2 * digit, 10)) for digit in digits[1::2]]
    return (sum(digits[::2]) + sum(doubled)) % 10 == 0


def _looks_random(word: str) -> bool:
    """Commit hashes and UUIDs have one letter case, and stay: an error often turns on them."""
    is_mixed = sum(map(str.isupper, word)) > 2 and sum(map(str.islower, word)) > 2
    return is_mixed and len(_CHANGE_OF_KIND.findall(word)) >= RANDOM_FROM * len(word)
