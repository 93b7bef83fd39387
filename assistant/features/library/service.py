"""The feature's parts. Each loads on first use, so that it costs nothing until there is a source."""

import asyncio
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import text

from assistant.base.events import Changed
from assistant.core.extension.feature import late
from assistant.core.importing.importer import Importer, Precedence, Saving
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.store.presence import has_rows

if TYPE_CHECKING:
    from assistant.core.core import Core
    from assistant.features.library.actions import ActionItems
    from assistant.features.library.briefs.service import Briefs
    from assistant.features.library.feeds import Feeds
    from assistant.features.library.originals import Reading
    from assistant.features.library.runs import Runs
    from assistant.features.library.sources import Sources
    from assistant.features.library.wiki.polish import Polisher
    from assistant.features.library.wiki.service import Wiki

IN_USE = ("sources", "wiki_entries")
READS = "notes, PDF, DOCX, EPUB, HTML, mail, a transcript, Kindle, Notion, Readwise, a feed or OPML"
DOCUMENT_SECONDS = 120
_RESCREENING_IS_DUE = text("SELECT 1 FROM compile_cursors WHERE kind = 'rescreen' AND cursor = 'due'")


class Library:
    def __init__(self, core: "Core") -> None:
        self._core, self._known = core, dict[str, bool]()
        core.events.subscribe(self._on_event)

    def _on_event(self, event: object) -> None:
        if event == Changed(LIBRARY_TOPIC):
            self._known = {}

    @property
    def was_in_use(self) -> bool:
        return self._known.get("use", False)

    async def is_in_use(self) -> bool:
        if "use" not in (known := self._known):
            known["use"] = await self._core.database.read(partial(has_rows, IN_USE))
        return known["use"]

    @cached_property
    def runs(self) -> "Runs":
        from assistant.features.library.runs import Runs

        return Runs(self._core)

    @cached_property
    def sources(self) -> "Sources":
        from assistant.features.library.sources import Sources

        return Sources(self._core, self.runs)

    @cached_property
    def feeds(self) -> "Feeds":
        from assistant.features.library.feeds import Feeds

        return Feeds(self._core, self.runs)

    @cached_property
    def wiki(self) -> "Wiki":
        from assistant.features.library.wiki.service import Wiki

        return Wiki(self._core, self.runs)

    @cached_property
    def polisher(self) -> "Polisher":
        from assistant.features.library.wiki.polish import Polisher

        return Polisher(self._core, self.runs)

    @cached_property
    def briefs(self) -> "Briefs":
        from assistant.features.library.briefs.service import Briefs

        return Briefs(self._core, self.runs)

    @cached_property
    def actions(self) -> "ActionItems":
        from assistant.features.library.actions import ActionItems

        return ActionItems(self._core)

    async def rescreen_if_due(self) -> None:
        """After an upgrade that brings stricter rules, and before anything of the library can be sent."""
        if await self._core.database.read(lambda db: db.scalar(_RESCREENING_IS_DUE)):
            from assistant.features.library.rescreening import rescreen

            if note := await rescreen(self._core, self.runs):
                self._core.upgrade_notes.append(note)

    def importer(self, *, is_chosen: bool = False) -> Importer:
        """`is_chosen` where the user has asked for a source, so that even an empty folder is watched."""

        def read(sorting: Any) -> Any:
            from assistant.features.library.importing import read

            return read(sorting, watches_any_folder=is_chosen)

        claims = None if is_chosen else late(f"{__package__}.kinds:claims")
        return Importer(
            READS, Precedence.ANY_TEXT, read, self._store, claims, self.read_document, self.save_article
        )

    async def _store(self, found: object, saving: Saving) -> None:
        from assistant.features.library.importing import ToCopy, ToFollow, ToWatch

        match found:
            case ToFollow(feed_list):
                await self.feeds.add_listed(str(feed_list), saving)
            case ToWatch(folder, passed):
                await self.sources.watch(folder, passed, saving)
            case ToCopy(path, files, note):
                saving.report.note(*filter(None, [note]))
                await self.sources.copy(path, files, saving)

    async def read_document(self, path: Path) -> str | None:
        """None for plain text of any kind, and for what the library does not read."""
        from assistant.core.files.bundles import member_of
        from assistant.features.library.kinds import UNREAD, Kind, kind_of

        member = member_of(path)
        kind = await asyncio.to_thread(kind_of, member)
        is_plain = kind in (Kind.TEXT, Kind.MARKDOWN, Kind.OPML) or member.suffix in (".csv", ".tsv")
        if is_plain or not (kind or member.suffix in UNREAD):
            return None
        worker = self._core.new_worker()
        try:
            reader = f"{__package__}.formats.reading:text_of"
            return await worker.call(reader, DOCUMENT_SECONDS, path=str(path.resolve())) or None
        finally:
            await worker.close()

    async def reading(self, passage_id: int) -> "Reading":
        from assistant.features.library.originals import reading_of

        return await self._core.database.read(partial(reading_of, passage_id=passage_id))

    async def save_article(self, address: str, saving: Saving) -> None:
        await self.sources.add_page(await self.feeds.page_at(address), saving)
