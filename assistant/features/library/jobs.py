"""The library's background work. None of it runs in privacy mode, or while the library is unused."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from sqlalchemy import text

from assistant.base.errors import InvalidInput, NetworkError, PrivacyRefusal, Refused, Unavailable
from assistant.core.control.actions import OverlayRequested
from assistant.core.jobs.job import Job
from assistant.core.models.helpers import HelperModels
from assistant.core.search.service import Search
from assistant.features.library.service import Library
from assistant.inference.catalogue import MINILM
from assistant.privacy.manager import PrivacyManager
from assistant.store.database import Database
from assistant.store.presence import has_rows

Due = Callable[[int], Awaitable[list[str]]]
DOWNLOAD_PATIENCE_SECONDS = 300
_NEWEST_UNSTUDIED = text(
    "SELECT coalesce((SELECT max(id) FROM source_documents WHERE is_studied = 0), "
    "(SELECT kind FROM compile_cursors WHERE kind = 'restudy'))"
)


class LibraryJobs:
    """Says for each job what is due, and has the library's part do it. A part loads only once it has work."""

    def __init__(
        self,
        library: Library,
        database: Database,
        privacy: PrivacyManager,
        search: Search,
        helper_models: HelperModels,
        wake_jobs: Callable[[], None],
    ) -> None:
        self._library = library
        self._database = database
        self._privacy = privacy
        self._search = search
        self._helper_models = helper_models
        self._wake_jobs = wake_jobs

    def in_order(self) -> tuple[Job, ...]:
        """The jobs, each after those whose results it works on."""
        gated = self._only_when_allowed
        return (
            Job("read_folders", "Watched folders", gated(self._changed_folders), self._read_folder),
            Job("poll_feeds", "Feeds", gated(self._due_feeds), self._poll_feed),
            Job("sync_sources", "Connections", gated(self._due_connections), self._sync),
            Job("study", "Finding topics and action items", gated(self._due_study), self._study),
            Job("compile_wiki", "Compiling the wiki", gated(self._due_compile), self._compile),
            Job("lint_wiki", "Checking the wiki", gated(self._due_lint), self._lint),
            Job(
                "briefs",
                "Briefs and cards",
                gated(self._due_briefs),
                self._make_briefs,
                prepare=self._fetch_model,
            ),
            Job(
                "sum_up_briefs",
                "The model's reading of briefs",
                gated(self._due_summaries),
                self._sum_up,
                uses_model=True,
            ),
            Job(
                "polish_wiki",
                "The model's reading of the wiki",
                gated(self._due_polish),
                self._polish,
                uses_model=True,
            ),
        )

    def wake_for_overlay(self, event: object) -> None:
        """Looks for changed files when the overlay opens, since they may be what is asked about."""
        if isinstance(event, OverlayRequested) and self._library.was_in_use:
            self._wake_jobs()

    async def _may_work(self) -> bool:
        return not self._privacy.is_on and await self._library.is_in_use()

    def _only_when_allowed(self, due: Due) -> Due:
        async def due_if_allowed(limit: int) -> list[str]:
            return await due(limit) if await self._may_work() else []

        return due_if_allowed

    async def _due_if_new(self, kind: str, inputs: str) -> list[str]:
        """A run is due when the state of its inputs is not the one that it last finished."""
        if inputs and inputs != await self._library.runs.cursor(kind):
            return [inputs]
        return []

    async def _changed_folders(self, limit: int) -> list[str]:
        folders = await self._library.sources.changed_folders()
        return [str(folder.id) for folder in folders[:limit]]

    async def _read_folder(self, ids: list[str]) -> None:
        sources = self._library.sources
        with suppress(InvalidInput):  # it was removed meanwhile
            await sources.refresh(await sources.get(int(ids[0])))

    async def _due_feeds(self, limit: int) -> list[str]:
        if not await self._database.read(partial(has_rows, ("feeds",))):
            return []  # without loading their code
        return [str(source_id) for source_id in await self._library.feeds.due(limit)]

    async def _poll_feed(self, ids: list[str]) -> None:
        with suppress(InvalidInput, PrivacyRefusal):
            await self._library.feeds.poll(int(ids[0]))

    async def _due_connections(self, limit: int) -> list[str]:
        if not await self._library.connected.names():
            return []  # without loading their code
        due = await self._library.connections.due()
        return due[:limit]

    async def _sync(self, names: list[str]) -> None:
        with suppress(NetworkError, Refused, Unavailable):  # the connection shows it, and sets the next try
            await self._library.connections.sync(names[0], is_by_hand=False)

    async def _due_study(self, _limit: int) -> list[str]:
        newest_id = await self._database.read(lambda db: db.scalar(_NEWEST_UNSTUDIED))
        return [str(newest_id)] if newest_id else []

    async def _study(self, _keys: list[str]) -> None:
        await self._library.studier.study()

    async def _due_compile(self, _limit: int) -> list[str]:
        return await self._due_if_new("compile", await self._library.wiki.inputs())

    async def _compile(self, _keys: list[str]) -> None:
        await self._search.index_words("journal")  # the pages find their entries there
        await self._library.wiki.compile()

    async def _due_lint(self, _limit: int) -> list[str]:
        return await self._due_if_new("lint", await self._library.wiki.lint_inputs())

    async def _lint(self, _keys: list[str]) -> None:
        await self._library.wiki.lint()

    async def _due_briefs(self, _limit: int) -> list[str]:
        return await self._due_if_new("briefs", await self._library.briefs.maker.inputs())

    async def _make_briefs(self, _keys: list[str]) -> None:
        await self._library.briefs.maker.refresh()

    async def _due_summaries(self, limit: int) -> list[str]:
        return await self._library.briefs.writer.due(limit)

    async def _sum_up(self, keys: list[str]) -> None:
        await self._library.briefs.writer.run(keys)

    async def _fetch_model(self) -> None:
        if not self._search.model_folder and await self._may_work():
            await self._helper_models.get(MINILM, patience=DOWNLOAD_PATIENCE_SECONDS)

    async def _due_polish(self, limit: int) -> list[str]:
        return await self._library.polisher.due(limit)

    async def _polish(self, keys: list[str]) -> None:
        await self._library.polisher.run(keys)
