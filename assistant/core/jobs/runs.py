"""Keeping the books of `job_runs`. Each function is one transaction."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.values import WorkStatus
from assistant.core.jobs.job import Job
from assistant.core.jobs.table import JobRun

MOST_ATTEMPTS = 5
FIRST_WAIT, LONGEST_WAIT = timedelta(minutes=1), timedelta(hours=4)
WHOLE_JOB = ""
CUT_OFF = "Assistant was closed in the middle of it."


def of(db: Session, job: Job) -> dict[str, JobRun]:
    return {row.item: row for row in db.scalars(select(JobRun).filter_by(job=job.name))}


def may_run(row: JobRun | None, time: datetime) -> bool:
    """A wait that is longer than any that is set comes from a clock that was wrong."""
    return row is None or (row.retry_at is not None and not time < row.retry_at <= time + LONGEST_WAIT)


def _rows(db: Session, job: Job, items: Sequence[str]) -> list[JobRun]:
    known = of(db, job)
    rows = [known.get(item) or JobRun(job=job.name, item=item, attempts=0) for item in items]
    db.add_all(rows)
    return rows


def begin(db: Session, job: Job, items: Sequence[str]) -> None:
    """The attempt counts from its start, so that an item which kills the app is given up too."""
    known = of(db, job)
    for item in items:
        if row := known.get(item):
            row.status, row.attempts = WorkStatus.RUNNING, row.attempts + 1
    if new := [{"item": item} for item in items if item not in known]:
        same = {"job": job.name, "status": WorkStatus.RUNNING, "attempts": 1}
        db.execute(insert(JobRun).values(**same), new)


def finish(db: Session, job: Job, items: Sequence[str]) -> None:
    own = delete(JobRun).filter_by(job=job.name)
    db.execute(own if job.runs_once else own.where(JobRun.item.in_([*items, WHOLE_JOB])))
    if job.runs_once:
        db.add(JobRun(job=job.name, item=items[-1], status=WorkStatus.DONE, attempts=1))


def put_back(db: Session, job: Job, items: Sequence[str]) -> None:
    """As if it had not been tried."""
    for row in db.scalars(select(JobRun).filter_by(job=job.name, status=WorkStatus.RUNNING)):
        if row.item in items and row.attempts <= 1:
            db.delete(row)
        elif row.item in items:
            row.status, row.attempts = WorkStatus.FAILED, row.attempts - 1


def fail(db: Session, job: Job, item: str, error: str) -> None:
    [row] = _rows(db, job, [item])
    row.attempts += item == WHOLE_JOB
    wait = min(FIRST_WAIT * 4 ** min(row.attempts - 1, MOST_ATTEMPTS), LONGEST_WAIT)
    is_given_up = row.attempts >= MOST_ATTEMPTS and item != WHOLE_JOB
    row.status, row.error, row.retry_at = WorkStatus.FAILED, error, None if is_given_up else now() + wait


def recover(db: Session) -> None:
    """Call it with the lock held: what is still marked as running was cut off."""
    for row in db.scalars(select(JobRun).filter_by(status=WorkStatus.RUNNING)):
        row.status, row.error = WorkStatus.FAILED, CUT_OFF
        row.retry_at = now() if row.attempts < MOST_ATTEMPTS else None


def drop(db: Session, job: Job, items: Sequence[str]) -> None:
    db.execute(delete(JobRun).filter_by(job=job.name).where(JobRun.item.in_(items)))


def allow_retry(db: Session, job_name: str | None) -> None:
    failed = update(JobRun).filter_by(status=WorkStatus.FAILED)
    db.execute((failed.filter_by(job=job_name) if job_name else failed).values(attempts=0, retry_at=now()))
