"""The exports of WHOOP and Withings. A file is told by its columns, whatever its name and language."""

from contextlib import suppress
from dataclasses import dataclass, field

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, listed
from assistant.core.files.bundles import Member
from assistant.core.files.sheets import (
    MAX_ROWS,
    TEXTS,
    WORKBOOKS,
    Sheet,
    TooManyRows,
    lines_of_table,
    sheets_of,
)
from assistant.core.importing.importer import ImportFinding, Preview, aged
from assistant.core.importing.sorting import Sorting
from assistant.features.health.data import HEALTH_DATA
from assistant.features.health.exports import whoop, withings
from assistant.features.health.exports.columns import Layout, bare, layout_of
from assistant.features.health.exports.rows import read_rows
from assistant.features.health.records import Batch

LARGE_BYTES = 100_000
FORMS = (*whoop.FORMS, *withings.FORMS)
TOO_MANY = f"It has more than {MAX_ROWS:,} rows, which is the limit."
# Columns that a list of the user's own measurements may well have.
_HARMLESS = frozenset(
    {
        "",
        "time",
        "day",
        "week",
        "bmi",
        "note",
        "notes",
        "change",
        "bodyfat",
        "fat",
        "water",
        "muscle",
        "bone",
        "pulse",
    }
)
_OF_PEOPLE = frozenset({"user", "username", "person", "name", "profile", "member", "benutzer"})


class NoEvidence(InvalidInput):
    """It has some columns of an export, and is probably something else."""


@dataclass
class ExportContent:
    makers: dict[str, None] = field(default_factory=dict)
    batches: list[Batch] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)

    def add(self, sheet: Sheet[Layout]) -> None:
        batches, skipped = read_rows(sheet)
        self.makers[sheet.layout.form.maker] = None
        self.batches += batches
        self.skipped += skipped

    def as_finding(self, where: str = "", preview: Preview | None = None) -> ImportFinding:
        times = [record.time for batch in self.batches for record in batch.records if record.counts]
        return ImportFinding(
            listed(list(self.makers)), self, where, preview, aged(HEALTH_DATA, "record", times)
        )


def _recognise(header: list[str]) -> Layout | None:
    return layout_of(header, FORMS)


def _rows_in(members: list[Member]) -> int:
    """In the large ones, so that a refusal need not wait until the first of them is read."""
    rows = 0
    for member in (each for each in members if each.size > LARGE_BYTES):
        with suppress(InvalidInput):  # it is named when its turn comes
            rows += lines_of_table(member, _recognise) - 1
    return rows


def read(sorting: Sorting) -> list[ImportFinding]:
    members = list(sorting.files(*TEXTS, *WORKBOOKS))
    if _rows_in(members) > MAX_ROWS:
        raise InvalidInput(TOO_MANY)
    sure = ExportContent()
    doubtful = []
    rows = 0
    for member in sorting.each(members):
        try:
            for sheet in sheets_of(member, _recognise, MAX_ROWS - rows):
                rows += len(sheet.rows)
                _require_one_person(sheet)
                if sheet.layout.is_proven:
                    sure.add(sheet)
                else:
                    doubtful.append(_to_ask_about(sheet))
                sorting.take(member, HEALTH_DATA)
        except TooManyRows:
            raise InvalidInput(TOO_MANY) from None
        except NoEvidence as cause:
            sorting.doubt(member, str(cause))
        except InvalidInput as cause:
            sorting.refuse(member, HEALTH_DATA, str(cause))
    if not sure.makers:
        return doubtful
    for readme in (each for each in members if each.base_name.lower() == "readme.txt"):
        sorting.refuse(readme, HEALTH_DATA, "It only describes the export.")
    return [sure.as_finding(), *doubtful]


def _require_one_person(sheet: Sheet[Layout]) -> None:
    """A household's scale lists everyone who steps on it."""
    for at in (at for at, name in enumerate(sheet.header) if bare(name) in _OF_PEOPLE):
        if len({row[at] for _, row in sheet.rows} - {""}) > 1:
            raise InvalidInput(
                f"Its column “{sheet.header[at]}” names several people. Keep only your own rows."
            )


def _to_ask_about(sheet: Sheet[Layout]) -> ImportFinding:
    """A gym's log has dates and weights too."""
    layout = sheet.layout
    known = {*layout.places.values(), *map(sheet.header.index, layout.odd_units.values())}
    columns = listed([f"“{sheet.header[at]}”" for at in sorted(known)])
    foreign = [
        f"“{it[:40]}”" for at, it in enumerate(sheet.header) if at not in known and bare(it) not in _HARMLESS
    ]
    if foreign:
        raise NoEvidence(
            f"It has {columns}, but also {listed(foreign[:5])}. That looks like a log of something else, "
            f"so it is not taken for {layout.form.holds}."
        )
    if layout.lacks_a_unit:
        raise NoEvidence(
            f"It has {columns}, but no known unit, and nothing shows that these are {layout.form.holds}."
        )
    found = ExportContent()
    found.add(sheet)
    question = (
        f"{sheet.name} has {columns}, but nothing shows that it is an export of {layout.form.maker}. "
        f"Its {count_text(len(sheet.rows), 'row')} would be saved as {layout.form.holds}."
    )
    return found.as_finding(sheet.name, Preview(lambda _: question))
