"""Questions about the time and the date."""

from datetime import date, datetime

from assistant.core.commands.command import Arguments, Command, Reading
from assistant.core.commands.when import find_when
from assistant.core.commands.wording import cut, find, only_uses, remove, without_courtesy
from assistant.core.commands.zones import ZONE
from assistant.features.calculator.places import find_place

_WORDS = (
    "what whats s which is it its are was will would be the a time date day days weekday week month year hour clock current "
    "currently right now at moment present exact exactly today todays tell me give show share say says let know i d need want "
    "like to can could you u do does have got please of on and we for full here there local locally my check how many long "
    "until till left fall falls calendar going wondering if happen late information provide find out in from us that when m convert"
)
_FEASTS = {
    "christmas eve": (12, 24),
    "christmas(?: day)?": (12, 25),
    "new year'?s eve": (12, 31),
    "new year(?:'?s)?(?: day)?": (1, 1),
    "halloween": (10, 31),
}
_PLACE = r"\b(?:in|for|at|to) (?:the )?(?!the\b|moment|present)([^\W\d][\w .,'/-]*?)(?:,? (?:right now|now|currently|at the moment|what\b.*|(?:can|tell)\b.*))?$"


def _read(text: str, now: datetime) -> Reading:
    """Takes the moment and the place out of a question, and leaves it to a model if more remains."""
    text = without_courtesy(text).replace("'s ", " s ")
    for name, (month, day) in _FEASTS.items():
        if feast := find(rf"\b{name.replace(chr(39) + '?', ' ?')}\b", text):
            year = now.year + 1 if (month, day) < (now.month, now.day) else now.year
            if find(r"\b(?:was|last)\b", text):
                year -= 1
            text = f"{cut(feast)} on {date(year, month, day)}"
    start = now
    # "If it is 3 pm in London, what time is it in Paris?"
    there = find(r"(?<=[\dmn]) in ([^\W\d][\w ]*?)(?=,| (?:what|in|to|here)\b|$)", text)
    is_source = (
        there
        and find(r"(?:\d|\d ?[ap]m|noon)$", text[: there.start()])
        and find(r"\b(?:if|when|here|in|to)\b", cut(there))
    )
    if there and is_source and (source := find_place(there[1])):
        text = cut(there)
        start = now.astimezone(source.zone)
    when = find_when(text, start)
    args: Arguments = {
        "show": "time" if when.has_clock or find(r"\b(?:time|clock|hour|late)\b", text) else "date"
    }
    if when.at and (when.has_clock or when.at.date() != now.date()):
        args["at"] = when.at.isoformat(timespec="seconds") if when.has_clock else when.at.date().isoformat()
    rest = when.rest
    if not only_uses(rest, _WORDS) and (
        named := find(_PLACE, rest) or find(f"({ZONE})", rest) or find(r"^([\w ]+) time$", rest)
    ):
        place = remove(r"[ ,]+$| (?:if|when) it\b.*", named[1])
        if find_place(place):
            rest = cut(named)
            args["place"] = place.title() if place.islower() else place
    # "How many days are in a year" asks for no date.
    if not only_uses(rest, _WORDS) or (
        find(r"\bhow (?:many|long)\b", rest) and ("at" not in args or args["show"] == "time")
    ):
        return Reading("tell_time", for_model=True)
    return Reading("tell_time", args, sure=True)


COMMAND = Command(
    "tell_time",
    ("tell_time",),
    _read,
    (
        "what time is it",
        "what's the date",
        "what day is it",
        "time in tokyo",
        "what is the time",
        "how many days until friday",
    ),
    opening=r"^(?:time|date)$|^(?:what(?:'s| is) the (?:time|date)|what time|what (?:day|month|year) is it|time in|how many days (?:until|till))\b",
    needs=r"time|date|day|hour|clock|year|month|tomorrow|late|calend|\d ?[ap]m",
)
