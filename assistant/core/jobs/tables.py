"""The table in which the attempts at background work are booked."""

from datetime import datetime

from sqlalchemy import UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column

from assistant.base.categories import Category
from assistant.base.values import WorkStatus
from assistant.store.import_rules import ANOTHER_PROFILES_LOG, ImportRules
from assistant.store.schema import Key, Table, Updated


class JobRun(Table):
    """An item that is being worked on or has failed, or the last one of a job that runs once."""

    __tablename__ = "job_runs"
    __table_args__ = (UniqueConstraint("job", "item"),)
    category = Category.DIAGNOSTICS
    dated_by = "updated_at"
    importing = ImportRules(never=ANOTHER_PROFILES_LOG)

    run_id: Mapped[Key]
    job: Mapped[str]
    item: Mapped[str]  # empty for the job as a whole
    status: Mapped[WorkStatus]
    attempts: Mapped[int]
    error: Mapped[str] = mapped_column(default="")
    retry_at: Mapped[datetime | None]  # None for one that is given up
    updated_at: Mapped[Updated]
