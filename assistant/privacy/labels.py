"""The words that label a secret, and what a secret looks like."""

import re

Span = tuple[int, int]
SHORTEST_SECRET = 5
MASK = "[masked]"

_KINDS = {
    "phrase": r"pass ?phrase|(?:seed|recovery|secret|backup) (?:phrase|words)|mnemonic phrase",
    "number": (
        r"pin\d?(?:[ -]?(?:code|number|no\.))?|puk\d?|cv[vc]2?|pass ?code|geheimzahl"
        r"|(?:access|alarm|door|gate|lock|safe|security|unlock) (?:code|combination)"
    ),
    "key": (
        r"api[ _-]?(?:key|token|secret)|(?:access|secret|recovery|licen[cs]e) (?:key|token)|client secret"
        r"|(?:recovery|backup) codes?"
    ),
    "password": (
        r"password|passwd|passwort|kennwort|wachtwoord|mot de passe|contraseña|senha|lösenord|hasło|пароль"
        r"|密码|パスワード|(?:wi-?fi|wlan|wpa2?|network) key"
    ),
    "unclear": r"passwords|pass|pwd?|token|secret",  # these have other meanings too
}
# The group that matches is the label's kind.
_ANY_KIND = "|".join(f"(?P<{kind}>{words})" for kind, words in _KINDS.items())
LABEL = rf"(?<![^\W_])(?:{_ANY_KIND})(?![^\W_])"
ANY_LABEL = re.compile(LABEL, re.IGNORECASE)
# A path, a variable, a placeholder, a call or a type; an address or a date; a word that says there is none.
NO_VALUE = re.compile(
    r"""(?x) ["'`]? (?:
      (?: ~?/[\w./-]* | \$\{?[A-Z_]+\}? | [A-Za-z_.]+ (?: \(\w*[^\W\d]\w*\) | \(\) | \[\D+\] ) )
      (?![^\s,;"'`])
    | [A-Za-z_.]+[(\[]["'] | <[^<>]*> | \{\{ | \([^()]*\ [^()]*\) | \[(?!masked)[^\]]*\]
    | (?i: https?: | www\. ) | \S+@\S+\.[a-z]{2,}\b | [A-Z]{2,6}-\d{1,4}(?!\S)
    | \d{4}-\d\d-\d\d | \d\d?[/.]\d\d?[/.]\d{2,4}\b
    | (?i: str | string | bytes | none | null | true | false | yes | no | n/a | (?:self\.)?[a-z_]*password )
      ["'`]? (?: \s*$ | \s*[,;=|)#.] )
    )"""
)
# Before a label, these make it a thing to do or a complaint, and what follows no secret.
NO_FIELD = re.compile(
    r"(?i)\b(?:invalid|wrong|bad|incorrect|error|failed|enter|missing|retype|confirm"
    r"|reset|changed?|forgot(?:ten)?|update|set|rotate|needs?|requires?|has|ask|check)\b"
)
_UNLIKE_A_WORD = re.compile(r"\d|[a-z][A-Z]|[^\W\d][!@#$%^&*+=?_~]")


def looks_secret(word: str) -> bool:
    """Whether a word has digits, signs or capitals in it as no ordinary word has."""
    if len(word) < SHORTEST_SECRET or NO_VALUE.match(word):
        return False
    return bool(_UNLIKE_A_WORD.search(word.rstrip("!?")))


def bare(text: str, start: int, end: int) -> Span:
    """The span without the marks and the punctuation around its text."""
    value = text[start:end]
    inner = value.lstrip(" \n`\"'").removeprefix("**")
    start += len(value) - len(inner)
    return start, start + len(inner.rstrip(" \r\n.,;`\"'").removesuffix("**"))
