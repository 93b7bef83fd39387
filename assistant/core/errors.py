"""The one place where errors end up: `error_logs`, and the log file for tracebacks."""

import asyncio
import contextlib
import logging
import sys
import threading
import time
import traceback
from datetime import datetime
from logging.handlers import RotatingFileHandler
from pathlib import Path
from typing import Any

from msgspec import Struct
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from assistant.base.errors import AssistantError, StorageError
from assistant.base.events import Changed, Events, Topic
from assistant.base.paths import make_private_file
from assistant.base.tasks import Tasks
from assistant.store.database import Database
from assistant.store.tables import ErrorLog

KEPT_ERRORS = 500
REPEAT_SECONDS = 60
LOG_BYTES = 500_000


class LoggedError(Struct, frozen=True):
    """A stored error, as it is shown to the user."""

    time: datetime
    component: str
    message: str


class _PrivateLog(RotatingFileHandler):
    """A log file that only the user can read."""

    def _open(self) -> Any:
        make_private_file(Path(self.baseFilename))
        return super()._open()


class ErrorHandler:
    """Records errors. An unexpected one's own text is never kept: it could quote the user, or a key."""

    def __init__(self, database: Database, events: Events, log_file: Path) -> None:
        self._database = database
        self._events = events
        self._loop = asyncio.get_running_loop()
        self._tasks = Tasks()
        self._last_stored: dict[str, float] = {}
        self._log = logging.Logger("assistant")
        self._file = _PrivateLog(log_file, maxBytes=LOG_BYTES, backupCount=1, encoding="utf-8", delay=True)
        self._file.setFormatter(logging.Formatter("%(asctime)s %(message)s"))
        self._log.addHandler(self._file)

    def catch_uncaught(self) -> None:
        """Takes over the errors that no code handles, on any thread. The app goes on."""
        sys.excepthook = self._on_uncaught
        threading.excepthook = self._on_thread_error
        self._loop.set_exception_handler(self._on_loop_error)

    def _on_uncaught(self, _kind: type[BaseException], error: BaseException, _trace: object) -> None:
        self.report(error, "App")

    def _on_thread_error(self, caught: threading.ExceptHookArgs) -> None:
        self.report(caught.exc_value or caught.exc_type(), "App")

    def _on_loop_error(self, _loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
        if error := context.get("exception"):
            self.report(error, "Core")

    def report(self, error: BaseException, component: str) -> None:
        """Records an error that belongs to no session. Any thread may call it."""
        row = ErrorLog(component=component, error_type=type(error).__name__, message=self.describe(error))
        with contextlib.suppress(RuntimeError):  # the loop has closed; the log file has the traceback
            self._loop.call_soon_threadsafe(self._store_unless_repeated, row)

    def describe(self, error: BaseException) -> str:
        """Returns what may be stored of an error. An unexpected one's traceback goes to the log file."""
        if isinstance(error, AssistantError):
            return str(error)
        frames = traceback.extract_tb(error.__traceback__)
        with contextlib.suppress(OSError):
            self._log.error("%s\n%s", type(error).__name__, "".join(frames.format()))
        place = f" in {Path(frames[-1].filename).name}, line {frames[-1].lineno}" if frames else ""
        return f"Something went wrong ({type(error).__name__}{place}). The log file has the details."

    def _store_unless_repeated(self, row: ErrorLog) -> None:
        moment = time.monotonic()
        self._last_stored = {
            text: at for text, at in self._last_stored.items() if moment - at < REPEAT_SECONDS
        }
        if row.message not in self._last_stored:
            self._last_stored[row.message] = moment
            self._tasks.start(self._store(row))

    async def _store(self, row: ErrorLog) -> None:
        def add(db: Session) -> None:
            db.add(row)
            sessionless = select(ErrorLog.error_id).filter_by(session_id=None)
            old = sessionless.order_by(ErrorLog.error_id.desc()).offset(KEPT_ERRORS)
            db.execute(delete(ErrorLog).where(ErrorLog.error_id.in_(old)))

        try:
            await self._database.write(add)
        except StorageError as cause:
            self._log.error("%s could not be stored: %s", row.error_type, cause)
        self._events.publish(Changed(Topic.ERRORS))

    async def recent(self, limit: int = 50) -> list[LoggedError]:
        """Returns the stored errors, the newest first."""
        newest = select(ErrorLog).order_by(ErrorLog.error_id.desc()).limit(limit)
        rows = await self._database.read(lambda db: db.scalars(newest).all())
        return [LoggedError(row.created_at, row.component, row.message) for row in rows]

    def erase_log(self) -> None:
        """Deletes the log file, and the older one beside it."""
        self._file.close()  # it opens again when it is next written to
        for ending in ("", ".1"):
            file = Path(self._file.baseFilename + ending)
            try:
                file.unlink(missing_ok=True)
            except PermissionError:  # on Windows, while another process has it open
                file.write_bytes(b"")

    async def close(self) -> None:
        """Stores what was reported until now, and closes the log file."""
        # The loop calls back in order, so this is set once the earlier reports have arrived.
        all_arrived = asyncio.Event()
        self._loop.call_soon(all_arrived.set)
        await all_arrived.wait()
        await self._tasks.wait()
        self._file.close()
