"""Starting an import, and undoing one."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, Unavailable
from assistant.base.text import count_text, listed
from assistant.core.importing.importer import Confirm, Declined, Importer, Preview
from assistant.core.importing.report import Progress
from assistant.core.importing.tables import UNDONE_WITHIN, Import
from assistant.core.tools.step import Call
from assistant.core.tools.tool import Done, Traits, tool
from assistant.core.tools.undo import LONGEST_UNDO_SECONDS, Undoable
from assistant.privacy.retention import Retention
from assistant.store.database import Database
from assistant.store.schema import find_row

if TYPE_CHECKING:
    from assistant.core.importing.run import ImportRun


async def _nobody_confirms(preview: Preview, found: Any) -> Any:
    raise Declined(f"{preview.text(found)}\nThis is saved only after you have confirmed it.")


class Imports:
    """Starts imports, and undoes those of the last week."""

    def __init__(
        self,
        database: Database,
        retention: Retention,
        reload: Callable[[], Awaitable[None]],
        importers: Sequence[Importer],
    ) -> None:
        self._database = database
        self._retention = retention
        self._reload = reload
        self.importers = importers

    async def read_document(self, path: Path) -> str | None:
        """A document's text, from the first importer that can read it. None for plain text."""
        for importer in self.importers:
            if importer.text_of and (text := await importer.text_of(path)):
                return text
        return None

    async def in_order(self, names: Sequence[str]) -> list[str]:
        """These paths, with those last that add to what another may hold."""
        if len(names) == 1:
            return list(names)
        return await asyncio.to_thread(sorted, names, key=self._comes_last)

    def _comes_last(self, name: str) -> bool:
        from assistant.core.files.bundles import Bundle

        tests = [importer.comes_last for importer in self.importers if importer.comes_last]
        with suppress(OSError, InvalidInput):  # it is named when its turn comes
            if Path(name).is_file():
                with closing(Bundle(Path(name))) as bundle:
                    return bundle.is_single and any(test(bundle.members[0]) for test in tests)
        return False

    @asynccontextmanager
    async def running(
        self, progress: Progress = lambda *_: None, confirm: Confirm = _nobody_confirms
    ) -> AsyncIterator["ImportRun"]:
        from assistant.core.importing.run import ImportRun

        run = ImportRun(self._database, self._retention, progress, confirm)
        try:
            yield run
        finally:
            await run.close()

    async def _latest(self) -> Import | None:
        recent = select(Import).where(Import.created_at > now() - UNDONE_WITHIN)
        return await self._database.read(
            lambda db: db.scalar(recent.order_by(Import.changed_at.desc()).limit(1))
        )

    async def find(self, import_id: int) -> Import:
        """The import of this number; with 0, the latest."""
        if import_id:
            record = await self._database.read(lambda db: find_row(db, Import, import_id))
        else:
            record = await self._latest()
        if record is None:
            raise Unavailable("There is no such import. It is undone already, or over a week old.")
        return record

    async def last_change(self) -> Undoable | None:
        record = await self._latest()
        return Undoable(record.changed_at, Call("undo_import", {"id": record.id})) if record else None

    @tool(Traits("Undo an import", "undo", changes=True, internal=True, seconds=LONGEST_UNDO_SECONDS))
    async def undo_import(self, id: int) -> Done:
        from assistant.core.importing.undoing import Undoing

        record = await self.find(id)

        def prepare(db: Session) -> tuple[Undoing, list[str]]:
            undoing = Undoing(db, record)
            if later := undoing.import_that_builds_on_it(db):
                raise Unavailable(
                    f"A later import builds on this one. Undo that first: assistant undo --import {later}"
                )
            edited = undoing.edited_since(db)
            return undoing, [count_text(count, table.noun or "record") for table, count in edited.items()]

        undoing, edited = await self._database.read(prepare)
        try:
            await self._database.erase(undoing.statements())
        finally:
            await self._reload()
        text = f"Undone: the import ({record.summary})."
        if edited:
            text += f" What has been changed since stays: {listed(edited)}."
        latest = await self._latest()
        if latest and latest.id > record.id:
            text += " If a later import held some of the same, import that again."
        return Done(text)
