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


def main(parent: Parent) -> None:
    job = parent.receive()
    rate = json.loads(Path(f"{job['model']}.json").read_bytes())["audio"]["sample_rate"]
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
    sounddevice = load_portaudio()
    if block := piper.stdout.read(BLOCK_BYTES):
        with sounddevice.RawOutputStream(rate, channels=1, dtype="int16", latency=0.2) as speaker:
            while block:
                speaker.write(block)
                block = piper.stdout.read(BLOCK_BYTES)
            speaker.write(bytes(rate // 4 * 2))  # closing can drop what the sound server still holds
    if status := piper.wait():
        raise Unavailable(f"piper exited with status {status}.")
    parent.send({})


def _pass_text_on(parent: Parent, piper: IO[bytes]) -> None:
    with piper:
        while text := parent.receive().get("text"):
            piper.write(f"{text}\n".encode())
            piper.flush()
