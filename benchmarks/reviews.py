"""How many of a week's main events its review names, in six invented diaries.

Usage: benchmarks/run reviews [--model NAME] [--unseen] [--show] [DIARY...]

A model wrote the diaries, and labelled each week's events before any run. A line of an events file has the
week's Monday, the event, and groups of cues. A line of a review names the event if it has a cue of each
group. The diaries in `unseen` are for the final figure only: do not read them, and do not tune to them.
`--show` prints each review, and under each of the model's sentences its entry, so that it can be judged.
"""

import json
import os
import re
import tempfile
import time
from argparse import ArgumentParser
from pathlib import Path

from benchmarks.common import report
from tests.support.profile import Profile

DIARIES = Path(__file__).parent / "diaries"
TARGET_WITH_A_MODEL = 0.8
TARGET_WITH_NONE = 0.65
WEEKS = "SELECT week_start_date, review_text, content FROM weekly_reviews ORDER BY week_start_date"


def events_of(diary):
    """Each event's Monday, its description, and its groups of cues."""
    for line in diary.with_suffix(".events.txt").read_text().splitlines():
        monday, event, *groups = (part.strip() for part in line.split("|"))
        yield monday, event, [[cue.strip() for cue in group.split(",")] for group in groups]


def names(line, groups):
    return all(any(re.search(rf"\b{re.escape(cue)}", line, re.IGNORECASE) for cue in cues) for cues in groups)


def reviewed(diary, model):
    """Imports the diary into a new profile. Returns its weeks' rows, and its entries by their ids."""
    with tempfile.TemporaryDirectory() as folder:
        profile = Profile(Path(folder), Path(os.environ["ASSISTANT_MODELS"]))
        profile.run("models", "install", "minilm")
        profile.configure({"llm.model": model} if model else {"llm.provider": "none"})
        profile.run("import", str(diary))
        jobs = profile.spawn("jobs", "run")
        jobs.communicate()
        weeks = profile.sql(WEEKS)
        entries = dict(profile.sql("SELECT id, raw_text FROM journal_entries"))
        profile.close()
    return weeks, entries


def score(diary, model, *, show):
    """Returns for each event whether it was named, and for each line whether the model wrote it."""
    weeks, entries = reviewed(diary, model)
    lines_of_week = {monday: json.loads(content)["moments"] for monday, _, content in weeks}
    found = []
    for monday, event, groups in events_of(diary):
        found.append(any(names(line["told"] or line["quote"], groups) for line in lines_of_week[monday]))
        if show and not found[-1]:
            print(f"Not named in the week of {monday}: {event}")
    if show:
        for monday, text, _ in weeks:
            print(f"\n## {diary.stem}, {monday}\n\n{text}")
            for line in lines_of_week[monday]:
                if line["told"]:
                    print(f"SENTENCE {line['told']}\nENTRY {entries[line['entry_id']]}")
    return found, [bool(line["told"]) for lines in lines_of_week.values() for line in lines]


def main():
    parser = ArgumentParser()
    parser.add_argument("diaries", nargs="*")
    parser.add_argument("--model")
    parser.add_argument("--unseen", action="store_true")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    folder = DIARIES / "unseen" if arguments.unseen else DIARIES
    stems = arguments.diaries or sorted(file.stem for file in folder.glob("*.txt") if "." not in file.stem)
    found = []
    told = []
    began = time.perf_counter()
    for stem in stems:
        its_found, its_told = score(folder / f"{stem}.txt", arguments.model, show=arguments.show)
        found += its_found
        told += its_told
    share = sum(found) / len(found)
    target = TARGET_WITH_A_MODEL if arguments.model else TARGET_WITH_NONE
    lines = f"{len(told)} lines, {sum(told)} by the model; {time.perf_counter() - began:.0f} s"
    report(
        "Events named",
        f"{sum(found)} of {len(found)}",
        lines,
        f"{share:.0%}",
        f"{target:.0%}",
        share >= target,
    )


if __name__ == "__main__":
    main()
