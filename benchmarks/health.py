"""Importing 5 and 50 years of invented exports, opening the Health page, and finding connections."""

import random
import shutil
from pathlib import Path
from typing import NamedTuple

from assistant.app import FEATURES
from assistant.app.tray_app import create_application
from assistant.app.windows import Windows
from assistant.base.clock import now
from benchmarks.common import profile_with_starter, report, run_measured
from benchmarks.pages import CountingBridge, open_pages
from tests.support import correlated
from tests.support.bodies import counts, lively, write_exports

RUNS = 2000


class Figures(NamedTuple):
    """What importing some years of exports has cost, and how long the page then took to open."""

    rows: int
    seconds: float
    extra_mebibytes: float  # above an idle command's
    opening_milliseconds: float


def measure(application, years):
    with profile_with_starter() as profile:
        folder = write_exports(profile.paths.home / "exports", lively(now().date(), round(365.25 * years)))
        archive = Path(shutil.make_archive(folder, "zip", folder))
        idle_commands = (run_measured(profile, "status"), run_measured(profile, "journal", "stats"))
        idle = max(cost.mebibytes for cost in idle_commands)
        seconds, peak = run_measured(profile, "import", str(archive))
        bridge = CountingBridge()
        windows = Windows(bridge, profile.paths, FEATURES)
        (opening,) = open_pages(application, windows, ["health"]).values()
        windows.close()
        bridge.close()
        return Figures(sum(counts(profile)), seconds, peak - idle, opening)


def report_growth(unit, five, fifty):
    growth = f"{fifty / five:.1f}×"
    report(f"Fifty years, {unit}", f"{fifty:.1f}", f"{five:.1f}", growth, "10×", fifty <= 10 * five)


def imports_and_page(application):
    cold = measure(application, years=5)  # and the others find the code loaded
    five = measure(application, years=5)
    fifty = measure(application, years=50)
    report(f"Five years, {five.rows:,} rows", f"{five.seconds:.1f} s", "", "", "5 s", five.seconds <= 5)
    extra = five.extra_mebibytes
    report("Memory above an idle command", f"{extra:.0f} MiB", "", "", "100 MiB", extra <= 100)
    report_growth("seconds", five.seconds, fifty.seconds)
    report_growth("MiB", extra, fifty.extra_mebibytes)
    for what, figures in (("loading its code", cold), ("five years", five), ("fifty years", fifty)):
        taken = figures.opening_milliseconds
        report(f"The page, {what}", f"{taken:.0f} ms", "", "", "200 ms", taken <= 200)


def connections():
    """Counts how often a planted connection is found, and how often one is reported that is not there."""
    chance = random.Random(2)
    for simulate, least, most in (
        (correlated.finds_planted, 80, 100),
        (correlated.reports_shuffled, 0, 5),
        (correlated.reports_weekends_and_runs, 0, 5),
        (correlated.finds_a_habit, 80, 100),
        (correlated.reports_a_shuffled_habit, 0, 5),
    ):
        share = 100 * sum(simulate(chance) for _ in range(RUNS)) / RUNS
        report(simulate.__name__, f"{share:.1f}%", "", "", f"{least} to {most}%", least <= share <= most)


def main():
    application = create_application()
    imports_and_page(application)
    connections()


if __name__ == "__main__":
    main()
