"""Search, saving and opening pages with 10,000 and 100,000 journal entries.

Usage: benchmarks/run scale FILE

Each entry is three sentences of FILE, which has one a line, or in its longest column. Each is embedded
once, and an entry's vector is the mean of its sentences'.
"""

import random
import sys
import time
from datetime import timedelta
from pathlib import Path
from statistics import median, quantiles

import numpy as np

from assistant.app import FEATURES
from assistant.app.tray_app import create_application
from assistant.app.windows import Windows
from assistant.base.clock import now
from assistant.core.importing.importer import unrecorded
from assistant.core.search import index
from assistant.features.journal.feature import Journal
from assistant.features.journal.formats.found import FoundEntry, FoundJournal
from assistant.features.journal.intake import take_in
from assistant.inference.minilm import MiniLM, packed
from benchmarks.common import profile_with_starter, report
from benchmarks.pages import CountingBridge, open_pages

SIZES, SENTENCES, QUERIES, SAVES = (10_000, 100_000), 8000, 200, 100
EVERY = timedelta(minutes=50)
PAGES = ("journal", "memory", "search", "chats", "today")


async def grow(core, sentences, vectors, start, end):
    chance, latest = random.Random(start), now().astimezone()
    picks = [chance.sample(range(len(sentences)), 3) for _ in range(start, end)]
    entries = [
        FoundEntry("", latest - EVERY * at, " ".join(sentences[it] for it in each), fingerprint=str(at))
        for at, each in enumerate(picks, start)
    ]
    began = time.perf_counter()
    await take_in(FoundJournal("jrnl", entries), unrecorded(core.database, "jrnl"), core.search.index_words)
    print(f"Imported {end - start:,} entries in {time.perf_counter() - began:.0f} s")

    def store(db):
        query = (
            "SELECT item_id FROM search_items WHERE kind = 'journal' AND embedded_with = '' ORDER BY ref_id"
        )
        ids = [row[0] for row in index.sql(db, query)][-len(picks) :]
        embeddings = {key: [packed(vectors[each].mean(0))] for key, each in zip(ids, picks, strict=True)}
        index.store_embeddings(db, core.search.model, embeddings)
        # So that only the last weeks are read and reviewed.
        old = str((latest - timedelta(days=40)).date())
        index.sql(db, "UPDATE daily_reviews SET status = 'DONE' WHERE review_date < ?", old)
        read = "UPDATE journal_entry_extractions SET depth = 2 WHERE journal_entry_id IN "
        index.sql(db, f"{read} (SELECT id FROM journal_entries WHERE local_date < ?)", old)

    await core.database.write(store)
    await core.jobs.run_due()


async def timed(work):
    began = time.perf_counter()
    await work
    return (time.perf_counter() - began) * 1000


async def search_and_save(core, sentences):
    chance = random.Random(1)
    endings = ["", "", "", " last March", " in 2024"]
    queries = [
        " ".join(each.split()[:8]) + chance.choice(endings) for each in chance.sample(sentences, QUERIES + 5)
    ]
    searches = [await timed(core.search.find(each)) for each in queries][5:]
    entries = next(each.service for each in core.features if isinstance(each.service, Journal)).entries
    saves = [await timed(entries.add(each)) for each in chance.sample(sentences, SAVES)]
    for _ in range(SAVES):
        await core.database.write(
            lambda db: index.sql(
                db, "DELETE FROM journal_entries WHERE id = (SELECT max(id) FROM journal_entries)"
            )
        )
    await core.jobs.run_due()
    return {
        "Search, p95": quantiles(searches, n=20)[-1],
        "Search, median": median(searches),
        "Saving an entry, p95": quantiles(saves, n=20)[-1],
    }


def main(file):
    lines = (each.split("\t") for each in file.read_text().splitlines())
    sentences = list(dict.fromkeys(max(each, key=len) for each in lines if each[0]))[:SENTENCES]
    application, results = create_application(), []
    with profile_with_starter() as profile:
        bridge = CountingBridge()
        shell = Windows(bridge, profile.paths, FEATURES)
        model = MiniLM(shell.core.search.model_folder)
        vectors = np.stack([model.embed(each) for each in sentences])
        open_pages(application, shell, PAGES)  # so that both sizes find the code loaded
        for start, end in zip((0, *SIZES), SIZES, strict=False):
            bridge.run(grow(shell.core, sentences, vectors, start, end)).result()
            results.append(
                bridge.run(search_and_save(shell.core, sentences)).result()
                | open_pages(application, shell, PAGES)
            )
        print(f"The database has {profile.paths.database.stat().st_size / 1e6:.0f} MB")
        shell.close()
        bridge.close()
    for what, large in results[-1].items():
        budget = 200 if "Opening" in what else 20 if "Saving" in what else 150
        growth = f"{large / results[0][what]:.1f}× that of 10,000"
        report(what, f"{large:.0f} ms", f"{results[0][what]:.0f} ms", growth, f"{budget} ms", large <= budget)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
