"""Keeps, lists and erases lab reports."""

from collections.abc import Sequence
from functools import partial

from sqlalchemy import delete, select

from assistant.base.events import Events
from assistant.core.importing.importer import Saving
from assistant.features.health.events import HEALTH_TOPIC
from assistant.features.health.labs.results import ParsedReport
from assistant.features.health.labs.storing import store_report
from assistant.features.health.labs.tables import LabReport, LabResult
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

ONLY_RESULTS = (
    "Of a lab report, the results and their date are kept. Its letterhead, flags and comments are not."
)


class LabReports:
    """The user's stored lab reports. Each change to them is announced."""

    def __init__(self, database: Database, events: Events) -> None:
        self._database = database
        self._write = AnnouncedWrite(database, events, HEALTH_TOPIC)

    async def store(self, report: ParsedReport, saving: Saving) -> None:
        """Stores a report that the user has confirmed, as a part of an import."""
        saving.report.skipped += report.skipped
        saving.report.note(ONLY_RESULTS)
        try:
            await saving.write(partial(store_report, report, saving.report), [LabReport, LabResult])
        finally:
            self._write.announce()

    async def all(self) -> Sequence[LabReport]:
        """Every report, the newest first."""
        query = select(LabReport).order_by(LabReport.taken_on.desc(), LabReport.id.desc())
        return await self._database.read(lambda db: db.scalars(query).all())

    async def erase(self, report: LabReport) -> None:
        """Deletes a report, from the backups too."""
        await self._write.erase([delete(LabReport).filter_by(id=report.id, created_at=report.created_at)])
