import asyncio
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractAsyncContextManager, contextmanager, suppress
from datetime import datetime
from functools import partial
from pathlib import Path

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
from assistant.core.jobs.table import JobRun
from assistant.core.llm.failures import unquoted
from assistant.store.database import Database

FIRST_PASS_SECONDS, PASS_SECONDS, SETTLE_SECONDS, POLL_SECONDS = 10, 300, 2, 0.2
FAILURES_IN_A_ROW = 20  # then the fault is hardly the items'
JobProgress = Callable[[Job, int], object]  # told how many more items of a job are done


class Failure(Struct, frozen=True):
    job: Job
    count: int  # of items; 0 where the whole job waits
    error: str
    retry_at: datetime | None  # None where all are given up

    @property
    def text(self) -> str:
        what = f"{count_text(self.count, 'item')} failed" if self.count else "waiting"
        after = f"The next try is {moment_text(self.retry_at)}." if self.retry_at else "It is given up."
        return f"{self.job.title}: {what}. {self.error} {after}"


class Jobs:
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
        self._wake, self._one_pass = asyncio.Event(), asyncio.Lock()
        self._working: tuple[Job, asyncio.Future[None]] | None = None
        self._waited_for = 0
        events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if isinstance(event, Changed) and event.topic.wakes_jobs:
            self._wake.set()
        elif self._working:
            job, work = self._working
            if isinstance(event, Forgetting) or (job.uses_model and self._is_turn_running()):
                work.cancel()

    @contextmanager
    def giving_way(self) -> Iterator[None]:
        """As for a turn: the user waits for the model."""
        self._waited_for += 1
        if self._working and self._working[0].uses_model:
            self._working[1].cancel()
        try:
            yield
        finally:
            self._waited_for -= 1

    def wake(self) -> None:
        self._wake.set()

    async def watch(self) -> None:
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
        """No process does a job meanwhile."""
        return holding(self._home / "jobs.lock")

    async def run_due(self, progress: JobProgress | None = None) -> None:
        """Returns once all that may run now is done or has failed."""
        follow_zone()
        async with self._one_pass, self.alone():
            self._progress = progress
            if await self._database.read(
                lambda db: db.scalar(select(JobRun).filter_by(status=WorkStatus.RUNNING))
            ):
                await self._database.write(runs.recover)
            quick = [each for each in self.all if not each.uses_model]
            for job in quick:
                await self._work_off(job)
            for job in (each for each in self.all if each.uses_model):
                await self._work_off(job, between=quick)

    async def _work_off(self, job: Job, between: Sequence[Job] = ()) -> None:
        """The jobs `between` get their turn after each item, which may take a model minutes."""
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
        failures, done = 0, list[str]()
        while failures < FAILURES_IN_A_ROW:
            while self._is_turn_running() or self._waited_for:
                await asyncio.sleep(POLL_SECONDS)
            known = await self._database.read(partial(runs.of, job=job))
            due = await job.due(limit := job.batch + len(known))
            gone = known.keys() - {*due, *[runs.WHOLE_JOB] * bool(due)} if len(due) < limit else set()
            ready = [each for each in due if runs.may_run(known.get(each), began)][: job.batch]
            if job.runs_once:  # its last key stays, but a fault with nothing left to do is over
                gone = set() if ready else known.keys() & {runs.WHOLE_JOB}
            if gone:
                await self._database.write(partial(runs.drop, job=job, items=list(gone)))
                self._events.publish(Changed(Topic.JOBS))
            # What was tried before goes alone, so that it cannot take others with it.
            items = [each for each in ready if each not in known] or ready[:1]
            if not items or items == done or not runs.may_run(known.get(runs.WHOLE_JOB), began):
                return
            try:
                failed = await self._attempt(job, items)
            except Postponed as cause:
                await self._fail(job, runs.WHOLE_JOB, str(cause))
                return
            failures, done = (failures + failed if failed else 0), items if failed == 0 else []
            for other in between:
                await self._work_off(other)

    async def _attempt(self, job: Job, items: list[str]) -> int | None:
        """How many failed; None where it gave way."""
        await self._database.write(partial(runs.begin, job=job, items=items))
        work = asyncio.ensure_future(job.run(items))
        self._working = job, work
        try:
            await asyncio.wait([work])
        except asyncio.CancelledError:
            work.cancel()
            await asyncio.wait([work])
            await self._database.write(partial(runs.put_back, job=job, items=items))
            raise
        finally:
            self._working = None
        error = None if work.cancelled() else work.exception()
        if error is None and not work.cancelled():
            await self._database.write(partial(runs.finish, job=job, items=items))
            if self._progress:
                self._progress(job, len(items))
            return 0
        if error and len(items) == 1 and not isinstance(error, Postponed | StorageError):
            await self._fail(job, items[0], self.describe(error))
            return 1
        await self._database.write(partial(runs.put_back, job=job, items=items))
        if error is None:
            return None
        if isinstance(error, Postponed | StorageError):
            raise error
        failed = 0
        for item in items:
            failed += await self._attempt(job, [item]) or 0
            if failed >= FAILURES_IN_A_ROW:
                break
        return failed

    def describe(self, error: BaseException) -> str:
        """What may be stored of a failure in the background."""
        return unquoted(error) if isinstance(error, ModelError) else self._errors.describe(error)

    async def _fail(self, job: Job, item: str, error: str) -> None:
        await self._database.write(partial(runs.fail, job=job, item=item, error=error))
        self._events.publish(Changed(Topic.JOBS))

    async def failures(self) -> list[Failure]:
        failed = select(JobRun).filter_by(status=WorkStatus.FAILED).order_by(JobRun.updated_at)
        rows, found = await self._database.read(lambda db: db.scalars(failed).all()), []
        for job in self.all:
            if own := [row for row in rows if row.job == job.name]:
                soonest = min(filter(None, (row.retry_at for row in own)), default=None)
                found.append(Failure(job, sum(bool(row.item) for row in own), own[-1].error, soonest))
        return found

    async def retry(self, job_name: str | None = None, progress: JobProgress | None = None) -> None:
        await self._database.write(partial(runs.allow_retry, job_name=job_name))
        await self.run_due(progress)
        self._events.publish(Changed(Topic.JOBS))
