"""A two-sided call through the real sound server and the tray app: lag, memory, word error and sides.

Usage: benchmarks/run meetings [--minutes N] [--headphones] [--offline]

Two synthetic voices speak the invented calls, and every sixth turn cuts into the last. Unless there are
`--headphones`, the microphone also hears the other side, as loud as the user, through a simulated room.
`--offline` feeds the same sound straight to the transcription, as fast as that goes.
"""

import itertools
import os
import re
import subprocess
import tempfile
import time
from argparse import ArgumentParser
from difflib import SequenceMatcher
from pathlib import Path

import numpy as np
import psutil
import soundfile

from assistant.inference.speech.audio import RATE
from assistant.inference.speech.conversation import Conversation
from assistant.inference.speech.detector import VoiceDetector
from assistant.inference.speech.models import PIPER_VOICES, VOICE_DETECTOR, WHISPER_MODELS
from assistant.inference.speech.phrases import Phraser
from assistant.inference.speech.whisper import Hints, Whisper
from benchmarks.common import report
from benchmarks.minutes import turns_of
from benchmarks.transcribers import Transcript, word_error
from tests.support.calls import echo_of, sides_of, with_hiss
from tests.support.profile import Profile

MODELS = Path(os.environ["ASSISTANT_MODELS"])
WORDS_A_MINUTE = 160
GAPS = (0.6, 1.2, 0.3, 0.8, 0.4, -1.2)
SIDES = {"ME": True, "THEM": False}
NEAR_SECONDS = 3


def script(minutes):
    words = 0
    for turn in itertools.cycle([turn for call in "1234" for turn in turns_of(call)]):
        if words > minutes * WORDS_A_MINUTE:
            return
        words += len(turn[1].split())
        yield turn


def install_models():
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder), MODELS)
        for model in (WHISPER_MODELS["base"], VOICE_DETECTOR, PIPER_VOICES["ljspeech"], PIPER_VOICES["john"]):
            profile.run("models", "install", model.id)


def offline(microphone, speakers):
    """Each line's side, start and text."""
    whisper = Whisper(MODELS / WHISPER_MODELS["base"].installed_as)
    detector = VoiceDetector(MODELS / VOICE_DETECTOR.installed_as)
    conversation = Conversation(lambda: Phraser(whisper, detector, Hints("en", [])))
    lines = []
    began = time.perf_counter()
    for start in range(0, len(speakers), RATE):
        end = min(start + RATE, len(speakers))
        conversation.microphone.add(microphone[start:end, None], RATE, end / RATE)
        conversation.speakers.add(speakers[start:end, None], RATE, end / RATE)
        for is_mine, phrases in zip(
            (True, False), conversation.advance(last=end == len(speakers)), strict=True
        ):
            lines += [(is_mine, phrase.start, phrase.text) for phrase in phrases]
    print(f"It took {(time.perf_counter() - began) / (len(speakers) / RATE):.0%} of the call's time.")
    return lines


def live(profile, files):
    """As `offline`. It reports the lag of each line's first word, and the memory."""
    app = profile.start_app("--background")
    profile.run("meetings", "start")
    began = time.time()
    players = [
        subprocess.Popen(["paplay", f"--device={sink}", "--latency-msec=500", file])
        for sink, file in files.items()
    ]
    stored_at = {}
    memory = []
    while any(player.poll() is None for player in players):
        time.sleep(0.5)
        for line_id in profile.column("SELECT id FROM meeting_lines WHERE id > ?", max(stored_at, default=0)):
            stored_at[line_id] = time.time()
        if time.time() - began > 30 * (len(memory) + 1):
            memory.append(_memory_of(app))
    profile.run("meetings", "stop")
    [zero] = profile.column("SELECT unixepoch(started_at, 'subsec') FROM meetings")
    rows = profile.sql("SELECT id, side, seconds, text FROM meeting_lines")
    lags = [stored_at[line_id] - zero - seconds for line_id, _, seconds, _ in rows if line_id in stored_at]
    report(
        "Behind, at most",
        f"{max(lags):.1f} s",
        f"median {np.median(lags):.1f} s",
        "",
        "15 s",
        max(lags) <= 15,
    )
    first, *_, last = (np.median(part) for part in np.array_split(memory, 4))
    report(
        "Memory, last quarter",
        f"{last:.0f} MiB",
        f"first {first:.0f} MiB",
        f"{last / first:.2f}",
        "1.05",
        last < 1.05 * first,
    )
    print("Remarks:", profile.column("SELECT remarks FROM meetings"))
    profile.quit_app()
    return [(SIDES[side], seconds + zero - began, text) for _, side, seconds, text in rows]


def _memory_of(app):
    total = 0
    for process in (app, *app.children(recursive=True)):
        try:
            total += process.memory_full_info().pss
        except psutil.NoSuchProcess:
            continue
    return total / 2**20


def words_of(text):
    return re.findall(r"[a-z']+", text.lower())


def wrong_side_count(lines, turns, spans):
    """Words that their own side did not say around then, and the other side did."""
    wrong = 0
    for is_mine, start, text in lines:
        words = words_of(text)
        is_near = (spans[:, 0] < start + 9 + NEAR_SECONDS) & (spans[:, 1] > start - NEAR_SECONDS)
        matched = {}
        for side in (True, False):
            said = [
                word
                for turn, near in zip(turns, is_near, strict=True)
                if near and turn[0] is side
                for word in words_of(turn[1])
            ]
            blocks = SequenceMatcher(None, words, said, autojunk=False).get_matching_blocks()
            matched[side] = {at for block in blocks for at in range(block.a, block.a + block.size)}
        wrong += len(matched[not is_mine] - matched[is_mine])
    return wrong


def main():
    parser = ArgumentParser()
    parser.add_argument("--minutes", type=float, default=60)
    parser.add_argument("--headphones", action="store_true")
    parser.add_argument("--offline", action="store_true")
    arguments = parser.parse_args()
    install_models()
    chance = np.random.default_rng(0)
    turns = list(script(arguments.minutes))
    mine, theirs, spans = sides_of(turns, MODELS, itertools.cycle(GAPS), their_voice="john")
    mine = with_hiss(mine, chance)
    microphone = mine if arguments.headphones else mine + echo_of(theirs, chance)
    print(f"{len(theirs) / RATE / 60:.1f} minutes, {len(turns)} turns.")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        for file, samples in {"mine": mine, "theirs": theirs, "microphone": microphone}.items():
            soundfile.write(folder / f"{file}.wav", samples, RATE)
        profile = Profile(folder / "profile", MODELS)
        profile.configure(
            {"setup.done": True, "llm.provider": "none", "voice.language": "en", "voice.model": "base"}
        )
        if arguments.offline:
            lines = offline(microphone, theirs)
        else:
            lines = live(profile, {"mic_feed": folder / "microphone.wav", "speaker": folder / "theirs.wav"})
        as_files = [
            profile.spawn("transcribe", str(folder / f"{side}.wav")).communicate()[0]
            for side in ("mine", "theirs")
        ]
        profile.close()
    lines.sort(key=lambda line: line[1])
    said = [" ".join(text for is_mine, text in turns if is_mine is side) for side in (True, False)]
    heard = [" ".join(text for is_mine, _, text in lines if is_mine is side) for side in (True, False)]
    ours, theirs = (
        word_error(said, [Transcript(text, 0) for text in texts]) / 100 for texts in (heard, as_files)
    )
    report(
        "Word error",
        f"{ours:.1%}",
        f"{theirs:.1%} as files",
        f"{100 * (ours - theirs):+.1f}",
        "+1",
        ours - theirs <= 0.01,
    )
    word_count = sum(len(words_of(text)) for *_, text in lines)
    right = 1 - wrong_side_count(lines, turns, spans) / word_count
    report("Words on the right side", f"{right:.1%}", f"of {word_count}", "", "98%", right >= 0.98)


if __name__ == "__main__":
    main()
