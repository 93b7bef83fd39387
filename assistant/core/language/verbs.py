"""The forms of irregular verbs. People write "I ran", and later ask "when did I run?"."""

from functools import cache

from assistant.base import wordings
from assistant.core.language.stems import stem


def forms_of(word: str) -> list[str]:
    """All forms of the irregular verb that this word is one of, the plain one first. Else it is empty."""
    return _forms_by_stem().get(stem(word), [])


def plain_stem(word: str) -> str:
    """The stem that all forms of a word share, so that "bought" and "buying" compare as equal."""
    own = stem(word)
    forms = _forms_by_stem().get(own)
    return stem(forms[0]) if forms else own


@cache
def _forms_by_stem() -> dict[str, list[str]]:
    verbs = [line.split() for line in wordings.lines("verbs", "irregular")]
    return {stem(form): forms for forms in verbs for form in forms}
