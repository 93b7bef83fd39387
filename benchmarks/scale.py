"""Search, saving and opening pages with 10,000 and 100,000 journal entries.

Usage: benchmarks/run scale FILE [MOST]

With MOST, such as 1000000, it goes on to so many entries.

Each entry is three sentences of FILE, which has one a line, or in its longest column. Each is embedded
once, and an entry's vector is the mean of its sentences'.
"""

import random
import sys
import time
from datetime import timedelta
from functools import partial
from itertools import pairwise
from pathlib import Path
from statistics import median, quantiles

import numpy as np

from assistant.app import FEATURES
from assistant.app.tray_app import create_application
from assistant.app.windows import Windows
from assistant.base.clock import now
from assistant.core.importing.importer import unrecorded
from assistant.core.search import index
from assistant.features.journal.formats.found import FoundEntry, FoundJournal
from assistant.features.journal.intake import take_in
from assistant.features.journal.service import Journal
from assistant.inference.minilm import MiniLM, packed
from benchmarks.common import profile_with_starter, report, seconds_of, sentences_in
from benchmarks.pages import CountingBridge, open_pages

SIZES = (10_000, 100_000)
SENTENCES = 8000
QUERIES = 200
WARM_UP_QUERIES = 5
SAVES = 100
EVERY = timedelta(minutes=50)
PAGES = ("journal", "memory", "search", "chats", "today")


def store_vectors(db, model, vectors):
    """Stores these as the embeddings of the newest entries, so that no job has to embed them."""
    query = "SELECT item_id FROM search_items WHERE kind = 'journal' AND embedded_with = '' ORDER BY ref_id"
    item_ids = [row[0] for row in index.sql(db, query)][-len(vectors) :]
    embeddings = {}
    for item_id, vector in zip(item_ids, vectors, strict=True):
        embeddings[item_id] = [index.Embedding(*packed(vector))]
    index.store_embeddings(db, model, embeddings)


def mark_as_read(db, before):
    """Marks the earlier days as done, so that the jobs read and review only the last weeks."""
    index.sql(db, "UPDATE daily_reviews SET status = 'DONE' WHERE review_date < ?", str(before))
    update = (
        "UPDATE journal_entry_extractions SET depth = 12 "
        "WHERE journal_entry_id IN (SELECT id FROM journal_entries WHERE local_date < ?)"
    )
    index.sql(db, update, str(before))


def delete_last_entry(db):
    index.sql(db, "DELETE FROM journal_entries WHERE id = (SELECT max(id) FROM journal_entries)")


async def grow(core, sentences, vectors, start, end):
    """Takes the journal from `start` entries to `end`, by adding older ones."""
    chance = random.Random(start)
    latest = now().astimezone()
    picks = [chance.sample(range(len(sentences)), 3) for _ in range(start, end)]
    entries = []
    for number, rows in enumerate(picks, start):
        text = " ".join(sentences[row] for row in rows)
        entries.append(FoundEntry("", latest - EVERY * number, text, fingerprint=str(number)))
    began = time.perf_counter()
    await take_in(FoundJournal("jrnl", entries), unrecorded(core.database, "jrnl"), core.search.index_words)
    print(f"Imported {end - start:,} entries in {time.perf_counter() - began:.0f} s")

    means = [vectors[rows].mean(0) for rows in picks]
    await core.database.write(partial(store_vectors, model=core.search.model, vectors=means))
    await core.database.write(partial(mark_as_read, before=(latest - timedelta(days=40)).date()))
    await core.jobs.run_due()


async def search_and_save(core, sentences):
    """Times searches and new entries, in milliseconds, and deletes those entries again."""
    chance = random.Random(1)
    endings = ["", "", "", " last March", " in 2024"]
    sampled = chance.sample(sentences, QUERIES + WARM_UP_QUERIES)
    queries = [" ".join(sentence.split()[:8]) + chance.choice(endings) for sentence in sampled]
    searches = [1000 * await seconds_of(core.search.ranked(query, 10)) for query in queries]
    del searches[:WARM_UP_QUERIES]
    gathered = [1000 * await seconds_of(core.gatherer.gather(f"{query}?", (), None)) for query in queries]
    del gathered[:WARM_UP_QUERIES]
    entries = core.service(Journal).entries
    saves = [1000 * await seconds_of(entries.add(sentence)) for sentence in chance.sample(sentences, SAVES)]
    for _ in range(SAVES):
        await core.database.write(delete_last_entry)
    await core.jobs.run_due()
    return {
        "Search, p95": quantiles(searches, n=20)[-1],
        "Search, median": median(searches),
        "Gathering, p95": quantiles(gathered, n=20)[-1],
        "Gathering, median": median(gathered),
        "Saving an entry, p95": quantiles(saves, n=20)[-1],
    }


def budget_for(what, size):
    """Gives the most milliseconds that this row may take."""
    if what.startswith("Opening"):
        return 200
    if what.startswith("Saving"):
        return 20
    if what.startswith("Gathering") or size > SIZES[-1]:
        return 300
    return 100


def measure(application, sentences, sizes):
    """Returns for each size the milliseconds of each row."""
    results = []
    with profile_with_starter() as profile:
        bridge = CountingBridge()
        windows = Windows(bridge, profile.paths, FEATURES)
        model = MiniLM(windows.core.search.model_folder)
        vectors = np.stack([model.embed(sentence) for sentence in sentences])
        open_pages(application, windows, PAGES)  # so that both sizes find the code loaded
        for start, end in pairwise((0, *sizes)):
            bridge.run(grow(windows.core, sentences, vectors, start, end)).result()
            in_core = bridge.run(search_and_save(windows.core, sentences)).result()
            results.append(in_core | open_pages(application, windows, PAGES))
        print(f"The database has {profile.paths.database.stat().st_size / 1e6:.0f} MB")
        windows.close()
        bridge.close()
    return results


def main(file, *further_sizes):
    application = create_application()
    sizes = (*SIZES, *map(int, further_sizes))
    smallest, *larger = measure(application, sentences_in(Path(file))[:SENTENCES], sizes)
    for size, rows in zip(sizes[1:], larger, strict=True):
        for what, taken in rows.items():
            budget = budget_for(what, size)
            at_first = f"{smallest[what]:.0f} ms"
            growth = f"{taken / smallest[what]:.1f}× that of {sizes[0]:,}"
            report(f"{what}, {size:,}", f"{taken:.0f} ms", at_first, growth, f"{budget} ms", taken <= budget)


if __name__ == "__main__":
    main(*sys.argv[1:])
