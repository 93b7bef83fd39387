"""Transcription and the wait after the key's release, beside stock faster-whisper on the same model."""

import json
import sys
import tempfile
import time
from itertools import compress
from pathlib import Path
from statistics import mean, median

import soundfile

from assistant.inference.speech.models import PIPER_VOICES, VOICE_DETECTOR, WHISPER_MODELS
from benchmarks.common import profile_with_starter, report
from benchmarks.transcribers import Stock, Transcript, plain, transcribe_with_both, word_error
from tests.support.profile import until
from tests.support.sound import microphone_is_open, recordings, say, spoken
from tests.support.x11 import Editor, Screen, xdotool

HERE = Path(__file__).parent
SHORT_SECONDS = 6
HELD_ON_SECONDS = 0.4
COMMAND = "Remind me to send the invoice on Friday at noon."
DICTATION = (
    "Good morning everyone, and thank you for your patience last week. The move to the new building is "
    "nearly finished, although the kitchen on the second floor still has no water. If you left anything in "
    "the old meeting rooms, please collect it before Wednesday, because the cleaners will take away whatever "
    "remains. We have also changed the way that visitors sign in, so tell the front desk a day ahead. I will "
    "send a map of the new parking spaces this afternoon, together with the list of names for each floor."
)


def compare(name, clips, profile, stock):
    """Reports speed and errors on clips, each a file with its true text. Returns both transcripts."""
    files = list(clips)
    ours, theirs = transcribe_with_both(files, profile, stock)
    is_short = [soundfile.info(file).duration < SHORT_SECONDS for file in files]
    our_time = mean(heard.seconds for heard in compress(ours, is_short))
    their_time = mean(heard.seconds for heard in compress(theirs, is_short))
    what = f"{name}: mean time, {sum(is_short)} clips under {SHORT_SECONDS} s"
    ratio = their_time / our_time
    report(what, f"{our_time:.2f} s", f"{their_time:.2f} s", f"{ratio:.1f}×", "≥ 2.5×", ratio >= 2.5)

    our_error = word_error(clips.values(), ours)
    their_error = word_error(clips.values(), theirs)
    what = f"{name}: word error, {len(files)} clips"
    excess = our_error - their_error
    report(what, f"{our_error:.1f}%", f"{their_error:.1f}%", f"{excess:+.1f}", "≤ +0.5", excess <= 0.5)
    return ours, theirs


def same_commands(profile, truths, ours, theirs):
    def routes(texts):
        lines = profile.run("route", "--json", "--now", "2030-01-07T10:00+00:00", stdin="\n".join(texts))
        return [(route["tool"], plain(str(route["args"]))) for route in map(json.loads, lines.splitlines())]

    def count_same(transcripts):
        spoken_routes = routes(heard.text.strip() or "?" for heard in transcripts)
        return sum(route == typed_route for route, typed_route in zip(spoken_routes, typed, strict=True))

    typed = routes(truths)
    counts = f"{count_same(ours)} | {count_same(theirs)} | of {len(typed)}"
    print(f"| Same tool and arguments as when typed | {counts} |", flush=True)


def dictate(file, typed, held_on=0):
    """Lets go `held_on` seconds after the sound. Returns the wait for the microphone, and what was typed."""
    before = typed.stat().st_size
    began = time.perf_counter()
    xdotool("keydown", "super+alt+c")
    until(microphone_is_open)
    opening = time.perf_counter() - began
    say(file)
    time.sleep(held_on)
    began = time.perf_counter()
    xdotool("keyup", "super+alt+c")
    until(lambda: typed.stat().st_size > before)
    waiting = time.perf_counter() - began
    time.sleep(1)
    return opening, Transcript(typed.read_bytes()[before:].decode(), waiting)


def compare_dictation(text, files, stock, typed, held_on):
    """Reports the wait from the key's release to the text. Returns each wait for the microphone."""
    openings = []
    ours = []
    theirs = []
    for file in files:
        opening, transcript = dictate(file, typed, held_on)
        openings.append(opening)
        ours.append(transcript)
        theirs.append(stock.transcribe(file))
    our_wait = median(heard.seconds for heard in ours)
    their_wait = median(heard.seconds for heard in theirs)
    truths = [text] * len(files)
    seconds = mean(soundfile.info(file).duration for file in files)
    budget = 4 if seconds < 10 else 6
    report(
        f"Release to text, {seconds:.0f} s of speech, let go {held_on} s after it",
        f"{our_wait:.2f} s, {word_error(truths, ours):.1f}% wrong",
        f"{their_wait:.2f} s, {word_error(truths, theirs):.1f}% wrong",
        f"{their_wait / our_wait:.1f}×",
        f"≥ {budget}×",
        their_wait / our_wait >= budget,
    )
    return openings


def release_to_text(profile, stock, folder):
    screen = Screen()
    typed = folder / "typed"
    editor = Editor(typed, screen)
    profile.start_app()
    opening, first = dictate(spoken(COMMAND, profile.paths.models), typed)
    print(
        f"| First press: to an open microphone; release to text | {opening:.2f} s | {first.seconds:.2f} s |"
    )
    for text, rounds in ((COMMAND, 3), (DICTATION, 1)):
        files = [spoken(text, profile.paths.models, voice) for voice in PIPER_VOICES] * rounds
        for held_on in (0, HELD_ON_SECONDS):
            openings = compare_dictation(text, files, stock, typed, held_on)
    print(f"| Later presses: until the microphone is open | {median(openings):.2f} s |")
    profile.quit_app()
    editor.close()


def main():
    with profile_with_starter(is_lived_in=True) as profile, tempfile.TemporaryDirectory() as folder:
        for model in (WHISPER_MODELS["base"], VOICE_DETECTOR, *PIPER_VOICES.values()):
            profile.run("models", "install", model.id)
        models = profile.paths.models
        stock = Stock(models / WHISPER_MODELS["base"].installed_as)
        stock.transcribe(spoken(COMMAND, models))
        if "release" not in sys.argv:
            compare("Real recordings", recordings(), profile, stock)
            lines = (HERE / "spoken_commands.txt").read_text().splitlines()
            commands = {spoken(line, models, voice): line for line in lines for voice in PIPER_VOICES}
            ours, theirs = compare("Commands", commands, profile, stock)
            same_commands(profile, commands.values(), ours, theirs)
        release_to_text(profile, stock, Path(folder))
        stock.process.communicate()


if __name__ == "__main__":
    main()
