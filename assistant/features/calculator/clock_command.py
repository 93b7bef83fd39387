"""Questions about the time and the date."""

from datetime import datetime

from assistant.base import wordings
from assistant.core.commands.command import Arguments, Command, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import cut, find, only_uses, remove, without_courtesy
from assistant.core.language.times.moments import appointments, iso_time
from assistant.core.language.times.phrases import Phrase, TimesIn, joined
from assistant.core.language.times.values import When
from assistant.features.calculator.places import find_place

_WORDS = wordings.words("calculator", "clock_words")
_PLACE_AFTER_A_TIME = (
    r"(?:(?<=\d)|(?<=[\d ][ap]m)|(?<=noon)) (?:in )?"
    r"(?![ap]m\b|in\b)([^\W\d][\w ]*?)(?=,| (?:what|in|to|here)\b|$)"
)
_FOR_MODEL = Reading("tell_time", for_model=True)


def _read(sentence: Sentence) -> Reading:
    """Takes the moment and the place out of a question, and leaves it to a model if more remains."""
    text, start = _without_source(without_courtesy(sentence.text), sentence.now)
    looks_back = bool(find(r"\b(?:was|since)\b", text))
    times = TimesIn(text, start, looks_back=looks_back, with_holidays=True)
    phrases = [phrase for phrase in times.phrases("moment") if _names_a_moment(phrase)]
    whens = joined(phrases) if phrases else [When()]
    if not whens:
        return _FOR_MODEL
    args = _moment_of(whens[0], start, asks_time=bool(find(r"\b(?:time|clock|hour|late)\b", text)))
    place, rest = _take_place(times.without(phrases), start)
    if place:
        args["place"] = place
    # "How many days are in a year" asks for no date.
    counts_days = "at" in args and args["show"] == "date"
    if not only_uses(rest, _WORDS) or (find(r"\bhow (?:many|long)\b", rest) and not counts_days):
        return _FOR_MODEL
    if counts_days and find(r"\b(?:until|till|how (?:many|long))\b", text):
        args["show"] = "days"
    return Reading("tell_time", args, sure=True)


def _without_source(text: str, now: datetime) -> tuple[str, datetime]:
    """Takes London out of "if it is 3 pm in London, what time is it in Paris?", and gives its present."""
    there = find(_PLACE_AFTER_A_TIME, text)
    if there is None or not find(r"(?:\d|\d ?[ap]m|noon)$", text[: there.start()]):
        return text, now
    if find(r"\b(?:if|when|here|in|to)\b", cut(there)) and (source := find_place(there[1])):
        return cut(there), now.astimezone(source.zone)
    return text, now


def _names_a_moment(phrase: Phrase) -> bool:
    return any(when.days or when.clocks or when.instant for when in phrase.readings)


def _moment_of(when: When, now: datetime, *, asks_time: bool) -> Arguments:
    if when.clocks or when.instant:
        return {"show": "time", "at": iso_time(appointments(when, now)[0].at)}
    args = {"show": "time" if asks_time else "date"}
    if when.days and when.days[0] != now.date():
        args["at"] = when.days[0].isoformat()
    return args


def _take_place(text: str, now: datetime) -> tuple[str, str]:
    """The place or the zone that the text names, and the words that are left."""
    if only_uses(text, _WORDS):
        return "", text
    if named := find(wordings.any_of("calculator", "place"), text) or find(r"^([\w ]+) time$", text):
        place = remove(r"[ ,]+$| (?:if|when) it\b.*", named[1])
        if find_place(place):
            return place.title() if place.islower() else place, cut(named)
    times = TimesIn(text, now)
    for zone in times.phrases("zone"):
        return times.words_of(zone.positions).upper(), times.without([zone])
    return "", text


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
    opening=wordings.any_of("calculator", "asks_the_time"),
    needs=r"time|date|day|hour|clock|year|month|tomorrow|late|calend|\d ?[ap]m",
)
