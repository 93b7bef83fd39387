"""Finds the lab reports among the files that were brought."""

import asyncio
import base64
from collections.abc import Callable

from assistant.base.errors import InvalidInput, WorkerError
from assistant.core.files.bundles import Member
from assistant.core.files.sheets import TEXTS, WORKBOOKS
from assistant.core.importing.importer import ImportFinding, Preview
from assistant.core.importing.sorting import Sorting
from assistant.features.health.data import LAB_DATA
from assistant.features.health.labs.plain_text import from_text, is_short_text
from assistant.features.health.labs.printed import PrintedCell, PrintedLine, from_lines
from assistant.features.health.labs.results import ParsedReport
from assistant.features.health.labs.sheets import from_table
from assistant.features.health.labs.wording import preview_text
from assistant.inference.worker import Worker

KIND = "lab report"
PDF_START = b"%PDF-"
MAX_PDF_BYTES = 100 * 10**6
PDF_SECONDS = 120
READ_PDF = "assistant.features.health.labs.pdfs:lines_in"


async def read(sorting: Sorting, worker: Worker, dialog: Callable[..., object]) -> list[ImportFinding]:
    """Takes the lab reports. Each must be confirmed, which in a window is done in the `dialog`."""
    preview = Preview(preview_text, ParsedReport.dated, dialog)
    findings = []
    for member in sorting.files(*TEXTS, *WORKBOOKS, ".pdf"):
        try:
            report = await _report_in(member, worker, is_named=sorting.bundle.is_single)
        except InvalidInput as cause:
            sorting.refuse(member, LAB_DATA, str(cause))
            continue
        if report:
            sorting.take(member, LAB_DATA)
            findings.append(ImportFinding(KIND, report, member.name, preview))
    return findings


async def _report_in(member: Member, worker: Worker, *, is_named: bool) -> ParsedReport | None:
    if member.suffix == ".pdf" or await asyncio.to_thread(member.start, len(PDF_START)) == PDF_START:
        lines = await _lines_of_pdf(member, worker, is_named=is_named)
        return await asyncio.to_thread(from_lines, member.name, lines)
    if is_short_text(member):
        return await asyncio.to_thread(from_text, member)
    return await asyncio.to_thread(from_table, member)


async def _lines_of_pdf(member: Member, worker: Worker, *, is_named: bool) -> list[PrintedLine]:
    try:
        content = await asyncio.to_thread(member.whole, MAX_PDF_BYTES)
        encoded = base64.b64encode(content).decode()
        lines = await worker.call(READ_PDF, PDF_SECONDS, content=encoded, is_named=is_named)
    except (InvalidInput, WorkerError):
        return []  # it is left for the library, which names the cause
    return [list(map(PrintedCell._make, line)) for line in lines]
