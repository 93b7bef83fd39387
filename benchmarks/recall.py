"""Evidence recall in the top 10, on LoCoMo's turns as journal entries, beside BM25 and MiniLM alone.

Usage: benchmarks/run recall FOLDER_OR_FILE...
"""

import json
import os
import re
import sys
from contextlib import closing
from pathlib import Path
from statistics import fmean

import numpy as np
from sqlcipher3 import dbapi2

from assistant.inference.catalogue import MINILM
from assistant.inference.minilm import MiniLM
from benchmarks.common import profile_with_starter, report

TOP = 10


def ours(turns, questions):
    with profile_with_starter() as profile:
        entries = [{"date": it["time"][:10], "time": it["time"][11:16], "title": it["text"]} for it in turns]
        (file := profile.paths.home / "turns.json").write_text(json.dumps({"entries": entries}))
        profile.run("import", str(file))
        profile.run("jobs", "run")
        lines = "\n".join(" ".join(each.split()) for each in questions)
        found = profile.run("search", "-", "--json", "--limit", str(TOP), stdin=lines).splitlines()
    ids = {(each["time"][:16], each["text"].strip()): each["id"] for each in turns}
    return [[ids.get((hit["time"][:16], hit["text"])) for hit in json.loads(line)["hits"]] for line in found]


def bm25(turns, questions):
    with closing(dbapi2.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE turns USING fts5(id UNINDEXED, text, tokenize = 'porter unicode61')")
        db.executemany("INSERT INTO turns VALUES (:id, :text)", turns)
        matches = (" OR ".join(f'"{word}"' for word in re.findall(r"\w+", each)) for each in questions)
        query = "SELECT id FROM turns WHERE turns MATCH ? ORDER BY rank LIMIT ?"
        return [[row[0] for row in db.execute(query, (each, TOP))] for each in matches]


def minilm(turns, questions):
    model = MiniLM(Path(os.environ["ASSISTANT_MODELS"]) / MINILM.installed_as)
    vectors = np.stack([model.embed(each["text"]) for each in turns])
    return [[turns[at]["id"] for at in np.argsort(-vectors @ model.embed(each))[:TOP]] for each in questions]


def main(names):
    files = [file for each in map(Path, names) for file in (sorted(each.glob("*.json")) or [each])]
    recalls = {search: [] for search in (ours, bm25, minilm)}
    for file in files:
        data = json.loads(file.read_text())
        asked = [each for each in data["questions"] if each["evidence"]]
        for search, scores in recalls.items():
            found = search(data["turns"], [each["question"] for each in asked])
            scores += [
                fmean(it in ids for it in each["evidence"]) for each, ids in zip(asked, found, strict=True)
            ]
        print(file.name, len(asked), *(f"{fmean(each[-len(asked) :]):.3f}" for each in recalls.values()))
    mean, keywords, meaning = (fmean(each) for each in recalls.values())
    baselines = f"BM25 {keywords:.3f}, MiniLM {meaning:.3f}"
    report(
        "Evidence recall", f"{mean:.3f}", baselines, f"{len(recalls[ours])} questions", "0.72", mean >= 0.72
    )


if __name__ == "__main__":
    main(sys.argv[1:])
