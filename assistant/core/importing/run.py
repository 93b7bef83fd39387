"""One import: the paths of one command or one drop, which are undone together."""

import asyncio
import hashlib
import inspect
from collections.abc import Awaitable, Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from datetime import timedelta
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from assistant.base.categories import retention_settings
from assistant.base.clock import now
from assistant.base.errors import InvalidInput, StorageError, WorkerError
from assistant.base.tasks import finish
from assistant.base.text import count_text
from assistant.core.files.bundles import Bundle, text_name
from assistant.core.importing import ledger
from assistant.core.importing.importer import (
    Aged,
    Confirm,
    Declined,
    Importer,
    ImportFinding,
    Precedence,
    Preview,
    Saving,
)
from assistant.core.importing.report import Imported, Progress, combined
from assistant.core.importing.sorting import Sorting, has_a_plain_cause
from assistant.core.importing.tables import Import, ImportChange
from assistant.core.tools.undo import LAST_CHANGE_WITHIN
from assistant.privacy.retention import Retention
from assistant.store.connection import DiskFull
from assistant.store.database import Database

T = TypeVar("T")
CAUSES_IN_A_REFUSAL = 10
STOPPED = "It was stopped there. Importing again adds the rest."
DISK_FULL = "The disk is full. Only what is counted here was saved: free some space, and import again."


class ImportRun:
    """One import of one or more paths, which can be undone as a whole."""

    def __init__(
        self, database: Database, retention: Retention, progress: Progress, confirm: Confirm
    ) -> None:
        self._database = database
        self._retention = retention
        self._progress = progress
        self._confirm = confirm
        self._names: list[str] = []
        self._parts: list[Imported] = []  # of the path in hand
        self.id: int | None = None  # once there is something to undo
        self.reports: list[tuple[str, Imported]] = []  # by path; the last may have been stopped

    async def take(self, path: Path, importers: Sequence[Importer]) -> Imported:
        """Raises where nothing at the path can be imported. It can be stopped and repeated."""
        name = text_name(path.name or str(path))
        if not (path.is_file() or path.is_dir()):
            raise InvalidInput(f"{text_name(str(path))} is no file or folder.")
        try:
            bundle = await asyncio.to_thread(Bundle, path.resolve())
            sorting = Sorting(bundle, self._progress)
            with closing(bundle), sorting.resources:
                findings = await _read(sorting, importers)
                if findings:
                    return await self._store(name, findings, sorting)
        except OSError as cause:
            raise InvalidInput(f"{name} cannot be read: {cause.strerror}.") from cause
        except (InvalidInput, WorkerError) as cause:
            if isinstance(cause, Declined):
                raise
            raise InvalidInput(f"{name}: {cause}") from cause
        raise InvalidInput(_refusal(name, sorting, importers))

    async def keep(self, name: str, kind: str, store: Callable[[Saving], Awaitable[None]]) -> Imported:
        """For what is no file, such as a page at an address."""
        with self._reporting(name, [], []):
            await store(self._saving(kind))
        return self.reports[-1][1]

    async def _store(
        self, name: str, findings: list[tuple[Importer, ImportFinding]], sorting: Sorting
    ) -> Imported:
        """All is asked before anything is saved."""
        left_over = sorting.left_over()
        sorting.forget_files()
        agreed = []
        for importer, finding in findings:
            try:
                agreed.append((importer, finding.kind, await self._agreed(finding)))
            except Declined as cause:
                if len(findings) == 1:
                    raise
                left_over.append((finding.where or finding.kind, f"It was not confirmed. {cause}".strip()))
        if not agreed:
            raise Declined(left_over[-1][1])
        self._names.append(str(sorting.bundle.path))
        with self._reporting(name, left_over, sorting.remarks):
            for importer, kind, content in agreed:
                await importer.store(content, self._saving(kind))
        return self.reports[-1][1]

    async def _agreed(self, finding: ImportFinding) -> Any:
        content = finding.content
        if finding.preview:
            content = await self._confirm(finding.preview, content)
        warnings = [
            it for each in finding.aged if (it := await asyncio.to_thread(self._expiry_warning, each))
        ]
        if warnings:
            await self._confirm(Preview(lambda _: "\n".join(warnings)), content)
        return content

    def _expiry_warning(self, aged: Aged) -> str:
        days = self._retention.days_of(aged.category)
        too_old = days and aged.older_than(now() - timedelta(days=days))
        if not too_old:
            return ""
        return (
            f"{too_old:,} of {count_text(aged.count, aged.noun)} would be deleted within the hour, because "
            f"“{aged.category.label}” is kept for only {count_text(days, 'day')}. To keep all, first change "
            f"that in Settings, under Your data ({retention_settings()[aged.category].key})."
        )

    @contextmanager
    def _reporting(self, name: str, left_over: list[tuple[str, str]], remarks: list[str]) -> Iterator[None]:
        """However the saving ends, what was saved is reported. Only a stop is raised after that."""

        def report(stopped: str) -> None:
            whole = combined(self._parts)
            whole.skipped += left_over
            whole.note(*remarks)
            whole.stopped = stopped
            self.reports.append((name, whole))

        self._parts = []
        try:
            yield
        except asyncio.CancelledError:
            report(STOPPED)
            raise
        except DiskFull:
            report(DISK_FULL)
        except (StorageError, InvalidInput) as cause:
            if not any(each.has_changed for each in self._parts):
                raise
            report(f"It did not come to its end. {cause}")
        else:
            report("")

    def _saving(self, kind: str) -> Saving:
        self._parts.append(report := Imported(kind))
        return Saving(partial(self._write, report), report, self._progress)

    async def _write(self, report: Imported, work: Callable[[Session], T], tables: ledger.Tables) -> T:
        """The report counts only what is committed."""

        def recorded(db: Session) -> tuple[int, T]:
            record = self._record_in(db)
            with ledger.recording(db, record.id, tables):
                result = work(db)
            so_far = combined([*(each for _, each in self.reports), *self._parts])
            record.summary = (
                f"{so_far.kind}: {Imported('', so_far.added, so_far.updated).summary.rstrip('.')}"
            )
            record.rows = so_far.added + so_far.updated
            record.changed_at = now()
            return record.id, result

        async def write() -> T:
            counts = report.added, report.updated, report.unchanged
            try:
                self.id, result = await self._database.write(recorded)
            except Exception:
                report.added, report.updated, report.unchanged = counts
                raise
            return result

        return await finish(asyncio.ensure_future(write()))

    def _record_in(self, db: Session) -> Import:
        if self.id is None:
            db.add(record := Import(paths_digest="", summary=""))
            db.flush()
            return record
        if (found := db.get(Import, self.id)) is None:
            raise InvalidInput("This import was undone meanwhile.")
        return found

    async def close(self) -> None:
        """An import that changed nothing leaves no record. "Undo" after it means the one that it repeated."""
        digest = hashlib.sha256(ascii(self._names).encode()).hexdigest()[:16]
        has_changed = any(each.has_changed for each in (*self._parts, *(it for _, it in self.reports)))

        def settle(db: Session) -> int | None:
            if has_changed and db.scalar(select(ImportChange.id).filter_by(import_id=self.id).limit(1)):
                db.execute(update(Import).filter_by(id=self.id).values(paths_digest=digest))
                return self.id
            db.execute(delete(Import).filter_by(id=self.id))
            repeated = select(Import.id).filter_by(paths_digest=digest).order_by(Import.id.desc()).limit(1)
            repeated = repeated.where(Import.changed_at > now() - LAST_CHANGE_WITHIN)
            db.execute(update(Import).where(Import.id.in_(repeated)).values(changed_at=now()))
            return None

        if self.id is not None:
            with suppress(DiskFull):
                self.id = await self._database.write(settle)


async def _read(sorting: Sorting, importers: Sequence[Importer]) -> list[tuple[Importer, ImportFinding]]:
    def claimed() -> set[str]:
        return {member.name for each in importers if each.claims for member in each.claims(sorting.bundle)}

    findings = []
    try:
        claims = await asyncio.to_thread(claimed)
        for importer in sorted(importers, key=lambda it: it.precedence):
            sorting.set_aside = (
                claims if importer.precedence in (Precedence.TABLES, Precedence.DATED_TEXTS) else set()
            )
            if inspect.iscoroutinefunction(importer.read):
                found = await importer.read(sorting)
            else:
                found = await asyncio.to_thread(importer.read, sorting)
            findings += [(importer, each) for each in found]
    except asyncio.CancelledError:
        sorting.is_stopped = True
        raise
    return findings


def _refusal(name: str, sorting: Sorting, importers: Sequence[Importer]) -> str:
    if sorting.bundle.is_single and (sorting.causes or has_a_plain_cause(sorting.bundle.members[0])):
        return f"{name}: {sorting.left_over()[0][1]}"
    kinds = "; ".join(each.about for each in importers)
    if sorting.bundle.is_single:
        return f"{name} is nothing that can be imported. These can: {kinds}."
    causes = Imported("", skipped=sorting.left_over()).details(CAUSES_IN_A_REFUSAL)
    return "\n  ".join([f"{name} holds nothing that can be imported. These can: {kinds}.", *causes])
