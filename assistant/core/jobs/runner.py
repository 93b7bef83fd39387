"""Runs the background jobs, one at a time, and never in the way of a turn."""

import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct
from sqlalchemy import select

from assistant.base.clock import follow_zone, moment_text, now
from assistant.base.errors import ModelError, Postponed, StorageError
from assistant.base.events import Changed, Events, Forgetting, Topic
from assistant.base.locks import holding
from assistant.base.text import count_text
from assistant.base.values import WorkStatus
from assistant.core.errors import ErrorHandler
from assistant.core.jobs import runs
from assistant.core.jobs.job import Job
from assistant.core.jobs.tables import JobRun
from assistant.core.llm.failures import unquoted
from assistant.store.database import Database

FIRST_PASS_SECONDS = 10
PASS_SECONDS = 300
SETTLE_SECONDS = 2  # before a pass, so that a burst of changes makes only one
FAILURES_IN_A_ROW = 20  # then the fault is hardly the items'
JobProgress = Callable[[Job, int], object]  # told how many more items of a job are done


class Failure(Struct, frozen=True):
    """What has failed of one job, as the user is told it."""

    job: Job
    count: int  # of items; 0 where the whole job waits
    error: str
    retry_at: datetime | None  # None where all are given up

    @property
    def text(self) -> str:
        what = f"{count_text(self.count, 'item')} failed" if self.count else "waiting"
        after = f"The next try is {moment_text(self.retry_at)}." if self.retry_at else "It is given up."
        return f"{self.job.title}: {what}. {self.error} {after}"


class _Working(NamedTuple):
    """The job that is at work, and the task that does its items."""

    job: Job
    task: asyncio.Future[None]


class Jobs:
    """Works off what is due in passes, books each attempt, and tries again later what has failed."""

    def __init__(
        self,
        database: Database,
        home: Path,
        events: Events,
        errors: ErrorHandler,
        is_turn_running: Callable[[], bool],
        jobs: Sequence[Job],
    ) -> None:
        self._database = database
        self._home = home
        self._events = events
        self._errors = errors
        self._is_turn_running = is_turn_running
        self.all = jobs  # in the order in which they run
        self._progress: JobProgress | None = None  # of the pass that runs
        self._wake = asyncio.Event()
        self._one_pass = asyncio.Lock()
        self._working: _Working | None = None
        self._waited_for = 0  # how many callers are inside `giving_way`
        self._spared_for = 0  # and inside `sparing_the_processor`
        self._may_be_free = asyncio.Event()
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        self._may_be_free.set()  # the end of a turn is announced by an event
        if isinstance(event, Changed) and event.topic.wakes_jobs:
            self._wake.set()
        elif self._working:
            is_in_the_way = self._working.job.uses_model and self._is_turn_running()
            if is_in_the_way or isinstance(event, Forgetting):
                self._working.task.cancel()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """Holds the jobs back as a turn does, for other work where the user waits for the model."""
        self._waited_for += 1
        if self._working and self._working.job.uses_model:
            self._working.task.cancel()
        try:
            yield
        finally:
            self._waited_for -= 1
            self._may_be_free.set()

    @contextmanager
    def sparing_the_processor(self) -> Iterator[None]:
        """For work that lasts long and must keep up. The jobs that use a model are left for a later pass."""
        self._spared_for += 1
        if self._working and self._working.job.uses_model:
            self._working.task.cancel()
        try:
            yield
        finally:
            self._spared_for -= 1
            self.wake()

    async def _until_free(self) -> None:
        while self._is_turn_running() or self._waited_for:
            self._may_be_free.clear()
            await self._may_be_free.wait()

    def wake(self) -> None:
        """Has `watch` make a pass soon."""
        self._wake.set()

    async def watch(self) -> None:
        """Makes a pass every few minutes and whenever it is woken, until it is cancelled."""
        seconds = FIRST_PASS_SECONDS
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(seconds):
                    await self._wake.wait()
            await asyncio.sleep(SETTLE_SECONDS)
            self._wake.clear()
            seconds = PASS_SECONDS
            try:
                await self.run_due()
            except Exception as error:  # the next pass tries again
                self._errors.report(error, "Jobs")

    def alone(self) -> AbstractAsyncContextManager[None]:
        """Holds the lock that keeps every process from doing a job meanwhile."""
        return holding(self._home / "jobs.lock")

    async def run_due(self, progress: JobProgress | None = None) -> None:
        """Returns once all that may run now is done or has failed."""
        follow_zone()
        async with self._one_pass, self.alone():
            self._progress = progress
            await self._recover()
            quick = [job for job in self.all if not job.uses_model]
            slow = [job for job in self.all if job.uses_model]
            for job in quick:
                await self._work_off(job)
            for job in slow:
                await self._work_off(job, between=quick)

    async def _recover(self) -> None:
        running = select(JobRun).filter_by(status=WorkStatus.RUNNING)
        if await self._database.read(lambda db: db.scalar(running)):
            await self._database.write(runs.recover)

    async def _work_off(self, job: Job, between: Sequence[Job] = ()) -> None:
        """Does one job's due items. The jobs `between` run after each, which may take a model minutes."""
        began = now()
        known = await self._database.read(partial(runs.of, job=job))
        may_run = runs.may_run(known.get(runs.WHOLE_JOB), began)
        try:
            if job.prepare and may_run:
                await job.prepare()
            await self._work_off_items(job, between, began)
        except StorageError:
            raise
        except Exception as error:  # it holds only its own job
            if may_run:
                await self._fail(job, runs.WHOLE_JOB, self.describe(error))

    async def _work_off_items(self, job: Job, between: Sequence[Job], began: datetime) -> None:
        failures = 0
        just_done: list[str] = []  # if these are still due, going on would never end
        while failures < FAILURES_IN_A_ROW:
            await self._until_free()
            if job.uses_model and self._spared_for:
                return
            items = await self._next_items(job, began)
            if not items or items == just_done:
                return
            try:
                failed = await self._attempt(job, items)
            except Postponed as cause:
                await self._fail(job, runs.WHOLE_JOB, str(cause))
                return
            has_succeeded = failed == 0  # and has not just given way
            failures = failures + failed if failed else 0
            just_done = items if has_succeeded else []
            for other in between:
                await self._work_off(other)

    async def _next_items(self, job: Job, began: datetime) -> list[str]:
        """Returns the items to try next, and drops the rows of those that are no longer due."""
        known = await self._database.read(partial(runs.of, job=job))
        limit = job.batch + len(known)
        due = await job.due(limit)
        ready = [item for item in due if runs.may_run(known.get(item), began)][: job.batch]
        if job.runs_once:  # its last key stays, but a fault with nothing left to do is over
            stale = set() if ready else known.keys() & {runs.WHOLE_JOB}
        elif len(due) < limit:  # so that is all that is due
            stale = known.keys() - set(due)
            if due:
                stale.discard(runs.WHOLE_JOB)
        else:
            stale = set()
        if stale:
            await self._database.write(partial(runs.drop, job=job, items=list(stale)))
            self._events.publish(Changed(Topic.JOBS))
        if not runs.may_run(known.get(runs.WHOLE_JOB), began):
            return []
        # What was tried before goes alone, so that it cannot take others with it.
        untried = [item for item in ready if item not in known]
        return untried or ready[:1]

    async def _attempt(self, job: Job, items: list[str]) -> int | None:
        """Tries the items, and returns how many failed, or None if the work gave way."""
        work = await self._run(job, items)
        if work.cancelled():
            await self._put_back(job, items)
            return None
        error = work.exception()
        if error is None:
            await self._database.write(partial(runs.finish, job=job, items=items))
            if self._progress:
                self._progress(job, len(items))
            return 0
        if isinstance(error, Postponed | StorageError):  # that is no fault of the items
            await self._put_back(job, items)
            raise error
        if len(items) == 1:
            await self._fail(job, items[0], self.describe(error))
            return 1
        await self._put_back(job, items)
        return await self._attempt_singly(job, items)

    async def _attempt_singly(self, job: Job, items: list[str]) -> int:
        """Finds out which items of a failed batch are to blame, and returns how many are."""
        failed = 0
        for item in items:
            failed += await self._attempt(job, [item]) or 0
            if failed >= FAILURES_IN_A_ROW:
                break
        return failed

    async def _run(self, job: Job, items: list[str]) -> asyncio.Future[None]:
        """Does the items in a task that can be cancelled by itself, and returns that once it has ended."""
        await self._database.write(partial(runs.begin, job=job, items=items))
        work = asyncio.ensure_future(job.run(items))
        self._working = _Working(job, work)
        try:
            await asyncio.wait([work])
        except asyncio.CancelledError:
            work.cancel()
            await asyncio.wait([work])
            await self._put_back(job, items)
            raise
        finally:
            self._working = None
        return work

    async def _put_back(self, job: Job, items: list[str]) -> None:
        await self._database.write(partial(runs.put_back, job=job, items=items))

    def describe(self, error: BaseException) -> str:
        """Returns what may be stored of a failure in the background."""
        return unquoted(error) if isinstance(error, ModelError) else self._errors.describe(error)

    async def _fail(self, job: Job, item: str, error: str) -> None:
        await self._database.write(partial(runs.fail, job=job, item=item, error=error))
        self._events.publish(Changed(Topic.JOBS))

    async def failures(self) -> list[Failure]:
        """Returns one failure for each job that has any."""
        query = select(JobRun).filter_by(status=WorkStatus.FAILED).order_by(JobRun.updated_at)
        all_rows = await self._database.read(lambda db: db.scalars(query).all())
        failures = []
        for job in self.all:
            rows = [row for row in all_rows if row.job == job.name]
            if not rows:
                continue
            count = sum(row.item != runs.WHOLE_JOB for row in rows)
            soonest = min((row.retry_at for row in rows if row.retry_at), default=None)
            failures.append(Failure(job, count, rows[-1].error, soonest))
        return failures

    async def retry(self, job_name: str | None = None, progress: JobProgress | None = None) -> None:
        """Tries again at once what has failed, of one job or of all."""
        await self._database.write(partial(runs.allow_retry, job_name=job_name))
        await self.run_due(progress)
        self._events.publish(Changed(Topic.JOBS))
