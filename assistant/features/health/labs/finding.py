"""Finding the lab reports among the files that were brought."""

import asyncio
import base64
from contextlib import suppress
from typing import Any

from assistant.base.errors import InvalidInput, WorkerError
from assistant.core.files.bundles import Member
from assistant.core.files.sheets import TEXTS, WORKBOOKS
from assistant.core.importing.importer import ImportFinding, Preview
from assistant.core.importing.sorting import Sorting
from assistant.features.health.data import LAB_DATA
from assistant.features.health.labs import plain_text, printed, reading
from assistant.features.health.labs.reports import KIND, preview_text
from assistant.inference.worker import Worker

MAX_PDF_BYTES = 100 * 10**6
PDF_SECONDS = 120


async def read(sorting: Sorting, worker: Worker, dialog: Any) -> list[ImportFinding]:
    preview = Preview(preview_text, reading.ParsedReport.dated, dialog)
    findings = []
    for member in sorting.files(*TEXTS, *WORKBOOKS, ".pdf"):
        try:
            if member.suffix == ".pdf" or await asyncio.to_thread(member.start, 5) == b"%PDF-":
                found = await _in_pdf(member, worker, is_named=sorting.bundle.is_single)
            elif plain_text.is_short_text(member):
                found = await asyncio.to_thread(plain_text.read_text, member)
            else:
                found = await asyncio.to_thread(reading.from_table, member)
        except InvalidInput as cause:
            sorting.refuse(member, LAB_DATA, str(cause))
            continue
        if found:
            sorting.take(member, LAB_DATA)
            findings.append(ImportFinding(KIND, found, member.name, preview))
    return findings


async def _in_pdf(member: Member, worker: Worker, *, is_named: bool) -> reading.ParsedReport | None:
    """One that cannot be read is left for the library to name."""
    lines = []
    with suppress(InvalidInput, WorkerError):
        content = base64.b64encode(await asyncio.to_thread(member.whole, MAX_PDF_BYTES)).decode()
        lines = await worker.call(
            f"{__package__}.pdfs:lines_in", PDF_SECONDS, content=content, is_named=is_named
        )
    return await asyncio.to_thread(printed.from_lines, member.name, lines)
