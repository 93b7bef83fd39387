"""The feature's importers. Their code loads when a file is brought."""

from typing import TYPE_CHECKING, Any

from assistant.core.extension.feature import late
from assistant.core.importing.importer import Importer, Precedence, Saving
from assistant.features.health.service import Health

if TYPE_CHECKING:
    from assistant.core.core import Core


def importers(core: "Core", health: Health) -> tuple[Importer, ...]:
    async def store_export(found: Any, saving: Saving) -> None:
        saving.report.skipped += found.skipped
        await health.coach.take(found.batches, saving)

    async def read_reports(sorting: Any) -> Any:
        from assistant.features.health.labs.finding import read

        return await read(sorting, core.background_worker)

    async def store_report(found: Any, saving: Saving) -> None:
        await health.reports.store(found, saving)

    return (
        Importer(
            "an export of WHOOP or Withings",
            Precedence.TABLES,
            late(f"{__package__}.exports:read"),
            store_export,
        ),
        Importer("a lab report as PDF, CSV or text", Precedence.TABLES, read_reports, store_report),
    )
