"""The importer of the app's own exports. Its code loads when a file is brought."""

from collections.abc import Awaitable, Callable
from typing import Any

from assistant.core.importing.importer import Importer, Precedence, Saving
from assistant.store.database import Database


def _read(sorting: Any) -> Any:
    from assistant.core.data.staging import read

    return read(sorting)


def export_importer(
    database: Database, index_words: Callable[[], Awaitable[None]], reload: Callable[[], Awaitable[None]]
) -> Importer:
    async def store(staged: Any, saving: Saving) -> None:
        from assistant.core.data.merging import merge

        try:
            await merge(database, staged, saving)
        finally:
            await reload()
        await index_words()

    return Importer("an export of this app", Precedence.WHOLE_FOLDERS, _read, store)
