"""The background work, in its order. None of it runs in privacy mode."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from sqlalchemy import text

from assistant.base.errors import InvalidInput, PrivacyRefusal
from assistant.core.jobs.job import Job
from assistant.features.library.service import Library
from assistant.inference.catalogue import MINILM
from assistant.store.presence import has_rows

if TYPE_CHECKING:
    from assistant.core.core import Core

Due = Callable[[int], Awaitable[list[str]]]
_UNSTUDIED = text("SELECT max(id) FROM source_documents WHERE is_studied = 0")


def jobs(core: "Core", library: Library) -> tuple[Job, ...]:
    def when_in_use(due: Due) -> Due:
        async def gated(limit: int) -> list[str]:
            return await due(limit) if not core.privacy.is_on and await library.is_in_use() else []

        return gated

    def when_moved(kind: str, inputs: Callable[[], Awaitable[str]]) -> Due:
        async def due(_: int) -> list[str]:
            return [state] if (state := await inputs()) and state != await library.runs.cursor(kind) else []

        return when_in_use(due)

    def as_run(work: Callable[[], Awaitable[object]]) -> Callable[[list[str]], Awaitable[None]]:
        async def run(_: list[str]) -> None:
            await work()

        return run

    async def changed_folders(limit: int) -> list[str]:
        return [str(each.id) for each in await library.sources.changed_folders()][:limit]

    async def read(ids: list[str]) -> None:
        with suppress(InvalidInput):  # it was removed meanwhile
            await library.sources.refresh(await library.sources.get(int(ids[0])))

    async def due_feeds(limit: int) -> list[str]:
        has_feeds = await core.database.read(partial(has_rows, ("feeds",)))  # their code loads only then
        return list(map(str, await library.feeds.due(limit))) if has_feeds else []

    async def poll(ids: list[str]) -> None:
        with suppress(InvalidInput, PrivacyRefusal):
            await library.feeds.poll(int(ids[0]))

    async def unstudied(_: int) -> list[str]:
        return [str(newest)] if (newest := await core.database.read(lambda db: db.scalar(_UNSTUDIED))) else []

    async def study() -> None:
        from assistant.features.library.wiki.study import study

        await study(core, library.runs)

    async def fetch_model() -> None:
        if not core.search.model_folder and not core.privacy.is_on and await library.is_in_use():
            await core.helper_models.get(MINILM, patience=300)

    return (
        Job("read_folders", "Watched folders", when_in_use(changed_folders), read),
        Job("poll_feeds", "Feeds", when_in_use(due_feeds), poll),
        Job("study", "Finding topics and action items", when_in_use(unstudied), as_run(study)),
        Job(
            "compile_wiki",
            "Compiling the wiki",
            when_moved("compile", lambda: library.wiki.inputs()),
            as_run(lambda: library.wiki.compile()),
        ),
        Job(
            "lint_wiki",
            "Checking the wiki",
            when_moved("lint", lambda: library.wiki.lint_inputs()),
            as_run(lambda: library.wiki.lint()),
        ),
        Job(
            "briefs",
            "Briefs and cards",
            when_moved("briefs", lambda: library.briefs.inputs()),
            as_run(lambda: library.briefs.refresh()),
            prepare=fetch_model,
        ),
        Job(
            "polish_wiki",
            "The model's reading of the wiki",
            when_in_use(lambda limit: library.polisher.due(limit)),
            lambda keys: library.polisher.run(keys),
            uses_model=True,
        ),
    )
