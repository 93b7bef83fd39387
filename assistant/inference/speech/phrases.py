"""Turns a long sound into phrases with their times, each soon after it is said. It keeps only seconds."""

from dataclasses import replace
from functools import reduce
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from assistant.inference.speech.audio import NOTHING, RATE, Samples
from assistant.inference.speech.detector import MARGIN, VoiceDetector
from assistant.inference.speech.joining import joined, without_full_stop
from assistant.inference.speech.pauses import levels_of, pauses_in, quiet_level, quietest_moment
from assistant.inference.speech.transcript import cut_in, heard_in, words_in
from assistant.inference.speech.whisper import Hints, Whisper

ENDING_PAUSE = int(0.9 * RATE)
LONGEST = 9 * RATE  # of a phrase, and so about as far as the text is behind
EARLIEST_CUT_SECONDS = 4
SURE_OF_THE_LANGUAGE = 4 * RATE  # after a phrase so long
SILENT = 1e-4


class Phrase(NamedTuple):
    """What was said between two times, which are seconds from the beginning."""

    start: float
    end: float
    text: str


class Phraser:
    """The phrases of one voice, or of one side of a call."""

    def __init__(self, whisper: Whisper, detector: VoiceDetector, hints: Hints) -> None:
        self._whisper = whisper
        self._detector = detector
        self._hints = hints
        self._may_change = hints.may_be_another or hints.language is None  # its language, as people join
        self._pending = NOTHING
        self._done = 0  # samples before the pending ones
        self.speaks_since: float | None = None  # in a phrase that has not ended

    def add(self, samples: Samples, *, last: bool = False) -> list[Phrase]:
        """Returns the phrases that have ended."""
        self._pending = np.concatenate([self._pending, samples])
        phrases = []
        while cut := self._next_cut(last=last):
            phrases.append(self._transcribe(*cut))
        return [phrase for phrase in phrases if phrase.text]

    def _next_cut(self, *, last: bool) -> tuple[int, int] | None:
        """Where the first pending phrase begins and ends, if it has ended. Silence before it is dropped."""
        self.speaks_since = None
        while not (stretches := self._stretches()):
            if len(self._pending) <= LONGEST:
                self._drop(len(self._pending) - ENDING_PAUSE)
                return None
            self._drop(LONGEST - ENDING_PAUSE)
        start, end = stretches[0]
        if start > 2 * MARGIN:
            self._drop(start - MARGIN)
            return self._next_cut(last=last)
        seen = min(len(self._pending), LONGEST)
        if seen - end >= ENDING_PAUSE or (last and len(self._pending) <= LONGEST):
            return start, min(end + MARGIN, seen)
        if len(self._pending) > LONGEST:
            return start, _best_cut(self._pending[:LONGEST])
        self.speaks_since = (self._done + start) / RATE
        return None

    def _stretches(self) -> list[tuple[int, int]]:
        window = self._pending[:LONGEST]
        if np.abs(window).max(initial=0) < SILENT:
            return []
        return self._detector.stretches(window, ENDING_PAUSE)

    def _transcribe(self, start: int, end: int) -> Phrase:
        parts = heard_in(self._pending[:end], self._whisper, self._detector, self._hints) or []
        text = reduce(joined, filter(None, map(words_in, parts)), "")
        phrase = Phrase((self._done + start) / RATE, (self._done + end) / RATE, text)
        self._drop(end)
        if text:
            self._hints = replace(self._hints, before=without_full_stop(text))
        if text and end - start >= SURE_OF_THE_LANGUAGE:
            self._hints = replace(self._hints, language=parts[0].language, may_be_another=self._may_change)
        return phrase

    def _drop(self, count: int) -> None:
        count = min(max(count, 0), len(self._pending))
        self._pending = self._pending[count:]
        self._done += count


def _best_cut(samples: Samples) -> int:
    """In the longest late pause, which is the likeliest end of a sentence."""
    levels = levels_of(samples)
    late = [pause for pause in pauses_in(levels, quiet_level(levels)) if pause.start > EARLIEST_CUT_SECONDS]
    if late:
        return int(cut_in(max(late, key=attrgetter("seconds"))) * RATE)
    return int(quietest_moment(levels, EARLIEST_CUT_SECONDS, len(samples) / RATE) * RATE)
