"""Turns sound into text phrase by phrase, so that little is left to do when it ends.

Each cut can cost a word or a mark, so the phrases are heard again as one while the user speaks on.
"""

import re
from dataclasses import dataclass, replace
from functools import reduce
from operator import attrgetter

import numpy as np

from assistant.inference.speech.audio import NOTHING, RATE, Samples
from assistant.inference.speech.detector import VoiceDetector
from assistant.inference.speech.joining import joined, without_full_stop
from assistant.inference.speech.pauses import (
    FRAMES_A_SECOND,
    Pause,
    levels_of,
    pauses_in,
    quiet_level,
    quietest_moment,
)
from assistant.inference.speech.whisper import Heard, Hints, Whisper

# The longer a phrase has grown, the shorter the pause that ends it: (seconds spoken, seconds of pause).
PHRASE_ENDS = ((3.5, 0.36), (6, 0.2), (9, 0.1))
# The lengths of a phrase.
SHORTEST_SECONDS = 2
LONGEST_LIVE_SECONDS = 12
LONGEST_SECONDS = 26
# Speech with no pause is cut at its quietest moment: so late in a long piece, and so near the end when live.
EARLIEST_CUT_SECONDS = 15
LIVE_CUT_WITHIN_SECONDS = 6
SOFT_END_SECONDS = 0.3  # for which a word may sound on into a pause
GUESS_AFTER_SECONDS = 0.24
# Into a new phrase. Sooner, the key may be about to come up, and later, the machine is not keeping up.
HEARD_AGAIN_FROM_SECONDS = 0.3
HEARD_AGAIN_UNTIL_SECONDS = 3
LEAST_SHARE_KEPT = 0.85  # of the phrases' characters. With fewer, Whisper has skipped some.
REMEMBERED_FRAMES = 20 * FRAMES_A_SECOND
# What Whisper writes for a sound that is no speech.
_SOUNDS = re.compile(r"\[[^\]]*\]|^\([^)]*\)$|^\*[^*]*\*$|[♪\x00-\x1f\x7f-\x9f]")


@dataclass(frozen=True)
class _EarlyHearing:
    """What the first so many pending seconds say, transcribed in a pause that might have been the end."""

    seconds: float = 0
    heard: list[Heard] | None = None


@dataclass(frozen=True)
class _Stretch:
    """The latest phrases, as many as fit one window."""

    samples: Samples
    text_before: str
    has_cuts: bool = False  # it has not been heard as one


class Transcript:
    """The text of a sound that arrives in parts. Sound is pending until its phrase has been transcribed."""

    def __init__(
        self,
        whisper: Whisper,
        detector: VoiceDetector,
        language: str | None,
        words: list[str],
        may_be_another: bool = False,
    ) -> None:
        self._whisper = whisper
        self._detector = detector
        self.language = language
        self._may_be_another = may_be_another  # until the first phrase has been heard
        self._words = words
        self.text = ""
        self._pending = NOTHING
        self._earlier_levels = NOTHING
        self._guess = _EarlyHearing()
        self._stretch = _Stretch(NOTHING, "")

    @property
    def pending_seconds(self) -> float:
        return len(self._pending) / RATE

    @property
    def text_so_far(self) -> str:
        """With the words up to the last pause, though their phrase may go on."""
        return reduce(joined, map(words_in, self._guess.heard or ()), self.text)

    def add(self, samples: Samples) -> None:
        self._pending = np.concatenate([self._pending, samples])

    def make_room(self) -> None:
        """Transcribes what would not fit one window, in long pieces: that is quickest and most exact."""
        while self.pending_seconds > LONGEST_SECONDS:
            levels, pauses = self._measure()
            late = [pause for pause in pauses if LONGEST_SECONDS / 2 < pause.start < LONGEST_SECONDS - 1]
            if late:
                self._commit(cut_in(_longest(late)))
            else:
                self._commit(quietest_moment(levels, EARLIEST_CUT_SECONDS, LONGEST_SECONDS))

    def keep_up(self) -> None:
        """Transcribes the phrases that have ended, while the user speaks on."""
        self.make_room()
        levels, pauses = self._measure()
        if any(_ends_a_phrase(pause) for pause in pauses):
            pause = self._likeliest_end(pauses)
            self._commit(cut_in(pause), self._guessed_during(pause))
        elif self.pending_seconds > LONGEST_LIVE_SECONDS:
            earliest = self.pending_seconds - LIVE_CUT_WITHIN_SECONDS
            self._commit(quietest_moment(levels, earliest, self.pending_seconds))
        elif self._is_time_to_guess(_quiet_since(levels, pauses)):
            # That may have been all, and the key is about to come up.
            self._guess = _EarlyHearing(
                self.pending_seconds, self._hear(self._pending, self.text, hurried=True)
            )
        elif self._stretch.has_cuts and self._is_early_in_a_phrase(levels, pauses):
            self._hear_again()

    def finish(self) -> None:
        """Transcribes all that is pending."""
        self.make_room()
        levels, pauses = self._measure()
        quiet_since = _quiet_since(levels, pauses)
        guessed = None
        if quiet_since:
            guessed = self._guessed_during(Pause(quiet_since, self.pending_seconds))
        self._commit(self.pending_seconds + 1, guessed)  # past the end, so that rounding leaves nothing

    def _measure(self) -> tuple[Samples, list[Pause]]:
        """Returns the pending sound's levels and pauses. What counts as quiet goes by earlier sound too."""
        levels = levels_of(self._pending)
        quiet = quiet_level(np.concatenate([self._earlier_levels, levels]))
        return levels, pauses_in(levels, quiet)

    def _likeliest_end(self, pauses: list[Pause]) -> Pause:
        # The longest pause is the likeliest end of a sentence. One that still lasts leaves nothing to do.
        earliest = max(SHORTEST_SECONDS, self.pending_seconds - LONGEST_LIVE_SECONDS)
        late = [pause for pause in pauses if pause.start >= earliest]
        return _longest(late) if late else pauses[-1]

    def _is_time_to_guess(self, quiet_since: float | None) -> bool:
        """Tells whether the sound ends in a pause that has lasted long enough, and has had no guess yet."""
        if not quiet_since:
            return False
        return self._guess.seconds < quiet_since <= self.pending_seconds - GUESS_AFTER_SECONDS

    def _is_early_in_a_phrase(self, levels: Samples, pauses: list[Pause]) -> bool:
        spoken = self.pending_seconds - sum(pause.seconds for pause in pauses)
        is_speaking = _quiet_since(levels, pauses) is None
        return is_speaking and HEARD_AGAIN_FROM_SECONDS < spoken < HEARD_AGAIN_UNTIL_SECONDS

    def _hear_again(self) -> None:
        stretch = self._stretch = replace(self._stretch, has_cuts=False)
        by_phrases = self.text
        self.text = stretch.text_before
        for heard in self._hear(stretch.samples, stretch.text_before, hurried=True) or ():
            self._append(heard)
        earlier = len(stretch.text_before)
        if len(self.text) - earlier < LEAST_SHARE_KEPT * (len(by_phrases) - earlier):
            self.text = by_phrases

    def _guessed_during(self, pause: Pause) -> list[Heard] | None:
        """Returns what was said up to this pause, if that was guessed while it lasted."""
        if pause.start <= self._guess.seconds <= pause.end + 1 / FRAMES_A_SECOND:
            return self._guess.heard
        return None

    def _commit(self, seconds: float, guessed: list[Heard] | None = None) -> None:
        """Takes so many seconds off the pending sound, and adds what they say to the text."""
        phrase, self._pending = np.split(self._pending, [int(seconds * RATE)])
        self._earlier_levels = np.concatenate([self._earlier_levels, levels_of(phrase)])[-REMEMBERED_FRAMES:]
        self._guess = _EarlyHearing()
        text_before = self.text
        for heard in guessed or self._hear(phrase, self.text) or ():
            self._append(heard)
        together = np.concatenate([self._stretch.samples, phrase])
        if self._stretch.text_before == text_before or len(together) > LONGEST_SECONDS * RATE:
            self._stretch = _Stretch(phrase, text_before)
        else:
            self._stretch = _Stretch(together, self._stretch.text_before, has_cuts=True)

    def _hear(self, samples: Samples, before: str, *, hurried: bool = False) -> list[Heard] | None:
        hints = Hints(self.language, self._words, without_full_stop(before), self._may_be_another)
        return heard_in(samples, self._whisper, self._detector, hints, hurried=hurried)

    def _append(self, heard: Heard) -> None:
        if text := words_in(heard):
            self.text = joined(self.text, text)
            self.language = heard.language
            self._may_be_another = False


def heard_in(
    samples: Samples, whisper: Whisper, detector: VoiceDetector, hints: Hints, *, hurried: bool = False
) -> list[Heard] | None:
    """Transcribes sound, in several parts if Whisper stops early. Only a hurried try can give None."""
    parts = []
    while len(samples):
        speech = detector.find_speech(samples)
        if speech is None:
            break
        heard = whisper.transcribe(speech, hints, hurried=hurried)
        if heard is None:
            return None
        parts.append(heard)
        samples = speech.samples[heard.covers :]
    return parts


def words_in(heard: Heard) -> str:
    text = " ".join(_SOUNDS.sub("", heard.text).split())
    return text if any(character.isalnum() for character in text) else ""


def _ends_a_phrase(pause: Pause) -> bool:
    return any(pause.start >= spoken and pause.seconds >= needed for spoken, needed in PHRASE_ENDS)


def _longest(pauses: list[Pause]) -> Pause:
    return max(pauses, key=attrgetter("seconds"))


def cut_in(pause: Pause) -> float:
    """Chooses where to cut a pause, so that the soft ends of the words around it stay with them."""
    middle = (pause.start + pause.end) / 2
    return min(middle, pause.start + SOFT_END_SECONDS)


def _quiet_since(levels: Samples, pauses: list[Pause]) -> float | None:
    """Returns the start of the pause in which the sound ends, if it ends in one."""
    if pauses and pauses[-1].end == len(levels) / FRAMES_A_SECOND:
        return pauses[-1].start
    return None
