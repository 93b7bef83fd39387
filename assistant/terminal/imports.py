"""Importing from the terminal: the progress, the question before saving, and the report."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from assistant.base.errors import InvalidInput, NetworkError
from assistant.core.importing.importer import Declined, Importer, Preview
from assistant.core.importing.report import Imported
from assistant.core.importing.service import Imports
from assistant.terminal import output

if TYPE_CHECKING:
    from assistant.core.importing.run import ImportRun

PRINTED_OF_A_CAUSE = 20  # the JSON has all


async def _confirm(arguments: Namespace, preview: Preview, found: Any) -> Any:
    if arguments.date and preview.dated:
        found = preview.dated(found, arguments.date)
    with tqdm.external_write_mode():
        output.note(preview.text(found))
        output.require_consent(arguments, "Save this?", "Nothing of it was saved.", Declined)
    return found


async def take_each(
    imports: Imports, arguments: Namespace, names: Sequence[str], importers: Sequence[Importer]
) -> int:
    """Imports each path or address, and returns the worst status. One that fails stops no other."""
    statuses = []
    with tqdm(leave=False, delay=1, disable=not sys.stderr.isatty()) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        async with imports.running(show, partial(_confirm, arguments)) as run:
            for name in await imports.in_order(names):
                bar.set_description(output.printable(name), refresh=False)
                reported = len(run.reports)
                try:
                    statuses.append(await _take(run, name, importers))
                finally:  # after Ctrl+C too
                    bar.clear()
                    for _, report in run.reports[reported:]:
                        source = {"path": name, "import": run.id if report.has_changed else None}
                        print_imported(arguments, report, source, f"{name} ({report.kind})")
    if run.id and not arguments.json:
        output.note(
            f"To take it back: `assistant undo`, or within a week `assistant undo --import {run.id}`."
        )
    return max(statuses)


async def _take(run: "ImportRun", name: str, importers: Sequence[Importer]) -> int:
    savers = [importer.save_page for importer in importers if importer.save_page]
    try:
        if savers and name.lower().startswith(("http://", "https://")):
            report = await run.keep(name, "article", partial(savers[0], name))
        else:
            report = await run.take(Path(name), importers)
    except (InvalidInput, NetworkError) as error:
        output.note(str(error))
        return 2 if isinstance(error, InvalidInput) else 1
    return 1 if report.stopped else 0


def print_imported(arguments: Namespace, report: Imported, source: dict[str, Any], title: str) -> None:
    """Prints a report under `title`. `source` has the keys that its JSON begins with."""
    skipped = [{"where": where, "why": why} for where, why in report.skipped]
    record = {**source, **vars(report), "skipped": skipped, "deleted": report.deleted}
    lines = [f"{title}: {report.summary}", *report.details(PRINTED_OF_A_CAUSE)]
    output.result(arguments, record, "\n  ".join(lines))
