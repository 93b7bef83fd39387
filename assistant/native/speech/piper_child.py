"""Runs Piper, and plays its output as it comes."""

import json
import subprocess
import threading
from pathlib import Path
from typing import IO

from assistant.base.errors import Unavailable
from assistant.base.parent import Parent
from assistant.native.portaudio import load_portaudio

BLOCK_BYTES = 4096
BYTES_PER_SAMPLE = 2
LATENCY_SECONDS = 0.2
CLOSING_SILENCE_SECONDS = 0.25  # closing can drop what the sound server still holds


def main(parent: Parent) -> None:
    """Speaks the texts that the parent sends, up to an empty message, and says when it has finished."""
    job = parent.receive()
    voice = json.loads(Path(f"{job['model']}.json").read_bytes())
    rate = voice["audio"]["sample_rate"]
    piper = subprocess.Popen(
        [job["program"], "--model", job["model"], "--output-raw"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=job["environment"] | {"ORT_DISABLE_TELEMETRY": "1", "PYTHONUTF8": "1"},
        creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
    )
    assert piper.stdin and piper.stdout
    threading.Thread(target=_pass_text_on, args=(parent, piper.stdin), daemon=True).start()
    _play(piper.stdout, rate)
    if status := piper.wait():
        raise Unavailable(f"piper exited with status {status}.")
    parent.send({})


def _play(sound: IO[bytes], rate: int) -> None:
    """Plays the sound to its end. The speaker is opened only once there is some."""
    sounddevice = load_portaudio()
    block = sound.read(BLOCK_BYTES)
    if not block:
        return
    with sounddevice.RawOutputStream(rate, channels=1, dtype="int16", latency=LATENCY_SECONDS) as speaker:
        while block:
            speaker.write(block)
            block = sound.read(BLOCK_BYTES)
        speaker.write(bytes(int(rate * CLOSING_SILENCE_SECONDS) * BYTES_PER_SAMPLE))


def _pass_text_on(parent: Parent, piper: IO[bytes]) -> None:
    with piper:
        while text := parent.receive().get("text"):
            piper.write(f"{text}\n".encode())
            piper.flush()
