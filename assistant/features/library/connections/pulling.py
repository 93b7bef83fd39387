"""One pass over a connected service: what is new is stored, and what is gone leaves the index."""

from datetime import datetime, timedelta
from functools import partial

import msgspec

from assistant.base.clock import now
from assistant.base.errors import InvalidInput, NetworkError, Unavailable, WorkerError
from assistant.base.text import count_text
from assistant.core.importing.report import Imported
from assistant.core.sync.answers import AnswerTooLarge, KeyRefused, RateLimited
from assistant.features.library.connections.marks import Marks
from assistant.features.library.connections.remote import Gone, Listed, Remote
from assistant.features.library.documents import Document
from assistant.features.library.tables import Connection, Mark, SyncedItem
from assistant.inference.worker import Worker
from assistant.store.database import Database

OVERLAP = timedelta(hours=1)  # a service lists an item some time after its edit
READ_SECONDS = 120
FAILURES_IN_A_ROW = 5  # then the fault is hardly the items'


class Pull:
    """It can be cut off at any step, since the stored cursor moves only after it."""

    def __init__(self, remote: Remote, connection: Connection, database: Database, worker: Worker) -> None:
        self._remote = remote
        self._connection = connection
        self._database = database
        self._worker = worker
        self.report = Imported(remote.title)
        self._marks = Marks(connection.source_id, self.report)
        self._known: dict[str, SyncedItem] = {}
        self._listed: dict[str, Listed] = {}
        self._unfinished: dict[str, Listed] = {}
        self._failures = 0
        self._gone_count = 0
        self.has_more = False  # it stopped at its limit

    @property
    def cursor(self) -> datetime | None:
        """Where the next pass begins: before all that has no final mark yet."""
        if self._unfinished:
            return min(item.time for item in self._unfinished.values())
        newest = max((item.time for item in self._listed.values()), default=self._connection.cursor)
        return newest and min(newest, now())

    async def run(self, *, lists_all: bool, most: int | None) -> None:
        """Fetches up to `most` items."""
        cursor = self._connection.cursor
        await self._list(cursor - OVERLAP if cursor and not lists_all else None)
        self._known = await self._database.read(self._marks.by_key)
        for key in self._known.keys() - self._listed.keys():
            if lists_all or self._known[key].mark is Mark.WAITING:
                await self._see_to_unlisted(key)
        self._unfinished = {key: item for key, item in self._listed.items() if self._is_wanted(item)}
        self.report.unchanged += len(self._listed) - len(self._unfinished)
        # What has failed before comes last, so that it holds nothing up.
        wanted = sorted(self._unfinished.values(), key=self._has_failed_before)
        for item in wanted[:most]:
            await self._take(item)
        self.has_more = most is not None and not all(map(self._has_failed_before, wanted[most:]))
        if self._gone_count:
            self.report.note(f"{count_text(self._gone_count, 'page')} left the index.")

    async def _list(self, since: datetime | None) -> None:
        try:
            async for item in self._remote.listed(since, list(self._connection.folders)):
                self._listed.setdefault(item.key, item)
        except InvalidInput as cause:
            has_lost_its_rights = isinstance(cause, Gone) and not self._listed  # or a folder is gone
            error = KeyRefused if has_lost_its_rights else NetworkError
            raise error(f"Its list cannot be had. {cause}") from cause

    async def _see_to_unlisted(self, key: str) -> None:
        known = self._known[key]
        if known.mark is not Mark.WAITING and not self._remote.is_mirrored:
            return
        try:
            self._listed[key] = await self._remote.look_up(key)
        except InvalidInput:
            await self._remote.require_rights()
            await self._drop(key)
        except RateLimited:
            raise
        except NetworkError as cause:  # the next whole list looks again
            self.report.skipped.append((known.title, str(cause)))

    def _has_failed_before(self, item: Listed) -> bool:
        return item.key in self._known and self._known[item.key].mark is Mark.WAITING

    def _is_wanted(self, item: Listed) -> bool:
        known = self._known.get(item.key)
        if known is None or known.mark is Mark.WAITING:
            return True
        if not self._remote.is_mirrored:
            return False
        is_missing = known.mark is Mark.STORED and known.document_id is None
        return is_missing or not known.version or known.version != item.version

    async def _take(self, item: Listed) -> None:
        try:
            document, action_count = await self._read(item)
        except RateLimited as limit:
            await self._put_off(item, str(limit))
            raise
        except (InvalidInput, AnswerTooLarge) as cause:
            if isinstance(cause, Gone):
                await self._remote.require_rights()
            if isinstance(cause, Gone) and self._remote.is_mirrored:
                await self._drop(item.key)
            else:
                await self._database.write(partial(self._marks.set_aside, item, Mark.SKIPPED, str(cause)))
        except (NetworkError, WorkerError, Unavailable) as cause:
            await self._put_off(item, str(cause))
            if self._failures >= FAILURES_IN_A_ROW:
                raise NetworkError(str(cause)) from cause
            return
        else:
            await self._database.write(partial(self._marks.store, item, document, action_count))
        self._failures = 0
        del self._unfinished[item.key]

    async def _read(self, item: Listed) -> tuple[Document, int]:
        if item.record is None:
            raise NetworkError(f"{self._remote.title} lists it in a form that cannot be read.")
        content = msgspec.to_builtins(await self._remote.fetch(item))
        result = await self._worker.call(self._remote.reader, READ_SECONDS, content=content)
        return msgspec.convert(result, tuple[Document, int])

    async def _put_off(self, item: Listed, reason: str) -> None:
        await self._database.write(partial(self._marks.set_aside, item, Mark.WAITING, reason))
        if not self._has_failed_before(item):
            self._failures += 1

    async def _drop(self, key: str) -> None:
        self._gone_count += await self._database.write(partial(self._marks.drop, key))
