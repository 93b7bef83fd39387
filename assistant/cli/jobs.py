"""The command `jobs`."""

import sys
from argparse import Namespace
from collections import Counter

from assistant.base.clock import local_time
from assistant.core.data.keeper import DataKeeper
from assistant.core.extension.terminal import Commands
from assistant.core.jobs.job import Job
from assistant.core.jobs.runner import Jobs
from assistant.terminal import output

TOLD_EVERY = 1000  # items


class JobCommands:
    """Does the background work now, and tells what has failed."""

    def __init__(
        self,
        jobs: Jobs,
        data: DataKeeper,
    ) -> None:
        self._jobs = jobs
        self._data = data
        self._done = Counter[str]()  # items, by the name of their job

    def declare(self, commands: Commands) -> None:
        jobs = commands.add_family("jobs", self.run, "background work")
        jobs.add("run", self.run, "do what is due now")
        jobs.add("list", self.list_failures, "list what has failed")
        jobs.add("retry", self.retry, "try again what has failed")

    async def run(self, arguments: Namespace) -> int:
        await self._data.do_upkeep()
        await self._jobs.run_due(self._show_progress)
        return await self._report()

    async def retry(self, arguments: Namespace) -> int:
        await self._jobs.retry(progress=self._show_progress)
        return await self._report()

    async def list_failures(self, arguments: Namespace) -> None:
        failures = await self._jobs.failures()
        for failure in failures:
            retry_at = local_time(failure.retry_at).isoformat() if failure.retry_at else None
            record = {
                "job": failure.job.name,
                "failed": failure.count,
                "error": failure.error,
                "retry_at": retry_at,
            }
            output.result(arguments, record, failure.text)
        if not failures:
            output.note("Nothing has failed.")

    def _show_progress(self, job: Job, count: int) -> None:
        self._done[job.name] += count
        done = self._done[job.name]
        has_passed_a_mark = done % TOLD_EVERY < count
        if sys.stderr.isatty() and (job.uses_model or has_passed_a_mark):
            output.note(f"{job.title}: {done:,} done")

    async def _report(self) -> int:
        """A model only adds to a result, so its failure is told, but is not the command's."""
        failures = await self._jobs.failures()
        for failure in failures:
            output.note(f"{failure.text} `assistant jobs retry` tries now.")
        return 0 if all(failure.job.uses_model for failure in failures) else 1
