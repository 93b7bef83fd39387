"""Word error beside stock faster-whisper: on short requests, on long dictation, and in noise.

Usage: benchmarks/run hearing SLURP_FILE LOCOMO_FOLDER [SIZE]

SIZE is that of our Whisper. Stock always has base.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import mean

import numpy as np
import soundfile

from assistant.inference.speech.audio import RATE, Resampler
from assistant.inference.speech.detector import VoiceDetector
from assistant.inference.speech.models import PIPER_VOICES, VOICE_DETECTOR, WHISPER_MODELS
from assistant.inference.speech.transcript import Transcript as LiveTranscript
from assistant.inference.speech.whisper import Whisper
from benchmarks.common import profile_with_starter, report
from benchmarks.transcribers import Stock, Transcript, transcribe_with_both, word_error
from tests.support.sound import recordings, spoken

ONE_REQUEST_IN = 11
REQUESTS_FROM = (0, 7)  # the constants were chosen on those from 3
PASSAGES = 18
PASSAGE_WORDS = range(63, 95)
NOISE_BELOW_SPEECH_DB = (15, 10, 5)
LIVE_BLOCK = RATE // 12


def spoken_each(texts, models, voice, folder):
    """A file for each text, from one start of Piper."""
    name = PIPER_VOICES[voice].installed_as
    output = folder / voice
    piper = [Path(sys.executable).with_name("piper"), "-m", models / name / f"{name}.onnx", "-d", output]
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "1"}
    subprocess.run(piper, input="\n".join(texts), text=True, capture_output=True, check=True, env=environment)
    return sorted(output.iterdir())  # by their names, which are times


def in_turns(texts):
    """Each voice with its share of the texts."""
    return [(voice, texts[number :: len(PIPER_VOICES)]) for number, voice in enumerate(PIPER_VOICES)]


def requests(slurp_file, models, folder):
    sentences = [line.split("\t")[1] for line in slurp_file.read_text().splitlines()]
    chosen = [sentence for first in REQUESTS_FROM for sentence in sentences[first::ONE_REQUEST_IN]]
    clips = {}
    for voice, texts in in_turns([f"{sentence}." for sentence in chosen]):
        clips |= zip(spoken_each(texts, models, voice, folder), texts, strict=True)
    return clips


def passages(locomo_folder, models):
    """The last long turns that have no numbers. The first ones were tuned on."""
    files = sorted(locomo_folder.glob("*.json"))
    turns = [
        turn["text"].split(": ", 1)[-1] for file in files for turn in json.loads(file.read_text())["turns"]
    ]
    plain_ones = [text for text in turns if text.isascii() and not re.search(r"[\d\[]", text)]
    chosen = [text for text in plain_ones if len(text.split()) in PASSAGE_WORDS][-PASSAGES:]
    return {spoken(text, models, voice): text for voice, texts in in_turns(chosen) for text in texts}


def in_noise(folder):
    """The real recordings, with pink noise at each level."""
    random = np.random.default_rng(0)
    clips = {}
    for file, words in recordings().items():
        speech, rate = soundfile.read(file)
        for decibels in NOISE_BELOW_SPEECH_DB:
            white = np.fft.rfft(random.normal(size=len(speech)))
            pink = np.fft.irfft(white / np.sqrt(np.arange(len(white)) + 50), len(speech))
            noisy = folder / f"{len(clips)}.wav"
            soundfile.write(noisy, speech + pink * speech.std() / pink.std() / 10 ** (decibels / 20), rate)
            clips[noisy] = words
    return clips


def heard_live(file, whisper, detector):
    """Takes the sound in small blocks, as from the microphone."""
    frames, rate = soundfile.read(file, dtype="float32", always_2d=True)
    samples = Resampler(rate).convert(frames, last=True)
    transcript = LiveTranscript(whisper, detector, "en", [], may_be_another=True)
    for start in range(0, len(samples), LIVE_BLOCK):
        transcript.add(samples[start : start + LIVE_BLOCK])
        transcript.keep_up()
    transcript.finish()
    return Transcript(transcript.text, 0)


def report_errors(name, clips, ours, theirs):
    our_error = word_error(clips.values(), ours)
    their_error = word_error(clips.values(), theirs)
    excess = our_error - their_error
    what = f"{name}, {len(clips)} clips"
    report(what, f"{our_error:.1f}%", f"{their_error:.1f}%", f"{excess:+.1f}", "≤ +0.5", excess <= 0.5)


def main(slurp_file, locomo_folder, size="base"):
    with profile_with_starter() as profile, tempfile.TemporaryDirectory() as folder:
        for model in (WHISPER_MODELS["base"], WHISPER_MODELS[size], VOICE_DETECTOR, *PIPER_VOICES.values()):
            profile.run("models", "install", model.id)
        profile.configure({"voice.model": size})
        models = profile.paths.models
        stock = Stock(models / WHISPER_MODELS["base"].installed_as)
        for name, clips in (
            ("SLURP's requests", requests(Path(slurp_file), models, Path(folder))),
            ("Real recordings", recordings()),
            ("The same in noise", in_noise(Path(folder))),
        ):
            ours, theirs = transcribe_with_both(list(clips), profile, stock)
            report_errors(name, clips, ours, theirs)
            times = [f"{mean(heard.seconds for heard in each):.2f} s" for each in (ours, theirs)]
            print(f"| Its mean time | {' | '.join(times)} |", flush=True)

        clips = passages(Path(locomo_folder), models)
        whisper = Whisper(models / WHISPER_MODELS[size].installed_as)
        detector = VoiceDetector(models / VOICE_DETECTOR.installed_as)
        ours = [heard_live(file, whisper, detector) for file in clips]
        report_errors("Long dictation", clips, ours, list(map(stock.transcribe, clips)))
        stock.process.communicate()


if __name__ == "__main__":
    main(*sys.argv[1:])
