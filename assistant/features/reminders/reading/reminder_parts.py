"""Cuts a request for a reminder into its text and its times, or into two such requests."""

from typing import NamedTuple

from assistant.base.errors import InvalidInput
from assistant.core.commands.words import Words
from assistant.core.language.times.given import NO_SUCH_TIME
from assistant.core.language.times.phrases import Phrase, joined, speaks_of_time
from assistant.features.reminders.reading.own_times import Role, by_the_tagger, role_of

_JOINTS = ("and", "then", ",", ";", "&")


class Part(NamedTuple):
    """One reminder: the tokens of its text, of which those in its `times` are none."""

    text: range
    times: tuple[Phrase, ...]
    is_marked: bool  # a word such as "to" stands before its text


def lead_of(words: Words, within: range) -> Part:
    """Finds where the text begins, and the times before it: "tomorrow at 5 to | call Ann"."""
    times = []
    rest = within
    after_times = within
    follows_a_noun = any(words.is_among(at, "noun_words") for at in range(words.all.start, within.start))
    while rest:
        going_on = words.starting("going_on" if follows_a_noun else "once_more", rest)
        if phrase := _time_at_start(words, rest, may_be_bare=follows_a_noun):
            times.append(phrase)
            rest = after_times = range(phrase.end, rest.stop)
        elif going_on:
            rest = range(going_on.end, rest.stop)
        elif words.word(rest.start) in (*_JOINTS, ".", "?", "!"):
            is_first = rest == after_times
            rest = rest[1:]
            after_times = rest if is_first else after_times
        else:
            break
    # What looked like wording is the text's own where more words follow: "a reminder to ring mum".
    marker = words.starting("before_the_text", rest)
    if marker and words.word(marker.start) == "-" and words.sentence.tokens[marker.start].is_glued:
        marker = None
    if rest and not marker:
        rest = after_times
        marker = words.starting("before_the_text", words.trimmed(rest, "for_me"))
    text = range(marker.end, rest.stop) if marker else rest
    return Part(words.trimmed(text), tuple(times), is_marked=bool(marker))


def _time_at_start(words: Words, within: range, *, may_be_bare: bool) -> Phrase | None:
    """After "alarm", a bare "7" is a time too, unless a text goes on right after it."""
    for phrase in words.times.phrases("phrase", within)[:1]:
        if words.word(phrase.end - 1) == "one" and words.word(phrase.end) in ("for", "at"):  # "and one for 8"
            return _time_at_start(words, range(within.start, phrase.end - 1), may_be_bare=may_be_bare)
        if _is_an_offset(words, phrase):
            return None
        if phrase.start == within.start:
            return phrase
    for phrase in words.times.phrases("answer", within)[:1]:
        is_bare = any(when.is_loose for when in phrase.readings)
        is_a_time = words.word(phrase.start) not in ("one", "the", "second") and (may_be_bare or not is_bare)
        if phrase.start == within.start and is_a_time and words.word(phrase.end) in ("", "to", "that", ","):
            return phrase
    return None


def _is_an_offset(words: Words, phrase: Phrase) -> bool:
    """As is "an hour before my flight", whose time is not known."""
    is_a_length = any(when.is_only_an_ending for when in phrase.readings)
    return is_a_length and words.word(phrase.end) in ("before", "after", "prior", "ahead")


def ways_to_read(words: Words, lead: Part) -> list[Part]:
    """The part with the times in its text that are its own. More than one way is a question."""
    has_time = any(not _is_an_ending(phrase) for phrase in lead.times)
    phrases = [_without_particle(words, phrase) for phrase in words.times.phrases("phrase", lead.text)]
    roles = {phrase: role_of(words, phrase, lead.text, has_time=has_time) for phrase in phrases}
    own = [phrase for phrase in phrases if roles[phrase] is Role.WHEN]
    if not all(phrase.readings for phrase in (*lead.times, *own)):
        raise InvalidInput(NO_SUCH_TIME)
    ways = _ways_to_join(lead.times, own)
    first = ways[0]
    for phrase in phrases:
        if roles[phrase] is Role.UNSURE and joined([*first, phrase]):
            ways.insert(len(ways) if first else 0, (*first, phrase))
        elif roles[phrase] is Role.TEXT and _is_its_ending(phrase, first, lead.text):
            ways = [(*way, phrase) for way in ways]
    ways = [narrowed for way in ways for narrowed in _with_and_without_number(words, way, lead)]
    return [lead._replace(times=way) for way in dict.fromkeys(ways)]


def _ways_to_join(ahead: tuple[Phrase, ...], own: list[Phrase]) -> list[tuple[Phrase, ...]]:
    if not own:
        return [ahead]
    if not ahead:
        return [tuple(own)] if joined(own) else [(phrase,) for phrase in reversed(own)]
    taken = ahead
    for phrase in reversed(own):
        if joined([*taken, phrase]):
            taken = (*taken, phrase)
    # In "at 5 to prepare the talk on Friday", the day may be the talk's.
    has_hour = any(when.clocks for phrase in ahead for when in phrase.readings)
    adds_a_day = any(when.days or when.period for phrase in taken[len(ahead) :] for when in phrase.readings)
    return [taken, ahead] if has_hour and adds_a_day else [taken]


def _is_an_ending(phrase: Phrase) -> bool:
    return all(when.is_only_an_ending and not when.length for when in phrase.readings)


def _is_its_ending(phrase: Phrase, times: tuple[Phrase, ...], text: range) -> bool:
    """As "until June" is in "every day to stretch until June"."""
    only_ends = bool(phrase.readings) and all(when.is_only_an_ending for when in phrase.readings)
    return only_ends and bool(times) and phrase.end == text.stop and bool(joined([*times, phrase]))


def _without_particle(words: Words, phrase: Phrase) -> Phrase:
    """In "turn the heating on tomorrow", the "on" is the text's."""
    is_particle = words.word(phrase.start) == "on" and words.word(phrase.start + 1) in ("today", "tomorrow")
    return phrase._replace(start=phrase.start + 1) if is_particle else phrase


def _with_and_without_number(words: Words, way: tuple[Phrase, ...], lead: Part) -> list[tuple[Phrase, ...]]:
    """In "read chapter 5 tomorrow" and "a table for 8 tomorrow", the number may be an hour, or the text's."""
    for phrase in way:
        may_be_a_count = words.word(phrase.start) == "for"
        begins_bare = speaks_of_time(words.sentence.tokens[phrase.start])
        is_loose = begins_bare and all(when.is_loose for when in phrase.readings)
        if phrase in lead.times or not (is_loose or may_be_a_count):
            continue
        shorter = words.times.phrases("phrase", phrase.positions[2 if may_be_a_count else 1 :])
        if not shorter or any(when.clocks for when in shorter[-1].readings):
            continue
        without = tuple(shorter[-1] if other is phrase else other for other in way)
        if may_be_a_count:
            return [without, way]
        role = by_the_tagger(words, range(phrase.start, shorter[-1].start))
        return {Role.WHEN: [way], Role.TEXT: [without], Role.UNSURE: [without, way]}[role]
    return [way]


def joint_between_two(words: Words, within: range) -> tuple[int, bool] | None:
    """Where a second reminder with a time of its own begins, and whether that is plain to see."""
    lead = lead_of(words, within)
    in_text = words.times.phrases("phrase", lead.text)
    own = [phrase for phrase in in_text if _may_begin_a_part(words, phrase, lead.text)]
    times = [*lead.times, *own]
    for count in range(1, len(times)):
        if joined(times[: count + 1]) or not times[count].readings:
            continue
        # In "… on Friday and tomorrow at 7 to call", the grammar took the joint for a part of one time.
        inner = [at for at in times[count].positions if words.word(at) == "and"]
        if inner and words.word(times[count].end) == "to":
            return inner[-1], False
        between = range(times[count - 1].end, times[count].start)
        joints = [at for at in between if words.word(at) in _JOINTS]
        if not joints:
            continue
        if joints[0] == between.start:
            return joints[0], True
        is_led_by_time = not lead_of(words, range(joints[-1], times[count].end)).text
        return joints[-1] if is_led_by_time else joints[0], is_led_by_time
    return None


def _may_begin_a_part(words: Words, phrase: Phrase, text: range) -> bool:
    is_after_joint = words.word(phrase.start - 1) in _JOINTS
    return is_after_joint or role_of(words, phrase, text, has_time=False) is Role.WHEN


def text_of(words: Words, part: Part) -> str:
    """The part's text, with every word that its times do not use. It is empty where it says nothing."""
    pieces = []
    start = part.text.start
    for phrase in sorted(phrase for phrase in part.times if phrase.start in part.text):
        pieces.append(range(start, phrase.start))
        start = phrase.end
    pieces.append(range(start, part.text.stop))
    pieces = [words.trimmed(piece) for piece in pieces]
    if all(words.has_only("no_text", piece) for piece in pieces):
        return ""
    return " ".join(words.text(piece) for piece in pieces if piece)
