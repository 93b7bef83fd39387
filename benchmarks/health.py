"""Importing 5 and 50 years of invented exports, opening the Health page, and finding connections."""

import random
import shutil
from pathlib import Path

from assistant.app import FEATURES
from assistant.app.tray_app import create_application
from assistant.app.windows import Windows
from assistant.base.clock import now
from benchmarks.common import profile_with_starter, report, run_measured
from benchmarks.pages import CountingBridge, open_pages
from tests.support import correlated
from tests.support.bodies import counts, lively, write_exports

RUNS = 2000


def measure(application, years):
    with profile_with_starter() as profile:
        folder = write_exports(profile.paths.home / "exports", lively(now().date(), round(365.25 * years)))
        archive = Path(shutil.make_archive(folder, "zip", folder))
        bare = run_measured(profile, "status")[1], run_measured(profile, "journal", "stats")[1]
        seconds, peak = run_measured(profile, "import", str(archive))
        bridge = CountingBridge()
        shell = Windows(bridge, profile.paths, FEATURES)
        (opening,) = open_pages(application, shell, ["health"]).values()
        shell.close()
        bridge.close()
        return sum(counts(profile)), seconds, peak - max(bare), opening


def main():
    application = create_application()
    cold = measure(application, 5)[-1]  # and the others find the code loaded
    (rows, seconds, extra, opening), large = measure(application, 5), measure(application, 50)
    report(f"Five years, {rows:,} rows", f"{seconds:.1f} s", "", "", "5 s", seconds <= 5)
    report("Memory above an idle command", f"{extra:.0f} MiB", "", "", "100 MiB", extra <= 100)
    for what, small, big in (("seconds", seconds, large[1]), ("MiB", extra, large[2])):
        report(
            f"Fifty years, {what}",
            f"{big:.1f}",
            f"{small:.1f}",
            f"{big / small:.1f}×",
            "10×",
            big <= 10 * small,
        )
    for what, taken in (("loading its code", cold), ("five years", opening), ("fifty years", large[3])):
        report(f"The page, {what}", f"{taken:.0f} ms", "", "", "200 ms", taken <= 200)
    chance = random.Random(2)
    for simulate, least, most in (
        (correlated.finds_planted, 80, 100),
        (correlated.reports_shuffled, 0, 5),
        (correlated.reports_weekends_and_runs, 0, 5),
    ):
        share = 100 * sum(simulate(chance) for _ in range(RUNS)) / RUNS
        report(simulate.__name__, f"{share:.1f}%", "", "", f"{least} to {most}%", least <= share <= most)


if __name__ == "__main__":
    main()
