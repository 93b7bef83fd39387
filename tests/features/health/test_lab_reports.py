import re
from datetime import date

import pytest

from assistant.base.errors import InvalidInput
from assistant.core.importing.importer import Declined
from assistant.features.health.labs.markers import marker_of
from tests.support.bodies import as_csv
from tests.support.lab_reports import HEADER, RESULTS, ROWS, write_pdf

STORED = "SELECT name, value, unit, reference_range FROM biomarker_results"


LAYOUTS = {
    "with a header": [HEADER, *ROWS],
    "with none": ROWS,
    "the range before the unit": [
        (name, f"{value} {flag[:1]}", f"{span} {unit}") for name, value, flag, unit, span in ROWS
    ],
    "plain lines": [(f"{name}: {value} {unit} (ref: {span})",) for name, value, _, unit, span in ROWS],
    "with earlier results": [
        ("Test", "Current Result and Flag", "Previous Result", "Units", "Reference Interval"),
        *((name, f"{value} {flag}", "77", unit, span) for name, value, flag, unit, span in ROWS),
    ],
}


@pytest.mark.parametrize("rows", LAYOUTS.values(), ids=LAYOUTS)
async def test_a_pdf_gives_each_result_as_the_lab_wrote_it(profile, health, confirm, tmp_path, rows):
    result = await confirm(write_pdf(tmp_path / "report.pdf", rows, edges=(50, 170, 290, 370, 460)))
    assert set(profile.sql(STORED)) == RESULTS and result.skipped == []
    assert [each.taken_on for each in await health.reports.all()] == [date(2026, 3, 17)]


async def test_lines_that_run_on_are_joined_and_legends_and_urine_are_told_apart(
    profile, health, confirm, tmp_path
):
    rows = [
        ("Test", "Result", "Unit", "Reference range"),
        *[("Haemoglobin 01", "13.1", "g/dL", "Male: 13.5 - 17.5"), ("", "", "", "Female: 12.0 - 15.5")],
        *[("Non-HDL",), ("cholesterol", "3.9", "mmol/L", "< 4.0")],
        *[("Iron", "290 -", "ug/dL", "250 - 450"), ("binding capacity",)],
        *[("LDL", "135 H", "", "mg/dL (calc)"), ("Reference range: <100",), ("Optimal:", "<100 mg/dL")],
        ("TOTAL CALCIUM", "9.5", "mg/dL", "8.6-10.3"),
        *[("Urinalysis",), ("Glucose", "Negative", "", "Negative")],
    ]
    above = [("Patient", "DOB", "Collected"), ("A. Person", "04/15/1985", "11/20/2026")]
    await confirm(write_pdf(tmp_path / "report.pdf", above + rows, above=()))
    assert profile.sql(STORED) == [
        ("Haemoglobin", "13.1", "g/dL", "Male: 13.5 - 17.5; Female: 12.0 - 15.5"),
        ("Non-HDL cholesterol", "3.9", "mmol/L", "< 4.0"),
        ("Iron binding capacity", "290", "ug/dL", "250 - 450"),
        ("LDL", "135", "mg/dL", "<100"),
        ("TOTAL CALCIUM", "9.5", "mg/dL", "8.6-10.3"),
        ("Glucose (urine)", "Negative", "", "Negative"),
    ]
    assert (await health.reports.all())[0].taken_on == date(2026, 11, 20)


@pytest.mark.parametrize("name", ["wide.pdf", "wide.csv"])
async def test_a_column_for_each_day(health, confirm, tmp_path, name):
    rows = [
        ("Test", "12 Jan 2025", "15 Jun 2026", "Unit", "Range"),
        ("TSH", "1.2", "", "mU/L", "0.4 - 4.0"),
        ("Ferritin", "12", "35", "ug/L", "30 - 400"),
    ]
    file = write_pdf(tmp_path / name, rows, edges=(50, 170, 270, 370, 460))
    if name.endswith("csv"):
        file.write_text(as_csv(rows))
    await confirm(file)
    assert {str(it.taken_on): [each.value for each in it.results] for it in await health.reports.all()} == {
        "2025-01-12": ["1.2", "12"],
        "2026-06-15": ["35"],
    }


@pytest.mark.parametrize("name", ["wide.pdf", "wide.csv"])
async def test_a_column_whose_day_is_no_date_is_named_and_the_others_are_kept(
    health, confirm, tmp_path, name
):
    rows = [("Test", "2026-02-30", "2026-03-15", "Unit", "Range"), ("TSH", "1.2", "1.3", "mU/L", "0.4 - 4.0")]
    file = write_pdf(tmp_path / name, rows, edges=(50, 170, 270, 370, 460))
    if name.endswith("csv"):
        file.write_text(as_csv(rows))
    result = await confirm(file)
    assert [why for _, why in result.skipped] == ["“2026-02-30” is no date."]
    assert await days_and_values(health) == [("2026-03-15", "1.3")]


async def days_and_values(health):
    reports = await health.reports.all()
    return [(str(report.taken_on), result.value) for report in reports for result in report.results]


async def test_a_second_sample_of_a_day_is_kept_and_a_given_date_moves_no_other(health, confirm, tmp_path):
    header = "Test,Result,Unit,Range,Date\n"
    file = tmp_path / "results.csv"
    file.write_text(header + "Cortisol,18,ug/dL,6-19,2026-01-12\n")
    await confirm(file)
    file.write_text(header + "Cortisol,4,ug/dL,6-19,2026-01-12\nTSH,2,mU/L,1-4,\n")
    await confirm(file, "2026-06-15")
    for day in ("2020-01-01", "2020-01-02"):
        await confirm(write_pdf(tmp_path / "report.pdf"), day)
    found = await days_and_values(health)
    assert found[:3] == [("2026-06-15", "2"), ("2026-01-12", "18"), ("2026-01-12", "4")]
    assert [day for day, _ in found[3:]] == ["2020-01-02"] * 9


async def test_nothing_is_saved_unconfirmed_and_nothing_twice(profile, bring_in, confirm, tmp_path):
    with pytest.raises(Declined):
        await bring_in(pdf := write_pdf(tmp_path / "report.pdf"))
    assert profile.sql(STORED) == []
    await confirm(pdf)
    corrected = [["Collected: 17.03.2026"], HEADER, ("Hemoglobin", "13.4", *ROWS[0][2:]), *ROWS[1:]]
    (file := tmp_path / "report.csv").write_text(as_csv(corrected, ";"))
    again = await confirm(file)
    assert (again.added, again.updated, again.unchanged) == (0, 1, 8)
    bounds = (
        "SELECT comparator, number, range_low, range_high FROM biomarker_results WHERE "
        "name IN ('eGFR', 'LDL Chol Calc', 'WBC')"
    )
    assert profile.sql(bounds) == [(None, 5.4, 3.4, 10.8), (None, 162, None, 100), (">", 90, 60, None)]


async def test_a_table_of_several_days_with_bounds_in_columns(health, confirm, call, tmp_path):
    rows = "Datum;Parameter;Wert;Einheit;Min;Max\n01.02.2026;Ferritin;41,5;µg/l;30;400\n"
    rows += "01.06.2026;Ferritin;66;µg/l;30;\n01.06.2026;TSH;;mU/l;;\n"
    (file := tmp_path / "werte.csv").write_text(rows, encoding="cp1252")
    assert (await confirm(file)).skipped == [("werte.csv, line 4", "It has no result.")]
    assert (await call("show_lab_results", marker="ferritin")).details.splitlines() == [
        "1 June 2026: Ferritin: 66 µg/l (lab's range: ≥ 30)",
        "1 February 2026: Ferritin: 41,5 µg/l (lab's range: 30 – 400)",
    ]


def test_the_command_shows_a_report_first_and_never_guesses_its_date(profile, tmp_path):
    pdf = str(write_pdf(tmp_path / "report.pdf", above=["Collected: 03/04/2026"]))
    refused = profile.attempt("import", pdf)
    assert refused.returncode == 2 and profile.sql(STORED) == []
    assert all(each in refused.stderr for each in ("eGFR: >90", "day or the month first", "--yes"))
    assert profile.json("import", pdf, "--yes", "--date", "2026-04-03")[0]["added"] == 9
    first, *_, last = profile.json("health", "labs")
    assert (first["date"], first["system"], last["system"], last["note"]) == (
        "2026-04-03",
        "Blood",
        "Other",
        None,
    )


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"password": "x"}, "locked with a password"),
        ({"rows": (), "above": ()}, "only pictures"),
        (None, "no PDF that can be read"),
    ],
)
async def test_an_unreadable_pdf_names_its_cause(confirm, tmp_path, options, cause):
    (file := tmp_path / "report.pdf").write_text("%PDF-1.4 and no more")
    with pytest.raises(InvalidInput, match=cause):
        await confirm(write_pdf(file, **options) if options else file)


@pytest.mark.parametrize(
    ("name", "marker"),
    [
        ("Cholesterol, Total", "Cholesterol"),
        ("Hemoglobin A1c", "HbA1c"),
        ("ALT (SGPT)", "ALT"),
        ("S-Kreatinin", "Creatinine"),
        ("Non-HDL Cholesterol", "Non-HDL cholesterol"),
        ("Creatinine, Urine", None),
        ("BUN/Creatinine Ratio", None),
    ],
)
def test_a_note_is_only_of_the_very_marker(name, marker):
    assert (marker_of(name) and marker_of(name).names[0]) == marker


PLAIN_REPORT = """Northside Laboratory
Collected: 2026-03-07

Test            Result   Unit     Reference range
Glucose         5.4      mmol/L   3.9 - 5.6
Ferritin        1250     ng/mL    30 - 400
TSH             2.150    mIU/L    0.4 - 4.0
"""


@pytest.mark.parametrize("name", ["lab.txt", "2026-03-07.TXT", "lab.md"])
@pytest.mark.parametrize("gap", [None, "\t", " ", " | "])
async def test_a_report_in_plain_text_is_a_lab_report(profile, confirm, tmp_path, name, gap):
    text = re.sub("  +", gap, PLAIN_REPORT) if gap else PLAIN_REPORT
    (file := tmp_path / name).write_text(text, newline="\r\n")
    assert (await confirm(file)).kind == "lab report"
    stored = (
        "SELECT taken_on, name, number FROM biomarker_results JOIN biomarker_report r ON r.id = report_id"
    )
    assert profile.sql(stored) == [
        ("2026-03-07", *it) for it in (("Glucose", 5.4), ("Ferritin", 1250), ("TSH", 2.15))
    ]


async def test_a_diary_that_quotes_results_stays_whole(confirm, tmp_path):
    (file := tmp_path / "2026-03-07.md").write_text(
        f"Got the bloods back today. Cried in the car.\n\n{PLAIN_REPORT}"
    )
    assert (await confirm(file)).kind == "Markdown"


@pytest.mark.parametrize("is_dated_by_user", [False, True])
async def test_the_same_results_a_year_later_are_another_report(health, confirm, tmp_path, is_dated_by_user):
    file = tmp_path / "results.csv"
    for day in ("2025-02-14", "2026-08-20", "2025-02-14"):
        own = "" if is_dated_by_user else day
        rows = [f"{name},Negative,Negative,{own}\n" for name in ("HIV Ab", "HBsAg", "HCV Ab")]
        file.write_text("".join(["Test,Result,Reference range,Date\n", *rows]))
        await confirm(file, day if is_dated_by_user else None)
    assert [day for day, _ in await days_and_values(health)] == ["2026-08-20"] * 3 + ["2025-02-14"] * 3


async def test_a_labs_comment_is_named_and_an_unclear_date_is_left_to_give(confirm, health, tmp_path):
    (file := tmp_path / "lab.txt").write_text(f"{PLAIN_REPORT}Results are to be read with the history.\n")
    assert "Results are to be read" in (await confirm(file)).skipped[0][0]
    (file := tmp_path / "lab.csv").write_text("Date,Test,Result,Unit,Range\n03/04/2025,TSH,2,mU/L,1-4\n")
    await confirm(file, "2025-04-03")
    assert (await days_and_values(health))[-1] == ("2025-04-03", "2")
