"""Reads requests to cancel, skip, dismiss or snooze a reminder or a timer."""

from dataclasses import replace

from assistant.core.commands.command import Arguments, Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.words import Words
from assistant.core.language.grammar import Span
from assistant.core.language.times.moments import iso_time
from assistant.core.language.times.options import options_for
from assistant.core.language.times.phrases import Phrase, TimesIn
from assistant.features.reminders.reading import REMINDER_WORDINGS
from assistant.features.reminders.reading.new_timer import lengths_in
from assistant.features.reminders.reading.targets import Target, noun_in, take_target, take_verb

NOT_LATER = "I can do that only now, not later. Do you mean this?"
UNKNOWN_VERB = "Do you mean this?"


def read_cancel(sentence: Sentence) -> Reading | None:
    words = Words(sentence, REMINDER_WORDINGS)
    if stop_reminding := _read_stop_reminding(words):
        return stop_reminding
    skips = take_verb(words, "skipping")
    cancels = skips or take_verb(words, "cancelling")
    stops = None if cancels else take_verb(words, "stopping")
    if not (cancels or stops) and _takes_another_verb(words):
        return None
    if _takes_time_off(words):
        return None
    _take_turning(words)
    only_once = words.take("once")
    delay = take_delay(words)
    target = take_target(words) or (_take_day_of_the_last(words) if skips else None)
    last = sentence.last
    if target is None and skips and only_once and last and last.kind == "reminder":  # "skip the next one"
        target = Target("any", ids=last.ids)
    if target and target.ids and not target.which and (days := _take_day_of_the_last(words)):
        target = target._replace(which=days.which)  # "cancel it on Friday"
    if target is None or (stops and target.kind != "timer" and not _names_a_day(target, sentence)):
        return None
    words.take_all("stopping")
    args = {"kind": target.kind} | target.arguments("text")
    is_the_next = target.kind != "timer" and target.which.lower().split()[:1] == ["next"]
    if skips or only_once or is_the_next or _names_a_day(target, sentence):
        args["only_next"] = True
    reading = Reading("cancel_reminder", args, sure=bool(cancels or stops))
    if not reading.sure:
        reading = replace(reading, doubt=UNKNOWN_VERB)
    return words.settle(replace(reading, doubt=NOT_LATER) if delay else reading)


def read_dismiss(sentence: Sentence) -> Reading | None:
    words = Words(sentence, REMINDER_WORDINGS)
    silences = take_verb(words, "silencing") or _take_ticking(words)
    stops = take_verb(words, "stopping")
    if not (silences or stops) or _is_for_a_while(words):
        return None
    _take_turning(words)
    delay = take_delay(words)
    target = take_target(words)
    if target is None:  # a bare "stop" or "mute" may be about anything
        words.take("pronoun")
        is_dismissal = (
            silences and words.word(silences.start) == "dismiss" and words.has_only("small", words.all)
        )
        return Reading("dismiss_reminder", sure=True) if is_dismissal else None
    if any(words.word(at) in ("notifications", "alerts") for at in words.all):  # the desktop's, not ours
        return None
    words.take_all("stopping")
    reading = Reading("dismiss_reminder", target.arguments(), sure=True, doubt=NOT_LATER if delay else "")
    return words.settle(reading)


def read_snooze(sentence: Sentence) -> Reading | None:
    words = Words(sentence, REMINDER_WORDINGS)
    is_silenced_for_a_while = noun_in(words) and _is_for_a_while(words) and take_verb(words, "silencing")
    if not (is_silenced_for_a_while or take_verb(words, "snoozing")):
        return None
    words.take_all("again")
    ways = _take_snooze_time(words)
    target = take_target(words) or Target("any")
    words.take("pronoun")
    first, *others = (Reading("snooze_reminder", way | _snoozed(target), sure=True) for way in ways)
    if others:
        first = replace(first, doubt="Which do you mean?", others=tuple(others))
    return words.settle(first)


def take_delay(words: Words) -> Phrase | None:
    """Uses the "in 5 minutes" of "stop the timer in 5 minutes", which names no timer."""
    for phrase in words.phrases():
        if any(when.instant for when in phrase.readings):
            words.use(phrase.positions)
            return phrase
    return None


def _take_day_of_the_last(words: Words) -> Target | None:
    """As in "skip Wednesday", right after a repeat was set."""
    last = words.sentence.last
    phrases = words.phrases()
    if last is None or last.kind != "reminder" or len(phrases) != 1:
        return None
    words.use(phrases[0].positions)
    return Target("any", words.text(phrases[0].positions), ids=last.ids)


def _take_ticking(words: Words) -> Span | None:
    """Uses the verbs of "mark the reminder as done"."""
    state = words.ending("as_done", words.all)
    verb = take_verb(words, "ticking") if noun_in(words) else None
    if verb is None or (words.word(verb.start) == "mark" and state is None):
        return None
    words.use(state.positions if state else ())
    return verb


def _take_turning(words: Words) -> None:
    """Uses the "turn" of "turn the alarm off"."""
    if span := words.starting("turning", words.trimmed(words.all, "small")):
        words.use(span.positions)


def _is_for_a_while(words: Words) -> bool:
    return any(words.word(length.start - 1) == "for" for length in words.phrases("length"))


def _snoozed(target: Target) -> Arguments:
    return target.arguments(with_kind=target.kind != "any")


def _take_snooze_time(words: Words) -> list[Arguments]:
    """Each way to read for how long, or until when."""
    noun = noun_in(words)
    after_noun = range(noun[1].end if noun else words.all.start, words.all.stop)
    for phrase in words.phrases("answer", after_noun)[-1:]:
        whens = [when.until or when for when in phrase.readings]
        is_an_end = (
            words.word(phrase.start) in ("until", "till", "til") or words.word(phrase.start - 1) == "to"
        )
        if is_an_end or (not noun and not any(when.length or when.is_loose for when in whens)):
            options = options_for(whens, words.sentence.now)
            if options.meanings:
                words.use(range(phrase.start - (words.word(phrase.start - 1) == "to"), phrase.end))
                return [{"until": iso_time(meaning[0].at)} for meaning in options.meanings]
    for length in lengths_in(words, after_noun)[-1:]:
        words.use(length.positions)
        if lead := words.ending("before_a_length", range(after_noun.start, length.positions.start)):
            words.use(lead.positions)
        return [{"seconds": seconds} for seconds in length.seconds]
    return [{}]


def _read_stop_reminding(words: Words) -> Reading | None:
    reminding = words.find("reminding_me")
    verb = words.starting("stopping", words.trimmed(words.all, "small"))
    if not (reminding and verb and verb.end == reminding.start):
        return None
    name = words.trimmed(range(reminding.end, words.all.stop), "before_a_name", "after_a_name")
    if words.may_reverse(name):
        return Reading("cancel_reminder", for_model=True)
    target = Target("any", words.text(name))
    once = {"only_next": True} if _names_a_day(target, words.sentence) else {}
    return Reading("cancel_reminder", target.arguments("text") | once, sure=True)


def _takes_another_verb(words: Words) -> bool:
    kinds = ("timer_action", "weak_timer_action", "moving", "making", "silencing", "snoozing", "showing")
    return any(take_verb(words, kind) for kind in kinds)


def _takes_time_off(words: Words) -> bool:
    """As "remove 5 minutes from the timer" does."""
    return any(words.word(length.end) in ("from", "off", "of") for length in words.phrases("length"))


def _names_a_day(target: Target, sentence: Sentence) -> bool:
    """Then only that day's time of a repeat is meant."""
    times = TimesIn(target.which, sentence.now).phrases("answer")
    whens = [when for phrase in times for when in phrase.readings if not when.is_loose or when.days]
    has_days = any(when.days or when.period or when.until or when.length for when in whens)
    return target.kind != "timer" and has_days and not any(when.repeat for when in whens)
