"""Turns sound into text phrase by phrase, so that little is left to do when it ends."""

import re

import numpy as np

from assistant.inference.speech.audio import NOTHING, RATE, Samples
from assistant.inference.speech.detector import VoiceDetector
from assistant.inference.speech.languages import UNSPACED
from assistant.inference.speech.pauses import (
    FRAMES_A_SECOND,
    levels_of,
    pauses_in,
    quiet_level,
    quietest_moment,
)
from assistant.inference.speech.whisper import Heard, Hints, Whisper

# The longer a phrase has grown, the shorter the pause that ends it: (seconds spoken, seconds of pause).
PHRASE_ENDS = ((3.5, 0.36), (6, 0.2), (9, 0.1))
SHORTEST_SECONDS, LONGEST_LIVE_SECONDS, LONGEST_SECONDS = 2, 12, 26
GUESS_AFTER_SECONDS = 0.24
REMEMBERED_FRAMES = 20 * FRAMES_A_SECOND
_FULL_STOP = re.compile(r"(?<![ap]\.m)\.+$")
# What Whisper writes for a sound that is no speech.
_SOUNDS = re.compile(r"\[[^\]]*\]|^\([^)]*\)$|^\*[^*]*\*$|[♪\x00-\x1f\x7f-\x9f]")


def joined(before: str, after: str) -> str:
    """Whisper ends each phrase with a full stop. The next one's first letter shows whether it was right."""
    after = after.lstrip(". …") if before else after
    if not (before and after):
        return before or after
    if after[0].islower():
        before = _FULL_STOP.sub("", before)
    return before + ("" if UNSPACED.match(before[-1]) and UNSPACED.match(after[0]) else " ") + after


class Transcript:
    def __init__(
        self, whisper: Whisper, detector: VoiceDetector, language: str | None, words: list[str]
    ) -> None:
        self._whisper, self._detector, self._language, self._words = whisper, detector, language, words
        self.text = ""
        self._pending, self._earlier_levels = NOTHING, NOTHING
        self._guess: tuple[float, list[Heard] | None] = 0, None  # what so many pending seconds say

    @property
    def pending_seconds(self) -> float:
        return len(self._pending) / RATE

    def add(self, samples: Samples) -> None:
        self._pending = np.concatenate([self._pending, samples])

    def make_room(self) -> None:
        """Transcribe what would not fit one window, in long pieces: that is quickest and most exact."""
        while self.pending_seconds > LONGEST_SECONDS:
            levels, pauses = self._listen()
            late = [pause for pause in pauses if LONGEST_SECONDS / 2 < pause[0] < LONGEST_SECONDS - 1]
            start, end = max(late, key=lambda pause: pause[1] - pause[0], default=(0, 0))
            self._commit(_within(start, end) if end else quietest_moment(levels, 15, LONGEST_SECONDS))

    def keep_up(self) -> None:
        """While the user speaks: transcribe the phrases that have ended."""
        self.make_room()
        levels, pauses = self._listen()
        quiet_since = _quiet_since(levels, pauses)
        if any(
            start >= spoken and end - start >= pause for start, end in pauses for spoken, pause in PHRASE_ENDS
        ):
            # The longest pause is the likeliest end of a sentence. One that still lasts leaves nothing to do.
            late = [
                pause
                for pause in pauses
                if pause[0] >= max(SHORTEST_SECONDS, self.pending_seconds - LONGEST_LIVE_SECONDS)
            ]
            start, end = max(late or pauses[-1:], key=lambda pause: pause[1] - pause[0])
            self._commit(_within(start, end), self._guessed(start, end))
        elif self.pending_seconds > LONGEST_LIVE_SECONDS:
            self._commit(quietest_moment(levels, self.pending_seconds - 6, self.pending_seconds))
        elif quiet_since and self._guess[0] < quiet_since <= self.pending_seconds - GUESS_AFTER_SECONDS:
            # That may have been all, and the key is about to come up.
            self._guess = self.pending_seconds, self._hear(self._pending, hurried=True)

    def finish(self) -> None:
        self.make_room()
        quiet_since = _quiet_since(*self._listen())
        self._commit(
            self.pending_seconds + 1,
            self._guessed(quiet_since, self.pending_seconds) if quiet_since else None,
        )

    def _listen(self) -> tuple[Samples, list[tuple[float, float]]]:
        levels = levels_of(self._pending)
        return levels, pauses_in(levels, quiet_level(np.concatenate([self._earlier_levels, levels])))

    def _guessed(self, start: float, end: float) -> list[Heard] | None:
        """What was said up to this pause, if that was guessed during it."""
        return self._guess[1] if start <= self._guess[0] <= end + 1 / FRAMES_A_SECOND else None

    def _commit(self, seconds: float, known: list[Heard] | None = None) -> None:
        phrase, self._pending = np.split(self._pending, [int(seconds * RATE)])
        self._earlier_levels = np.concatenate([self._earlier_levels, levels_of(phrase)])[-REMEMBERED_FRAMES:]
        self._guess = 0, None
        self._adopt(known or self._hear(phrase) or [])

    def _hear(self, samples: Samples, *, hurried: bool = False) -> list[Heard] | None:
        hints, parts = Hints(self._language, self._words, _FULL_STOP.sub("", self.text)), []
        while len(samples) and (speech := self._detector.find_speech(samples)):
            if (heard := self._whisper.transcribe(speech, hints, hurried=hurried)) is None:
                return None
            parts.append(heard)
            samples = speech.samples[heard.covers :]
        return parts

    def _adopt(self, heard: list[Heard]) -> None:
        for each in heard:
            text = " ".join(_SOUNDS.sub("", each.text).split())
            if any(map(str.isalnum, text)):
                self.text, self._language = joined(self.text, text), each.language


def _within(start: float, end: float) -> float:
    """Where to cut a pause, so that the soft ends of the words around it stay with them."""
    return min((start + end) / 2, start + 0.3)


def _quiet_since(levels: Samples, pauses: list[tuple[float, float]]) -> float | None:
    return pauses[-1][0] if pauses and pauses[-1][1] == len(levels) / FRAMES_A_SECOND else None
