"""Finds what a request means that corrects itself, as "call Ann at 2, actually 3" does."""

from itertools import combinations
from typing import NamedTuple

from assistant.base import wordings
from assistant.core.commands.sentence import Sentence
from assistant.core.commands.wording import WORDINGS, find, has_several_clauses
from assistant.core.language.times.phrases import Phrase, TimesIn


class Correction(NamedTuple):
    """The request as it would have been with no slip."""

    text: str
    is_of_a_time: bool
    afterwards: str  # all that follows the "actually", which may be a request of its own


def correction_in(sentence: Sentence) -> Correction | None:
    """A time takes the place of the last time of its kind. After a pause, a word takes that of a word."""
    marker = find(wordings.any_of(WORDINGS, "correcting"), sentence.text)
    if marker is None:
        return None
    before = sentence.text[: marker.start()]
    afterwards = sentence.text[marker.end() :]
    earlier = sentence.saying(before).times
    ends_with_a_time = any(phrase.end == len(earlier.tokens) for phrase in earlier.phrases("answer"))
    has_a_pause = not marker[0].startswith(" ")
    if not (has_a_pause or ends_with_a_time):  # as in "it is actually Friday"
        return None
    if text := _with_the_new_time(earlier, sentence.saying(afterwards).times):
        return Correction(text, is_of_a_time=True, afterwards=afterwards)
    kept = before.rpartition(" ")[0]
    if not (kept and has_a_pause) or has_several_clauses(f", {afterwards}"):  # as in "sorry, I am late"
        return None
    return Correction(f"{kept} {afterwards}", is_of_a_time=False, afterwards=afterwards)


def _with_the_new_time(before: TimesIn, after: TimesIn) -> str:
    new = next((phrase for phrase in after.phrases("answer") if phrase.start == 0), None)
    times = before.phrases("answer")
    if new is None or not times:
        return ""
    old = _last_like(before, times, new, is_led=_is_led(after, 0)) or times[-1].positions
    start = before.tokens[old.start].start
    end = before.tokens[old.stop - 1].end
    new_words = after.words_of(new.positions)
    return before.text[:start] + new_words + before.text[end:] + after.text.partition(new_words)[2]


def _last_like(before: TimesIn, times: list[Phrase], new: Phrase, *, is_led: bool) -> range | None:
    """The "6" of "for 6 tomorrow" where the new time is "6:30", and the "tomorrow" where it is "Friday"."""
    for time in reversed(times):
        pieces = [range(start, stop) for start, stop in combinations(range(time.start, time.end + 1), 2)]
        for piece in sorted(pieces, key=len, reverse=True):
            old = before.whole("answer", piece)
            if old and _kinds_of(old) & _kinds_of(new) and (is_led or not _is_led(before, piece.start)):
                return old.positions
    return None


def _kinds_of(phrase: Phrase) -> set[tuple[bool, ...]]:
    """For each reading, whether it gives a day, an hour, a length and a repeat."""
    return {
        (bool(when.days or when.period), bool(when.clocks or when.part), bool(when.length), bool(when.repeat))
        for when in phrase.readings
    }


def _is_led(times: TimesIn, position: int) -> bool:
    return times.tokens[position].word in wordings.words(WORDINGS, "before_a_time_words")
