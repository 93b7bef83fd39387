"""Reads a request to pause, resume, restart, lengthen, shorten or name a timer."""

from dataclasses import replace

from assistant.core.commands.command import Arguments, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.words import Words
from assistant.features.reminders.reading import REMINDER_WORDINGS
from assistant.features.reminders.reading.endings import NOT_LATER, take_delay
from assistant.features.reminders.reading.new_timer import SaidLength, lengths_in
from assistant.features.reminders.reading.targets import Target, noun_in, take_target, take_verb

_SWITCHES: dict[object, Arguments] = {
    "pause": {"paused": True},
    "resume": {"paused": False},
    "restart": {"restart": True},
}
_SIGNS: dict[object, int] = {"add": 1, "subtract": -1}


def read_timer_change(sentence: Sentence) -> Reading | None:
    words = Words(sentence, REMINDER_WORDINGS)
    noun = noun_in(words)
    if noun and (noun[0] != "timer" or _is_a_new_one(words, noun[1].start)):
        return None
    verb = take_verb(words, "timer_action")
    weak_verb = None if verb else take_verb(words, "weak_timer_action")
    action = next((found.value for found in (verb, weak_verb) if found), "")
    if not action and noun is None and words.take("correcting"):  # "no, 10 minutes"
        action = "correct"
    delay = take_delay(words)
    pause_length = _take_length(words) if action == "pause" else None
    ways = _take_changes(words, action, is_plain=verb is not None)
    target = take_target(words) or _implied_target(words, ways)
    if target is None or target.kind != "timer" or not ways:
        return None
    words.take_all("with_a_length")
    named = target.arguments(with_kind=False)
    first, *others = (Reading("change_timer", named | way, sure=True) for way in ways)
    if not ways[0]:
        first = replace(first, missing=action if action in _SIGNS else "change")
    elif others:
        first = replace(first, doubt="Which do you mean?", others=tuple(others))
    elif delay:
        first = replace(first, doubt=NOT_LATER)
    elif pause_length:
        first = replace(first, doubt="It stays paused until you resume it. Do you mean this?")
    return words.settle(first)


def read_length_for(action: str, answer: Sentence, known: Arguments) -> Reading | None:
    """Reads the answer to "By how much?" or "To how long?"."""
    words = Words(answer, REMINDER_WORDINGS)
    ways = _take_changes(words, action, is_plain=True)
    words.take_all("with_a_length")
    if not ways or not ways[0] or not words.has_only("around_an_answer", words.all):
        return None
    return Reading("change_timer", known | ways[0])


def _is_a_new_one(words: Words, noun_start: int) -> bool:
    """So it is in "a 5 minute timer", where no "the" or "to" stands between the "a" and the noun."""
    for position in reversed(range(words.all.start, noun_start)):
        if words.word(position) in ("a", "an", "new", "another"):
            return True
        if words.word(position) in ("the", "my", "this", "that", "to", "from", "off", "on"):
            return False
    return words.word(words.all.start) == "add"


def _implied_target(words: Words, ways: list[Arguments]) -> Target | None:
    """Only a timer is meant by a bare "add 30 seconds", and by "resume" after one. "Pause" is the music's."""
    last = words.sentence.last
    follows_a_timer = last is not None and last.kind == "timer"
    if not ways or not ways[0] or (last and last.kind == "reminder"):
        return None
    adds_a_length = "add_seconds" in ways[0] and bool(words.times.phrases("length"))
    if not adds_a_length and not (follows_a_timer and ways[0] != _SWITCHES["pause"]):
        return None
    words.take_all("with_a_length")
    if not words.has_only("small", words.all):
        return None
    return Target("timer", ids=last.ids if last and follows_a_timer and len(last.ids) == 1 else ())


def _take_changes(words: Words, action: object, *, is_plain: bool) -> list[Arguments]:
    """Each way to read what is to change. With none it is no change, and an empty one lacks its length."""
    if action == "name":
        return _take_label(words)
    if action == "start":
        return _take_starting_again(words)
    switch = _SWITCHES.get(action, {})
    if switch:
        words.take_all("again")
        if second_verb := words.take("and_add"):
            action = second_verb.value
        elif action != "restart":
            return [switch]
    length = _take_length(words)
    if length is None:
        return [switch] if is_plain else []
    return [switch | way for way in _length_changes(words, action, length, is_plain=is_plain)]


def _take_label(words: Words) -> list[Arguments]:
    noun = noun_in(words)
    target = noun[1] if noun else words.find("pronoun")
    if target is None:
        return []
    rest = range(target.end, words.all.stop)
    rest = range(rest.start, next((at for at in rest if words.word(at) in ("and", "then")), rest.stop))
    label = words.text(words.trimmed(rest, "before_a_new_name"))
    words.use(rest)
    return [{"label": label}] if label else []


def _take_starting_again(words: Words) -> list[Arguments]:
    """To "start it again" is to go on with it, or to begin anew."""
    again = words.take("again")
    if again is None:
        return []
    words.take_all("making")
    return (
        [_SWITCHES[again.value]] if again.value in _SWITCHES else [_SWITCHES["resume"], _SWITCHES["restart"]]
    )


def _take_length(words: Words) -> SaidLength | None:
    """Not the one that names the timer, as in "the 10 minute timer" and "instead of 15 minutes"."""
    lengths = []
    for length in lengths_in(words):
        before = words.word(length.positions.start - 1)
        if before == "from" or (before == "of" and words.word(length.positions.start - 2) == "instead"):
            words.use(range(length.positions.start - 1, length.positions.stop))
        elif before not in ("the", "my") and not words.starting(
            "timer", range(length.positions.stop, words.all.stop)
        ):
            lengths.append(length)
    if not lengths:
        return None
    length = lengths[-1]
    start = length.positions.start
    while words.is_open(start - 1) and words.word(start - 1) in ("to", "by", "for", "a", "another"):
        start -= 1
    positions = range(start, length.positions.stop)
    words.use(positions)
    return length._replace(positions=positions)


def _length_changes(words: Words, action: object, length: SaidLength, *, is_plain: bool) -> list[Arguments]:
    said = [words.word(position) for position in length.positions]
    more = words.take("more")
    sign = _SIGNS.get(action) if is_plain or words.word(length.positions.stop) in ("from", "off") else None
    if more or {"more", "extra", "additional", "another"} & set(said):
        is_less = sign == -1 or (more is not None and more.value == -1)
        sign = -1 if is_less else 1
    elif (said[0] == "to" and (is_plain or noun_in(words) is None)) or action == "restart":
        return [{"seconds": seconds} for seconds in length.seconds]
    if sign:
        return [{"add_seconds": sign * seconds} for seconds in length.seconds]
    seconds = length.seconds[0]
    if said[0] == "by":
        return [{"add_seconds": seconds}, {"add_seconds": -seconds}]
    is_a_follow_up = noun_in(words) is None
    return [{"seconds": seconds}] if action in ("change", "correct") and (is_plain or is_a_follow_up) else []
