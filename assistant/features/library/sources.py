"""Adds, weights, refreshes and removes sources."""

import asyncio
from collections.abc import Callable, Collection, Sequence
from contextlib import aclosing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TypeVar

from sqlalchemy import delete, select, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput, StorageError
from assistant.base.events import Events
from assistant.base.locks import holding
from assistant.base.text import count_text, storable
from assistant.core.files.bundles import files_in, text_name
from assistant.core.importing.importer import Saving, unrecorded
from assistant.core.importing.report import Imported
from assistant.core.search.service import Search
from assistant.features.library import storing
from assistant.features.library.documents import Document, FileToRead
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.file_workers import batches_of
from assistant.features.library.folders import PASSED, FolderChanges, changes_in, covers, is_read
from assistant.features.library.intake import FileIntake
from assistant.features.library.listing import ListedSource, listed_sources
from assistant.features.library.runs import Runs
from assistant.features.library.tables import (
    FeedItem,
    LibraryRun,
    Origin,
    SourceFile,
    SourceWeighting,
    StoredDocument,
    StoredSource,
    SyncedItem,
    Weighting,
    place_of,
)
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.schema import row_with

T = TypeVar("T")
DELETED_AT_ONCE = 100
MOST_CAUSES_TOLD = 20


class Sources:
    """Keeps the user's folders, files and saved pages in the library."""

    def __init__(self, database: Database, events: Events, search: Search, lock: Path, runs: Runs) -> None:
        self._database = database
        self._search = search
        self._lock = lock  # held while files are read, also against other processes
        self._runs = runs
        self._write = AnnouncedWrite(database, events, LIBRARY_TOPIC)

    async def all(self) -> list[ListedSource]:
        return await self._database.read(listed_sources)

    async def get(self, source_id: int) -> StoredSource:
        return await self._database.read(lambda db: row_with(db, StoredSource, source_id, "source"))

    async def watch(self, folder: Path, passed: Collection[str], saving: Saving) -> None:
        """Reads a folder, and goes on following it. The files in it that are `passed` are never read."""
        watched = await self._folders()
        # Its files are the user's to change, and all that was read of them goes with its source.
        without_undo = _without_undo(saving)
        for source in watched:
            if covers(source, folder):
                await self._database.write(partial(_pass_over, source, folder, passed))
                await self.refresh(source, without_undo)
                return
        await self._make_way_for(folder, watched)
        source, was_copied = await saving.write(partial(_begin_watching, folder), [StoredSource])
        try:
            await self._database.write(partial(_pass_over, source, folder, passed))
            await self.refresh(source, saving if was_copied else without_undo)
        except asyncio.CancelledError:  # or the background would read what the user has just stopped
            unwatch = update(StoredSource).filter_by(id=source.id).values(kind=Origin.IMPORT)
            await self._write(lambda db: db.execute(unwatch))
            await self._drop_if_empty(source)
            raise

    async def _make_way_for(self, folder: Path, watched: Sequence[StoredSource]) -> None:
        """Refuses a folder around a watched one, and follows one that has moved here."""
        location = _location_of(folder)
        for source in watched:
            if Path(source.location).is_relative_to(folder):
                raise InvalidInput(
                    f"{source.location} is a source already, and lies in it. Remove that one first."
                )
        moved = _moved_to(folder, watched)
        if moved is None:
            return
        changes = await self._changes(moved, location)
        if changes.unchanged:  # or only its inode was used again
            follow = update(StoredSource).filter_by(id=moved.id).values(location=location, title=folder.name)
            await self._database.write(lambda db: db.execute(follow))

    async def copy(self, path: Path, files: list[FileToRead], saving: Saving) -> None:
        """Copies the text of the files at `path`, so that it stays when they go."""
        if any(covers(source, path) for source in await self._folders()):
            passed = await asyncio.to_thread(_other_files_in, path, files)
            await self.watch(path, passed, saving)
            return
        add_source = partial(
            storing.find_or_add_source, kind=Origin.IMPORT, location=_location_of(path), title=path.name
        )
        source = await saving.write(add_source, [StoredSource])
        try:
            async with holding(self._lock), self._runs.logged("read", source.id, len(files)) as run:
                await self._read(source, files, saving, run)
                run.summary = saving.report.summary
        finally:
            with suppress(StorageError):
                await self._drop_if_empty(source)
        is_one_whole_file = files[0].path == str(path) and not files[0].passed
        if is_one_whole_file:
            _require_something_read(path, saving.report)

    async def _drop_if_empty(self, source: StoredSource) -> None:
        is_empty = ~select(StoredDocument.id).filter_by(source_id=source.id).exists()
        # The user's copy of a synced page passes to this source when the service takes the page away.
        synced = FeedItem.document_id.in_(select(SyncedItem.document_id))
        has_no_copy = ~select(FeedItem.id).filter_by(source_id=source.id).where(synced).exists()
        drop = delete(StoredSource).where(StoredSource.id == source.id, is_empty, has_no_copy)
        await self._write(lambda db: db.execute(drop))

    async def add_page(self, page: Document, saving: Saving) -> None:
        """Stores a fetched web page as a source of its own, or renews it if it was saved before."""
        report = saving.report
        report.skipped += page.left_out
        report.note(*page.notes)

        def store(db: Session) -> None:
            if stored := db.scalar(select(StoredDocument).filter_by(identity=page.identity)):
                storing.renew(db, stored, page, report)
            else:
                source = storing.find_or_add_source(db, Origin.IMPORT, page.url, page.title)
                storing.add(db, source.id, [(None, page)])
                report.added += 1

        try:
            await saving.write(store, storing.TABLES)
        finally:
            self._write.announce()

    async def _folders(self) -> Sequence[StoredSource]:
        query = select(StoredSource).filter_by(kind=Origin.FOLDER)
        return await self._database.read(lambda db: db.scalars(query).all())

    async def _changes(self, source: StoredSource, moved_to: str = "") -> FolderChanges:
        query = select(SourceFile.name, SourceFile.stamp).filter_by(source_id=source.id)
        stamps = await self._database.read(lambda db: dict(db.execute(query).all()))
        return await asyncio.to_thread(changes_in, source, stamps, moved_to)

    async def changed_folders(self) -> list[StoredSource]:
        """The watched folders that need a refresh."""
        changed = []
        for source in await self._folders():
            changes = await self._changes(source)
            if changes.matter_to(source):
                changed.append(source)
        return changed

    async def refresh(self, source: StoredSource, saving: Saving | None = None) -> Imported:
        """Brings what is stored of a watched folder up to date."""
        saving = saving or unrecorded(self._database, "watched folder")
        report = saving.report
        async with holding(self._lock):
            source = await self.get(source.id)  # it may have changed while the lock was held elsewhere
            changes = await self._changes(source)
            report.unchanged += changes.unchanged
            if changes.matter_to(source):
                await self._apply(source, changes, saving)
        if changes.problem:
            report.skipped.append((source.location, changes.problem))
        return report

    async def _apply(self, source: StoredSource, changes: FolderChanges, saving: Saving) -> None:
        async with self._runs.logged("read", source.id, len(changes.to_read)) as run:
            await self._database.write(partial(_note_state_and_moves, source, changes))
            for start in range(0, len(changes.gone), DELETED_AT_ONCE):
                names = changes.gone[start : start + DELETED_AT_ONCE]
                await self._database.write(partial(_delete_files, source, names))
            await self._read(source, changes.to_read, saving, run)
            run.summary = _refresh_summary(changes, saving.report)

    async def _read(
        self, source: StoredSource, files: list[FileToRead], saving: Saving, run: LibraryRun
    ) -> None:
        intake = FileIntake(source, saving.report)
        done = 0
        async with aclosing(batches_of(files)) as batches:
            async for batch in batches:
                await saving.write(partial(intake.store, batch), storing.TABLES)
                await self._search.index_words()
                done += sum(piece.ends_file for piece in batch.pieces)
                saving.progress(done, len(files))
                await self._runs.advance(run, done, f"file {done} of {len(files)}")

    async def weigh(self, source_id: int, weighting: Weighting) -> None:
        """Sets how much a source counts, and notes the change in its trail."""

        def change(db: Session) -> None:
            source = db.get(StoredSource, source_id)
            if source and source.weighting is not weighting:
                db.add(SourceWeighting(source_id=source_id, before=source.weighting, after=weighting))
                source.weighting = weighting

        await self.get(source_id)  # raises if there is none
        await self._write(change)

    async def remove(self, source_id: int) -> None:
        """Erases a source, from the backups too. A document that another source has passes to that one."""
        source = await self.get(source_id)
        # In a backup, the id alone may be another source's.
        is_this_source = (StoredSource.id == source_id) & (StoredSource.created_at == source.created_at)
        is_its_document = StoredDocument.source_id.in_(select(StoredSource.id).where(is_this_source))
        other_sources = select(FeedItem.source_id).where(
            FeedItem.document_id == StoredDocument.id, FeedItem.source_id != source_id
        )
        hand_on = (
            update(StoredDocument)
            .where(is_its_document, other_sources.exists())
            .values(source_id=other_sources.limit(1).scalar_subquery(), file_id=None)
        )
        await self._database.write(lambda db: db.connection().execute(hand_on))
        await self._write.erase([hand_on, delete(StoredSource).where(is_this_source)])


def _without_undo(saving: Saving) -> Saving:
    """The same saving, but it records no table's changes."""

    async def write(work: Callable[[Session], T], _tables: object) -> T:
        return await saving.write(work, ())

    return replace(saving, write=write)


def _location_of(path: Path) -> str:
    if str(path) != storable(str(path)):
        raise InvalidInput("Its name is not text. Rename it.")
    return str(path)


def _moved_to(folder: Path, watched: Sequence[StoredSource]) -> StoredSource | None:
    """The watched folder that had this one's inode, and is no longer at its own path."""
    place = place_of(folder)
    for source in watched:
        if source.place == place and not Path(source.location).exists():
            return source
    return None


def _other_files_in(path: Path, files: list[FileToRead]) -> list[str]:
    """The names of the files at `path` that a watched folder would read, but for these."""
    brought = {file.path for file in files}
    return [text_name(name) for name, file in files_in(path) if str(file) not in brought and is_read(name)]


def _require_something_read(path: Path, report: Imported) -> None:
    if report.has_changed or report.unchanged:
        return
    causes = [
        why if where == path.name else f"{where}: {why}" for where, why in report.skipped[:MOST_CAUSES_TOLD]
    ]
    raise InvalidInput("\n".join(causes) or "It holds nothing that can be read.")


def _refresh_summary(changes: FolderChanges, report: Imported) -> str:
    if changes.problem:
        return changes.problem
    sentences = []
    if changes.to_read:
        sentences.append(report.summary)
    if changes.gone:
        sentences.append(f"{count_text(len(changes.gone), 'file')} left the index.")
    return " ".join(sentences) or "Nothing has changed."


def _note_state_and_moves(source: StoredSource, changes: FolderChanges, db: Session) -> None:
    """A file that has moved keeps its row, and so what was answered of it."""
    this_source = update(StoredSource).filter_by(id=source.id)
    db.execute(this_source.values(problem=changes.problem, place=changes.place))
    for old_name, new_name in changes.moved.items():
        this_file = update(SourceFile).filter_by(source_id=source.id, name=old_name)
        db.execute(this_file.values(name=new_name, stamp=""))


def _delete_files(source: StoredSource, names: list[str], db: Session) -> None:
    db.connection().execute(
        delete(SourceFile).filter_by(source_id=source.id).where(SourceFile.name.in_(names))
    )


def _begin_watching(folder: Path, db: Session) -> tuple[StoredSource, bool]:
    """Returns the folder's source, and whether its files were copied before."""
    source = storing.find_or_add_source(db, Origin.FOLDER, str(folder), folder.name or str(folder))
    was_copied = source.kind is not Origin.FOLDER
    source.kind = Origin.FOLDER
    return source, was_copied


def _pass_over(source: StoredSource, path: Path, names: Collection[str], db: Session) -> None:
    """Of what is at `path`, marks just these files as never to be read. One that was read stays a source."""
    prefix = "".join(f"{part}/" for part in path.relative_to(source.location).parts)
    is_at_path = SourceFile.name.startswith(prefix, autoescape=True) | (SourceFile.name == prefix.rstrip("/"))
    db.execute(delete(SourceFile).filter_by(source_id=source.id, stamp=PASSED).where(is_at_path))
    rows = [{"source_id": source.id, "name": prefix + name, "stamp": PASSED} for name in names]
    if rows:
        db.execute(insert(SourceFile).on_conflict_do_nothing(), rows)
