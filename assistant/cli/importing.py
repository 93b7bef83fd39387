"""The commands `import` and `sources add`, and their reports."""

import sys
from argparse import Namespace
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from tqdm import tqdm

from assistant.base.errors import InvalidInput, NetworkError
from assistant.cli.headless import with_core
from assistant.core.core import Core
from assistant.core.importing.importer import Declined, Importer, Preview
from assistant.core.importing.report import Imported
from assistant.features.library.service import Library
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
    core: Core, arguments: Namespace, names: Sequence[str], importers: Sequence[Importer]
) -> int:
    """One that cannot be read is named, and the others are still done. Returns the worst status."""
    statuses = []
    with tqdm(leave=False, delay=1, disable=not sys.stderr.isatty()) as bar:

        def show(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        async with core.imports.running(show, partial(_confirm, arguments)) as run:
            for name in names:
                bar.set_description(output.printable(name), refresh=False)
                reported = len(run.reports)
                try:
                    statuses.append(await _take(core, run, name, importers))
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


async def _take(core: Core, run: "ImportRun", name: str, importers: Sequence[Importer]) -> int:
    try:
        if name.lower().startswith(("http://", "https://")):
            report = await run.keep(name, "article", partial(core.service(Library).save_article, name))
        else:
            report = await run.take(Path(name), importers)
    except (InvalidInput, NetworkError) as error:
        output.note(str(error))
        return 2 if isinstance(error, InvalidInput) else 1
    return 1 if report.stopped else 0


@with_core
async def import_paths(core: Core, arguments: Namespace) -> int:
    return await take_each(core, arguments, arguments.paths, core.imports.importers)


def print_imported(arguments: Namespace, report: Imported, source: dict[str, Any], title: str) -> None:
    skipped = [{"where": where, "why": why} for where, why in report.skipped]
    record = {**source, **vars(report), "skipped": skipped, "deleted": report.deleted}
    lines = [f"{title}: {report.summary}", *report.details(PRINTED_OF_A_CAUSE)]
    output.result(arguments, record, "\n  ".join(lines))
