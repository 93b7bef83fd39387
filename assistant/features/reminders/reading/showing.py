"""Reads a question about the reminders and timers that are set."""

from assistant.core.commands.command import Reading
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.words import Words
from assistant.features.reminders.reading import REMINDER_WORDINGS
from assistant.features.reminders.reading.targets import Target, noun_in, take_target

LONGEST_PLAIN_NAME = 4  # in words; a longer one may be a question about something else


def read_showing(sentence: Sentence) -> Reading | None:
    """Showing harms nothing, so words that are left over only cost it its certainty."""
    words = Words(sentence, REMINDER_WORDINGS)
    noun = noun_in(words)
    if noun is None:
        return _read_without_noun(words)
    before = range(words.all.start, noun[1].start)
    opening = words.trimmed(before, "small")
    if not _may_be_showing(words, before, is_plural=noun[1].value == "several"):
        return None
    asks = bool(words.find("time_left", before) or words.starting("showing", opening)) or _is_a_question(
        words
    )
    is_ours = words.word(noun[1].start) not in ("alert", "alerts", "notification", "notifications")
    is_bare = noun[1].value == "several" and not opening
    words.take_all("time_left")
    after = words.trimmed(range(noun[1].end, words.all.stop))
    if words.has_only("about_showing", after):
        words.use(after)
    _skip_to_its_name(words, before)
    target = take_target(words) or Target("any")
    args = target._replace(all=False, ids=()).arguments(with_kind=target.kind != "any")
    is_known = words.has_only("about_showing", words.all) and len(target.which.split()) <= LONGEST_PLAIN_NAME
    return Reading("list_reminders", args, sure=is_ours and (asks or is_bare) and is_known)


def _read_without_noun(words: Words) -> Reading | None:
    """As in "how much longer?", or "what was I trying to remember?"."""
    if words.take("time_left"):
        last = words.sentence.last
        if not words.has_only("about_time_left", words.all):
            return None
        return Reading("list_reminders", {"kind": "timer"}, sure=last is not None and last.kind == "timer")
    if words.take("due") and _is_a_question(words):  # "what is due today?"
        times = words.phrases()
        words.use(at for phrase in times for at in phrase.positions)
        if not words.has_only("about_showing", words.all):
            return None
        which = " ".join(words.text(phrase.positions) for phrase in times)
        return Reading("list_reminders", {"which": which} if which else {}, sure=True)
    is_about_me = any(words.word(at) in ("i", "me", "my") for at in words.all)
    if not (
        is_about_me and words.find("having_planned") and (words.find("showing") or _is_a_question(words))
    ):
        return None
    days = [words.text(phrase.positions) for phrase in words.phrases()]
    return Reading("list_reminders", {"which": " ".join(days)} if days else {})


def _may_be_showing(words: Words, before: range, *, is_plural: bool) -> bool:
    """Only a question whether there is one speaks of "a" timer. "What is a timer?" is for the model."""
    if words.word(before.start) == "why" or words.starting("how_to", before):
        return False
    if words.find("whether", before):
        return True
    if words.word(before.start) in ("repeat", "get") and not is_plural:
        return False
    if words.starting("changing", words.trimmed(before, "small")):
        return False
    last_words = [words.word(at) for at in before if words.word(at) in ("a", "an", "my", "the", "all", "of")]
    return not last_words or last_words[-1] not in ("a", "an")


def _is_a_question(words: Words) -> bool:
    return words.is_among(words.all.start, "opening_question_words")


def _skip_to_its_name(words: Words, before: range) -> None:
    """In "do I have alarms", the words before the noun are no name."""
    for span in words.spans("about_showing", before):
        is_in_a_time = any(span.start in phrase.positions for phrase in words.times.phrases())
        if words.word(span.start) not in ("next", "s", "'") and not is_in_a_time:
            words.use(span.positions)
