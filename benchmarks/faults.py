"""200 kills at random moments, and a month of use with 2,000 turns.

Usage: benchmarks/run faults [kills|soak]
"""

import random
import sys
import tempfile
from pathlib import Path

from benchmarks.common import profile_with_starter, report
from tests.support.kills import WORK, kill_during
from tests.support.profile import Profile

KILLS_EACH = 50
DAYS = 30
TURNS_A_DAY = 67
WARM_DAYS = 3


def kills():
    for work in WORK:
        with tempfile.TemporaryDirectory() as folder:
            profile = Profile(Path(folder, "home"), Path(folder))
            count = kill_during(work, profile, KILLS_EACH, random.Random())
        what = f"{KILLS_EACH} kills in {work.__name__}"
        report(what, "none lost", "", f"{count:,} acknowledged", "none", True)


def soak():
    with profile_with_starter() as profile:
        first, *_, last = profile.soak(DAYS, TURNS_A_DAY, WARM_DAYS)
        (turns,) = profile.column("SELECT count(*) FROM interaction_sessions")
        (nudges,) = profile.column("SELECT count(*) FROM proactive_message_log")
    print(f"{turns:,} turns and {nudges} nudges")
    for name, ours in last.items():
        growth = ours / first[name] - 1
        report(name.capitalize(), f"{ours:.0f}", f"{first[name]:.0f}", f"{growth:+.1%}", "10%", growth <= 0.1)


if __name__ == "__main__":
    for part in (kills, soak):
        if sys.argv[1:] in ([], [part.__name__]):
            part()
