"""Whisper on CTranslate2, with a window that is sized to the clip."""

import json
import os
import re
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, NamedTuple

import ctranslate2
import numpy as np
from tokenizers import Tokenizer

from assistant.inference.speech.audio import RATE, Samples
from assistant.inference.speech.detector import Speech
from assistant.inference.threads import thread_count

FULL_SECONDS = 30
# Whisper learnt on 30 s. With less silence than this after the words, it tends to say them again.
SILENCE_SECONDS = 3.5
SHORTEST_SECONDS = 10  # in a shorter window, it mishears more
LEAD = RATE // 4  # with no silence before it, a first word is often misheard
LEAST_PEAK = 0.3  # a quiet microphone is misheard more, so it is turned up to this
# CTranslate2's maths library compiles kernels for each length of window. Its default keeps a thousand,
# and memory then grows for as long as somebody speaks.
KEPT_KERNELS = 16

# The spectrogram, as Whisper was trained on it.
FRAME = 400
HOP = 160
LEAST_POWER = 1e-10
DYNAMIC_RANGE = 8  # in powers of ten
TIME_STEP = 0.02  # from one timestamp token to the next

# The limits of an answer, and of its prompt.
MOST_TOKENS = 224
TOKENS_A_SECOND = 16
WORD_TOKENS = 160
CONTEXT_TOKENS = 32
CONTEXT_CHARACTERS = 500

# When an answer is tried again. A likelihood is the mean log-likelihood of a token.
DOUBTFUL = -0.35
TIMES_COST = 3.0  # what the two timestamps take from the log-likelihood of a right answer
SURE_LANGUAGE = 0.8
LIKELY_LANGUAGE = 0.5
USUAL_LANGUAGE_ODDS = 5
MISSED_SECONDS = 2.0
TOO_NEAR_THE_END_SECONDS = 0.2  # for a segment to begin
LEAST_PROGRESS_SECONDS = 1  # for the rest of a clip to be heard separately

# When an answer is taken for noise: by the limits of Whisper's authors if the detector is certain of a voice,
NO_SPEECH = 0.6
UNLIKELY = -1
# and by stricter ones if it is not.
UNCERTAIN_NO_SPEECH = 0.55
ONE_WORD_NO_SPEECH = 0.43
VERY_UNLIKELY = -1.2
VERY_UNLIKELY_NO_SPEECH = 0.38

_SAID_AGAIN = re.compile(r"(?:^| )(\S.{11,}?) \1|^(.{2,}?)( ?\2)+$")
_HUM = re.compile(r"\W*(you|[aou]*h+m*|[hu]?m+|o+|huh|beep)\W*", re.IGNORECASE)
_LOOP = re.compile(r"(.{2,100}?)\1{5,}")


@dataclass(frozen=True)
class Hints:
    """What Whisper is told beside the sound."""

    language: str | None  # None: detect it
    words: list[str]  # spellings to favour
    before: str = ""  # what was said last
    may_be_another: bool = False  # the language gives way to one that is plainly spoken


@dataclass(frozen=True)
class Heard:
    """What Whisper has made of a clip."""

    text: str
    language: str
    covers: int  # samples; fewer than the clip has if the model stopped early


class _TimedTokens(NamedTuple):
    """A segment of an answer: the tokens of text that follow one timestamp."""

    start: float
    tokens: list[int]


@dataclass(frozen=True)
class _Decoding:
    """One answer of the model's, with the signs by which it is judged."""

    segments: list[_TimedTokens]
    ends_at: float
    likelihood: float
    no_speech: float
    was_cut: bool  # at the limit of tokens
    language: str


def _loud_enough(samples: Samples) -> Samples:
    peak = float(np.abs(samples).max())
    return samples * (LEAST_PEAK / peak) if 0 < peak < LEAST_PEAK else samples


def _load_tokenizer(folder: Path) -> Any:
    return Tokenizer.from_file(str(folder / "tokenizer.json")).compile()


class Whisper:
    """Transcribes a clip in a short window, which is quick, and again in the full one if that looks wrong."""

    def __init__(self, folder: Path) -> None:
        os.environ["ONEDNN_PRIMITIVE_CACHE_CAPACITY"] = str(KEPT_KERNELS)
        cores = thread_count()
        with ThreadPoolExecutor() as threads:  # each takes a few tenths of a second
            tokenizer = threads.submit(_load_tokenizer, folder)
            self._model = ctranslate2.models.Whisper(str(folder), compute_type="int8", intra_threads=cores)
            self._tokenizer = tokenizer.result()
        filters = json.loads((folder / "preprocessor_config.json").read_bytes())["mel_filters"]
        self._filters = np.array(filters, np.float32)
        self._taper = np.hanning(FRAME + 1)[:-1].astype(np.float32)
        # The vocabulary has the tokens of text first, then the special ones, then the timestamps.
        self._first_special = self._token("endoftext")
        self._first_timestamp = self._token("notimestamps") + 1

    def _token(self, name: str) -> int:
        return int(self._tokenizer.token_to_id(f"<|{name}|>"))

    def transcribe(self, speech: Speech, hints: Hints, *, hurried: bool = False) -> Heard | None:
        """Transcribes up to 29 s of speech. If `hurried`, it returns None in place of a second try."""
        clip = np.pad(_loud_enough(speech.samples), (LEAD, 0))
        seconds = len(clip) / RATE
        window = min(max(seconds + SILENCE_SECONDS, SHORTEST_SECONDS), FULL_SECONDS)
        most_tokens = min(int(TOKENS_A_SECOND * (seconds + 1)), MOST_TOKENS)
        decoding = self._decode(clip, window, hints, most_tokens)
        if decoding is None or self._is_noise(decoding, speech) or self._looks_wrong(decoding, seconds):
            if hurried:
                return None
            # Without the words before, which the model is apt to repeat.
            decoding = self._decode(clip, FULL_SECONDS, replace(hints, before=""), MOST_TOKENS)
        assert decoding
        if self._is_noise(decoding, speech):
            return Heard("", decoding.language, len(clip))
        return self._as_heard(decoding, seconds)

    def _as_heard(self, decoding: _Decoding, seconds: float) -> Heard:
        stopped_early = LEAST_PROGRESS_SECONDS < decoding.ends_at < seconds - MISSED_SECONDS
        end = decoding.ends_at if stopped_early else seconds
        text = self._text(decoding, end)
        if decoding.was_cut:  # it may have looped until then
            text = _LOOP.sub(r"\1\1", text)
        return Heard(text, decoding.language, round(end * RATE) - LEAD)

    def _is_noise(self, decoding: _Decoding, speech: Speech) -> bool:
        if speech.is_certain:
            return decoding.no_speech > NO_SPEECH and decoding.likelihood < UNLIKELY
        text = self._text(decoding, FULL_SECONDS)
        if _HUM.fullmatch(text) or (" " not in text and decoding.no_speech > ONE_WORD_NO_SPEECH):
            return True
        if decoding.likelihood < VERY_UNLIKELY:
            return decoding.no_speech > VERY_UNLIKELY_NO_SPEECH
        return decoding.no_speech > UNCERTAIN_NO_SPEECH

    def _looks_wrong(self, decoding: _Decoding, seconds: float) -> bool:
        words = " ".join(re.findall(r"\w+", self._text(decoding, FULL_SECONDS).casefold()))
        return (
            decoding.was_cut
            or not words
            or decoding.likelihood < DOUBTFUL
            or decoding.ends_at < seconds - MISSED_SECONDS
            or any(segment.start > seconds - TOO_NEAR_THE_END_SECONDS for segment in decoding.segments)
            or bool(_SAID_AGAIN.search(words))
        )

    def _text(self, decoding: _Decoding, end: float) -> str:
        """Returns the text of the segments that begin before `end`."""
        tokens = []
        for segment in decoding.segments:
            if segment.start < end:
                tokens += segment.tokens
        text = self._tokenizer.decode(tokens).replace("\ufffd", "")
        return " ".join(text.split())

    def _text_tokens(self, text: str) -> list[int]:
        """Encodes text for a prompt, without any special token that it spells."""
        if not text:
            return []
        tokens = self._tokenizer.encode(f" {text}", add_special_tokens=False).ids
        return [token for token in tokens if token < self._first_special]

    def _prompt(self, hints: Hints, language: str) -> list[int]:
        # With timestamps: having to place its words keeps the model from looping in a short window.
        task = [self._token("startoftranscript"), self._token(language), self._token("transcribe")]
        word_list = ", ".join(hints.words) + "." if hints.words else ""
        earlier = self._text_tokens(word_list)[:WORD_TOKENS]
        earlier += self._text_tokens(hints.before[-CONTEXT_CHARACTERS:])[-CONTEXT_TOKENS:]
        if not earlier:
            return task
        return [self._token("startofprev"), *earlier, *task]

    def _language_of(self, encoded: Any, hints: Hints, *, is_last_try: bool) -> str | None:
        """None where it is in doubt. A word or two can sound like any language, so the usual one leads."""
        usual = hints.language
        if usual and not hints.may_be_another:
            return usual
        chances = {token.strip("<|>"): chance for token, chance in self._model.detect_language(encoded)[0]}
        likeliest: str = max(chances, key=chances.__getitem__)
        if usual and chances[usual] * USUAL_LANGUAGE_ODDS >= chances[likeliest]:
            return usual
        if chances[likeliest] >= SURE_LANGUAGE:
            return likeliest
        if not is_last_try:
            return None
        return usual if usual and chances[likeliest] < LIKELY_LANGUAGE else likeliest

    def _decode(self, clip: Samples, window: float, hints: Hints, most_tokens: int) -> _Decoding | None:
        """Runs the model once. Returns None if a short window leaves the language in doubt."""
        encoded = self._model.encode(self._features(clip, window))
        language = self._language_of(encoded, hints, is_last_try=window == FULL_SECONDS)
        if language is None:
            return None
        prompt = self._prompt(hints, language)
        (result,) = self._model.generate(
            encoded,
            [prompt],
            beam_size=1,
            max_length=max(most_tokens * 2, most_tokens + len(prompt)),  # at most half of it is generated
            return_scores=True,
            return_no_speech_prob=True,
        )
        tokens = result.sequences_ids[0]
        segments = self._segments(tokens)
        was_cut = len(tokens) >= most_tokens - 1
        runs_to_the_end = segments[-1].tokens and not was_cut  # no timestamp closes its last words
        return _Decoding(
            segments=[segment for segment in segments if segment.tokens],
            ends_at=len(clip) / RATE if runs_to_the_end else segments[-1].start,
            likelihood=result.scores[0] + TIMES_COST / max(len(tokens), 1),
            no_speech=result.no_speech_prob,
            was_cut=was_cut,
            language=language,
        )

    def _segments(self, tokens: list[int]) -> list[_TimedTokens]:
        """Splits an answer at its timestamps. One that only closes a segment leaves an empty one."""
        segments = [_TimedTokens(0, [])]
        for token in tokens:
            if token >= self._first_timestamp:
                segments.append(_TimedTokens((token - self._first_timestamp) * TIME_STEP, []))
            elif token < self._first_special:
                segments[-1].tokens.append(token)
        return segments

    def _features(self, clip: Samples, window: float) -> Any:
        """Computes the log-mel spectrogram of the clip only: the silence after it is all one value."""
        frame_count = int(window * RATE / HOP) // 2 * 2  # even, since the encoder halves it
        padded = np.pad(np.pad(clip, (0, FRAME)), (FRAME // 2, 0), "reflect")
        frames = np.lib.stride_tricks.sliding_window_view(padded, FRAME)[::HOP][:frame_count]
        power = np.abs(np.fft.rfft(frames * self._taper)) ** 2
        # Not a matrix product: its library's threads would spin on, and slow the model down.
        mel = np.log10(np.maximum(np.einsum("mf,tf->mt", self._filters, power), LEAST_POWER))
        floor = mel.max() - DYNAMIC_RANGE
        silent_frames = frame_count - len(frames)
        whole = np.pad(np.maximum(mel, floor), ((0, 0), (0, silent_frames)), constant_values=floor)
        scaled = (whole + 4) / 4  # to about -1 to 1, as in training
        return ctranslate2.StorageView.from_array(np.ascontiguousarray(scaled[np.newaxis], np.float32))
