"""The feature's importers. Their code loads when a file is brought."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from assistant.core.importing.importer import Importer, ImportFinding, Precedence, Saving
from assistant.features.health.service import Health
from assistant.inference.worker import Worker

if TYPE_CHECKING:
    from PySide6.QtWidgets import QWidget

    from assistant.core.files.bundles import Member
    from assistant.core.importing.sorting import Sorting
    from assistant.features.health.exports.finding import ExportContent
    from assistant.features.health.labs.results import ParsedReport


def importers(health: Health, worker: Worker) -> tuple[Importer, ...]:
    """One importer for the devices' exports, and one for lab reports, whose PDFs the `worker` reads."""

    async def store_export(content: "ExportContent", saving: Saving) -> None:
        saving.report.skipped += content.skipped
        await health.coach.take(content.batches, saving)

    async def read_reports(sorting: "Sorting") -> list[ImportFinding]:
        from assistant.features.health.labs.finding import read

        return await read(sorting, worker, _open_lab_preview)

    async def store_report(report: "ParsedReport", saving: Saving) -> None:
        await health.reports.store(report, saving)

    return (
        Importer(
            "an export of WHOOP or Withings",
            Precedence.TABLES,
            _read_exports,
            store_export,
            comes_last=_needs_cycles,
        ),
        Importer("a lab report as PDF, CSV or text", Precedence.TABLES, read_reports, store_report),
    )


def _read_exports(sorting: "Sorting") -> list[ImportFinding]:
    from assistant.features.health.exports.finding import read

    return read(sorting)


def _needs_cycles(member: "Member") -> bool:
    from assistant.features.health.exports.finding import holds_answers

    return holds_answers(member)


def _open_lab_preview(parent: "QWidget", report: "ParsedReport", answer: Callable[[Any], object]) -> None:
    from assistant.features.health.views.lab_preview import LabPreview

    LabPreview(parent, report, answer).open()
