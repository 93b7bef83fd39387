"""Reading a fact in English: its kind, and what it is a fact about. Where in doubt, it replaces nothing."""

import re

from assistant.core.search.words import STOP_WORDS
from assistant.features.memory.tables import Kind

_I_AM = r"i(?:'m| am)"
_KINDS = {
    Kind.COMMITMENT: rf"\b(?:promised?|agreed to|committed to|i owe|i(?:'ll| will)(?! never| not| always)|appointment|{_I_AM} going to|i (?:have|need) to|i must(?! not)|is due|deadline)\b",
    Kind.GOAL: rf"\b(?:my (?:\w+ )?(?:goal|aim|ambition)|i (?:want|hope|plan|aim|intend)(?! not)|i(?:'d| would) like to|{_I_AM} (?:trying|training|saving|learning))\b",
    Kind.CONSTRAINT: r"\b(?:allergic|allerg(?:y|ies)|intoleran\w+|vegan|vegetarian|coeliac|celiac|diabetic|halal|kosher|budget|i (?:can't|cannot|must not|never|avoid|(?:don't|do not) (?:eat|drink|drive|work)))\b",
    Kind.PROFILE: rf"^(?:my|our|{_I_AM}|i (?:\w+ )?(?:live|moved|work|have|was|speak|use|own|like|love|prefer|hate)|call me)\b",
}
_SUBJECTS = {
    "home": r"(?i:^(?:i|we)(?:'ve| have)? (?:now |just |no longer )?(?:live in|moved to) )[A-ZÀ-Þ]",
    "employer": r"(?i:^i (?:now |no longer )?work (?:at|for) )[A-ZÀ-Þ]",
    "occupation": r"(?i)^i (?:now )?work as\b",
    "name": r"(?i:^call me )[A-ZÀ-Þ]",
    "age": rf"(?i)^{_I_AM} (?:now )?\d\d?(?: years old|\.?$)",
}
_ROLES = re.compile(
    r"\b(?:manager|boss|doctor|dentist|therapist|landlord|accountant|lawyer|teacher|coach|bank)$"
)
_PEOPLE = (
    "wife husband partner mother mum mom father dad sister brother son daughter friend boss manager dog cat"
)
_HAS_MANY = re.compile(
    r"\b(?:friend|sister|brother|son|daughter|child|kid|colleague|cousin|aunt|uncle|neighbou?r|goal|hobby|client|project|allergy)$"
)
_HAS_ONE = re.compile(
    r"\bfavou?rite\b|\b(?:name|number|address|e-?mail|birthday|anniversary|size|colou?r|code|car|bike|phone|laptop|editor|job"
    r"|title|role|salary|budget|weight|timezone|zone|spot|desk|office|room|type)$"
)
_TASTE = re.compile(
    r"^i (?:really |now |no longer |don't |do not )*(?:like|love|enjoy|hate|dislike|prefer|can't stand) (.+)"
)
# How answers should be. These subjects apply to every question.
STYLES = {
    "answer length": r"\b(?:short|brief|concise|detailed|long|thorough)\w* (?:answers|replies|responses)\b",
    "answer form": r"\b(?:answers|replies|responses) (?:as|in|with) (?:bullet|lists?|prose)",
    "units": r"\b(?:metric|imperial) (?:units|system)\b",
}
_FILLERS = {"now", "anymore", "longer", "really", "new", "current", "actually", "please", "fact", "thing"}


def _plain(text: str) -> str:
    return re.sub(r"^(?:actually|now),? ", "", " ".join(text.replace("’", "'").lower().split())).rstrip(".!")


def stems_of(text: str) -> set[str]:
    words = set(
        re.findall(r"\w+", text.casefold().replace("favourite", "favorite").replace("colour", "color"))
    )
    return {re.sub(r"(?<=\w{3})(?:ing|ed|es|e|s)$", "", each) for each in words - STOP_WORDS - _FILLERS}


def people_in(text: str) -> set[str]:
    """Whom else a fact is about."""
    return stems_of(text) & stems_of(_PEOPLE)


def kind_of(text: str) -> Kind:
    return next(
        (kind for kind, pattern in _KINDS.items() if re.search(pattern, _plain(text))), Kind.OBSERVATION
    )


def subject_of(text: str) -> str:
    plain, text = _plain(text), re.sub(r"(?i)^(?:actually|now),? ", "", text.replace("’", "'"))
    if re.search(r"\b(?:and|but) (?:he|she|it|they|i|we|my)\b|[.;] \w", plain):
        return ""  # the rest of it would be lost with the part that is replaced
    known = [name for name, pattern in STYLES.items() if re.search(pattern, plain)]
    if known := known or [name for name, pattern in _SUBJECTS.items() if re.search(pattern, text)]:
        return known[0]
    if taste := _TASTE.match(plain):
        return f"taste {' '.join(sorted(stems_of(taste[1])))}"
    if not (found := re.match(r"(?i)(?:my|our) ([\w'’ -]{1,50}?) is (?:now )?(called |named )?(\S+)", text)):
        return ""
    thing = _plain(found[1])
    is_name = bool(found[2]) or (found[3][0].isupper() and bool(_ROLES.search(thing)))
    if _HAS_MANY.search(re.sub(r"'s name$", "", thing)) or not (is_name or _HAS_ONE.search(thing)):
        return ""
    # "My car is red" says something of the car, and "my car is a Volvo" which one it is.
    if re.search(r"\b(?:car|bike|phone|laptop|job|office|desk|room)$", thing) and not re.match(
        r"an?$|[A-Z\d]", found[3]
    ):
        return ""
    return " ".join(sorted(stems_of(thing) | stems_of("name" * is_name))).replace(
        "nam", "name", int(thing == "name")
    )
