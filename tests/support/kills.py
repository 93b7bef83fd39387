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
from assistant.features.journal.service import Journal
from assistant.features.writing.service import Writing
from assistant.store.keys import new_key
from tests.support.importing import import_path
from tests.support.profile import PATIENCE, make_as_of

RELEASED = "0007"
ENTRIES = 1500
STARTED = ""  # what a child sends when the wait for its kill begins
TEXTS = (
    "SELECT raw_text FROM journal_entries "
    "UNION ALL SELECT text FROM documents "
    "UNION ALL SELECT text FROM messages"
)


async def writing(core, name, acknowledge):
    for number in itertools.count():
        entry = f"entry {name} {number}"
        await core.service(Journal).entries.add(entry)
        acknowledge(entry)
        draft = f"draft {name} {number}"
        await core.service(Writing).drafts.create("", draft)
        acknowledge(draft)
        question = f"question {name} {number}"
        await core.orchestrator.ask(question, Chat(), Trigger.COMMAND_LINE)
        acknowledge(question)


async def importing(core, name, acknowledge):
    file = core.paths.home.with_name("journal.txt")
    for number in itertools.count():
        entries = [f"imported {name} {number} {index}." for index in range(ENTRIES)]
        dated = (
            f"[2020-01-{index % 28 + 1:02} 09:{index % 60:02}] {entry}\n\n"
            for index, entry in enumerate(entries)
        )
        file.write_text("".join(dated))
        await import_path(core, file)
        acknowledge(entries[0])
        acknowledge(entries[-1])


async def encrypting(core, name, acknowledge):
    for number in itertools.count():
        if core.database.key:
            await core.data.decrypt()
        else:
            await core.data.encrypt(new_key())
        entry = f"entry {name} {number}"
        await core.service(Journal).entries.add(entry)
        acknowledge(entry)


async def migrating(*_):
    await asyncio.Event().wait()  # opening it was the work


# The longest wait before the kill, in seconds.
WORK = {writing: 0.3, importing: 1.5, migrating: 1.5, encrypting: 1.5}


def _child(work, paths, name, pipe):
    async def run():
        if work is migrating:
            pipe.send(STARTED)
        async with Core(paths, FEATURES).running() as core:
            pipe.send(STARTED)
            await work(core, name, pipe.send)

    asyncio.run(run())


async def _column(core, query):
    return await core.database.read(lambda db: db.scalars(text(query)).all())


async def _stored(paths):
    """Opens the profile, checks that its database is sound, and lists the texts in it."""
    async with Core(paths, FEATURES).running() as core:
        assert await _column(core, "PRAGMA integrity_check") == ["ok"]
        assert await _column(core, "PRAGMA foreign_key_check") == []
        texts = await _column(core, TEXTS)
        await core.data.decrypt()  # so that the next round can read it with no key
    return texts


def _as_released(profile):
    old_migrations = profile.paths.home.with_name("old")
    shutil.rmtree(profile.paths.home, ignore_errors=True)
    shutil.rmtree(old_migrations, ignore_errors=True)
    make_as_of(RELEASED, profile, old_migrations)
    profile.sql(
        "INSERT INTO interaction_sessions "
        "(user_id, trigger_type, started_at, privacy_mode_at_start, is_retry) "
        "VALUES (1, 'UI_CLICK', datetime(), 0, 0)"
    )
    profile.sql(
        "INSERT INTO messages (session_id, sender, text, created_at) "
        "VALUES (1, 'USER', 'from before', datetime())"
    )


def _start_and_kill(context, work, paths, name, seconds):
    """Lets a child work for so long, kills it, and returns the texts that it had acknowledged."""
    ours, theirs = context.Pipe(duplex=False)
    child = context.Process(target=_child, args=(work, paths, name, theirs))
    child.start()
    theirs.close()
    assert ours.poll(PATIENCE)
    time.sleep(seconds)
    assert child.is_alive()
    child.kill()
    child.join()
    received = set()
    with ours, suppress(EOFError):
        while True:
            received.add(ours.recv())
    return received - {STARTED}


def kill_during(work, profile, rounds, chance):
    """Gives how many writes were acknowledged. It fails where one is lost or doubled."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "alembic.command"])
    acknowledged = {"from before"} if work is migrating else set()
    for name in range(rounds):
        if work is migrating:
            _as_released(profile)
        else:
            profile.configure({"llm.provider": "none", "commands.enabled": False})
        acknowledged |= _start_and_kill(context, work, profile.paths, name, chance.uniform(0, WORK[work]))
        stored = asyncio.run(_stored(profile.paths))
        assert acknowledged <= set(stored)
        assert len(stored) == len(set(stored))
    return len(acknowledged)
