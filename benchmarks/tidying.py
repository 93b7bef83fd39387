"""`assistant tidy` on spoken corrections, and on fluent sentences.

Usage: benchmarks/run tidying DISFL_DEV CLINC_DEV LOCOMO_FOLDER
"""

import json
import re
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import median

from assistant.features.voice.tidying.tidy import tidied
from benchmarks.common import milliseconds_since, profile_with_starter, report

ROUNDS = 9
LONG_DICTATION = 40  # pairs, which come to some three minutes of speech


def words_in(text):
    return re.findall(r"\w+", text.lower())


def rows_of(file):
    return [line.split("\t") for line in Path(file).read_text(encoding="utf-8").splitlines()]


def needs_only_deletion(said, meant):
    remaining = iter(words_in(said))
    return all(word in remaining for word in words_in(meant))


def sentences_of_locomo(folder):
    for file in sorted(Path(folder).glob("*.json")):
        for turn in json.loads(file.read_bytes())["turns"]:
            text = " ".join(turn["text"].partition(": ")[2].split())
            yield from filter(None, re.split(r"(?<=[.!?]) ", text))


def tidy(profile, texts):
    printed = profile.run("tidy", "--json", stdin="".join(f"{text}\n" for text in texts))
    return [json.loads(line)["text"] for line in printed.splitlines()]


def loses_a_word(wanted, written):
    return bool(Counter(words_in(wanted)) - Counter(words_in(written)))


def milliseconds_to_tidy(text):
    began = time.perf_counter()
    tidied(text)
    return milliseconds_since(began)


def report_share(what, count, total, target, is_met):
    report(what, f"{count} of {total}", "", f"{count / total:.2%}", target, is_met(count / total))


def main(disfl, clinc, locomo):
    pairs = [(said, meant) for said, meant in rows_of(disfl) if needs_only_deletion(said, meant)]
    fluent = [row[1] for row in rows_of(clinc)] + list(sentences_of_locomo(locomo))
    with profile_with_starter() as profile:
        results = list(zip(pairs, tidy(profile, [said for said, _ in pairs]), strict=True))
        kept = sum(not loses_a_word(*each) for each in zip(fluent, tidy(profile, fluent), strict=True))
    exact = sum(words_in(meant) == words_in(written) for (_, meant), written in results)
    lost = sum(loses_a_word(meant, written) for (_, meant), written in results)
    report_share("Corrections: the exact words", exact, len(pairs), "≥ 45%", lambda share: share >= 0.45)
    report_share("Corrections: a wanted word is lost", lost, len(pairs), "≤ 4%", lambda share: share <= 0.04)
    report_share("Fluent: every word stays", kept, len(fluent), "≥ 99.7%", lambda share: share >= 0.997)

    long = " ".join(said for said, _ in pairs[:LONG_DICTATION])
    taken = median(milliseconds_to_tidy(long) for _ in range(ROUNDS))
    report(
        f"{len(long.split())} words with {LONG_DICTATION} slips",
        f"{taken:.0f} ms",
        "",
        "",
        "≤ 20 ms",
        taken <= 20,
    )


if __name__ == "__main__":
    main(*sys.argv[1:])
