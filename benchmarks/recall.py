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


def as_entry(turn):
    """Makes an entry of a jrnl export, which is only known as one if it has a body."""
    return {"date": turn["time"][:10], "time": turn["time"][11:16], "title": turn["text"], "body": ""}


def import_as_journal(profile, turns):
    file = profile.paths.home / "turns.json"
    file.write_text(json.dumps({"entries": [as_entry(turn) for turn in turns]}))
    profile.run("import", str(file))
    profile.run("jobs", "run")


def ours(turns, questions):
    """Lists the ids of each question's best turns, as do the two baselines below."""
    with profile_with_starter() as profile:
        import_as_journal(profile, turns)
        lines = "\n".join(" ".join(question.split()) for question in questions)
        printed = profile.run("search", "-", "--json", "--limit", str(TOP), stdin=lines)
    ids = {(turn["time"][:16], turn["text"].strip()): turn["id"] for turn in turns}
    rankings = []
    for line in printed.splitlines():
        rankings.append([ids.get((hit["time"][:16], hit["text"])) for hit in json.loads(line)["hits"]])
    return rankings


def bm25(turns, questions):
    with closing(dbapi2.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE turns USING fts5(id UNINDEXED, text, tokenize = 'porter unicode61')")
        db.executemany("INSERT INTO turns VALUES (:id, :text)", turns)
        query = "SELECT id FROM turns WHERE turns MATCH ? ORDER BY rank LIMIT ?"
        rankings = []
        for question in questions:
            any_word = " OR ".join(f'"{word}"' for word in re.findall(r"\w+", question))
            rankings.append([row[0] for row in db.execute(query, (any_word, TOP))])
        return rankings


def minilm(turns, questions):
    model = MiniLM(Path(os.environ["ASSISTANT_MODELS"]) / MINILM.installed_as)
    vectors = np.stack([model.embed(turn["text"]) for turn in turns])
    rankings = []
    for question in questions:
        nearest = np.argsort(-vectors @ model.embed(question))[:TOP]
        rankings.append([turns[row]["id"] for row in nearest])
    return rankings


def recalls_of(search, turns, asked):
    """Gives, for each question, the share of its evidence that this search finds."""
    rankings = search(turns, [question["question"] for question in asked])
    recalls = []
    for question, ranking in zip(asked, rankings, strict=True):
        recalls.append(fmean(turn_id in ranking for turn_id in question["evidence"]))
    return recalls


def main(names):
    files = []
    for path in map(Path, names):
        files += sorted(path.glob("*.json")) or [path]
    recalls = {search: [] for search in (ours, bm25, minilm)}
    for file in files:
        data = json.loads(file.read_text())
        asked = [question for question in data["questions"] if question["evidence"]]
        for search, scores in recalls.items():
            scores += recalls_of(search, data["turns"], asked)
        print(file.name, len(asked), *(f"{fmean(scores[-len(asked) :]):.3f}" for scores in recalls.values()))
    mean = fmean(recalls[ours])
    baselines = f"BM25 {fmean(recalls[bm25]):.3f}, MiniLM {fmean(recalls[minilm]):.3f}"
    figure = f"{len(recalls[ours])} questions"
    report("Evidence recall", f"{mean:.3f}", baselines, figure, "0.81", mean >= 0.81)


if __name__ == "__main__":
    main(sys.argv[1:])
