"""The words that label a secret, and what a secret looks like."""

import re

Span = tuple[int, int]

_KINDS = {
    "phrase": r"pass ?phrase|(?:seed|recovery|secret|backup) (?:phrase|words)|mnemonic phrase",
    "number": (
        r"pin(?:[ -]?(?:code|number))?|puk|cv[vc]2?|pass ?code|geheimzahl"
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
LABEL = r"(?<![^\W_])(?:{})(?![^\W_])".format("|".join(f"(?P<{it}>{words})" for it, words in _KINDS.items()))
ANY_LABEL = re.compile(LABEL, re.IGNORECASE)
NO_VALUE = re.compile(
    r"""(?x) ["'`]? (?:
      /|\$\{?[A-Z_]+\b|[<{(]|\[(?!masked)|[A-Za-z_.]+[(\[]  # a path, a variable, a placeholder, a call
    | (?i: https?: | www\. ) | \S+@\S+\.[a-z]{2,}\b | \d{4}-\d\d-\d\d | [A-Z]{2,6}-\d{1,4}\b(?!\S)
    | (?i: str | string | bytes | none | null | true | false | yes | no | n/a | (?:self\.)?[a-z_]*password )
      (?![\w!@#$%^&*+-])
    )"""
)
_UNLIKE_A_WORD = re.compile(r"\d|[a-z][A-Z]|[^\W\d][!@#$%^&*+=?_~]")


def looks_secret(word: str) -> bool:
    return len(word) >= 5 and bool(_UNLIKE_A_WORD.search(word.rstrip("!?"))) and not NO_VALUE.match(word)


def bare(text: str, start: int, end: int) -> Span:
    """Without the marks and the punctuation around it."""
    value = text[start:end]
    inner = value.lstrip(" `\"'").removeprefix("**")
    start += len(value) - len(inner)
    return start, start + len(inner.rstrip(" \r.,;`\"'").removesuffix("**"))
