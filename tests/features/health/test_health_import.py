import random
import re
import shutil
import zipfile
from datetime import date, datetime, timedelta
from functools import partial

import pytest
import xlsxwriter
from hypothesis import given
from hypothesis import strategies as st

from assistant.base.errors import InvalidInput
from assistant.core.files.cells import BadCell, number_of
from tests.support.bodies import CYCLES, as_csv, counts, lively, whoop_tables, withings_tables, write_tables
from tests.support.profile import ROOT

SAMPLES = ROOT.parent / "shared" / "samples"
LAST = date(2026, 3, 20)
NIGHTS = lively(LAST, 20)
TIME = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")


async def figures(health):
    days = (await health.coach.days()).values()
    return [
        (it.date, it.recovery, it.hrv_ms, it.sleep_minutes, it.strain, it.weight_kg, len(it.workouts))
        for it in days
    ]


def expected(nights):
    return [(it.day, it.recovery, it.hrv, it.asleep, it.strain, it.weight, len(it.workouts)) for it in nights]


def respelt(tables, times=lambda it: str(it), numbers=str, headers=str):
    def cell(value):
        if TIME.fullmatch(str(value)):
            return times(datetime.fromisoformat(value))
        return numbers(value) if isinstance(value, float) else value

    return {
        name: [list(map(headers, rows[0])), *(list(map(cell, row)) for row in rows[1:])]
        for name, rows in tables.items()
    }


@pytest.mark.skipif(not SAMPLES.exists(), reason="the shared samples are not here")
def test_the_samples_give_the_stated_days_through_the_command(profile):
    whoop, withings = profile.json("import", str(SAMPLES / "whoop"), str(SAMPLES / "withings"))
    assert [(it["kind"], it["added"], it["skipped"]) for it in (whoop, withings)] == [
        ("WHOOP", 14, []),
        ("Withings", 6, []),
    ]
    keys = ("date", "recovery", "hrv_ms", "sleep_minutes", "strain", "weight_kg", "nap_minutes")
    assert [tuple(map(it.get, keys)) for it in profile.json("health", "days")] == [
        ("2026-02-02", None, None, None, None, 75.4, None),
        ("2026-03-07", 67, 66, 415, 14.2, 75.3, None),
        ("2026-03-08", 55, 60, 421, 9.8, None, None),
        ("2026-03-09", None, None, None, 6.1, None, None),
        ("2026-03-10", 28, 41, 295, 12.4, 74.98, 31),
        ("2026-03-11", 81, 74, 428, None, None, None),
    ]
    assert profile.sql("SELECT heart_rate_bpm, systolic_bp_mmhg FROM withings_heart_rate ORDER BY 1") == [
        (58, 121),
        (61, None),
    ]
    assert profile.column("SELECT kilojoule FROM workout ORDER BY start") == pytest.approx([2552.24, 585.76])


@pytest.mark.parametrize("language", CYCLES)
async def test_each_language_fills_every_column(profile, bring_in, language):
    await bring_in(as_csv(whoop_tables(NIGHTS[:1], language)["physiological_cycles.csv"]), "renamed.csv")
    for table, unknown in (("cycles", 2), ("sleep", 1), ("recovery", 1)):  # the API's id, and the open end
        assert profile.sql(f"SELECT * FROM {table}")[0].count(None) == unknown


def serial(time):
    return f"{(time - datetime.fromisoformat('1899-12-30')) / timedelta(days=1):.6f}"


def snake(header):
    return re.sub("[^a-z0-9]+", "_", header.lower()).strip("_")


RESAVED = {
    "German Excel": (
        "de",
        ";",
        "cp1252",
        {"times": "{:%d.%m.%Y %H:%M}".format, "numbers": lambda it: str(it).replace(".", ",")},
    ),
    "US Excel": ("en", ",", "utf-8-sig", {"times": "{0.month}/{0.day}/{0:%y %I:%M %p}".format}),
    "Unicode text": ("fr", "\t", "utf-16", {"times": "{:%d/%m/%Y %H:%M:%S}".format}),
    "serial numbers": ("es", ",", "utf-8", {"times": serial}),
    "snake case": ("pt", ",", "utf-8", {"headers": snake}),
}


@pytest.mark.parametrize(("language", "separator", "encoding", "spelling"), RESAVED.values(), ids=RESAVED)
async def test_a_resaved_export_is_the_same_as_the_original(
    profile, health, bring_in, live, tmp_path, language, separator, encoding, spelling
):
    tables = respelt(whoop_tables(NIGHTS, language) | withings_tables(NIGHTS), **spelling)
    tables = {f"{number}.CSV": [["My export"], [], *rows, []] for number, rows in enumerate(tables.values())}
    resaved = write_tables(tmp_path / "resaved", tables, separator, encoding)
    assert (await bring_in(resaved)).skipped == []
    assert await figures(health) == expected(NIGHTS)
    before = counts(profile)
    assert (await live(NIGHTS)).added == 0
    again = await bring_in(resaved)
    assert (again.added, again.updated, counts(profile)) == (0, 0, before)


async def test_a_zip_in_a_zip_and_a_workbook(health, bring_in, tmp_path):
    inner = shutil.make_archive(
        tmp_path / "inner", "zip", write_tables(tmp_path / "whoop", whoop_tables(NIGHTS))
    )
    with xlsxwriter.Workbook(tmp_path / "scale.xlsx", {"default_date_format": "d/m/yy h:mm"}) as book:
        for name, rows in respelt(withings_tables(NIGHTS), times=lambda it: it, numbers=float).items():
            sheet = book.add_worksheet(name)
            for number, cells in enumerate(rows, 2):
                sheet.write_row(number, 1, cells)
    with zipfile.ZipFile(tmp_path / "all.zip", "w") as archive:
        archive.write(inner, "data/whoop.zip")
        archive.writestr("__MACOSX/._weight.csv", "\0")
        archive.writestr("README.txt", "Weight is in lb.")
    results = [await bring_in(tmp_path / each) for each in ("all.zip", "scale.xlsx")]
    assert [(it.kind, it.skipped) for it in results] == [
        ("WHOOP", [("README.txt", "It only describes the export.")]),
        ("Withings", []),
    ]
    assert await figures(health) == expected(NIGHTS)


@pytest.mark.parametrize("seed", range(4))
async def test_overlapping_exports_give_the_same_rows_in_any_order(profile, health, bring_in, zone, seed):
    chance, files = random.Random(seed), []
    for end in (6, 13, 20):
        nights = lively(LAST, 20)[max(end - 10, 0) : end]
        nights[-1].strain -= 2 * (end < 20)  # its day was not over
        tables = whoop_tables(nights) | withings_tables(nights)
        files += [as_csv(rows) for name, rows in tables.items() if "journal" not in name]
    for text in chance.sample(files * 2, len(files) * 2):
        zone(chance.choice(["UTC", "America/Los_Angeles", "Asia/Kolkata"]))
        await bring_in(text, "file.csv")
    assert await figures(health) == expected(NIGHTS)
    assert counts(profile)[:3] == [20] * 3 and counts(profile)[5] == sum(bool(it.weight) for it in NIGHTS)
    loose = ("sleep WHERE cycle_id", "workout WHERE cycle_id", "recovery WHERE sleep_id")
    assert not any(profile.sql(f"SELECT 1 FROM {each} IS NULL") for each in loose)


async def test_a_later_export_closes_the_open_cycle_and_follows_an_edited_night(profile, health, bring_in):
    def cycles(nights):
        return bring_in(as_csv(whoop_tables(nights)["physiological_cycles.csv"]), "cycles.csv")

    await cycles(NIGHTS[:5])
    later = lively(LAST, 20)[:6]
    later[0].recovery, later[3].asleep = 11, later[3].asleep + 45
    result = await cycles(later)
    assert (result.added, result.updated, result.unchanged) == (
        1,
        4,
        1,
    )  # the edit ends the day before sooner
    assert [it[:5] for it in await figures(health)] == [it[:5] for it in expected(later)]
    assert counts(profile)[:3] == [6] * 3


async def test_a_bad_row_is_named_and_an_empty_value_stays_unknown(health, bring_in):
    rows = whoop_tables(NIGHTS[:8])["physiological_cycles.csv"]
    rows[1][3], rows[2][3], rows[3][0], rows[4][2], rows[5][5], rows[6][8] = (
        "",
        "#VALUE!",
        "2026-02-30 23:00",
        "Mars",
        0,
        99,
    )
    result = await bring_in(as_csv(rows) + '"2026-01-01 23:00:00,,UTCZ\n2026-01-02 23:00:00,,UTCZ,4', "c.csv")
    assert dict(result.skipped) == {
        "c.csv, line 3": "Recovery score %: “#VALUE!” is no number.",
        "c.csv, line 4": "Cycle start time: “2026-02-30 23:00” is no date.",
        "c.csv, line 5": "Cycle timezone: “Mars” is no time zone.",
        "c.csv, line 7": "Day Strain: “99” is outside 0 to 21.",
        "c.csv, line 10": "It has a quote that is never closed, or a cell that is too long.",
        "c.csv, line 11": "The file ends in the middle of this row.",
    }
    days = await health.coach.days()
    assert (len(days), days[NIGHTS[7].day].recovery, days[NIGHTS[3].day].hrv_ms) == (4, None, None)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Date,Weight (kg)\n03/04/2026 07:00,75\n05/04/2026 07:00,76\n",
            "w.csv: “03/04/2026” can be read with the day",
        ),
        ("Date,Weight,Fat mass\n2026-03-04 07:00,75,15\n", "The unit of “Weight” is missing or not known"),
        (
            "Date,Weight (st),Fat mass (st)\n2026-03-04 07:00,12,2\n",
            r"should read Weight \(kg\) or Weight \(lb\)",
        ),
        ("Cycle start time,Cycle timezone,Początek\n2026-03-04 07:00,UTCZ,1\n", "its columns are not known"),
        ("Date,Steps\n2026-03-04,9000\n", "nothing that can be imported"),
        ("PK\3\4 and no more", "cut off or damaged"),
    ],
)
async def test_what_cannot_be_read_for_sure_is_refused_with_its_cause(profile, bring_in, text, cause):
    with pytest.raises(InvalidInput, match=cause):
        await bring_in(text, "w.csv")
    assert not any(counts(profile))


def test_the_journals_answers_wait_for_the_cycles_that_are_named_after_them(profile, tmp_path):
    files = sorted(write_tables(tmp_path / "export", whoop_tables(NIGHTS)).iterdir())
    assert files[0].name == "journal_entries.csv"
    reports = profile.json("import", *map(str, files))
    assert reports[-1]["path"] == str(files[0]) and reports[-1]["added"] and not reports[-1]["skipped"]


async def test_one_refused_file_does_not_stop_the_others(bring_in, tmp_path):
    unclear = {"w.csv": [["Date", "Weight (kg)"], ["03/04/2026 07:00", 75]]}
    result = await bring_in(write_tables(tmp_path / "both", whoop_tables(NIGHTS) | unclear))
    assert result.added and [where for where, _ in result.skipped] == ["w.csv"]


async def test_readings_of_one_minute_stay_apart_and_units_follow_the_export(
    profile, health, bring_in, change
):
    pressures = (
        "Date,Herzfrequenz,Systole,Diastole,Kommentare\n2026-03-07 "
        "08:40{},58,131,84,\n2026-03-07 08:40{},58,121,78,\n"
    )
    await bring_in(pressures.format(":02", ":51"), "bp.csv")
    assert (await bring_in(pressures.format("", ""), "bp.csv")).unchanged == 2
    await bring_in(
        'Date,"Poids (kg)","Gras (kg)",Commentaires\n2026-03-01 07:00:01,80,20,"à jeun,\nassis"\n', "p.csv"
    )
    assert profile.sql("SELECT fat_ratio_percent, comment FROM withings_weight") == [(25, "à jeun,\nassis")]
    assert (await health.coach.units()).weight_text(80) == "80.0 kg"
    await bring_in("Date,Weight (lb),Fat mass (lb)\n2026-03-02 07:00:01,176.4 lb,\n", "w.csv")
    assert (await health.coach.units()).weight_text(80) == "176.4 lb"
    await change(health__units="metric")
    assert (await health.coach.units()).weight_text(80) == "80.0 kg"


async def test_a_zip_nested_too_deeply_is_refused(bring_in, tmp_path):
    (file := tmp_path / "0.zip").write_text("")
    for depth in range(1, 5):
        with zipfile.ZipFile(tmp_path / f"{depth}.zip", "w") as archive:
            archive.write(file, file.name)
        file = tmp_path / f"{depth}.zip"
    with pytest.raises(InvalidInput, match="lies in more than 3 zips"):
        await bring_in(file)


@given(st.integers(0, 10**9), st.sampled_from([",.", ".,", " ,", "\xa0,", "'."]))
def test_a_number_reads_the_same_in_each_spelling(cents, marks):
    text = f"{cents / 100:,.2f}".translate(str.maketrans(",.", marks))
    assert number_of(text, "", 0, 10**8) == cents / 100


def test_thousands_are_told_from_a_fraction_or_refused():
    energy = partial(number_of, "2,610", low=0, high=30_000)
    assert (energy("."), energy(","), number_of("75,400", "", 1, 400)) == (2610, 2.61, 75.4)
    with pytest.raises(BadCell, match=r"as 2\.61 or as 2610"):
        energy("")
