import sys
from argparse import Namespace
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

from tqdm import tqdm

from assistant.base.errors import InvalidInput, NetworkError
from assistant.cli import output
from assistant.cli.headless import with_core
from assistant.core.core import Core
from assistant.core.importing import Declined, Imported, Preview, import_path
from assistant.features.library.service import Library


def is_address(name: str) -> bool:
    return name.lower().startswith(("http://", "https://"))


async def _confirm(arguments: Namespace, preview: Preview, found: Any) -> Any:
    found = preview.dated(found, arguments.date) if arguments.date and preview.dated else found
    output.note(preview.text(found))
    output.require_consent(arguments, "Save this?", "Nothing was saved.", Declined)
    return found


async def take_each(
    core: Core, arguments: Namespace, names: Sequence[str], take_path: Callable[[str], Awaitable[Imported]]
) -> int:
    """One that cannot be read is named, and the others are still done. Returns the worst status."""
    status = 0
    for name in names:
        try:
            result = await (core.service(Library).save_article(name) if is_address(name) else take_path(name))
        except (InvalidInput, NetworkError) as error:
            output.note(str(error))
            status = max(status, 2 if isinstance(error, InvalidInput) else 1)
        else:
            print_imported(arguments, result, {"path": name}, f"{name} ({result.kind})")
    return status


@with_core
async def import_paths(core: Core, arguments: Namespace) -> int:
    confirm = partial(_confirm, arguments)

    async def take_path(name: str) -> Imported:
        with tqdm(desc=output.printable(name), leave=False, delay=1, disable=not sys.stderr.isatty()) as bar:

            def show(done: int, total: int) -> None:
                bar.total = total
                bar.update(done - bar.n)

            return await import_path(core.importers, Path(name), core.data.retention, show, confirm)

    return await take_each(core, arguments, arguments.paths, take_path)


def print_imported(arguments: Namespace, result: Imported, source: dict[str, str], title: str) -> None:
    skipped = [{"where": where, "why": why} for where, why in result.skipped]
    lines = [f"{title}: {result.summary}", *(f"  {where}: {why}" for where, why in result.skipped)]
    output.result(arguments, {**source, **vars(result), "skipped": skipped}, "\n".join(lines))
