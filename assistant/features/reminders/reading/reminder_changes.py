"""Reads a request to move or reword a reminder."""

from dataclasses import replace

from assistant.base.clock import date_text
from assistant.core.commands.command import Arguments, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.words import Words
from assistant.core.language.grammar import Span
from assistant.core.language.times.moments import Appointment, appointments
from assistant.core.language.times.options import options_for
from assistant.core.language.times.phrases import Phrase
from assistant.core.language.times.values import When
from assistant.features.reminders.like_days import has_like_days
from assistant.features.reminders.reading import REMINDER_WORDINGS
from assistant.features.reminders.reading.new_reminder import whens_in_answer
from assistant.features.reminders.reading.targets import Target, noun_in, pronoun_in, take_target, take_verb
from assistant.features.reminders.reading.wishes import time_arguments

_SIGNS: dict[object, tuple[int, ...]] = {
    "later": (1,),
    "earlier": (-1,),
    # People mean either by these two.
    "back": (1, -1),
    "forward": (-1, 1),
}
_PLAIN_SHIFTS = {("push", "back"): "later", ("put", "back"): "later", ("bring", "forward"): "earlier"}


def read_reminder_change(sentence: Sentence) -> Reading | None:
    words = Words(sentence, REMINDER_WORDINGS)
    noun = noun_in(words)
    verb = take_verb(words, "moving")
    if verb is None and noun is None:
        return _read_correction(words)
    verb = verb or _unknown_verb(words)
    if verb is None or (noun and noun[0] == "timer"):
        return None
    if noun and _makes_a_new_one(words, verb.value, range(verb.end, noun[1].start)):
        return None
    subject = noun[1] if noun else pronoun_in(words)
    rest = range(subject.end if subject else verb.end, words.all.stop)
    rest = range(rest.start, max((run.stop for run in words.runs(rest)), default=rest.start))
    is_named = noun is None or words.word(noun[1].start - 1) not in (
        "the",
        "my",
        "a",
        "that",
        words.word(verb.start),
    )
    ways = _take_shift(words, verb.value, words.word(verb.start))
    ways = ways or _take_new_value(words, rest, verb.value, is_named=is_named)
    _drop_aspect(words, range(verb.end, subject.start if subject else verb.end))
    target = take_target(words) or _implied_target(words, ways)
    if target is None or target.kind == "timer" or (verb.value == "make" and not ways):
        return None
    named = target.arguments(with_kind=target.kind != "any")
    is_known = bool(verb.positions)
    if not ways:
        return words.settle(
            Reading("change_reminder", named, missing="at", sure=is_known and noun is not None)
        )
    first, *others = (replace(way, args=named | way.args, sure=is_known) for way in ways)
    return words.settle(replace(first, doubt="Which do you mean?", others=tuple(others)) if others else first)


def read_new_time(answer: Sentence, known: Arguments) -> Reading | None:
    """Reads the answer to "To when?"."""
    words = Words(answer, REMINDER_WORDINGS)
    said = words.text(words.trimmed(words.all, "around_an_answer"))
    whens = whens_in_answer(words)
    ways = _moves(words, whens, said)
    if not ways:
        return None
    first, *others = (replace(way, args=known | way.args) for way in ways)
    return replace(first, doubt="Which do you mean?", others=tuple(others)) if others else first


def _read_correction(words: Words) -> Reading | None:
    """As in "no, 4 pm", "an hour earlier" and "stop repeating it", right after a reminder was set."""
    is_a_correction = words.find("correcting") is not None
    words.take_all("correcting")
    ways = _take_shift(words, "", "")
    if not ways and words.take("no_more_repeats"):
        ways = [Reading("change_reminder", {"repeat": "never"})]
    elif not ways and is_a_correction:
        said = " ".join(words.text(phrase.positions) for phrase in words.phrases("answer"))
        ways = _moves(words, whens_in_answer(words), said)
    target = _implied_target(words, ways)
    if target is None or not words.has_only("around_an_answer", words.all):
        return None
    first, *others = (replace(way, args={"ids": list(target.ids)} | way.args, sure=True) for way in ways)
    return replace(first, doubt="Which do you mean?", others=tuple(others)) if others else first


def _unknown_verb(words: Words) -> Span | None:
    """The classifier may know a wording that is not listed. Its words are then left over, and asked about."""
    noun = noun_in(words)
    if noun is None or words.has_only("request", range(words.all.start, noun[1].start)):
        return None
    return Span(words.all.start, words.all.start, "change")


def _implied_target(words: Words, ways: list[Reading]) -> Target | None:
    """Right after a reminder was set, "add 10 minutes" and "change to 4 pm" are about that one."""
    last = words.sentence.last
    if last is None or last.kind != "reminder" or len(last.ids) != 1 or not ways or "text" in ways[0].args:
        return None
    return Target("any", ids=last.ids)


def _makes_a_new_one(words: Words, action: object, between: range) -> bool:
    """As "set my alarm to 7" and "add a reminder" do, unlike "make my alarm 8" and "add 5 minutes to it"."""
    verb = words.word(between.start - 1)
    article = words.word(between.start)
    adds_a_length = bool(words.phrases("length", between))
    if action != "make":
        return verb in ("add", "put") and not (adds_a_length or article in ("all", "the", "my"))
    if article not in ("the", "my", "that", "this") or words.find("going_off"):
        return True
    is_a_named_reminder = len(between) > 1 and words.word(between.stop) == "reminder"
    is_an_edit = article in ("that", "this") or words.find("edit_of_a_made_one") is not None
    return not (verb == "make" or is_a_named_reminder or is_an_edit)


def _take_shift(words: Words, action: object, verb: str) -> list[Reading]:
    """As in "an hour later" and "postpone it by 10 minutes"."""
    for phrase in words.phrases("length")[-1:]:
        lead = words.word(phrase.start - 1)
        way = words.find("way")
        named_way = _PLAIN_SHIFTS.get((verb, way.value), way.value) if way else action
        signs = _SIGNS.get(named_way) or ((1, -1) if lead == "by" else ())
        if not (signs and phrase.readings) or lead in ("in", "every") or words.word(phrase.end) == "from":
            continue
        words.use(phrase.positions)
        words.use([phrase.start - 1] if lead in ("by", "for", "to") else [])
        words.take("way")
        return [
            Reading("change_reminder", {"add_seconds": sign * phrase.readings[0].in_seconds})
            for sign in signs
        ]
    return []


def _take_new_value(words: Words, rest: range, action: object, *, is_named: bool) -> list[Reading]:
    """The new time or text. `is_named` says that "to" cannot begin the reminder's own name."""
    if once := words.take("no_more_repeats", rest):
        words.use([once.start - 1] if words.word(once.start - 1) == "to" else [])
        return [Reading("change_reminder", {"repeat": "never"})]
    rest = _without_instead(words, rest)
    if action != "reword" and not words.find("saying", rest):
        for start in _starts_of_a_time(words, rest, action):
            value = words.trimmed(range(start, rest.stop), "before_a_new_time", "after_a_name")
            phrase = words.times.whole("answer", value)
            if phrase and (ways := _moves(words, phrase.readings, words.text(value))):
                words.use(range(start, rest.stop))
                words.take("way", rest)
                return ways
    if action in ("reword", "change") and (ways := _take_text(words, rest, action, is_named=is_named)):
        return ways
    return _take_unled_time(words, rest)


def _without_instead(words: Words, rest: range) -> range:
    """The old time, after "from" or "instead of", stays open, and so names the reminder."""
    if instead := words.take("instead_of", rest):
        return range(rest.start, instead.start)
    return rest


def _starts_of_a_time(words: Words, rest: range, action: object) -> list[int]:
    """After each "to", the last first. After "make" or a pronoun, also at once: "make that 4 pm"."""
    leads = [at for at in rest if words.word(at) in ("to", "until", "till")]
    if any(words.word(at) == "from" for at in rest):
        words.use(at for at in rest if words.word(at) == "from" and words.word(at + 1) != "now")
    in_a_clock = [at for at in leads if words.word(at - 1) in ("quarter", "minutes", "ten", "five", "twenty")]
    leads = [at for at in reversed(leads) if at not in in_a_clock] + in_a_clock
    needs_no_lead = action == "make" or noun_in(words) is None or words.starting("repeating", rest)
    return [*leads, rest.start] if needs_no_lead else leads


def _take_text(words: Words, rest: range, action: object, *, is_named: bool) -> list[Reading]:
    markers = [at for at in rest if words.word(at) in ("to", "as", ":")]
    saying = words.find("saying", rest)
    if saying:
        start = saying.start - 1 if saying.start - 1 in markers else saying.start
    elif markers and (is_named or markers[-1] > rest.start):
        start = markers[0] if is_named else markers[-1]
    elif action == "reword" and is_named:
        start = rest.start
    else:
        return []
    text = words.text(words.trimmed(range(start, rest.stop), "before_a_new_name"))
    holds_a_time = bool(words.phrases("phrase", range(start, rest.stop)))
    words.use(range(start, rest.stop))
    is_plain = bool(saying) or action == "reword" or (is_named and not holds_a_time)
    doubt = "" if is_plain else "Do you mean this?"
    return [Reading("change_reminder", {"text": text}, doubt=doubt)] if text else []


def _take_unled_time(words: Words, rest: range) -> list[Reading]:
    """In "move the dentist reminder for 5 pm", the time may be its new one, or its old one."""
    last: list[Phrase] = [phrase for phrase in words.phrases("phrase", rest) if phrase.end == rest.stop]
    if not last or not any(when.clocks or when.repeat or when.instant for when in last[0].readings):
        return []
    ways = _moves(words, last[0].readings, words.text(last[0].positions))
    words.use(last[0].positions if ways else ())
    return [replace(way, doubt="Do you mean this?") for way in ways]


def _moves(words: Words, whens: tuple[When, ...] | list[When], said: str) -> list[Reading]:
    """The tool reads the `said` words again, since what they leave out stays as it is."""
    now = words.sentence.now
    options = options_for(whens, now)
    has_a_like_day = len(whens) == 1 and whens[0].period is not None and has_like_days(whens[0].period)
    if options.meanings and not options.is_settled and not has_a_like_day:
        keeps_its_hour = not any(when.clocks or when.part or when.instant or when.repeat for when in whens)
        return [_offered(each[0], keeps_its_hour=keeps_its_hour) for each in options.meanings]
    usable = [when for when in whens if not when.is_only_an_ending and not when.shift and not when.since]
    if not options.meanings and usable:  # "today" keeps the reminder's own hour
        options = options._replace(meanings=[tuple(appointments(usable[0], now))])
    if not options.meanings or len(options.meanings[0]) > 1:
        return []
    meaning = options.meanings[0]
    return [Reading("change_reminder", time_arguments(meaning[0]) | {"said": said})]


def _offered(appointment: Appointment, *, keeps_its_hour: bool) -> Reading:
    said = {"said": date_text(appointment.at)} if keeps_its_hour else {}
    return Reading("change_reminder", time_arguments(appointment) | said, doubt="Do you mean this?")


def _drop_aspect(words: Words, between: range) -> None:
    """The "time of" in "change the time of my alarm" is no name."""
    aspect = words.starting("aspect", between)
    if aspect and aspect.end < between.stop:
        words.use(aspect.positions)
    for span in words.spans("aspect"):
        if words.ending("noun", range(words.all.start, span.start)):
            words.use(span.positions)
