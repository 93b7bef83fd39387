"""The exports of WHOOP and Withings. A file is told by its columns, whatever its name and language."""

from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.core.files.bundles import is_bundle, members
from assistant.core.files.sheets import (
    MAX_ROWS,
    TEXTS,
    WORKBOOKS,
    Sheet,
    TooManyRows,
    lines_of_table,
    sheets_of,
)
from assistant.features.health.exports import whoop, withings
from assistant.features.health.exports.columns import Layout, layout_of
from assistant.features.health.exports.rows import read_rows
from assistant.features.health.records import Batch

LARGE_BYTES = 100_000
FORMS = (*whoop.FORMS, *withings.FORMS)


@dataclass
class Found:
    makers: dict[str, None] = field(default_factory=dict)
    batches: list[Batch] = field(default_factory=list)
    skipped: list[tuple[str, str]] = field(default_factory=list)
    rows: int = 0

    def add(self, sheet: Sheet[Layout]) -> None:
        batches, skipped = read_rows(sheet)
        self.makers[sheet.layout.form.maker] = None
        self.batches += batches
        self.skipped += skipped


def _recognise(header: list[str]) -> Layout | None:
    return layout_of(header, FORMS)


def _rows_in(bundle: Path) -> int:
    """In its large files, so that a refusal need not wait until the first of them is read."""
    rows = 0
    for member in (each for each in members(bundle) if each.size > LARGE_BYTES):
        with suppress(InvalidInput):  # it is named when its turn comes
            rows += lines_of_table(member, _recognise) - 1
    return rows


def read(path: Path) -> Found | None:
    """A file that is refused is named, and the others are still read."""
    found, refusals, is_single = Found(), list[tuple[str, str]](), not is_bundle(path)
    too_many = InvalidInput(f"{path.name} has more than {MAX_ROWS:,} rows, which is the limit.")
    if not is_single and _rows_in(path) > MAX_ROWS:
        raise too_many
    for member in (each for each in members(path) if is_single or each.suffix in (*TEXTS, *WORKBOOKS)):
        try:
            for sheet in sheets_of(member, _recognise, MAX_ROWS - found.rows):
                found.rows += len(sheet.rows)
                found.add(sheet)
        except TooManyRows:
            raise too_many from None
        except InvalidInput as cause:
            refusals.append((member.name, str(cause)))
    if refusals and not found.makers and (is_single or found.rows or not path.is_dir()):
        raise InvalidInput(refusals[0][1])
    found.skipped += refusals
    return found if found.makers else None
