"""Keeps the books of `job_runs`. Each function that takes a session is one transaction."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.values import WorkStatus
from assistant.core.jobs.job import Job
from assistant.core.jobs.tables import JobRun

MOST_ATTEMPTS = 5
FIRST_WAIT = timedelta(minutes=1)
LONGEST_WAIT = timedelta(hours=4)
WAIT_GROWTH = 4  # the factor for each further attempt
WHOLE_JOB = ""  # the key under which a fault of the job itself is booked
CUT_OFF = "Assistant was closed in the middle of it."


def of(db: Session, job: Job) -> dict[str, JobRun]:
    """Returns the job's rows, by their items' keys."""
    return {row.item: row for row in db.scalars(select(JobRun).filter_by(job=job.name))}


def may_run(row: JobRun | None, time: datetime) -> bool:
    """Whether an item may be tried at that time: it is new, or its wait is over."""
    if row is None:
        return True
    if row.retry_at is None:
        return False
    # A wait that is longer than any that is set comes from a clock that was wrong.
    return row.retry_at <= time or row.retry_at > time + LONGEST_WAIT


def begin(db: Session, job: Job, items: Sequence[str]) -> None:
    """Books an attempt. It counts from its start, so that an item which kills the app is given up too."""
    known = of(db, job)
    for item in items:
        if row := known.get(item):
            row.status = WorkStatus.RUNNING
            row.attempts += 1
    if new := [{"item": item} for item in items if item not in known]:
        db.execute(insert(JobRun).values(job=job.name, status=WorkStatus.RUNNING, attempts=1), new)


def finish(db: Session, job: Job, items: Sequence[str]) -> None:
    """Drops the rows of items that are done. A job that runs once keeps only its last item's."""
    if job.runs_once:
        db.execute(delete(JobRun).filter_by(job=job.name))
        db.add(JobRun(job=job.name, item=items[-1], status=WorkStatus.DONE, attempts=1))
    else:
        drop(db, job, [*items, WHOLE_JOB])


def put_back(db: Session, job: Job, items: Sequence[str]) -> None:
    """Takes back an attempt, as if it had not been made."""
    for row in db.scalars(select(JobRun).filter_by(job=job.name, status=WorkStatus.RUNNING)):
        if row.item not in items:
            continue
        if row.attempts <= 1:
            db.delete(row)
        else:
            row.status = WorkStatus.FAILED
            row.attempts -= 1


def fail(db: Session, job: Job, item: str, error: str) -> None:
    """Books a failure, and when to try again. An item is given up in the end, and a whole job never."""
    row = of(db, job).get(item) or JobRun(job=job.name, item=item, attempts=0)
    db.add(row)
    row.status = WorkStatus.FAILED
    row.error = error
    if item == WHOLE_JOB:  # `begin` counts only the attempts at items
        row.attempts += 1
    elif row.attempts >= MOST_ATTEMPTS:
        row.retry_at = None
        return
    wait = FIRST_WAIT * WAIT_GROWTH ** min(row.attempts - 1, MOST_ATTEMPTS)
    row.retry_at = now() + min(wait, LONGEST_WAIT)


def recover(db: Session) -> None:
    """Books as failed what is still marked as running, and so was cut off. Call it with the lock held."""
    for row in db.scalars(select(JobRun).filter_by(status=WorkStatus.RUNNING)):
        row.status = WorkStatus.FAILED
        row.error = CUT_OFF
        row.retry_at = now() if row.attempts < MOST_ATTEMPTS else None


def drop(db: Session, job: Job, items: Sequence[str]) -> None:
    db.execute(delete(JobRun).filter_by(job=job.name).where(JobRun.item.in_(items)))


def allow_retry(db: Session, job_name: str | None) -> None:
    """Makes one job's failed items, or those of all jobs, due again with fresh attempts."""
    failed = update(JobRun).filter_by(status=WorkStatus.FAILED)
    if job_name:
        failed = failed.filter_by(job=job_name)
    db.execute(failed.values(attempts=0, retry_at=now()))
