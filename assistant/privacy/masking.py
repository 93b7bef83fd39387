"""Finding keys, tokens, passwords and card numbers in captured text. No pattern backtracks far."""

import re
from collections.abc import Iterator

MASK = "[masked]"
Span = tuple[int, int]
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
        r"\b(?:Bearer|Authorization: ?(?:Basic|[Tt]oken)) (?=[a-z]{0,40}[^a-z\s])([\w.~+/=-]{12,})",
        r"://[^\s/:@]{0,100}:([^\s/]{1,200})@",
        r"(?i)--(?:password|token|api-key|secret) ([^\s-]\S{3,})",
        _START + r"(?:[0-9A-Fa-f]{8}[- ]){7}[0-9A-Fa-f]{8}",  # our own recovery key
    )
]
_LABELLED = re.compile(
    r"""(?ix)
    (?P<label> pass(?:word|wd|wort|phrase) | pwd | secret | token | (?:api|access|private|secret)[ _-]?key )
    \w{0,20} ["']? [ ]{0,4} [:=] [ ]{0,4}
    (?: ["'] (?P<quoted> [^"'\n]{4,500} ) ["'] | (?P<bare> [^\s"'(&,;]{6,}+ ) (?!\() )"""
)
_CARDS = [
    re.compile(rf"(?<!\d)(?<!\d\.)(?=([2-6]{shape})(?!\d))")
    for shape in (
        r"\d{12,18}",
        r"\d{3}(?:[^\S\n]{0,2}-?\d{4}){3}",
        r"\d{3}(?:[ -]\d{4}){3}[ -]\d{3}",
        r"\d{3}[ -]\d{6}[ -]\d{4,5}",
    )
]
_LONG_WORD = re.compile(r"[A-Za-z0-9+/_-]{24,}")
_CHANGE_OF_KIND = re.compile(r"[a-z](?=[A-Z0-9])|[A-Z](?=[0-9])|[0-9](?=[A-Za-z])")
# Random letters and digits change kind at 44% of places, and names in code at about 15%.
RANDOM_FROM = 0.27


def mask(text: str) -> str:
    pieces, done = [], 0
    for start, end in sorted(_secrets(text)):
        if start >= done:
            pieces += [text[done:start], MASK]
        done = max(done, end)
    return "".join([*pieces, text[done:]])


def _secrets(text: str) -> Iterator[Span]:
    for pattern in _CERTAIN:
        yield from (each.span(pattern.groups) for each in pattern.finditer(text) if each[pattern.groups])
    for each in _LABELLED.finditer(text):
        if each["quoted"]:
            yield each.span("quoted")
        elif _is_value(each["label"].lower(), each["bare"]):
            yield each.span("bare")
    for pattern in _CARDS:
        yield from (each.span(1) for each in pattern.finditer(text) if _passes_luhn(each[1]))
    yield from (each.span() for each in _LONG_WORD.finditer(text) if _looks_random(each[0]))


def _is_value(label: str, word: str) -> bool:
    """As against "Unexpected token: identifier", or the PWD of a shell."""
    return not word.startswith(("/", "$")) and (label.startswith("pass") or any(map(str.isdigit, word)))


def _passes_luhn(number: str) -> bool:
    digits = [int(each) for each in reversed(number) if each.isdigit()]
    return (sum(digits[::2]) + sum(sum(divmod(2 * each, 10)) for each in digits[1::2])) % 10 == 0


def _looks_random(word: str) -> bool:
    """Commit hashes and UUIDs have one letter case, and stay: an error often turns on them."""
    is_mixed = sum(map(str.isupper, word)) > 2 and sum(map(str.islower, word)) > 2
    return is_mixed and len(_CHANGE_OF_KIND.findall(word)) >= RANDOM_FROM * len(word)
