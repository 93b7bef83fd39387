"""Finds the exports among the files that were brought, and asks about a table that only resembles one."""

from contextlib import suppress
from dataclasses import dataclass, field

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, listed
from assistant.base.wordings import words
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
from assistant.features.health.exports.columns import HEADERS, ExportLayout, bare, layout_of
from assistant.features.health.exports.rows import read_rows
from assistant.features.health.records import Batch, Skipped

FORMS = (*whoop.FORMS, *withings.FORMS)
LARGE_BYTES = 100_000
OTHER_COLUMNS_NAMED = 5
TOO_MANY = f"It has more than {MAX_ROWS:,} rows, which is the limit."


class ProbablyNoExport(InvalidInput):
    """A table has some columns of an export, and is probably something else."""


@dataclass
class ExportContent:
    """The records of one or more sheets, ready to be stored."""

    makers: list[str] = field(default_factory=list)
    batches: list[Batch] = field(default_factory=list)
    skipped: Skipped = field(default_factory=list)

    def add(self, sheet: Sheet[ExportLayout]) -> None:
        batches, skipped = read_rows(sheet)
        self.batches += batches
        self.skipped += skipped
        if sheet.layout.form.maker not in self.makers:
            self.makers.append(sheet.layout.form.maker)

    def as_finding(self, where: str = "", preview: Preview | None = None) -> ImportFinding:
        times = []
        for batch in self.batches:
            times += [record.time for record in batch.records if record.counts]
        return ImportFinding(listed(self.makers), self, where, preview, aged(HEALTH_DATA, "record", times))


def read(sorting: Sorting) -> list[ImportFinding]:
    """One finding for all the files that are surely exports, and one to confirm for each that may be."""
    members = list(sorting.files(*TEXTS, *WORKBOOKS))
    if _rows_in_large_files(members) > MAX_ROWS:
        raise InvalidInput(TOO_MANY)
    reader = _ExportReader(sorting)
    for member in sorting.each(members):
        reader.read(member)
    if not reader.sure.makers:
        return reader.doubtful
    for member in members:
        if member.base_name.lower() == "readme.txt":
            sorting.refuse(member, HEALTH_DATA, "It only describes the export.")
    return [reader.sure.as_finding(), *reader.doubtful]


class _ExportReader:
    """Reads one file after another, and tells the sorting what became of each."""

    def __init__(self, sorting: Sorting) -> None:
        self.sure = ExportContent()
        self.doubtful: list[ImportFinding] = []
        self._sorting = sorting
        self._rows_left = MAX_ROWS

    def read(self, member: Member) -> None:
        try:
            for sheet in sheets_of(member, _recognise, self._rows_left):
                self._add(sheet)
                self._sorting.take(member, HEALTH_DATA)
        except TooManyRows:
            raise InvalidInput(TOO_MANY) from None
        except ProbablyNoExport as cause:
            self._sorting.doubt(member, str(cause))
        except InvalidInput as cause:
            self._sorting.refuse(member, HEALTH_DATA, str(cause))

    def _add(self, sheet: Sheet[ExportLayout]) -> None:
        self._rows_left -= len(sheet.rows)
        _require_one_person(sheet)
        if sheet.layout.is_proven:
            self.sure.add(sheet)
        else:
            _require_likeness(sheet)
            self.doubtful.append(_to_confirm(sheet))


def _recognise(header: list[str]) -> ExportLayout | None:
    return layout_of(header, FORMS)


def holds_answers(member: Member) -> bool:
    """Whether it has the answers to WHOOP's journal, which are stored with their cycles."""

    def recognise(header: list[str]) -> ExportLayout | None:
        return layout_of(header, [whoop.ANSWERS])

    return member.suffix in (*TEXTS, *WORKBOOKS) and any(sheets_of(member, recognise, MAX_ROWS))


def _rows_in_large_files(members: list[Member]) -> int:
    """Counts ahead, so that a refusal need not wait until the first of them is read."""
    rows = 0
    for member in members:
        if member.size > LARGE_BYTES:
            with suppress(InvalidInput):  # it is named when its turn comes
                rows += lines_of_table(member, _recognise) - 1
    return rows


def _require_one_person(sheet: Sheet[ExportLayout]) -> None:
    """A household's scale lists everyone who steps on it."""
    for place, header in enumerate(sheet.header):
        if bare(header) in words(HEADERS, "person"):
            people = {cells[place] for _, cells in sheet.rows if cells[place]}
            if len(people) > 1:
                raise InvalidInput(f"Its column “{header}” names several people. Keep only your own rows.")


def _require_likeness(sheet: Sheet[ExportLayout]) -> None:
    """Raises ProbablyNoExport for a table that is not worth a question. A gym's log has weights too."""
    holds = sheet.layout.form.holds
    if others := _other_columns(sheet):
        raise ProbablyNoExport(
            f"It has {_known_columns_text(sheet)}, but also {listed(others[:OTHER_COLUMNS_NAMED])}. "
            f"That looks like a log of something else, so it is not taken for {holds}."
        )
    if sheet.layout.lacks_a_unit:
        raise ProbablyNoExport(
            f"It has {_known_columns_text(sheet)}, but no known unit, "
            f"and nothing shows that these are {holds}."
        )


def _to_confirm(sheet: Sheet[ExportLayout]) -> ImportFinding:
    form = sheet.layout.form
    content = ExportContent()
    content.add(sheet)
    question = (
        f"{sheet.name} has {_known_columns_text(sheet)}, "
        f"but nothing shows that it is an export of {form.maker}. "
        f"Its {count_text(len(sheet.rows), 'row')} would be saved as {form.holds}."
    )
    return content.as_finding(sheet.name, Preview(lambda _: question))


def _known_columns_text(sheet: Sheet[ExportLayout]) -> str:
    places = sorted(sheet.layout.known_places(sheet.header))
    return listed([f"“{sheet.header[place]}”" for place in places])


def _other_columns(sheet: Sheet[ExportLayout]) -> list[str]:
    """The quoted headers that a list of the user's own measurements would not have."""
    known = sheet.layout.known_places(sheet.header)
    harmless = words(HEADERS, "harmless") | {""}
    return [
        f"“{header[:40]}”"
        for place, header in enumerate(sheet.header)
        if place not in known and bare(header) not in harmless
    ]
