"""Reading a fact in English: its kind, and what it is a fact about. Where in doubt, it replaces nothing."""

import re

from assistant.base import wordings
from assistant.features.memory.keywords import WORDINGS, key_parts_of, keywords_of
from assistant.features.memory.tables import MemoryKind

# The subjects that say how answers should be. They apply to every question.
STYLES = ("answer length", "answer form", "units")
# A fact that has the words of several kinds is of the first.
_KINDS = (MemoryKind.COMMITMENT, MemoryKind.GOAL, MemoryKind.CONSTRAINT, MemoryKind.PROFILE)
_LEAD_IN = re.compile(r"(?i)^(?:actually|now),? ")
_MY_THING_IS = re.compile(
    r"(?i)(?:my|our) (?P<thing>[\w'’ -]{1,50}?) is (?:now )?(?P<naming>called |named )?(?P<value>\S+)"
)
_SAYS_WHICH_ONE = re.compile(r"an?$|[A-Z\d]")


def stems_of(text: str) -> set[str]:
    """The stems of the text's keywords, by which two wordings of one fact are compared."""
    from assistant.core.language.stems import stem

    return {stem(word) for word in keywords_of(text)}


def people_in(text: str) -> set[str]:
    """The stems of the words that name whom else a fact is about, such as "sister" or "dog"."""
    # By whole words, since "managing" has the stem of "manager".
    people = wordings.wording(WORDINGS, "people").findall(text.casefold())
    return stems_of(" ".join(people))


def is_about_work(text: str) -> bool:
    return _says("work", text.lower())


def kind_of(text: str) -> MemoryKind:
    """The kind that the fact's words suggest. Where they suggest none, it is an observation."""
    plain = _plain(text)
    for kind in _KINDS:
        if _says(kind.lower(), plain):
            return kind
    return MemoryKind.OBSERVATION


def subject_of(text: str) -> str:
    """The matter on which only one fact can hold, such as the user's home. Empty where there is none."""
    plain = _plain(text)
    as_written = _LEAD_IN.sub("", text.replace("’", "'"))
    if re.search(wordings.any_of(WORDINGS, "second_fact"), plain):
        return ""  # the rest of it would be lost with the part that is replaced
    for style in STYLES:
        if re.search(wordings.table(WORDINGS, "styles")[style], plain):
            return style
    for subject, pattern in wordings.table(WORDINGS, "subjects").items():
        if re.search(pattern, as_written):
            return subject
    if taste := re.match(rf"{wordings.any_of(WORDINGS, 'taste')} (.+)", plain):
        return f"taste {' '.join(key_parts_of(taste[1]))}"
    return _subject_of_possession(as_written)


def _subject_of_possession(text: str) -> str:
    """Reads a fact of the form "my THING is …"."""
    statement = _MY_THING_IS.match(text)
    if statement is None:
        return ""
    thing = _plain(statement["thing"])
    value = statement["value"]
    gives_a_name = bool(statement["naming"]) or (value[0].isupper() and _says("role", thing))
    if _says("has_many", thing.removesuffix("'s name")):
        return ""
    if not gives_a_name and not _says("has_one", thing):
        return ""
    # "My car is red" says something of the car, and "my car is a Volvo" which one it is.
    if _says("often_described", thing) and not _SAYS_WHICH_ONE.match(value):
        return ""
    if thing == "name":
        return "name"  # the subject that "call me" has
    return " ".join(key_parts_of(f"{thing} name" if gives_a_name else thing))


def _says(section: str, plain: str) -> bool:
    return bool(wordings.wording(WORDINGS, section).search(plain))


def _plain(text: str) -> str:
    return _LEAD_IN.sub("", wordings.plain(text)).rstrip(".!")
