"""What the benchmarks share: a temporary profile, timing, and the rows that they print."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from benchmarks.lived_in import fill
from tests.support.profile import Profile


class Cost(NamedTuple):
    """How long a command took, and the peak memory of its own process."""

    seconds: float
    mebibytes: float


@contextmanager
def profile_with_starter(*, is_lived_in=False):
    """Gives a temporary profile that is set up, with the starter model and the two MiniLM models."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder), Path(os.environ["ASSISTANT_MODELS"]))
        for model in ("starter", "minilm", "reranker"):
            profile.run("models", "install", model)
        profile.configure({"setup.done": True, "llm.model": "starter", "nudges.enabled": True})
        try:
            if is_lived_in:
                fill(profile)
            yield profile
        finally:
            profile.close()


def report(what, ours, baseline, figure, target, met):
    """Prints one row of a Markdown table."""
    verdict = "met" if met else "MISSED"
    print(f"| {what} | {ours} | {baseline} | {figure} | {target} | {verdict} |", flush=True)


def milliseconds_since(began):
    return (time.perf_counter() - began) * 1000


async def seconds_of(work):
    """Awaits the work, and returns how long that took."""
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


def run_measured(profile, *arguments):
    """Runs a command to its end, and returns its `Cost`."""
    began = time.perf_counter()
    process = profile.spawn(*arguments, stdout=subprocess.DEVNULL)
    peak_kibibytes = 0
    while process.poll() is None:
        with suppress(OSError, IndexError):  # it has just ended
            status = Path(f"/proc/{process.pid}/status").read_text()
            peak_kibibytes = int(status.split("VmHWM:")[1].split()[0])
        time.sleep(0.01)
    assert process.returncode == 0, process.stderr.read()
    return Cost(time.perf_counter() - began, peak_kibibytes / 1024)


def sentences_in(file):
    """Reads the distinct sentences of a file that has one a line, or one in its longest column."""
    rows = (line.split("\t") for line in file.read_text().splitlines())
    return list(dict.fromkeys(max(row, key=len) for row in rows if row[0]))
