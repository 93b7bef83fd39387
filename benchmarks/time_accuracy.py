"""Times inside a reminder, on the test cases of Recognizers-Text. Usage: benchmarks/run time_accuracy FOLDER

FOLDER has en.jsonl, de.jsonl, fr.jsonl and es.jsonl. Of the English phrases, only the half counts that the
grammar was not tuned on.
"""

import json
import os
import sys
import zlib
from collections import Counter, defaultdict
from datetime import UTC, datetime, time, timedelta
from pathlib import Path
from typing import NamedTuple

from benchmarks.command_accuracy import DECLINED, RIGHT, WRONG, has_no_question, report_three
from benchmarks.common import profile_with_starter

TEXT = "water the plants"
EARLIEST_OPEN_HOUR = 7


class Case(NamedTuple):
    """A phrase, when it is said, and the moments that the set gives for it."""

    words: str
    now: datetime
    values: list[datetime]

    @property
    def sentences(self):
        return [f"remind me {self.words} to {TEXT}", f"remind me to {TEXT} {self.words}"]

    @property
    def expected(self):
        """The first that is to come. As the manual says, an open hour from 1 to 6 is in the afternoon."""
        is_open = len({value.hour for value in self.values}) > 1
        by_day = [value for value in self.values if value.hour >= EARLIEST_OPEN_HOUR or not is_open]
        return min((value for value in by_day if value > self.now), default=None)


def moments_of(value, now):
    if ":" not in value["value"]:
        return [datetime.combine(datetime.fromisoformat(value["value"]), time(9), UTC)]
    if ":" in value["value"][:3]:
        today = datetime.combine(now, time.fromisoformat(value["value"]), UTC)
        return [today, today + timedelta(days=1)]
    return [datetime.fromisoformat(value["value"]).replace(tzinfo=UTC)]


def cases_in(file, *, held_out):
    """Each phrase once that names a date or a time to come."""
    cases = {}
    for row in map(json.loads, file.read_text(encoding="utf-8").splitlines()):
        now = datetime.fromisoformat(row["now"]).replace(tzinfo=UTC)
        for found in row["found"]:
            is_held_out = bool(zlib.crc32(found["words"].encode()) % 2)
            if found["kind"] not in ("date", "time", "datetime") or held_out not in (None, is_held_out):
                continue
            values = [value for value in found["values"] if value.get("value", "not")[0].isdigit()]
            case = Case(found["words"], now, [each for value in values for each in moments_of(value, now)])
            if case.expected:
                cases.setdefault(case.words, case)
    return list(cases.values())


def verdict(case, route):
    if route["tool"] is None or not has_no_question(route):
        return DECLINED
    if route["tool"] != "add_reminder":
        return WRONG
    at = datetime.fromisoformat(route["args"]["at"])
    if at <= case.now:  # the tool refuses it
        return DECLINED
    is_right = at == case.expected and route["args"]["text"] == TEXT
    return RIGHT if is_right and not route["then"] and "repeat" not in route["args"] else WRONG


def verdicts_on(profile, cases):
    by_now = defaultdict(list)
    for case in cases:
        by_now[case.now] += [(case, sentence) for sentence in case.sentences]
    verdicts = Counter()
    for now, pairs in by_now.items():
        lines = "".join(f"{sentence}\n" for _, sentence in pairs)
        printed = profile.run("route", "--json", "--now", now.isoformat(), stdin=lines).splitlines()
        verdicts.update(
            verdict(case, json.loads(line)) for (case, _), line in zip(pairs, printed, strict=True)
        )
    return verdicts


def main(folder):
    os.environ |= {"TZ": "UTC", "LC_ALL": "en_US.UTF-8"}  # the set puts the month first
    with profile_with_starter(is_lived_in=True) as profile:
        english = verdicts_on(profile, cases_in(folder / "en.jsonl", held_out=True))
        report_three("English", english, least_right=0.85, most_wrong=0.02)
        for language in ("de", "fr", "es"):
            verdicts = verdicts_on(profile, cases_in(folder / f"{language}.jsonl", held_out=None))
            report_three(language, verdicts, least_right=0, most_wrong=0.01)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
