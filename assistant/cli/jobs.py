import sys
from argparse import Namespace
from collections import Counter

from assistant.cli.headless import with_core
from assistant.core.core import Core
from assistant.core.jobs.job import Job
from assistant.terminal import output

TOLD_EVERY = 1000  # items


async def _report(core: Core) -> int:
    """A model only adds to a result, so its failure is told, but is not the command's."""
    failures = await core.jobs.failures()
    for each in failures:
        output.note(f"{each.text} `assistant jobs retry` tries now.")
    return int(any(not each.job.uses_model for each in failures))


def _show_progress(core: Core) -> None:
    done = Counter[str]()

    def show(job: Job, count: int) -> None:
        done[job.name] += count
        if sys.stderr.isatty() and (job.uses_model or done[job.name] % TOLD_EVERY < count):
            output.note(f"{job.title}: {done[job.name]:,} done")

    core.jobs.on_progress = show


@with_core
async def run(core: Core, arguments: Namespace) -> int:
    await core.data.do_upkeep()
    _show_progress(core)
    await core.jobs.run_due()
    return await _report(core)


@with_core
async def retry(core: Core, arguments: Namespace) -> int:
    _show_progress(core)
    await core.jobs.retry()
    return await _report(core)


@with_core
async def list_failures(core: Core, arguments: Namespace) -> None:
    for each in (failures := await core.jobs.failures()):
        retry_at = each.retry_at and each.retry_at.astimezone().isoformat()
        record = {"job": each.job.name, "failed": each.count, "error": each.error, "retry_at": retry_at}
        output.result(arguments, record, each.text)
    if not failures:
        output.note("Nothing has failed.")
