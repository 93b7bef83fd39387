"""Killing a process at a random moment of its work, and checking what it had acknowledged."""

import asyncio
import itertools
import multiprocessing
import shutil
import time
from contextlib import suppress

from sqlalchemy import text

from assistant.app import FEATURES
from assistant.base.values import Trigger
from assistant.core.chats.chat import Chat
from assistant.core.core import Core
from assistant.features.journal.feature import Journal
from assistant.features.writing.service import Writing
from assistant.store.keys import new_key
from tests.support.importing import import_path
from tests.support.profile import PATIENCE, make_as_of

RELEASED, ENTRIES = "0007", 1500
TEXTS = (
    "SELECT raw_text FROM journal_entries UNION ALL SELECT text FROM documents UNION ALL SELECT text "
    "FROM messages"
)


async def writing(core, name, done):
    for number in itertools.count():
        await core.service(Journal).entries.add(words := f"entry {name} {number}")
        done(words)
        await core.service(Writing).drafts.create("", words := f"draft {name} {number}")
        done(words)
        await core.orchestrator.ask(words := f"question {name} {number}", Chat(), Trigger.COMMAND_LINE)
        done(words)


async def importing(core, name, done):
    for number in itertools.count():
        entries = [f"imported {name} {number} {each}." for each in range(ENTRIES)]
        file = core.paths.home.with_name("journal.txt")
        file.write_text(
            "".join(f"[2020-01-{at % 28 + 1:02} 09:{at % 60:02}] {it}\n\n" for at, it in enumerate(entries))
        )
        await import_path(core, file)
        for each in entries[:: ENTRIES - 1]:
            done(each)


async def encrypting(core, name, done):
    for number in itertools.count():
        await (core.data.decrypt() if core.database.key else core.data.encrypt(new_key()))
        await core.service(Journal).entries.add(words := f"entry {name} {number}")
        done(words)


async def migrating(*_):
    await asyncio.Event().wait()  # opening it was the work


# The longest wait before the kill, in seconds.
WORK = {writing: 0.3, importing: 1.5, migrating: 1.5, encrypting: 1.5}


def _child(work, paths, name, pipe):
    async def run():
        if work is migrating:
            pipe.send("")
        async with Core(paths, FEATURES).running() as core:
            pipe.send("")
            await work(core, name, pipe.send)

    asyncio.run(run())


async def _stored(paths):
    async with Core(paths, FEATURES).running() as core:
        checks = ("PRAGMA integrity_check", "PRAGMA foreign_key_check", TEXTS)
        state, orphans, texts = [
            await core.database.read(lambda db, it=it: db.scalars(text(it)).all()) for it in checks
        ]
        await core.data.decrypt()  # so that the next round can read it with no key
    assert (state, orphans) == (["ok"], [])
    return texts


def _as_released(profile):
    shutil.rmtree(profile.paths.home, ignore_errors=True)
    shutil.rmtree(old := profile.paths.home.with_name("old"), ignore_errors=True)
    make_as_of(RELEASED, profile, old)
    profile.sql(
        "INSERT INTO interaction_sessions (user_id, trigger_type, started_at, privacy_mode_at_start, "
        "is_retry) "
        "VALUES (1, 'UI_CLICK', datetime(), 0, 0)"
    )
    profile.sql(
        "INSERT INTO messages (session_id, sender, text, created_at) VALUES (1, 'USER', 'from "
        "before', datetime())"
    )


def kill_during(work, profile, rounds, chance):
    """Gives how many writes were acknowledged. It fails where one is lost or doubled."""
    (context := multiprocessing.get_context("forkserver")).set_forkserver_preload(
        [__name__, "alembic.command"]
    )
    acknowledged = {"from before"} if work is migrating else set()
    for name in range(rounds):
        _as_released(profile) if work is migrating else profile.configure(
            {"llm.provider": "none", "commands.enabled": False}
        )
        ours, theirs = context.Pipe(duplex=False)
        (child := context.Process(target=_child, args=(work, profile.paths, name, theirs))).start()
        theirs.close()
        assert ours.poll(PATIENCE)
        time.sleep(chance.uniform(0, WORK[work]))
        assert child.is_alive()
        child.kill()
        child.join()
        with ours, suppress(EOFError):
            while True:
                acknowledged |= {ours.recv()} - {""}
        stored = asyncio.run(_stored(profile.paths))
        assert acknowledged <= set(stored) and len(stored) == len(set(stored))
    return len(acknowledged)
