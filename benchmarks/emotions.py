"""Macro-F1 over GoEmotions' groups, with its comments as journal entries.

Usage: benchmarks/run emotions FOLDER
"""

import json
import sys
from datetime import date, timedelta
from pathlib import Path
from statistics import fmean

from benchmarks.common import profile_with_starter, report

A_DAY = 60


def macro_f1(truths, guesses, groups):
    def f1(group):
        pairs = [(group in truth, group in guess) for truth, guess in zip(truths, guesses, strict=True)]
        return 2 * sum(map(all, pairs)) / sum(map(sum, pairs))

    return fmean(map(f1, groups))


def main(folder):
    names, group_of = (
        (folder / "labels.txt").read_text().split(),
        json.loads((folder / "groups.json").read_text()),
    )
    rows = [line.split("\t") for line in (folder / "dev.tsv").read_text(encoding="utf-8").split("\n") if line]
    entries = [
        {
            "date": str(date(2020, 1, 1) + timedelta(days=at // A_DAY)),
            "time": f"12:{at % A_DAY:02}",
            "title": row[0],
        }
        for at, row in enumerate(rows)
    ]
    with profile_with_starter() as profile:
        (file := profile.paths.home / "comments.json").write_text(json.dumps({"entries": entries}))
        profile.run("import", str(file))
        assert profile.spawn("jobs", "run").wait() == 0
        found = [
            [group_of[it["label"]] for it in each["emotions"]] for each in profile.json("journal", "list")
        ]
    truths, groups = (
        [{group_of[names[int(it)]] for it in row[1].split(",")} for row in rows],
        {*group_of.values()},
    )
    score, first = macro_f1(truths, found, groups), macro_f1(truths, [each[:1] for each in found], groups)
    report("Macro-F1", f"{score:.3f}", "", f"{first:.3f} with only the first label", "0.58", score >= 0.58)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
