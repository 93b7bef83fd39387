"""A vault of 500 and of 5,000 notes: reading, embedding, rescanning, and the overlay meanwhile.

Usage: benchmarks/run library FILE

The notes are made of FILE's sentences, of which it has one a line, or in its longest column.
"""

import asyncio
import random
import sys
import tempfile
from dataclasses import replace
from pathlib import Path
from statistics import median

from assistant.app import FEATURES
from assistant.core.core import Core
from assistant.core.search import index
from assistant.core.search.words import passages_of
from assistant.features.library.service import Library
from assistant.inference.minilm import MiniLM
from assistant.native import local_socket
from benchmarks.common import profile_with_starter, report, run_measured, seconds_of, sentences_in
from benchmarks.measures import hotkey_milliseconds
from tests.support.profile import until
from tests.support.x11 import Editor, Screen

SIZES = (500, 5000)
PARAGRAPHS_A_NOTE = 4
SENTENCES_A_PARAGRAPH = 4
EMBEDDED_A_ROUND = 256
ROUNDS = 9
RESCANS = 5


def note_text(chance, sentences, number, count):
    """Writes a note with three links, most of them to the same few topics."""
    links = [f"[[Topic {round(chance.paretovariate(0.5)) % count}]]" for _ in range(3)]
    first, *others = (
        " ".join(chance.sample(sentences, SENTENCES_A_PARAGRAPH)) for _ in range(PARAGRAPHS_A_NOTE)
    )
    created = f"2025-{number % 12 + 1:02}-{number % 28 + 1:02}"
    front = f'---\ncreated: {created}\ntopics:\n  - "{links[0]}"\n---\n'
    return front + "\n\n".join([f"{first} See {links[1]}.", "## More", *others, f"- {links[2]}\n"])


def write_vault(folder, sentences, count):
    chance = random.Random(count)
    (folder / ".obsidian").mkdir(parents=True)
    for number in range(count):
        (folder / f"Topic {number}.md").write_text(note_text(chance, sentences, number, count))
    return folder


async def seconds_of_jobs(core, jobs):
    """Times a pass in which only these jobs run."""
    core.jobs.all = jobs
    return await seconds_of(core.jobs.run_due())


async def seconds_in_job(core, keys):
    """Times the embedding of just these items by the app's job."""
    job = core.search.jobs[0]
    chosen = frozenset(keys)

    async def only_chosen(limit):
        return [key for key in await job.due(limit) if key in chosen]

    return await seconds_of_jobs(core, [replace(job, due=only_chosen)])


async def passages_to_embed(core, keys):
    item_ids = [int(key) for key in keys]
    loaded = await core.database.read(lambda db: index.load(db, core.search.sources, item_ids))
    passages = []
    for *_, item in loaded.values():
        passages += passages_of(f"{item.title}\n{item.text}")
    return passages


def embed_all(model, texts):
    return [model.embed(text) for text in texts]


async def embedding_speed(core, model):
    """Gives the job's speed as a share of the bare model's.

    The two take turns on the same texts, so that the machine's mood is in both.
    """
    ours = 0.0
    bare = 0.0
    for _ in range(ROUNDS):
        keys = await core.search.jobs[0].due(EMBEDDED_A_ROUND)
        if not keys:
            break
        passages = await passages_to_embed(core, keys)
        ours += await seconds_in_job(core, keys)
        bare += await seconds_of(asyncio.to_thread(embed_all, model, passages))
    return bare / ours


async def report_background_work(profile, seconds_to_import_again):
    async with Core(profile.paths, FEATURES).running() as core:
        sources = core.service(Library).sources
        rescan = median([await seconds_of(sources.changed_folders()) for _ in range(RESCANS)])
        model = MiniLM(core.search.model_folder)
        wiki = await seconds_of_jobs(core, [job for job in core.jobs.all if job is not core.search.jobs[0]])
        speed = await embedding_speed(core, model)
    as_command = f"{seconds_to_import_again:.2f} s as a command"
    report("Rescan", f"{rescan:.2f} s", "", as_command, "1 s", rescan <= 1)
    figure = f"the wiki took {wiki:.0f} s"
    report("Embedding, beside the bare model", f"{speed:.0%}", "", figure, "80%", speed >= 0.8)


def report_vault(folder, count):
    """Imports the vault and reports on it. Returns the import's peak memory."""
    megabytes = sum(note.stat().st_size for note in folder.glob("*.md")) / 1e6
    with profile_with_starter() as profile:
        seconds, peak = run_measured(profile, "import", str(folder))
        again = run_measured(profile, "import", str(folder))
        what = f"{count:,} notes, {megabytes:.1f} MB, searchable"
        report(what, f"{seconds:.1f} s", "", "", "15 s", seconds <= 15)
        asyncio.run(report_background_work(profile, again.seconds))
    return peak


def report_hotkey_while_reading(folder):
    with profile_with_starter() as profile:
        screen = Screen()
        editor = Editor(profile.paths.home / "typed", screen)
        profile.start_app()
        idle = median(hotkey_milliseconds(screen, editor))
        profile.sql(
            "INSERT INTO sources (kind, title, location, weighting, problem, place, created_at) "
            "VALUES ('FOLDER', 'vault', ?, 'LIBRARY', '', '', datetime())",
            str(folder),
        )
        local_socket.request(profile.paths.home, "changed", topic="library")
        until(lambda: profile.sql("SELECT 1 FROM source_documents LIMIT 1"))
        samples = hotkey_milliseconds(screen, editor)
        editor.close()
    busy = median(samples)
    slowest = f"slowest {max(samples):.0f} ms"
    report("Hotkey while it reads", f"{busy:.0f} ms", f"{idle:.0f} ms", slowest, "30 ms", busy <= 30)


def main(file):
    sentences = sentences_in(file)
    peaks = []
    with tempfile.TemporaryDirectory() as scratch:
        for count in SIZES:
            folder = write_vault(Path(scratch, str(count)), sentences, count)
            peaks.append(report_vault(folder, count))
        small, large = peaks
        report("Peak memory", f"{large:.0f} MiB", f"{small:.0f} MiB", "", "flat", large <= 1.1 * small)
        report_hotkey_while_reading(folder)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
