"""A vault of 500 and of 5,000 notes: reading, embedding, rescanning, and the overlay meanwhile.

Usage: benchmarks/run library FILE

The notes are made of FILE's sentences, of which it has one a line, or in its longest column.
"""

import asyncio
import random
import sys
import tempfile
import time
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
from benchmarks.common import profile_with_starter, report, run_measured
from benchmarks.measures import hotkey_milliseconds
from tests.support.profile import until
from tests.support.x11 import Editor, Screen

SIZES, PARAGRAPHS, SENTENCES, EMBEDDED, ROUNDS = (500, 5000), 4, 4, 256, 8


def write_vault(folder, sentences, count):
    chance = random.Random(count)
    (folder / ".obsidian").mkdir(parents=True)
    for number in range(count):
        links = [f"[[Topic {round(chance.paretovariate(0.5)) % count}]]" for _ in range(3)]
        paragraphs = [" ".join(chance.sample(sentences, SENTENCES)) for _ in range(PARAGRAPHS)]
        front = (
            f'---\ncreated: 2025-{number % 12 + 1:02}-{number % 28 + 1:02}\ntopics:\n  - "{links[0]}"\n---\n'
        )
        body = (
            f"{paragraphs[0]} See {links[1]}.\n\n## More\n\n"
            + "\n\n".join(paragraphs[1:])
            + f"\n\n- {links[2]}\n"
        )
        (folder / f"Topic {number}.md").write_text(front + body)
    return folder


async def timed(work):
    began = time.perf_counter()
    await work
    return time.perf_counter() - began


async def in_the_core(profile):
    """The job and the bare model take turns on the same texts, so that the machine's mood is in both."""
    async with Core(profile.paths, FEATURES).running() as core:
        library, search, ours, bare = core.service(Library), core.search, 0.0, 0.0
        rescan = median([await timed(library.sources.changed_folders()) for _ in range(5)])
        everything, model = core.jobs.all, MiniLM(search.model_folder)
        core.jobs.all = [each for each in everything if each is not search.job]
        wiki = await timed(core.jobs.run_due())
        core.jobs.all, due = [search.job], search.job.due
        for _ in range(ROUNDS + 1):
            if not (chosen := await due(EMBEDDED)):
                break
            items = await core.database.read(
                lambda db, it=chosen: index.load(db, search.sources, [*map(int, it)])
            )
            texts = [text for *_, it in items.values() for text in passages_of(f"{it.title}\n{it.text}")]

            async def only_chosen(limit, chosen=frozenset(chosen)):
                return [each for each in await due(limit) if each in chosen]

            core.jobs.all = [replace(search.job, due=only_chosen)]
            ours += await timed(core.jobs.run_due())
            bare += await timed(asyncio.to_thread(lambda texts=texts: [model.embed(each) for each in texts]))
        return rescan, wiki, bare / ours


def overlay_while_reading(folder):
    with profile_with_starter() as profile:
        screen = Screen()
        editor = Editor(profile.paths.home / "typed", screen)
        profile.start_app()
        idle = hotkey_milliseconds(screen, editor)
        profile.sql(
            "INSERT INTO sources (kind, title, location, weighting, problem, place, created_at) "
            "VALUES ('FOLDER', 'vault', ?, 'LIBRARY', '', '', datetime())",
            str(folder),
        )
        local_socket.request(profile.paths.home, "changed", topic="library")
        until(lambda: profile.sql("SELECT 1 FROM source_documents LIMIT 1"))
        busy = hotkey_milliseconds(screen, editor)
        editor.close()
        return median(idle), median(busy), max(busy)


def main(file):
    lines = (each.split("\t") for each in file.read_text().splitlines())
    sentences, peaks = list(dict.fromkeys(max(each, key=len) for each in lines if each[0])), []
    with tempfile.TemporaryDirectory() as scratch:
        for count in SIZES:
            folder = write_vault(Path(scratch, str(count)), sentences, count)
            with profile_with_starter() as profile:
                seconds, peak = run_measured(profile, "import", str(folder))
                peaks.append(peak)
                size = sum(each.stat().st_size for each in folder.glob("*.md")) / 1e6
                again = run_measured(profile, "import", str(folder))[0]
                rescan, wiki, speed = asyncio.run(in_the_core(profile))
            report(
                f"{count:,} notes, {size:.1f} MB, searchable",
                f"{seconds:.1f} s",
                "",
                "",
                "15 s",
                seconds <= 15,
            )
            report("Rescan", f"{rescan:.2f} s", "", f"{again:.2f} s as a command", "1 s", rescan <= 1)
            report(
                "Embedding, beside the bare model",
                f"{speed:.0%}",
                "",
                f"the wiki took {wiki:.0f} s",
                "80%",
                speed >= 0.8,
            )
        report(
            "Peak memory",
            f"{peaks[1]:.0f} MiB",
            f"{peaks[0]:.0f} MiB",
            "",
            "flat",
            peaks[1] <= 1.1 * peaks[0],
        )
        idle, busy, slowest = overlay_while_reading(folder)
        report(
            "Hotkey while it reads",
            f"{busy:.0f} ms",
            f"{idle:.0f} ms",
            f"slowest {slowest:.0f} ms",
            "30 ms",
            busy <= 30,
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
