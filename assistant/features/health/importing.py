"""The feature's importers. Their code loads when a file is brought."""

import asyncio
from pathlib import Path
from typing import TYPE_CHECKING, Any

from assistant.base.errors import InvalidInput
from assistant.base.text import listed
from assistant.base.values import Category
from assistant.core.importing import Aged, Imported, Importer, Preview, Progress, Turn
from assistant.features.health.service import Health

if TYPE_CHECKING:
    from assistant.core.core import Core

MAX_PDF_BYTES, PDF_SECONDS = 100 * 10**6, 120


def _read_export(path: Path) -> Any:
    from assistant.features.health.exports import read

    return read(path)


def _aged(found: Any) -> Aged:
    times = [record.time for batch in found.batches for record in batch.records if record.counts]
    return Aged(Category.HEALTH, "record", times)


def _read_text(path: Path) -> Any:
    from assistant.features.health.labs.plain_text import read_text

    return read_text(path)


def _preview_text(found: Any) -> str:
    from assistant.features.health.labs.reports import preview_text

    return preview_text(found)


def _preview_dialog(parent: Any, found: Any, answer: Any) -> None:
    from assistant.features.health.views.lab_preview import LabPreview

    LabPreview(parent, found, answer).open()


def importers(core: "Core", health: Health) -> tuple[Importer, ...]:
    async def store_export(found: Any, progress: Progress) -> Imported:
        result = Imported(listed(list(found.makers)), skipped=list(found.skipped))
        return await health.coach.take(found.batches, result, progress)

    async def read_report(path: Path) -> Any:
        from assistant.core.files.bundles import is_bundle, member_of
        from assistant.features.health.labs import plain_text, printed, reading

        if is_bundle(path) or plain_text.is_short_text(path):  # which has been looked at
            return None
        if b"%PDF-" not in member_of(path).start(1024)[: 5 if path.suffix.lower() != ".pdf" else None]:
            return await asyncio.to_thread(reading.from_table, path)
        if path.stat().st_size > MAX_PDF_BYTES:
            raise InvalidInput(f"{path.name} is over 100 MB, which is the limit.")
        lines = await core.background_worker.call(
            "assistant.core.files.pdf:lines_of", PDF_SECONDS, path=str(path.resolve())
        )
        return await asyncio.to_thread(printed.from_lines, path.name, lines)

    async def store_report(found: Any, _: Progress) -> Imported:
        return await health.reports.store(found)

    preview = Preview(_preview_text, lambda found, day: found.dated(day), _preview_dialog)
    return (
        Importer("an export of WHOOP or Withings", _read_export, store_export, aged=_aged),
        # First, or a report with a date in its name would be a journal's entry.
        Importer("", _read_text, store_report, preview, Turn.FIRST),
        Importer("a lab report as PDF, CSV or text", read_report, store_report, preview),
    )
