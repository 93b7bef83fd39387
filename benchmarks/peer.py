"""Start, memory, idle CPU and install size beside PyGPT's. Both run with no network.

Usage: benchmarks/run peer PYGPT OURS, two virtual environments that hold `pygpt-net` and this package alone
"""

import json
import os
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks.common import profile_with_starter, report
from benchmarks.measures import idle_percent, tree
from tests.support.profile import until
from tests.support.x11 import Screen

STARTS = 4
SETTLE_SECONDS = 25
OFFLINE = ["unshare", "--net"] if os.geteuid() == 0 else ["unshare", "--net", "--map-root-user"]
QUIET = {"updater.check.launch": False, "updater.check.bg": False, "license.accepted": True}


class Run(NamedTuple):
    """What one start of an app has cost. Only the last start has its memory and CPU measured."""

    seconds: float
    mebibytes: float = 0
    idle_percent: float = 0


def measure(start, is_ready, *, is_last):
    until(lambda: not is_ready())
    began = time.perf_counter()
    process = start()
    until(is_ready)
    run = Run(time.perf_counter() - began)
    if is_last:
        time.sleep(SETTLE_SECONDS)
        mebibytes = sum(member.memory_full_info().pss for member in tree(process)) / 2**20
        run = Run(run.seconds, mebibytes, idle_percent(process))
    for member in tree(process):
        member.kill()
    process.wait()
    return run


def start_peer(venv, home):
    return subprocess.Popen(
        [*OFFLINE, venv / "bin/pygpt"],
        env=os.environ | {"HOME": home, "QTWEBENGINE_DISABLE_SANDBOX": "1"},
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
    )


def peer_is_ready(screen):
    return any(str(title).startswith("PyGPT") for title in screen.titles())


def measure_both(peer_venv, our_venv):
    """Starts the two apps in turns, and returns our runs and PyGPT's."""
    screen = Screen()
    ours = []
    theirs = []
    with profile_with_starter(is_lived_in=True) as profile, tempfile.TemporaryDirectory() as home:
        Path(home, ".config/pygpt-net").mkdir(parents=True)
        profile.command = [*OFFLINE, our_venv / "bin/assistant"]
        measure_ours = partial(measure, profile.spawn, lambda: screen.tray_icon() and profile.status())
        measure_peer = partial(measure, partial(start_peer, peer_venv, home), partial(peer_is_ready, screen))
        measure_peer(is_last=False)  # it writes its settings
        config = next(Path(home).rglob("pygpt-net/config.json"))
        config.write_text(json.dumps(json.loads(config.read_text()) | QUIET))
        for number in range(1, STARTS + 1):
            ours.append(measure_ours(is_last=number == STARTS))
            theirs.append(measure_peer(is_last=number == STARTS))
    return ours, theirs


def mebibytes_on_disk(folder):
    return int(subprocess.check_output(["du", "-sm", folder]).split()[0])


def compare(what, unit, ours, theirs, times_less):
    figure = f"1/{theirs / max(ours, 0.01):.1f}"
    is_met = ours <= theirs / times_less
    report(what, f"{ours:.2f} {unit}", f"{theirs:.2f} {unit}", figure, f"1/{times_less}", is_met)


def main(peer_venv, our_venv):
    ours, theirs = measure_both(peer_venv, our_venv)
    our_start = median(run.seconds for run in ours)
    their_start = median(run.seconds for run in theirs)
    compare("Start", "s", our_start, their_start, times_less=8)
    compare("Memory (PSS)", "MiB", ours[-1].mebibytes, theirs[-1].mebibytes, times_less=6)
    compare("Idle CPU", "%", ours[-1].idle_percent, theirs[-1].idle_percent, times_less=1)
    compare("Install size", "MiB", mebibytes_on_disk(our_venv), mebibytes_on_disk(peer_venv), times_less=2)


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
