"""Expiry in older copies and in memory, and what a restore leaves as it is."""

import asyncio
from dataclasses import replace

import pytest

from assistant.base.categories import retention_settings
from assistant.base.errors import StorageError
from assistant.base.events import Changed
from assistant.base.paths import Paths
from assistant.base.values import AttachmentKind, Trigger
from assistant.core.chats.chat import Chat
from assistant.core.data import keeper
from assistant.core.senses.attachments import Attachment
from assistant.core.senses.context import Context
from assistant.features.journal.events import JOURNAL_TOPIC
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.memory.events import MEMORIES_TOPIC
from assistant.features.reminders.events import LISTS_TOPIC, REMINDERS_TOPIC
from assistant.features.writing.events import DRAFTS_TOPIC
from assistant.privacy.retention import THE_BEGINNING
from assistant.store import upgrade
from assistant.store.database import Database
from assistant.store.database_file import change_key
from assistant.store.keys import KEY_VARIABLE, KEYRING_NAME, new_key
from tests.support.profile import Profile, make_as_of
from tests.support.server import says

LONG_AGO = "'2020-01-01 10:00:00.000000'"
REVISIONS = sorted(each.name[:4] for each in upgrade.MIGRATIONS.glob("versions/[0-9]*.py"))


def add_old_chat(profile, text, file=None):
    for statement in (
        "INSERT INTO conversations (conversation_id, user_id, title, created_at, updated_at) "
        f"VALUES (1, 1, '{text}', {LONG_AGO}, {LONG_AGO})",
        "INSERT INTO interaction_sessions (session_id, user_id, conversation_id, trigger_type, started_at, "
        f"privacy_mode_at_start, is_retry) VALUES (1, 1, 1, 'UI_CLICK', {LONG_AGO}, 0, 0)",
        f"INSERT INTO messages VALUES (1, 1, 'USER', '{text}', NULL, {LONG_AGO})",
    ):
        profile.sql(statement, file=file)


def layout(profile, file):
    columns = "SELECT m.name, c.* FROM sqlite_master m, pragma_table_info(m.name) c ORDER BY 1, 2"
    return profile.sql(columns, file=file), upgrade.revision_of(file, None)


@pytest.mark.parametrize("revision", REVISIONS[:-1])
async def test_erasure_reaches_an_older_copy_and_leaves_its_format(profile, core, tmp_path, revision):
    make_as_of(revision, older := Profile(tmp_path / "older", tmp_path), tmp_path / "migrations")
    profile.paths.backups.mkdir(exist_ok=True)
    copy = older.paths.database.rename(profile.paths.backups / "before-upgrade.db")
    before = layout(profile, copy)
    await core.settings.set_many(dict.fromkeys(retention_settings().values(), 1))
    for erase in (
        core.data.do_upkeep,
        lambda: core.retention.forget(THE_BEGINNING, saves_too=True),
        core.retention.erase_everything,
    ):
        for file in (None, copy):
            add_old_chat(profile, "old-marker", file)
        await erase()
        assert not profile.holds("old-marker") and layout(profile, copy) == before
    assert list(profile.paths.backups.glob("daily-*.db"))


async def test_a_fault_in_expiry_stops_neither_the_backup_nor_the_watch(
    profile, core, monkeypatch, eventually
):
    core.expects_faults, rounds = True, []

    async def expire():
        rounds.append(1)
        raise KeyError

    monkeypatch.setattr(core.retention, "expire", expire)
    for name in ("FIRST_UPKEEP_SECONDS", "UPKEEP_SECONDS"):
        monkeypatch.setattr(keeper, name, 0.01)
    watch = asyncio.create_task(core.data.watch())
    await eventually(lambda: len(rounds) > 1 or watch.done())
    assert watch.cancel() and list(profile.paths.backups.glob("daily-*.db"))
    await asyncio.wait([watch])


async def test_a_copy_that_fails_spares_no_other(profile, core, change):
    add_old_chat(profile, "old-marker")
    for name in "abc":
        await core.database.copy_to(profile.paths.backups / f"{name}.db")
    refusing = "CREATE TRIGGER no BEFORE DELETE ON messages BEGIN SELECT RAISE(ABORT, 'readonly'); END"
    profile.sql(refusing, file=profile.paths.backups / "b.db")
    await change(retention__chats_days=1)
    with pytest.raises(StorageError):
        await core.retention.expire()
    left = [len(profile.sql("SELECT * FROM messages", file=profile.paths.backups / f"{n}.db")) for n in "abc"]
    assert left == [0, 1, 0]


async def test_what_expires_leaves_open_chats_and_the_views(profile, served, core, say, change):
    served.will(*[says("Fine.")] * 4)
    await say("old-question", old := Chat())
    profile.sql(f"UPDATE interaction_sessions SET started_at = {LONG_AGO}")
    file = Attachment(AttachmentKind.FILE, "notes.txt", "file-marker")
    await say("Sum it up", with_file := Chat(), replace(Context(), attachments=(file,)))
    profile.sql(f"UPDATE attachments SET created_at = {LONG_AGO}")
    await core.orchestrator.ask("unsaved", private := Chat(), Trigger.UI_CLICK, private=True)
    await change(retention__chats_days=1, retention__files_days=1)
    core.events.subscribe((events := []).append)
    await core.data.do_upkeep()
    assert (old.id, old.title, old.turns) == (None, "", ())
    assert [(it.question, it.answer, it.attachments) for it in with_file.turns] == [
        ("Sum it up", "Fine.", ())
    ]
    assert [turn.question for turn in private.turns] == ["unsaved"]
    shown = (JOURNAL_TOPIC, MEMORIES_TOPIC, LIBRARY_TOPIC, DRAFTS_TOPIC, REMINDERS_TOPIC, LISTS_TOPIC)
    assert all(Changed(each) in events for each in shown)
    await say("new-question", old)
    assert "old-question" not in str(served.last_messages)


@pytest.mark.parametrize(
    "model", [{"llm.provider": "none"}, {"llm.provider": "server", "llm.base_url": "http://localhost:1/v1"}]
)
async def test_a_restore_keeps_tools_the_model_and_retention(core, change, tmp_path, model):
    await change(llm__provider="server", llm__base_url="https://models.invalid/v1", retention__journal_days=1)
    await change(tools__read_file="allow", tools__find_files="block")
    await core.data.back_up(tmp_path / "copy.db")
    chosen = model | {"retention.journal_days": 0, "tools.open_file": "block", "tools.read_file": "ask"}
    await change(**chosen, tools__find_files="ask")
    await core.data.restore(tmp_path / "copy.db")
    expected = chosen | {"tools.find_files": "block"}
    assert {key: core.settings.get(core.settings.find(key)) for key in expected} == expected


async def test_another_backups_key_does_not_lock_the_database(core, tmp_path, monkeypatch):
    paths, key = Paths(tmp_path / "other", tmp_path), new_key()
    upgrade.prepare(paths.database, paths.backups)
    change_key(paths, None, key)
    await core.secrets.set(KEYRING_NAME, key)
    monkeypatch.setenv(KEY_VARIABLE, other := new_key())
    database = Database(paths, core.secrets)
    await database.open()
    assert await database.known_keys() == [key, other]
    await database.close()
