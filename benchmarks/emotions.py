"""Macro-F1 over GoEmotions' groups, with its comments as journal entries.

Usage: benchmarks/run emotions FOLDER
"""

import json
import sys
from datetime import date, timedelta
from pathlib import Path
from statistics import fmean

from benchmarks.common import profile_with_starter, report

ENTRIES_A_DAY = 60


def macro_f1(truths, guesses, groups):
    def f1(group):
        pairs = [(group in truth, group in guess) for truth, guess in zip(truths, guesses, strict=True)]
        agreed = sum(is_true and is_guessed for is_true, is_guessed in pairs)
        return 2 * agreed / sum(map(sum, pairs))

    return fmean(map(f1, groups))


def as_entry(number, comment):
    """Makes an entry of a jrnl export, which is only known as one if it has a body."""
    day, minute = divmod(number, ENTRIES_A_DAY)
    return {
        "date": str(date(2020, 1, 1) + timedelta(days=day)),
        "time": f"12:{minute:02}",
        "title": comment,
        "body": "",
    }


def emotions_in(comments):
    """Imports the comments into a journal, and lists the emotions that it has read in each."""
    entries = [as_entry(number, comment) for number, comment in enumerate(comments)]
    with profile_with_starter() as profile:
        file = profile.paths.home / "comments.json"
        file.write_text(json.dumps({"entries": entries}))
        profile.run("import", str(file))
        assert profile.spawn("jobs", "run").wait() == 0
        return [entry["emotions"] for entry in profile.json("journal", "list")]


def main(folder):
    labels = (folder / "labels.txt").read_text().split()
    group_of = json.loads((folder / "groups.json").read_text())
    rows = [line.split("\t") for line in (folder / "dev.tsv").read_text(encoding="utf-8").split("\n") if line]
    truths = []
    guesses = []
    for row, emotions in zip(rows, emotions_in(row[0] for row in rows), strict=True):
        truths.append({group_of[labels[int(number)]] for number in row[1].split(",")})
        guesses.append([group_of[emotion["label"]] for emotion in emotions])
    groups = set(group_of.values())
    score = macro_f1(truths, guesses, groups)
    first = macro_f1(truths, [guess[:1] for guess in guesses], groups)
    report("Macro-F1", f"{score:.3f}", "", f"{first:.3f} with only the first label", "0.58", score >= 0.58)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
