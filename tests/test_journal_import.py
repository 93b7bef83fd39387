import json
import zipfile

import pytest

from assistant.base.errors import InvalidInput
from assistant.core.data.export import export
from tests.support.journals import as_jrnl

JRNL = """[2030-03-07 09:15:00 PM] Long day. *
The demo went well. @work
[1] is a footnote, not a new entry.

[2030-03-08 07:02:00 AM] Coffee.

[2030-03-08 07:02:00 AM] Coffee.
"""
LONG_DAY = "Long day.\nThe demo went well. @work\n[1] is a footnote, not a new entry."
CLEAN = [("2030-03-07 21:15", LONG_DAY, True), *[("2030-03-08 07:02", "Coffee.", False)] * 2]


def day_one(*entries):
    return json.dumps({"metadata": {"version": "1.0"}, "entries": entries})


def moving(text="Worried about the move\\!\n\n![](dayone-moment://AB12)"):
    return {
        "uuid": "A1",
        "creationDate": "2030-03-08T04:30:00Z",
        "timeZone": "America/New_York",
        "text": text,
    }


@pytest.fixture
def stored(journal):
    async def entries():
        return [
            (f"{it.time:%Y-%m-%d %H:%M}", it.raw_text, it.is_starred) for it, _ in await journal.entries.all()
        ]

    return entries


def counts(result):
    return result.added, result.updated, result.unchanged, len(result.skipped)


@pytest.mark.parametrize(
    "spelling",
    [
        lambda text: text,
        lambda text: "\ufeff\n\n" + text.replace("\n", "\r\n"),
        lambda text: text.replace("09:15:00 PM", "21:15").replace(":00 AM", ""),
        lambda text: (
            text.replace("2030-03-07", "07.03.2030").replace("2030-03-08", "08.03.2030").replace("PM", "pm")
        ),
        lambda text: text.replace("2030-03-07", "Thu, March 7, 2030").replace("2030-03-08", "8 Mar 2030"),
        lambda text: text.replace("[2030-03-07 09:15:00 PM]", "2030-03-07 21:15").replace(
            "[2030-03-08 07:02:00 AM]", "2030-03-08 07:02"
        ),
    ],
)
async def test_jrnl_in_any_time_format_is_the_same_and_comes_in_once(bring_in, stored, spelling):
    assert counts(await bring_in(spelling(JRNL), "anything.dat")) == (3, 0, 0, 0)
    assert await stored() == CLEAN
    assert counts(await bring_in(JRNL)) == (0, 0, 3, 0)


async def test_jrnls_json_is_the_same_journal(bring_in, zone):
    await bring_in(JRNL)
    zone("Asia/Tokyo")
    title, _, body = LONG_DAY.partition("\n")
    entry = {"title": title, "body": body, "date": "2030-03-07", "time": "21:15", "starred": True}
    result = await bring_in(json.dumps({"tags": {}, "entries": [entry, {"date": "never", "title": "x"}, 3]}))
    assert (result.kind, counts(result)) == ("jrnl", (0, 0, 1, 2))
    assert result.skipped[0] == ("journal.txt, entry 2", "It has no date that can be read.")


async def test_a_bad_entry_is_named_and_an_ambiguous_date_is_refused(bring_in, stored):
    result = await bring_in(
        "My diary\n[2030-02-30 10:00] No such day.\nMore\n[2030-03-01 10:00]\n[2030-03-02 10:00] Fine."
    )
    assert (result.added, [where for where, _ in result.skipped]) == (1, ["line 1", "line 2", "line 4"])
    with pytest.raises(InvalidInput, match="“07/03/2030” can be read with the day or the month first"):
        await bring_in("[07/03/2030 10:00] Which?")
    await bring_in("[07/04/2030 10:00] April.\n[13/04/2030 10:00] Settles it.")
    assert (await stored())[1][:2] == ("2030-04-07 10:00", "April.")


async def test_day_one_keeps_its_local_day_and_a_later_export_updates(bring_in, stored, journal, tmp_path):
    with zipfile.ZipFile(archive := tmp_path / "export", "w") as zipped:
        zipped.writestr("Private.json", day_one(moving(), moving("") | {"uuid": "B"}))
        zipped.writestr("__MACOSX/._Private.json", b"\0\xff")
    result = await bring_in(archive)
    assert (result.kind, result.skipped) == ("Day One", [("Private.json, entry 2", "The entry is empty.")])
    assert await stored() == [("2030-03-07 23:30", "Worried about the move!", False)]
    assert counts(await bring_in(day_one(moving("Calmer now")))) == (0, 1, 0, 0)
    await journal.entries.edit(1, "My own edit")
    assert counts(await bring_in(day_one(moving("Calmer now")))) == (0, 0, 1, 0)
    assert counts(await bring_in(day_one(moving("Again")))) == (0, 0, 0, 1)
    assert (await stored())[0][1] == "My own edit"


async def test_a_folder_of_notes(bring_in, stored, tmp_path):
    notes = {
        "2030-03-01.md": "One",
        "work/2030_03_02 Standup.MD": "---\ntags: [a]\n---\nTwo",
        "2030/03/03.md": "Three",
        "idea.md": "---\ndate: 2030-03-04T08:30\n---\nFour",
        "other.md": "# 5 March 2030\nFive",
        "20300306.md": "",
        "todo.md": "No date",
        ".obsidian/2030-03-09.md": "Hidden",
    }
    for name, text in notes.items():
        (file := tmp_path / "notes" / name).parent.mkdir(parents=True, exist_ok=True)
        file.write_text(text)
    (tmp_path / "notes/2030-03-07.md").write_bytes(b"caf\xe9")
    result = await bring_in(tmp_path / "notes")
    assert sorted(where for where, _ in result.skipped) == ["2030-03-07.md", "20300306.md", "todo.md"]
    assert [(time[5:], text[-5:].strip()) for time, text, _ in await stored()] == [
        ("03-01 12:00", "One"),
        ("03-02 12:00", "Two"),
        ("03-03 12:00", "Three"),
        ("03-04 08:30", "Four"),
        ("03-05 12:00", "Five"),
    ]
    (tmp_path / "notes/2030-03-01.md").write_text("One, and more")
    assert counts(await bring_in(tmp_path / "notes"))[:3] == (0, 1, 4)


async def test_importing_again_never_puts_other_or_older_words_in_an_entrys_place(bring_in, stored):
    for day, text in ((1, "We got engaged."), (2, "Rain.")):
        await bring_in(f"---\ndate: 2030-03-0{day}\n---\n{text}", "today.md")
    for day, text in ((9, "Finished"), (8, "Stub")):
        await bring_in(day_one(moving(text) | {"modifiedDate": f"2030-03-0{day}T10:00:00Z"}))
    assert [text for _, text, _ in await stored()] == ["We got engaged.", "Rain.", "Finished"]


@pytest.mark.parametrize(
    ("name", "content", "time", "text"),
    [
        ("2030-03-02.md", "---\nMorning: Mum.\n---\nQuiet.", "12:00", "---\nMorning: Mum.\n---\nQuiet."),
        ("2030-03-02.md", "---\ntitle: Rain\ndate: 2030-03-02T22:15\n---\nWet.", "22:15", "Rain\nWet."),
        (
            "2030-03-02.md",
            "Hi\n[2030-01-30 10:00] was the last time.",
            "12:00",
            "Hi\n[2030-01-30 10:00] was the last time.",
        ),
        ("j.txt", "[2030-03-02 09:00] Out\n[1.2.10] released", "09:00", "Out\n[1.2.10] released"),
    ],
)
async def test_what_only_looks_like_a_heading_stays_text(bring_in, stored, name, content, time, text):
    await bring_in(content, name)
    assert await stored() == [(f"2030-03-02 {time}", text, False)]


async def test_an_export_comes_back_as_the_same_entries(minilm, core, bring_in, stored, journal, tmp_path):
    await bring_in(JRNL)
    await journal.entries.add("Typed *here*\n## 10:00\nand on")
    await core.jobs.run_due()
    await export(core.database, tmp_path / "out")
    before = await stored()
    assert "Coffee" in (tmp_path / "out/reviews/day-2030-03-08.md").read_text()
    assert counts(await bring_in(tmp_path / "out")) == (0, 0, 4, 0)
    await core.data.forget(None)
    assert counts(await bring_in(tmp_path / "out/journal")) == (4, 0, 0, 0) and await stored() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "nothing that can be imported"),
        ("a,b\n1,2", "nothing that can be imported"),
        (day_one(moving())[:-20], "not whole JSON"),
        ('{"entries":' + "[" * 200_000, "nested too deeply"),
    ],
    ids=range(4),
)
async def test_what_is_no_journal_is_refused_with_the_cause(bring_in, content, cause):
    with pytest.raises(InvalidInput, match=cause):
        await bring_in(content)


def test_the_command_goes_on_after_a_bad_path(profile, tmp_path):
    (tmp_path / "j").write_text(as_jrnl())
    done = profile.attempt("import", str(tmp_path / "missing"), str(tmp_path / "j"), "--json")
    assert done.returncode == 2 and "missing is no file or folder" in done.stderr
    assert (
        json.loads(done.stdout).items() >= {"kind": "jrnl", "added": 14, "updated": 0, "unchanged": 0}.items()
    )
