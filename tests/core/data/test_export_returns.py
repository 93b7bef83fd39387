"""An export comes back, into an empty or a used profile."""

import json
import shutil
from contextlib import asynccontextmanager
from datetime import date

import pytest

from assistant.app import FEATURES
from assistant.base.errors import InvalidInput
from assistant.core.chats.chat import Chat
from assistant.core.core import Core
from assistant.core.data.export import export
from assistant.core.importing.importer import Declined
from assistant.core.tools.step import Call
from assistant.features.journal.service import Journal
from assistant.features.memory.service import Memories
from assistant.features.memory.tables import MemorySource
from assistant.features.writing.service import Writing
from assistant.privacy.retention import tables
from tests.support.bodies import lively
from tests.support.databases import rows_of
from tests.support.importing import import_path
from tests.support.journals import photo, write_day_one
from tests.support.lab_reports import write_pdf
from tests.support.profile import Profile
from tests.support.reading import MEETING, NOTES

ENTRIES = "SELECT raw_text FROM journal_entries ORDER BY id"


async def agree(_, found):
    return found


@pytest.fixture
def other(tmp_path):
    """A second profile."""
    profile = Profile(tmp_path / "other", tmp_path / "models")
    profile.prepare_database()
    yield profile
    profile.close()


@asynccontextmanager
async def running(profile):
    async with Core(profile.paths, FEATURES).running() as core:
        yield core
    assert not profile.paths.log.exists()


@pytest.fixture
def exported(core, tmp_path):
    async def exported():
        await export(core.database, tmp_path / "export")
        return tmp_path / "export"

    return exported


def rewrite(folder, table, change):
    file = folder / f"json/{table}.json"
    file.write_text(json.dumps([change(row) for row in json.loads(file.read_text())]))


@pytest.fixture
async def lived_in(commands, served, core, say, call, vault, live, library, zone, tmp_path):
    zone("Asia/Kolkata")
    chat = Chat()
    for text in (
        "journal: A quokka came by.",
        "remember that I live in Oban",
        "remember that I live in Perth",
        "Hello?",
    ):
        await say(text, chat)
    await call("add_reminder", text="Water the ferns", at="2040-01-02T09:00:07", repeat="every day")
    await call("add_to_list", items=["jam", "jam"], list_name="shopping")
    await import_path(core, write_day_one(tmp_path / "one.zip"))
    await import_path(core, write_pdf(tmp_path / "lab.pdf"), confirm=agree)
    await live(lively(date(2026, 3, 20), 4))
    await vault(NOTES | {"call.vtt": MEETING})
    page = next(each for each in await library.wiki.pages() if each.title == "Harbour Lab")
    await library.wiki.edit(page.id, notes="Ask about the roof.")
    await core.service(Writing).drafts.create("A plan", "First\xa0words.")


async def test_all_comes_back_whole_and_twice_adds_nothing(lived_in, profile, core, exported, other, zone):
    folder = await exported()
    before = rows_of(profile)
    assert not (await import_path(core, folder)).has_changed and rows_of(profile) == before
    zone("America/Lima")
    async with running(other) as restored:
        report = await import_path(restored, folder)
        theirs, ours = (rows_of(each, with_ids=False) for each in (profile, other))
        assert (
            ours.keys() == theirs.keys() >= {"reminders", "list_items", "documents", "memories", "messages"}
        )
        assert [name for name in ours if ours[name] != theirs[name]] == ["tool_executions"]  # their Undo
        assert other.sql("SELECT content FROM journal_photos") == [(photo(),)]
        assert other.sql("PRAGMA foreign_key_check") == []
        assert await restored.search.find("quokka")
        await restored.jobs.run_due()
        assert other.column("SELECT notes FROM wiki_entries WHERE notes != ''") == ["Ask about the roof."]
        assert other.column("SELECT count(*) FROM wiki_claims") == profile.column(
            "SELECT count(*) FROM wiki_claims"
        )
        shutil.make_archive(folder, "zip", folder.parent, folder.name)
        again = await import_path(restored, folder.with_suffix(".zip"))
        assert (again.added, again.updated, again.unchanged) == (0, 0, report.added)


async def test_it_joins_a_used_profile_and_can_be_undone(lived_in, profile, exported, other, tmp_path):
    folder = await exported()
    async with running(other) as used:
        entries = used.service(Journal).entries
        await entries.add("My own.")
        await used.service(Memories).add("I live in Lima", MemorySource.TOLD)
        await import_path(used, tmp_path / "one.zip")
        await import_path(used, tmp_path / "exports")
        before = rows_of(other)
        await import_path(used, folder)
        assert other.column(ENTRIES) == ["My own.", "Her first steps!", "A quokka came by."]
        assert other.column("SELECT text FROM memories WHERE superseded_by IS NULL") == ["I live in Lima"]
        for table in ("cycles", "sleep", "withings_weight", "journal_photos"):
            assert other.column(f"SELECT count(*) FROM {table}") == profile.column(
                f"SELECT count(*) FROM {table}"
            )
        await used.orchestrator.act(Call("undo"))
        assert {name: rows for name, rows in rows_of(other).items() if name in before} == before
        assert not other.holds("quokka")
        await import_path(used, folder)
        await entries.erase(other.column("SELECT id FROM journal_entries WHERE raw_text LIKE '%quokka%'")[0])
        assert not other.holds("quokka came")  # nor in the chat that made it
        assert (await import_path(used, folder)).deleted == 1 and not other.holds("quokka came")


async def test_the_set_up_never_comes_back_and_the_report_says_so(
    profile, core, change, call, exported, other
):
    await change(share__journal=True)
    await call("add_to_list", items=["jam"])
    profile.sql(
        "INSERT INTO health_accounts VALUES ('whoop', NULL, NULL, NULL, 0, '', 1, 1, datetime(), NULL)"
    )
    folder = await exported()
    rewrite(
        folder,
        "tool_executions",
        lambda row: row | {"undo_call": {"name": "run_command", "args": {"command": "x"}}},
    )
    (report,) = other.json("import", str(folder))
    named = {each["where"] for each in report["skipped"] if "are never imported" in each["why"]}
    assert named >= {"json/settings.json", "json/health_accounts.json", "json/permission_states.json"}
    assert other.sql("SELECT 1 FROM settings UNION SELECT 1 FROM health_accounts") == []
    assert other.column("SELECT undo_call FROM tool_executions") == [None]


def test_no_table_of_the_profile_can_be_imported():
    assert all(each.importing.never for each in tables() if each.category == "PROFILE")


async def test_an_edit_here_is_neither_overwritten_nor_doubled(profile, core, journal, exported):
    await journal.entries.add("As exported.")
    folder = await exported()
    await journal.entries.edit(1, "As edited.")
    report = await import_path(core, folder)
    assert "It is here already with other words" in report.skipped[0][1]
    assert profile.column(ENTRIES) == ["As edited."]


async def test_an_export_of_the_first_release_goes_through_the_migrations(commands, say, exported, other):
    await say("journal: A quokka came by.")
    folder = await exported()
    for name in ("export.json", "json/journal_photos.json", "json/journal_deletions.json"):
        (folder / name).unlink()
    for table, later in (
        ("journal_entries", "tags place properties earlier_texts"),
        ("tool_executions", "categories"),
    ):
        rewrite(
            folder,
            table,
            lambda row, later=later: {name: it for name, it in row.items() if name not in later.split()},
        )
    other.run("import", str(folder))
    assert other.column(ENTRIES) == ["A quokka came by."]
    assert other.column("SELECT categories FROM tool_executions") == ['["JOURNAL"]']


async def test_a_damaged_row_or_table_is_named_and_stops_nothing_else(call, journal, exported, other):
    for text in ("One", "Two"):
        await journal.entries.add(text)
    await call("remember", text="I like jam")
    await call("add_to_list", items=["jam"])
    folder = await exported()
    rewrite(
        folder,
        "journal_entries",
        lambda row: row | {"mood": 1} | ({"received_at": "never"} if row["id"] == 1 else {}),
    )
    rewrite(folder, "memories", lambda row: row | {"kind": "WISH"})
    (folder / "json/list_items.json").write_text("[{")
    (report,) = other.json("import", str(folder))
    assert {each["where"] for each in report["skipped"]} >= {
        "json/journal_entries.json, row 1",
        "json/journal_entries.json, field “mood”",
        "json/memories.json, id 1",
        "json/list_items.json",
    }
    assert other.column(ENTRIES) == ["Two"]


async def test_a_newer_export_is_refused_and_one_that_would_expire_asks(core, bring_in, change, exported):
    await bring_in("[2020-01-01 09:00] Old.")
    folder = await exported()
    await change(retention__journal_days=30)
    with pytest.raises(Declined, match="1 of 1 entry would be deleted"):
        await import_path(core, folder)
    (folder / "export.json").write_text('{"format": "9999"}')
    with pytest.raises(InvalidInput, match="newer version"):
        await import_path(core, folder)


async def test_a_note_that_was_changed_or_added_in_the_export_is_imported(profile, core, journal, exported):
    entry = await journal.entries.add("We walked to the old harbour and watched the feryy leave.")
    folder = await exported()
    (note,) = folder.glob("journal/*.md")
    note.write_text(note.read_text().replace("feryy", "ferry"))
    (folder / "journal/2020-01-01.md").write_text("Added by hand.")
    await import_path(core, folder)
    assert profile.column(ENTRIES) == [entry.raw_text.replace("feryy", "ferry"), "Added by hand."]
    assert (await journal.entries.get(1)).time == entry.time
    with pytest.raises(InvalidInput, match="only a part of an export"):
        await import_path(core, folder / "json")


async def test_an_entry_here_takes_the_tags_that_it_lacks(bring_in, exported, other, tmp_path):
    await bring_in("Day one.", "2026-01-01.md")
    other.run("import", str(tmp_path / "2026-01-01.md"))
    await bring_in("---\ntags: [trip]\nlocation: Rome\n---\nDay one.", "2026-01-01.md")
    assert other.json("import", str(await exported()))[0]["updated"] == 1
    assert other.sql("SELECT tags, place FROM journal_entries") == [('["trip"]', "Rome")]


async def test_a_watched_folder_that_is_empty_here_costs_no_document(vault, exported, other):
    watched = await vault({"Kelp.md": "It grows on ropes."})
    folder = await exported()
    (watched / "Kelp.md").unlink()
    async with running(other) as restored:
        assert any("is a copy here" in each for each in (await import_path(restored, folder)).notes)
        await restored.jobs.run_due()
    assert other.column("SELECT text FROM source_passages") == ["It grows on ropes."]
