"""The stored lab reports, and the log of the replies that were checked."""

from datetime import date

from sqlalchemy import JSON
from sqlalchemy.orm import Mapped, mapped_column, relationship

from assistant.features.health.data import LAB_DATA
from assistant.store.import_rules import ANOTHER_PROFILES_LOG, ImportRules
from assistant.store.schema import Created, Key, Table, of
from assistant.store.tables import NO_ID_REUSE, OfUser


class LabResult(Table):
    """One result in the lab's own words. The numbers beside them are for programs, and None where unclear."""

    __tablename__ = "biomarker_results"
    category = LAB_DATA

    id: Mapped[Key]
    report_id: Mapped[int] = of("biomarker_report.id")
    name: Mapped[str]
    value: Mapped[str]
    unit: Mapped[str]
    reference_range: Mapped[str]
    number: Mapped[float | None]
    comparator: Mapped[str | None]  # as in < 0.5
    range_low: Mapped[float | None]
    range_high: Mapped[float | None]


class LabReport(Table):
    """The results of one day, or of one sample that has no date."""

    __tablename__ = "biomarker_report"
    __table_args__ = (NO_ID_REUSE,)
    category = LAB_DATA
    dated_by = "created_at"
    noun = "report"
    importing = ImportRules(same_by=(("taken_on",),))

    id: Mapped[Key]
    user_id: Mapped[OfUser]
    taken_on: Mapped[date | None]
    stated_day: Mapped[str | None]  # the date in the file itself, which the user may have overruled
    file_name: Mapped[str]
    created_at: Mapped[Created]
    results: Mapped[list[LabResult]] = relationship(
        order_by=LabResult.id, lazy="selectin", passive_deletes=True
    )


class SafetyAudit(Table):
    """One reply that was checked. It holds none of the reply's words."""

    __tablename__ = "safety_audit"
    category = LAB_DATA
    dated_by = "created_at"
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    id: Mapped[Key]
    session_id: Mapped[int | None] = of("interaction_sessions.session_id", "SET NULL")
    passed: Mapped[bool]
    reasons: Mapped[list[str]] = mapped_column(JSON)
    check_version: Mapped[str]
    created_at: Mapped[Created]
