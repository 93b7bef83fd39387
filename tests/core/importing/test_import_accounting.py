"""Whatever is brought is kept, or named in the report; and it is taken for a kind only on evidence."""

import json
import random
from email.message import EmailMessage

import pytest

from assistant.base.errors import InvalidInput
from assistant.core.importing.importer import Declined
from tests.support.bodies import as_csv
from tests.support.importing import import_path
from tests.support.journals import day_one, photo
from tests.support.lab_reports import write_pdf
from tests.support.reading import clipping, write_docx, write_epub, write_notes, write_zip

GYM = "Date,Weight (kg),Exercise,Reps\n2026-03-02 18:00:00,100,Squat,5\n"
SCALE = "Date,Weight (kg),Fat mass (kg)\n2026-03-02 07:00:00,75,15\n"
LAB = "Test,Result,Unit,Reference range,Date\nGlucose,5.4,mmol/L,3.9 - 5.6,2026-03-02\n"
CYCLE = {"Cycle start time": "2026-03-01 23:00:00", "Cycle timezone": "UTC+01:00"}
ID = "0123456789abcdef0123456789abcdef"


class Words:
    """Gives a new word for each field, and remembers how a report would name that field."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.fields = {}

    def __call__(self, field=None):
        word = "".join(self.chance.choice("bdgklmnrst") + self.chance.choice("aeiou") for _ in range(5))
        self.fields[word] = field
        return word

    def table(self, *rows, texts=()):
        """Each row gets a word in each column of `texts`. The columns come in any order."""
        rows = [{name: self(name) for name in texts} | each for each in rows]
        header = self.chance.sample(list(rows[0]), len(rows[0]))
        return as_csv(
            [header, *([row.get(name, "") for name in header] for row in rows)], self.chance.choice(",;\t")
        )


def markdown(w):
    blocks = [
        f"# {w()}",
        f"## {w()} **{w()}**",
        f"### {' '.join(w() for _ in range(12))}",
        f"{w()} *{w()}* `{w()}` [{w()}](https://example.org/{w()}) [[{w()}]] ==  {w()} ![{w()}](a.png)",
        f"- {w()}\n    - [ ] {w()}",
        f"> [!note] {w()}\n> {w()}",
        f"```\n# {w()}\n```",
        f"| {w()} | {w()} | {w()} |\n|---|---|---|\n| {w()} | [[Page|{w()}]] | | {w()} |",
        f"%% {w()} %% <!-- {w()} --> <span>{w()}</span> <{w()}>",
        f"[^1]: {w()}",
    ]
    front = f"title: {w()}\ntags: [{w()}]\ncover: {w()}\n{w()}: {w()} # {w()}\nnested:\n  {w()}: [{w()}]"
    return f"---\n{front}\n---\n" + "\n\n".join(w.chance.sample(blocks, len(blocks)))


def html(w):
    table = f"<table><tr><th>{w()}</th><th>{w()}</th></tr><tr><td>{w()}</td><td></td></tr></table>"
    return (
        f"<h1>{w()}</h1><h2>{w()}</h2><p>{w()} <b>{w()}</b></p>{table}<ul><li>{w()}</li></ul><h2>{w()}</h2>"
    )


def of_day_one(w):
    entry = {
        "creationDate": "2026-03-08T04:30:00Z",
        "text": f"# {w()}\n{w()} ![{w()}](dayone-moment://A)",
        "tags": [w(), w()],
        "location": {name: w() for name in ("placeName", "localityName", "country")}
        | {"foursquareID": w("foursquareID")},
        "weather": {"conditionsDescription": w(), "weatherCode": w("weatherCode")},
        "photos": [{"identifier": w("photo"), "cameraMake": w("cameraMake")}],
        **{name: w(name) for name in ("creationDevice", "richText", "somethingNew")},
    }
    return day_one(entry)


def mail(w):
    message = EmailMessage()
    for name in ("From", "To", "Cc"):
        message[name] = f"{w()} <someone@example.org>"
    message["Subject"] = w()
    message.set_content(f"{w()}\n\nPlease unsubscribe me from {w()}.")
    message.add_attachment(w("minutes.txt"), filename="minutes.txt")
    return message.as_string()


def readwise(w):
    rows = [{}, {"Tags": "h1"}, {"Note": f".h2\n{w()}"}, {"Tags": "h3", "Note": ""}]
    texts = (
        "Highlight",
        "Book Title",
        "Book Author",
        "Amazon Book ID",
        "Note",
        "Color",
        "Tags",
        "Document tags",
    )
    filled = [{name: w(name) for name in texts if name not in row} | row for row in rows]
    return w.table(*filled, {name: w("“discard”") for name in texts if name != "Tags"} | {"Tags": "discard"})


def workouts(w):
    times = {"Workout start time": "2026-03-02 18:00:00", "Workout end time": "2026-03-02 19:00:00"}
    return w.table(CYCLE | times, texts=["Activity name", "Coach"])


FORMATS = {
    "jrnl text": lambda w: {
        "j.txt": f"{w('line 1')}\n[2026-03-01 09:00] {w()} *\n{w()} @{w()}\n[2026-02-30 09:00] {w('line 4')}"
    },
    "jrnl JSON": lambda w: {
        "j.json": json.dumps(
            {"entries": [{"date": "2026-03-01", "title": w(), "body": w(), "tags": [w()], "mood": w("mood")}]}
        )
    },
    "Day One": lambda w: {"Journal.json": of_day_one(w)},
    "daily note": lambda w: {"2026-03-01.md": f"{markdown(w)}\n\n## 09:00\n\n## 10:00\n{w()}\n# {w()}"},
    "diary": lambda w: {
        "d.md": f"# {w()}\n{w()}\n## 2026-03-01 {w()}\n{w()}\n## 2026-03-02 {w()}\n## 2026-03-03\n### {w()}"
    },
    "WHOOP": lambda w: {
        "cycles.csv": w.table(CYCLE | {"Day Strain": 9}, texts=["Remark"]),
        "workouts.csv": workouts(w),
        "answers.csv": w.table(CYCLE, texts=["Question text", "Notes", "Asked by"]),
    },
    "Withings": lambda w: {
        "weight.csv": w.table(
            {"Date": "2026-03-02 07:00", "Weight (kg)": 75, "Fat mass (kg)": 15}, texts=["Comments", "Scale"]
        ),
        "bp.csv": w.table(
            {"Date": "2026-03-02 07:00", "Systolic": 120, "Diastolic": 80}, texts=["Comments", "Arm"]
        ),
        "steps.csv": f"date,value\n2026-03-02,{w('steps.csv')}",
    },
    "lab table": lambda w: {
        "lab.csv": w.table(
            {"Result": 5, "Reference range": "1 - 9"},
            {"Result": "", "Reference range": ""},
            texts=["Test", "Flag", "Comment"],
        )
    },
    "note": lambda w: {f"{w()}.md": markdown(w), "plain.txt": f"{w()}\n\n{w()}"},
    "Readwise": lambda w: {"readwise.csv": readwise(w)},
    "Reader": lambda w: {
        "reader.csv": w.table(
            {"Saved date": "2026-03-02"}, texts=["Title", "URL", "ID", "Document tags", "Seen"]
        )
    },
    "Notion": lambda w: {
        f"Page {ID}.md": f"# {w()}\n\n{w()}",
        f"Other {ID[::-1]}.html": html(w),
        f"Table {ID}_all.csv": f"{w()},{w()},{w()}\n{w()},{w()},\n{w('line 3')},a,b,c\n",
    },
    "Kindle": lambda w: {
        "My Clippings.txt": clipping(f"{w()} ({w()})", w())
        + clipping(w(), w(), "Note")
        + f"{w('clipping 3')}\n"
    },
    "WebVTT": lambda w: {
        "a.vtt": f"WEBVTT\n\nNOTE {w()}\n\n1\n00:01.000 --> 00:02.000\n\n"
        f"<v {w()}>{w()}\n<v {w()}>{w()}\n\n{w()}\n\n00:03.000 --> 00:04.000\n{w()}"
    },
    "SRT": lambda w: {
        "a.srt": f"1\n00:00:01,000 --> 00:00:02,000\n{w()}: {w()}\n"
        f"2\n00:00:03,000 --> 00:00:04,000\n<i>{w()}</i>"
    },
    "Otter": lambda w: {"a.txt": f"{w()}\n\n{w()}  0:03\n{w()}\n\n{w()}  1:00:09\n{w()}\n{w()}"},
    "Zoom": lambda w: {"a.txt": f"[{w()}] 10:00:03\n{w()}\n\n[{w()}] 10:00:09\n{w()}"},
    "mail": lambda w: {"a.eml": mail(w)},
    "feed": lambda w: {
        "a.xml": f"<rss version='2.0'><channel><item><title>{w()} & co</title><author>{w()}</author><link>https://example.org/{w()}</link>"
        f"<description>{w()}</description></item></channel></rss>"
    },
}


async def agree(_, found):
    return found


def assert_accounted_for(words, report, profile):
    tables = profile.column("SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'search%'")
    data = str([profile.sql(f"SELECT * FROM {each}") for each in tables]).lower()
    said = str(report.skipped)
    lost = {
        word: field
        for word, field in words.fields.items()
        if word not in data + said and not (field and field in said)
    }
    assert lost == {} and report.added


@pytest.mark.parametrize("name", FORMATS)
async def test_each_word_is_in_the_data_or_its_field_in_the_report(profile, core, tmp_path, name):
    for seed in range(2):
        words = Words(f"{name} {seed}")
        encoding = words.chance.choice(["utf-8", "utf-8-sig"] + ["utf-16"] * (name not in ("mail", "feed")))
        line_end = words.chance.choice(["\n", "\r\n"])
        files = {
            file: text.replace("\r\n", "\n").replace("\n", line_end).encode(encoding)
            for file, text in FORMATS[name](words).items()
        }
        path = write_zip(tmp_path / "all.zip", files) if seed else write_notes(tmp_path / "all", files)
        assert_accounted_for(words, await import_path(core, path, confirm=agree), profile)
        await core.imports.undo_import(0)


async def test_each_word_of_a_book_or_a_paper_is_kept(profile, core, tmp_path):
    w = Words("books")
    about = "".join(
        f"<dc:{each}>{w()}</dc:{each}>" for each in ("title", "creator", "description", "subject")
    )
    (folder := tmp_path / "books").mkdir()
    write_epub(folder / "a.epub", html(w), html(w), about=about)
    write_docx(folder / "b.docx", w(), w())
    write_pdf(folder / "c.pdf", [(w(), w())], above=[w()])
    assert_accounted_for(w, await import_path(core, folder), profile)


@pytest.mark.parametrize("is_zipped", [False, True])
async def test_a_folder_or_a_zip_is_told_file_by_file(profile, core, tmp_path, is_zipped):
    files = {
        "Books.md": "Read more.",
        "Trips.md": "See Skye.",
        "Recipes.md": "Bake.",
        "gym.csv": GYM,
        "health/weight.csv": SCALE,
        "health/blood.csv": LAB,
        "old/journal.txt": "[2020-01-01 09:00] A secret.",
        "attachments/old.zip": "PK\3\4 and no more",
        "attachments/cat.jpg": photo(),
        "feeds.opml": '<opml><body><outline xmlUrl="https://example.org/feed"/></body></opml>',
        ".draft.md": "Hidden.",
        ".DS_Store": "litter",
    }
    path = write_zip(tmp_path / "all.zip", files) if is_zipped else write_notes(tmp_path / "all", files)
    report = await import_path(core, path, confirm=agree)
    await core.jobs.run_due()
    named = {"gym.csv", "attachments/old.zip", "attachments/cat.jpg", "feeds.opml", ".draft.md"}
    assert ({where for where, _ in report.skipped}, report.added) == (named, 6)
    assert profile.column("SELECT title FROM source_documents ORDER BY 1") == ["Books", "Recipes", "Trips"]
    assert profile.column("SELECT weight_kg FROM withings_weight") == [75]
    assert profile.column("SELECT raw_text FROM journal_entries") == ["A secret."]
    assert profile.column("SELECT name FROM biomarker_results") == ["Glucose"]


async def test_what_went_to_the_journal_never_becomes_a_source(profile, core, bring_in, tmp_path):
    notes = {"a.md": "Kelp.", "b.md": "Bees.", "c.md": "Tides."}
    one = write_notes(tmp_path / "one", notes | {"j.txt": "[2020-01-01 09:00] Secret."})
    many = write_notes(tmp_path / "many", notes | {f"Daily/2026-03-0{day}.md": "Secret." for day in (1, 2)})
    assert [(await bring_in(each)).kind for each in (one, many)] == [
        "jrnl and watched folder",
        "Markdown and source",
    ]
    write_notes(one, {"j.txt": "[2020-01-02 09:00] Another secret.", "d.md": "Eels."})
    write_notes(many, {"Daily/2026-03-03.md": "Another secret."})
    await core.jobs.run_due()
    assert set(profile.column("SELECT text FROM source_passages")) == {*notes.values(), "Eels."}


async def test_what_is_not_confirmed_is_named_and_the_rest_is_saved(profile, bring_in, tmp_path):
    folder = write_notes(tmp_path / "all", {"a.md": "Kelp."})
    write_pdf(folder / "blood.pdf")
    report = await bring_in(folder)
    assert [(where, why[:21]) for where, why in report.skipped] == [("blood.pdf", "It was not confirmed.")]
    assert profile.column("SELECT title FROM source_documents") == ["a"]


@pytest.mark.parametrize(
    "table",
    [
        GYM,
        GYM.replace(" (kg)", ""),
        GYM.replace("Reps", "Comments"),
        "Date,Heart rate,Distance\n2026-03-02,150,5\n",
    ],
)
async def test_a_log_is_no_measurement_even_with_a_yes(core, tmp_path, table):
    (file := tmp_path / "log.csv").write_text(table)
    with pytest.raises(InvalidInput, match="a log of something else") as refusal:
        await import_path(core, file, confirm=agree)
    assert "should read" not in str(refusal.value)


async def test_a_bare_list_of_weights_is_asked_about(profile, core, bring_in, tmp_path):
    with pytest.raises(Declined, match="would be saved as your body weight"):
        await bring_in("Date,Weight (kg),Notes\n2026-03-02,75,tired\n", "w.csv")
    assert profile.column("SELECT weight_kg FROM withings_weight") == []
    await import_path(core, tmp_path / "w.csv", confirm=agree)
    assert profile.column("SELECT weight_kg FROM withings_weight") == [75]


async def test_other_spellings_of_health_exports_are_read(profile, bring_in):
    await bring_in('Date,Gewicht (kg),Fettmasse (kg)\n"2014-03-13 6:04 Uhr",74.3,16.8\n', "w.csv")
    header = "Hora de inicio del entrenamiento,Hora de finalización del entrenamiento,Esfuerzo de actividad"
    await bring_in(f"{header}\n2026-03-02 18:00:00,2026-03-02 18:45:00,11.2\n", "e.csv")
    assert profile.sql("SELECT weight_kg, strain FROM withings_weight, workout") == [(74.3, 11.2)]


async def test_a_scale_that_several_people_use_is_refused(bring_in):
    with pytest.raises(InvalidInput, match="names several people"):
        await bring_in(
            "Date,User,Weight (kg),Fat mass (kg)\n2026-03-02,Ann,60,15\n2026-03-02,Bob,95,25\n", "w.csv"
        )
