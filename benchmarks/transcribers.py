"""Our transcription and stock faster-whisper's, and the word error of each."""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

import jiwer
from text_to_num import alpha2digit

from tests.support.profile import ROOT

HERE = Path(__file__).parent
STOCK = ROOT / ".cache" / "faster-whisper"
STOCK_PINS = ("faster-whisper==1.2.1", "av==15.1.0")  # it cannot open a file with the newest PyAV
BATCH = 20


class Transcript(NamedTuple):
    """What was heard in a recording, and how long one had to wait for it."""

    text: str
    seconds: float


def install_stock():
    subprocess.run([sys.executable, "-m", "venv", STOCK], check=True)
    pins = [pin for pin in (ROOT / "requirements.txt").read_text().split() if "ctranslate2" in pin]
    subprocess.run([STOCK / "bin/pip", "install", "--quiet", *STOCK_PINS, *pins], check=True)
    (STOCK / "ready").touch()


class Stock:
    """Stock faster-whisper, in a process and an environment of its own."""

    def __init__(self, model):
        if not (STOCK / "ready").exists():
            install_stock()
        command = [STOCK / "bin/python", HERE / "stock_whisper.py", model]
        self.process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)

    def transcribe(self, file):
        print(file, file=self.process.stdin, flush=True)
        return Transcript(**json.loads(self.process.stdout.readline()))


def plain(text):
    """Evens out case, punctuation and the spelling of numbers, which are no errors of hearing."""
    text = re.sub(r"\bmr\b", "mister", text.lower()).replace("%", " percent").replace("'", "")
    return " ".join(alpha2digit(re.sub(r"\W", " ", text), "en", threshold=0).split())


def word_error(truths, transcripts):
    """Gives the word error rate in percent."""
    return 100 * jiwer.wer([plain(truth) for truth in truths], [plain(heard.text) for heard in transcripts])


def transcribe_with_both(files, profile, stock):
    ours = []
    theirs = []
    for start in range(0, len(files), BATCH):  # in turns, since the machine's speed drifts
        batch = files[start : start + BATCH]
        ours += [Transcript(line["text"], line["seconds"]) for line in profile.json("transcribe", *batch)]
        theirs += map(stock.transcribe, batch)
    return ours, theirs
