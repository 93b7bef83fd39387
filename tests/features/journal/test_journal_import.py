import itertools
import json
import random
import re
import zipfile

import pytest

from assistant.base.errors import InvalidInput
from assistant.core.data.export import export
from tests.support.journals import as_jrnl, day_one, photo, write_day_one
from tests.support.reading import write_notes, write_zip

JRNL = """[2030-03-07 09:15:00 PM] Long day. *
The demo went well. @work
[1] is a footnote, not a new entry.

[2030-03-08 07:02:00 AM] Coffee.

[2030-03-08 07:02:00 AM] Coffee.
"""
LONG_DAY = "Long day.\nThe demo went well. @work\n[1] is a footnote, not a new entry."
CLEAN = [("2030-03-07 21:15", LONG_DAY, True), *[("2030-03-08 07:02", "Coffee.", False)] * 2]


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
        lambda text: text.replace(" PM", "\u202fPM").replace("07 ", "07\xa0"),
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
    assert (result.added, [where[-6:] for where, _ in result.skipped]) == (1, ["line 1", "line 2", "line 4"])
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


async def test_a_folder_of_notes(profile, bring_in, stored, tmp_path):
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
    (tmp_path / "notes/2030-03-07.md").write_bytes("Schön war’s".encode("cp1252"))
    result = await bring_in(tmp_path / "notes")
    assert result.skipped == [("20300306.md", "The entry is empty.")]
    assert profile.column("SELECT text FROM source_passages") == ["No date"]
    assert [(time[5:], text[-5:].strip()) for time, text, _ in await stored()] == [
        ("03-01 12:00", "One"),
        ("03-02 12:00", "Two"),
        ("03-03 12:00", "Three"),
        ("03-04 08:30", "Four"),
        ("03-05 12:00", "Five"),
        ("03-07 12:00", "war’s"),
    ]
    (tmp_path / "notes/2030-03-01.md").write_text("One, and more")
    assert counts(await bring_in(tmp_path / "notes"))[:3] == (0, 1, 6)


async def test_importing_again_never_puts_other_or_older_words_in_an_entrys_place(bring_in, stored):
    for day, text in ((1, "We got engaged."), (2, "Rain.")):
        await bring_in(f"---\ndate: 2030-03-0{day}\n---\n{text}", "today.md")
    for day, text in ((9, "Finished"), (8, "Stub")):
        await bring_in(day_one(moving(text) | {"modifiedDate": f"2030-03-0{day}T10:00:00Z"}))
    assert [text for _, text, _ in await stored()] == ["We got engaged.", "Rain.", "Finished"]


@pytest.mark.parametrize(
    ("name", "content", "time", "text"),
    [
        (
            "2030-03-02.md",
            "---\nA morning with Mum.\n---\nQuiet.",
            "12:00",
            "---\nA morning with Mum.\n---\nQuiet.",
        ),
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
    assert counts(await bring_in(tmp_path / "out/journal")) == (0, 0, 4, 0)
    await core.data.forget(None)
    assert counts(await bring_in(tmp_path / "out/journal")) == (4, 0, 0, 0) and await stored() == before


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "It is empty"),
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


@pytest.mark.parametrize(
    ("name", "content", "entries"),
    [
        ("diary.md", "# 2026-03-04\nOne.\n\n# 2026-03-05\nTwo.", {"04 12:00": "One.", "05 12:00": "Two."}),
        (
            "mine.md",
            "# My year\n\n## Wednesday, 4 March 2026: Rain\nOne.\n### 9:30 pm\nTwo.\n\n"
            "## March 5, 2026 07:15\nThree.",
            {"04 12:00": "# My year\nRain\nOne.", "04 21:30": "Two.", "05 07:15": "Three."},
        ),
        (
            "titles.md",
            "## 2026-03-01 Wedding\nOne.\n## Monaco, 2 March 2026\nTwo.\n"
            "## 2026-03-03 Money\n## 2026-03-04 -5 degrees\nFour.",
            {
                "01 12:00": "Wedding\nOne.",
                "02 12:00": "Monaco\nTwo.",
                "03 12:00": "Money",
                "04 12:00": "-5 degrees\nFour.",
            },
        ),
        ("de.md", "## 3. März 2026\nOne.\n## 4 March\nTwo.", {"03 12:00": "One.", "04 12:00": "Two."}),
        (
            "d.txt",
            "My diary\n\nMonday, March 2nd, 2026\nOne.\n\n**3 March 2026** - bad day\nTwo.",
            {"02 12:00": "My diary\nOne.", "03 12:00": "bad day\nTwo."},
        ),
        ("2026-03-04.md", "## 08:00 Tea\nOne.\n## 21:15 - Bed", {"04 08:00": "Tea\nOne.", "04 21:15": "Bed"}),
        (
            "2026-03-04.md",
            "Plans:\n## 2027-06-01\n## 2027-07-01",
            {"04 12:00": "Plans:\n## 2027-06-01\n## 2027-07-01"},
        ),
        (
            "j.txt",
            "".join(f"[2026-03-0{n} 09:00] Dream: {n}\n\n" for n in (1, 2)),
            {"01 09:00": "Dream: 1", "02 09:00": "Dream: 2"},
        ),
        ("notes.txt", "13/03/2026\nOne.\n04/03/2026\nTwo.", {"04 12:00": "Two.", "13 12:00": "One."}),
        (
            "2026-03-04.md",
            "# Engaged\n\n## 08:00\nOne.\n\n## 9 PM\nTwo.",
            {"04 08:00": "# Engaged\nOne.", "04 21:00": "Two."},
        ),
        (
            "2026-03-04.md",
            "One.\n```\n## 21:15\n```\n> ## 22:00",
            {"04 12:00": "One.\n```\n## 21:15\n```\n> ## 22:00"},
        ),
        ("2026-03-04.md", "One.\n## 2026-04-01\nThe plan.", {"04 12:00": "One.\n## 2026-04-01\nThe plan."}),
        (
            "post.md",
            '+++\ntitle = "Bread"\ndate = 2026-03-04T08:30:00\n+++\nOne.',
            {"04 08:30": "Bread\nOne."},
        ),
        (
            "old.txt",
            "2026-03-03 08:10 One.\n\n2026-03-04 21:00 Two.\n[2026-03-04 12:55] quoted",
            {"03 08:10": "One.", "04 21:00": "Two.\n[2026-03-04 12:55] quoted"},
        ),
    ],
)
async def test_headings_begin_entries(bring_in, stored, name, content, entries):
    assert (await bring_in(content, name)).skipped == []
    assert {time[8:]: text for time, text, _ in await stored()} == entries


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("CHANGELOG.md", "# Changes\n\n## 2026-03-04\n- Faster.\n\n## 2026-03-01\n- First."),
        (
            "chat.txt",
            "".join(f"[2026-03-04, 10:0{n}:00] {'Ann' if n % 2 else 'Bo'}: Hello\n" for n in range(6)),
        ),
        ("server.txt", "".join(f"[2026-03-04 10:0{n}:00] INFO started\n" for n in range(6))),
        ("app.txt", "[2026-03-04 10:00:01] Starting\n[2026-03-04 10:00:02] Listening\n"),
        ("bank.txt", "2026-03-04 10:00 Card payment 12.50\n2026-03-05 11:00 Transfer 80.00\n"),
        ("Invoice 2026-03-04.txt", "Two hours of gardening."),
        ("budget.md", "# Budget: 4 March 2026\nRent goes up."),
        ("essay.txt", "A line of it.\n" * 9 + "[2026-03-04 10:00] was the time."),
        ("2026-03-04 call.txt", "Ann Lee  0:03\nHello.\n\nBo Kim  0:09\nHi."),
    ],
)
async def test_dates_alone_make_no_journal(bring_in, stored, name, content):
    assert ((await bring_in(content, name)).kind, await stored()) == ("source", [])


async def test_dates_without_a_year_are_refused_as_such(bring_in):
    with pytest.raises(InvalidInput, match="its dates lack a year"):
        await bring_in("[Thursday, April 01 09:00] Garden\nPlanted beans.")


async def test_front_matter_is_kept_and_found(core, bring_in, journal, tmp_path):
    front = "mood: 3\ngratitude: My sister called\ntags: #family #rest\nlocation: Oban\nrun:\n  km: 5"
    notes = {"2026-03-01.md": f"---\n{front}\n---\nBody.\n![[sea.jpg]]", "media/sea.jpg": photo()}
    assert (await bring_in(write_notes(tmp_path / "diary", notes))).skipped == []
    ((entry, _),) = await journal.entries.all()
    assert (entry.tags, entry.place) == (["family", "rest"], "Oban")
    assert entry.properties == {"mood": "3", "gratitude": "My sister called", "run": "km: 5"}
    assert [each.name for each in (await journal.entries.photos([entry.id]))[entry.id]] == ["sea.jpg"]
    assert [hit.ref_id for word in ("sister", "Oban", "family") for hit in await core.search.find(word)] == [
        1,
        1,
        1,
    ]


async def test_a_photo_is_in_the_database_and_goes_with_its_entry(profile, core, bring_in, journal, tmp_path):
    assert (await bring_in(write_day_one(tmp_path / "export.zip"))).skipped == []
    (listed,) = profile.json("journal", "list")
    assert (listed["text"], listed["tags"], listed["place"], listed["photos"]) == (
        "Her first steps!",
        ["family"],
        "Prospect Park, Brooklyn",
        ["9f3c.jpeg"],
    )
    await core.data.do_upkeep()
    (backup,) = profile.paths.backups.glob("daily-*.db")
    assert profile.sql("SELECT content FROM journal_photos", file=backup) == [(photo(),)]
    await journal.entries.erase(1)
    assert not profile.holds("JFIF") and not profile.holds("Prospect")


async def test_importing_again_adds_what_an_entry_lacked(bring_in, journal, tmp_path):
    export = write_day_one(tmp_path / "export.zip")
    with zipfile.ZipFile(export) as archive:
        alone = await bring_in(archive.read("Journal.json").decode(), "Journal.json")
    assert alone.skipped == [("Journal.json, entry 1, photo AB12", "Its file is not in the export.")]
    assert [counts(await bring_in(export)) for _ in range(2)] == [(0, 1, 0, 0), (0, 0, 1, 0)]
    assert len((await journal.entries.photos([1]))[1]) == 1


async def test_an_entry_that_is_only_a_photo_is_kept(bring_in, stored, tmp_path):
    await bring_in(write_day_one(tmp_path / "export.zip", "![](dayone-moment://AB12)"))
    assert await stored() == [("2026-03-07 23:30", "1 photo", False)]


async def test_a_new_entry_in_the_same_minute_overwrites_none(bring_in, stored):
    await bring_in("## 08:00\nWalked the dog.", "2026-03-04.md")
    assert counts(await bring_in("## 08:00\nA thought.\n## 08:00\nWalked the dog.", "2026-03-04.md")) == (
        1,
        0,
        1,
        0,
    )
    assert counts(await bring_in("## 08:00\nSomething else.", "2026-03-04.md")) == (1, 0, 0, 0)
    assert [text for _, text, _ in await stored()] == ["Walked the dog.", "A thought.", "Something else."]


@pytest.mark.parametrize("seed", range(3))
async def test_no_series_of_imports_loses_a_word(profile, bring_in, seed):
    """Entries of a few minutes are added, moved, cut, extended and removed in their file."""
    chance = random.Random(seed)
    words = (f"w{number}x" for number in itertools.count())
    entries = []
    ever = set()
    for _ in range(12):
        entries.insert(chance.randint(0, len(entries)), [chance.choice("89"), *itertools.islice(words, 6)])
        changed = chance.choice(entries)
        changed[chance.randint(2, 7) :] = itertools.islice(words, chance.randint(0, 2))
        entries = chance.sample(entries, len(entries) - (len(entries) > 3))
        await bring_in(
            "".join(f"## 0{hour}:00\n{' '.join(text)}\n" for hour, *text in entries), "2026-03-04.md"
        )
        ever |= {word for _, *text in entries for word in text}
        kept = profile.sql("SELECT raw_text, earlier_texts FROM journal_entries")
        assert set(re.findall(r"w\d+x", str(kept))) == ever
        assert {" ".join(text) for _, *text in entries} <= {text for text, _ in kept}


@pytest.mark.parametrize("is_edited_first", [False, True])
async def test_a_deleted_entry_stays_deleted_until_all_is_erased(
    profile, core, bring_in, journal, is_edited_first
):
    await bring_in(JRNL)
    if is_edited_first:
        await journal.entries.edit(1, "Other words")
    for entry_id in (1, 3):  # the second is one of two twins
        await journal.entries.erase(entry_id)
    again = await bring_in(JRNL)
    assert (again.added, again.deleted, again.summary) == (0, 2, "1 unchanged and 2 deleted by you.")
    assert not profile.holds("The demo")
    await core.data.forget(None)
    assert (await bring_in(JRNL)).added == 3


async def test_a_deleted_day_one_entry_stays_deleted_though_it_changes_there(bring_in, journal):
    await bring_in(day_one(moving()))
    await journal.entries.erase(1)
    assert (await bring_in(day_one(moving("Calmer now")))).deleted == 1


async def test_a_zip_of_notes_is_read_like_its_folder(bring_in, stored, tmp_path):
    await bring_in(write_zip(tmp_path / "diary.zip", {"2026/03/04.md": "One.", "2026-03-05.txt": "Two."}))
    assert [text for _, text, _ in await stored()] == ["One.", "Two."]


async def test_what_only_resembles_a_journal_is_a_source_and_the_report_says_so(bring_in):
    report = await bring_in("".join(f"2026-03-0{day}: Went out.\n" for day in (1, 2, 3)))
    assert report.kind == "source" and "If it is a journal" in report.notes[0]


async def test_the_title_in_a_notes_name_is_kept(core, bring_in, journal, tmp_path):
    await bring_in(
        write_notes(tmp_path / "d", {"2026-03-01 Grandma died.md": "Sad.", "2026-03-02 Mon.md": "Calm."})
    )
    assert [entry.properties for entry, _ in await journal.entries.all()] == [{"title": "Grandma died"}, {}]
    assert await core.search.find("Grandma")


async def test_a_photo_of_the_same_name_elsewhere_is_not_taken(bring_in, journal, tmp_path):
    notes = {f"{year}/{year}-01-01.md": f"Snow {year}. ![](img/a%20(2).jpg)" for year in (2025, 2026)}
    report = await bring_in(write_notes(tmp_path / "d", notes | {"2025/img/a (2).jpg": photo()}))
    assert [where for where, _ in report.skipped] == ["2026/2026-01-01.md, photo img/a (2).jpg"]
    assert list(map(len, (await journal.entries.photos([1, 2])).values())) == [1, 0]


async def test_a_moved_folder_is_the_same_diary_and_another_folder_is_not(
    bring_in, stored, journal, tmp_path
):
    notes = {"2026-03-01.md": "Walked by the sea.", "2026-03-02.md": "A secret."}
    await bring_in(first := write_notes(tmp_path / "first", notes))
    await journal.entries.erase(2)
    changed = {"2026-03-01.md": "Walked by the sea. Cold.", "2026-03-02.md": "A secret!"}
    moved = await bring_in(write_notes(first.rename(tmp_path / "moved"), changed))
    assert (moved.added, moved.updated, moved.deleted) == (0, 1, 1)
    assert (
        await bring_in(write_notes(tmp_path / "work", {"2026-03-01.md": "Walked by the sea. Cold. Late."}))
    ).added == 1


async def test_a_note_that_gains_a_title_and_is_split_doubles_nothing(bring_in, stored):
    await bring_in("## 08:00\nBreakfast.\nLater: dinner.", "2026-03-03.md")
    await bring_in("# The day we got engaged\n## 08:00\nBreakfast.\n## 21:30\nDinner.", "2026-03-03.md")
    assert [text for _, text, _ in await stored()] == ["# The day we got engaged\nBreakfast.", "Dinner."]
