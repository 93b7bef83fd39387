"""Reading a fact in English: its kind, and what it is a fact about. Where in doubt, it replaces nothing."""

import re

from assistant.core.search.words import STOP_WORDS
from assistant.features.memory.tables import Kind

_I_AM = r"i(?:'m| am)"
_KINDS = {
    Kind.COMMITMENT: rf"\b(?:promised?|agreed to|committed to|i owe|i(?:'ll| will)|{_I_AM} going to|i (?:have|need) to|i must(?! not)|is due|deadline)\b",
    Kind.GOAL: rf"\b(?:my (?:\w+ )?(?:goal|aim|ambition)|i (?:want|hope|plan|aim|intend)(?! not)|i(?:'d| would) like to|{_I_AM} (?:trying|training|saving|learning))\b",
    Kind.CONSTRAINT: r"\b(?:allergic|allerg(?:y|ies)|intoleran\w+|vegan|vegetarian|coeliac|celiac|diabetic|halal|kosher|budget|i (?:can't|cannot|must not|never|avoid|(?:don't|do not) (?:eat|drink|drive|work)))\b",
    Kind.PROFILE: rf"^(?:my|our|{_I_AM}|i (?:\w+ )?(?:live|moved|work|have|was|speak|use|own|like|love|prefer|hate)|call me)\b",
}
_SUBJECTS = {
    "home": r"^(?:i|we)(?:'ve| have)? (?:now |just |no longer )?(?:live|moved) (?:in|at|to)\b",
    "employer": r"^i (?:now |no longer )?work (?:at|for)\b(?! (?:night|home|weekends?|\d))",
    "occupation": r"^i (?:now )?work as\b",
    "name": r"^call me\b(?! (?:at|on|if|when|back))",
    "age": rf"^{_I_AM} (?:now )?\d\d?(?: years old|$)",
}
_HAS_MANY = re.compile(
    r"\b(?:friend|sister|brother|son|daughter|child|kid|colleague|cousin|aunt|uncle|neighbou?r|goal|hobby|client|project|allergy)$"
)
_HAS_ONE = re.compile(
    r"\bfavou?rite\b|\b(?:name|number|address|e-?mail|birthday|anniversary|size|colou?r|code|car|bike|phone|laptop|editor|job"
    r"|title|role|salary|budget|weight|timezone|zone|spot|desk|office|room|deadline|appointment|flight|type)$"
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


def kind_of(text: str) -> Kind:
    return next(
        (kind for kind, pattern in _KINDS.items() if re.search(pattern, _plain(text))), Kind.OBSERVATION
    )


def subject_of(text: str) -> str:
    plain = _plain(text)
    if known := next(
        (name for name, pattern in (_SUBJECTS | STYLES).items() if re.search(pattern, plain)), ""
    ):
        return known
    if taste := _TASTE.match(plain):
        return f"taste {' '.join(sorted(stems_of(taste[1])))}"
    if not (
        found := re.match(
            r"(?i)(?:actually,? )?(?:my|our) ([\w'’ -]{1,50}?) is (?:now )?(called |named )?(\S+)", text
        )
    ):
        return ""
    thing = _plain(found[1])
    is_name = bool(found[2]) or (found[3][0].isupper() and not _HAS_ONE.search(thing))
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
