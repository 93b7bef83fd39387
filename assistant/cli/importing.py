import sys
from argparse import Namespace
from pathlib import Path
from typing import Never

from tqdm import tqdm

from assistant.base.errors import InvalidInput
from assistant.cli import output
from assistant.cli.headless import with_core
from assistant.core.core import Core
from assistant.core.importing import import_path


@with_core
async def import_paths(core: Core, arguments: Namespace) -> int:
    """A path that cannot be read is named, and the others are still done."""
    status = 0
    for name in arguments.paths:
        with tqdm(desc=output.printable(name), leave=False, delay=1, disable=not sys.stderr.isatty()) as bar:

            def show(done: int, total: int, bar: "tqdm[Never]" = bar) -> None:
                bar.total = total
                bar.update(done - bar.n)

            try:
                result = await import_path(core.importers, Path(name), show)
            except InvalidInput as error:
                output.note(str(error))
                status = 2
                continue
        skipped = [{"where": where, "why": why} for where, why in result.skipped]
        record = {"path": name, **vars(result), "skipped": skipped}
        lines = [
            f"{name} ({result.kind}): {result.summary}",
            *(f"  {where}: {why}" for where, why in result.skipped),
        ]
        output.result(arguments, record, "\n".join(lines))
    return status
