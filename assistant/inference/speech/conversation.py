"""Writes down both sides of a call: the microphone's, and that of the computer's own sound."""

import re
from collections import deque
from collections.abc import Callable
from difflib import SequenceMatcher

import numpy as np

from assistant.inference.speech.audio import NOTHING, RATE, Resampler, Samples
from assistant.inference.speech.echo import REACH, EchoRemover
from assistant.inference.speech.phrases import Phrase, Phraser

STEP = RATE  # the least that is worked on at once
MEASURED = 6 * RATE  # of the microphone's sound, from which the room's echo is worked out
OUT_OF_STEP = int(0.7 * RATE)  # a device that is so far behind the clock has lost some sound
ABSENT = 3 * RATE  # and one that is so far behind is not connected
# A phrase of the microphone's is an echo if the other side said so much of it, during so much of its time.
SAME_WORDS = 0.6
SAME_TIME = 0.7
PHRASES_REMEMBERED = 8


class Track:
    """The last seconds of one device's sound, placed on the call's clock."""

    def __init__(self) -> None:
        self._samples = NOTHING
        self._first = 0
        self._rate = RATE
        self._resampler = Resampler(RATE)

    @property
    def end(self) -> int:
        return self._first + len(self._samples)

    def add(self, frames: Samples, rate: int, ends_at: float) -> None:
        if rate != self._rate:
            self._rate = rate
            self._resampler = Resampler(rate)
        samples = self._resampler.convert(frames, last=False)
        begins = int(ends_at * RATE) - len(samples)
        if not self.end or begins - self.end > OUT_OF_STEP:
            self.fill_up_to(begins)
        self._samples = np.concatenate([self._samples, samples])

    def fill_up_to(self, end: int) -> None:
        """With silence."""
        self._samples = np.pad(self._samples, (0, max(end - self.end, 0)))

    def between(self, start: int, end: int) -> Samples:
        """What it does not have is silence."""
        known = self._samples[max(start - self._first, 0) : max(end - self._first, 0)]
        before = min(max(self._first - start, 0), end - start)
        return np.pad(known, (before, end - start - before - len(known)))

    def forget_before(self, start: int) -> None:
        count = min(max(start - self._first, 0), len(self._samples))
        self._samples = self._samples[count:]
        self._first += count


class Conversation:
    """The microphone also hears the loudspeakers. Those words are the other side's, and come only once."""

    def __init__(self, new_phraser: Callable[[], Phraser]) -> None:
        self.microphone = Track()
        self.speakers = Track()
        self._me = new_phraser()
        self._them = new_phraser()
        self._echo = EchoRemover()
        self._done = 0  # samples
        self._theirs: deque[Phrase] = deque(maxlen=PHRASES_REMEMBERED)
        self._held: list[Phrase] = []  # until the other side's words of the same time are known

    def advance(self, *, last: bool) -> tuple[list[Phrase], list[Phrase]]:
        """Returns the phrases that have ended: the microphone's, and the speakers'."""
        newest = max(self.microphone.end, self.speakers.end)
        for track in (self.microphone, self.speakers):
            track.fill_up_to(newest - ABSENT)
        ready = newest if last else min(self.microphone.end, self.speakers.end - REACH)
        mine: list[Phrase] = []
        theirs: list[Phrase] = []
        while ready - self._done >= STEP or last:
            end = min(ready, self._done + MEASURED // 2)
            is_the_end = last and end == ready
            theirs += self._hear_speakers(end, last=is_the_end)
            mine += self._hear_microphone(end, last=is_the_end)
            self._done = end
            if is_the_end:
                break
        for track in (self.microphone, self.speakers):
            track.forget_before(self._done - MEASURED - REACH)
        return mine, theirs

    def _hear_speakers(self, end: int, *, last: bool) -> list[Phrase]:
        phrases = self._them.add(self.speakers.between(self._done, end), last=last)
        self._theirs.extend(phrases)
        return phrases

    def _hear_microphone(self, end: int, *, last: bool) -> list[Phrase]:
        start = end - MEASURED
        ahead = min(
            self.microphone.end, end + REACH // 2
        )  # so that a word's beginning is judged with its rest
        played = self.speakers.between(start - REACH, ahead + REACH)
        clean = self._echo.clean(self.microphone.between(start, ahead), played)
        self._held += self._me.add(clean[self._done - start : end - start], last=last)
        released = []
        while self._held and not self._may_yet_be_an_echo(self._held[0]):
            released.append(self._held.pop(0))
        return [phrase for phrase in released if not self._is_an_echo(phrase)]

    def _may_yet_be_an_echo(self, phrase: Phrase) -> bool:
        since = self._them.speaks_since
        if since is None or since >= phrase.end:
            return False
        return _share_during(phrase, [*self._theirs, Phrase(since, phrase.end, "")]) >= SAME_TIME

    def _is_an_echo(self, phrase: Phrase) -> bool:
        """For what gets past the remover, as where a microphone's own filters distort the echo."""
        during = [theirs for theirs in self._theirs if _share_during(phrase, [theirs]) > 0]
        if _share_during(phrase, during) < SAME_TIME:
            return False
        words = _words_of(phrase.text)
        their_words = _words_of(" ".join(theirs.text for theirs in during))
        matches = SequenceMatcher(None, words, their_words, autojunk=False).get_matching_blocks()
        return sum(match.size for match in matches) >= SAME_WORDS * len(words)


def _share_during(phrase: Phrase, others: list[Phrase]) -> float:
    shared = sum(max(min(phrase.end, other.end) - max(phrase.start, other.start), 0) for other in others)
    return shared / (phrase.end - phrase.start)


def _words_of(text: str) -> list[str]:
    return re.findall(r"\w+", text.casefold())
