"""The way to the library's parts. Each loads on first use, so it costs nothing until there is a source."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterable
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct
from sqlalchemy import text

from assistant.base.events import Changed, Events
from assistant.core.extension.briefing import BriefingItem
from assistant.core.extension.findings import Finding
from assistant.core.importing.importer import Importer, ImportFinding, Precedence, Saving
from assistant.core.sync.erased import ConnectedServices
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.inference.worker import Worker
from assistant.store.database import Database
from assistant.store.presence import has_rows

if TYPE_CHECKING:
    from assistant.core.files.bundles import Bundle, Member
    from assistant.core.importing.sorting import Sorting
    from assistant.features.library.actions import ActionItems
    from assistant.features.library.briefs.service import Briefs
    from assistant.features.library.connections.service import Connections
    from assistant.features.library.feeds import Feeds
    from assistant.features.library.originals import Originals
    from assistant.features.library.runs import Runs
    from assistant.features.library.sources import Sources
    from assistant.features.library.wiki.polish import Polisher
    from assistant.features.library.wiki.service import Wiki
    from assistant.features.library.wiki.study import Studier

IN_USE = ("sources", "wiki_entries")  # the library is in use once one of these tables has a row
READS = "notes, PDF, DOCX, EPUB, HTML, mail, a transcript, Kindle, Notion, Readwise, a feed or OPML"
TEXT_READER = "assistant.features.library.formats.reading:text_of"
DOCUMENT_SECONDS = 120
_RESCREENING_IS_DUE = text("SELECT 1 FROM compile_cursors WHERE kind = 'rescreen' AND cursor = 'due'")


class PartBuilders(Struct, frozen=True):
    """For each part that needs more of the core than its database, the function that imports and makes it."""

    sources: "Callable[[Runs], Sources]"
    feeds: "Callable[[Runs], Feeds]"
    studier: "Callable[[Runs], Studier]"
    polisher: "Callable[[Runs], Polisher]"
    briefs: "Callable[[Runs], Briefs]"
    actions: "Callable[[], ActionItems]"
    originals: "Callable[[], Originals]"
    connections: "Callable[[], Connections]"


class Library:
    """Holds the library's parts, and answers the core without loading any while the library is unused."""

    def __init__(
        self,
        database: Database,
        events: Events,
        new_worker: Callable[[], Worker],
        upgrade_notes: list[str],
        builders: PartBuilders,
    ) -> None:
        self._database = database
        self._events = events
        self._new_worker = new_worker
        self._upgrade_notes = upgrade_notes
        self._builders = builders
        self._is_in_use: bool | None = None  # None until it has been read since the last change
        self._change_count = 0
        self.connected = ConnectedServices(
            database, events, "source_connections", lambda name: self.connections.disconnect(name)
        )
        events.subscribe(self._on_event)

    @cached_property
    def runs(self) -> "Runs":
        from assistant.features.library.runs import Runs

        return Runs(self._database, self._events)

    @cached_property
    def wiki(self) -> "Wiki":
        from assistant.features.library.wiki.service import Wiki

        return Wiki(self._database, self._events, self.runs)

    @cached_property
    def sources(self) -> "Sources":
        return self._builders.sources(self.runs)

    @cached_property
    def feeds(self) -> "Feeds":
        return self._builders.feeds(self.runs)

    @cached_property
    def studier(self) -> "Studier":
        return self._builders.studier(self.runs)

    @cached_property
    def polisher(self) -> "Polisher":
        return self._builders.polisher(self.runs)

    @cached_property
    def briefs(self) -> "Briefs":
        return self._builders.briefs(self.runs)

    @cached_property
    def actions(self) -> "ActionItems":
        return self._builders.actions()

    @cached_property
    def originals(self) -> "Originals":
        return self._builders.originals()

    @cached_property
    def connections(self) -> "Connections":
        return self._builders.connections()

    async def remove_source(self, source_id: int) -> None:
        """Erases a source. That of a connection takes its key with it."""
        for name in await self.connected.names():
            if (await self.sources.get(source_id)).location == f"{name}:":
                await self.connections.disconnect(name)
        await self.sources.remove(source_id)

    async def examine(self) -> AsyncIterator[Finding]:
        """The connections' lines in `doctor`."""
        if await self.connected.names():
            async for finding in self.connections.examine():
                yield finding

    @property
    def was_in_use(self) -> bool:
        """What `is_in_use` last found, for a caller that cannot wait."""
        return bool(self._is_in_use)

    async def is_in_use(self) -> bool:
        """Whether there is a source or a wiki page."""
        if self._is_in_use is not None:
            return self._is_in_use
        changes_before = self._change_count
        is_in_use = await self._database.read(partial(has_rows, IN_USE))
        if self._change_count == changes_before:  # or the answer may be out of date already
            self._is_in_use = is_in_use
        return is_in_use

    def _on_event(self, event: object) -> None:
        if event == Changed(LIBRARY_TOPIC):
            self._is_in_use = None
            self._change_count += 1

    async def note_embedded(self, items: list[str]) -> None:
        """Shows Search's progress in indexing by meaning among the library's runs."""
        if await self.is_in_use():
            await self.runs.note_embedded(items)

    async def briefing(self, start: datetime, _end: datetime) -> list[BriefingItem]:
        """The day's picks, for the morning briefing."""
        if not await self.is_in_use():
            return []
        return await self.briefs.briefing(start)

    async def rescreen_if_due(self) -> None:
        """Masks secrets again after an upgrade with stricter rules, before anything here can be sent."""
        if not await self._database.read(lambda db: db.scalar(_RESCREENING_IS_DUE)):
            return
        from assistant.features.library.rescreening import rescreen

        if note := await rescreen(self._database, self.runs):
            self._upgrade_notes.append(note)

    def importer(self, *, is_chosen: bool = False) -> Importer:
        """The importer of sources.

        It `is_chosen` where the user has asked for a source. Then even an empty folder is watched.
        """

        def read(sorting: "Sorting") -> list[ImportFinding]:
            from assistant.features.library.importing import take_sources

            return take_sources(sorting, watches_any_folder=is_chosen)

        def claim(bundle: "Bundle") -> Iterable["Member"]:
            from assistant.features.library.kinds import claims

            return claims(bundle)

        return Importer(
            READS,
            Precedence.ANY_TEXT,
            read,
            self._store,
            claims=None if is_chosen else claim,
            text_of=self.read_document,
            save_page=self.save_article,
        )

    async def _store(self, content: object, saving: Saving) -> None:
        from assistant.features.library.importing import ToCopy, ToFollow, ToWatch

        match content:
            case ToFollow(feed_list):
                await self.feeds.add_listed(str(feed_list), saving)
            case ToWatch(folder, passed):
                await self.sources.watch(folder, passed, saving)
            case ToCopy(path, files, note):
                if note:
                    saving.report.note(note)
                await self.sources.copy(path, files, saving)

    async def read_document(self, path: Path) -> str | None:
        """The text of a file that is attached to a question.

        It is None for plain text of any kind, and for what the library does not read.
        """
        from assistant.core.files.bundles import member_of
        from assistant.features.library.kinds import needs_a_reader

        if not await asyncio.to_thread(needs_a_reader, member_of(path)):
            return None
        worker = self._new_worker()
        try:
            return await worker.call(TEXT_READER, DOCUMENT_SECONDS, path=str(path.resolve())) or None
        finally:
            await worker.close()

    async def save_article(self, address: str, saving: Saving) -> None:
        """Fetches a web page once, and keeps its text as a source."""
        page = await self.feeds.page_at(address)
        await self.sources.add_page(page, saving)
