"""Adding, weighting, refreshing and removing sources."""

import asyncio
from collections.abc import Collection, Sequence
from contextlib import aclosing, suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import msgspec
from sqlalchemy import Delete, delete, func, select, union, update
from sqlalchemy.dialects.sqlite import insert
from sqlalchemy.orm import Session

from assistant.base.errors import InvalidInput, StorageError
from assistant.base.locks import holding
from assistant.base.text import count_text, storable
from assistant.core.files.bundles import files_in, text_name
from assistant.core.importing.importer import Saving, unrecorded
from assistant.core.importing.report import Imported
from assistant.features.library import storing
from assistant.features.library.documents import Document, File
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.folders import PASSED, Changes, changes_in, covers, is_read
from assistant.features.library.intake import Intake
from assistant.features.library.runs import Runs
from assistant.features.library.tables import (
    Feed,
    FeedItem,
    Origin,
    Run,
    Source,
    SourceFile,
    SourceWeighting,
    StoredDocument,
    Weighting,
    place_of,
)
from assistant.store.announced import AnnouncedWrite
from assistant.store.schema import row_with

if TYPE_CHECKING:
    from assistant.core.core import Core

DELETED_AT_ONCE = 100


class Listed(msgspec.Struct, frozen=True):
    source: Source
    documents: int
    feed: Feed | None
    skipped: list[tuple[str, str]]
    trail: list[SourceWeighting]

    @property
    def state(self) -> str:
        parts = [
            "Watched folder" if self.source.kind is Origin.FOLDER else "Imported",
            count_text(self.documents, "document"),
            *[f"{len(self.skipped):,} not read"] * bool(self.skipped),
        ]
        return f"Paused. {self.source.problem}" if self.source.problem else " · ".join(parts)


def find_or_add(db: Session, kind: Origin, location: str, title: str) -> Source:
    if (source := db.scalar(select(Source).filter_by(location=location))) is None:
        db.add(source := Source(kind=kind, location=location, title=title))
        db.flush()
    return source


def _listed(db: Session) -> list[Listed]:
    held = union(
        select(StoredDocument.source_id, StoredDocument.id),
        select(FeedItem.source_id, FeedItem.document_id).where(FeedItem.document_id.is_not(None)),
    ).subquery()
    counts = dict(db.execute(select(held.c[0], func.count()).group_by(held.c[0])).all())
    feeds = {each.source_id: each for each in db.scalars(select(Feed))}
    found = {
        it.id: Listed(it, counts.get(it.id, 0), feeds.get(it.id), [], [])
        for it in db.scalars(select(Source).order_by(Source.id))
    }
    for file in db.scalars(
        select(SourceFile).where(SourceFile.skipped.is_not(None)).order_by(SourceFile.name)
    ):
        found[file.source_id].skipped.extend((where, why) for where, why in file.skipped or ())
    for change in db.scalars(select(SourceWeighting).order_by(SourceWeighting.id)):
        found[change.source_id].trail.append(change)
    return list(found.values())


class Sources:
    def __init__(self, core: "Core", runs: Runs) -> None:
        self._core, self._database, self._runs = core, core.database, runs
        self._write = AnnouncedWrite(core.database, core.events, LIBRARY_TOPIC)

    async def all(self) -> list[Listed]:
        return await self._database.read(_listed)

    async def get(self, source_id: int) -> Source:
        return await self._database.read(lambda db: row_with(db, Source, source_id, "source"))

    async def watch(self, folder: Path, passed: Collection[str], saving: Saving) -> None:
        """`passed` are the names of the files in it that are never to be read."""
        watched = await self._folders()
        # Its files are the user's to change, and all that was read of them goes with its source.
        unrecorded_reading = replace(saving, write=lambda work, _: saving.write(work, ()))
        if source := next((each for each in watched if covers(each, folder)), None):
            await self._database.write(partial(_pass_over, source, folder, passed))
            await self.refresh(source, unrecorded_reading)
            return
        await self._make_way_for(folder, watched)
        source, was_copied = await saving.write(partial(_begin_watching, folder), [Source])
        try:
            await self._database.write(partial(_pass_over, source, folder, passed))
            await self.refresh(source, saving if was_copied else unrecorded_reading)
        except asyncio.CancelledError:  # or the background would read what the user has just stopped
            unwatch = update(Source).filter_by(id=source.id).values(kind=Origin.IMPORT)
            await self._write(lambda db: db.execute(unwatch))
            await self._drop_if_empty(source)
            raise

    async def _make_way_for(self, folder: Path, watched: Sequence[Source]) -> None:
        """Refuses a folder around a watched one, and follows one that has moved here."""
        location = _location_of(folder)
        if inside := next((it for it in watched if Path(it.location).is_relative_to(folder)), None):
            raise InvalidInput(
                f"{inside.location} is a source already, and lies in it. Remove that one first."
            )
        place = place_of(folder)
        moved = next((it for it in watched if it.place == place and not Path(it.location).exists()), None)
        if moved and (await self._changes(moved, location)).unchanged:  # or only its inode was used again
            follow = update(Source).filter_by(id=moved.id).values(location=location, title=folder.name)
            await self._database.write(lambda db: db.execute(follow))

    async def copy(self, path: Path, files: list[File], saving: Saving) -> None:
        """Their text stays when the files go."""
        if any(covers(each, path) for each in await self._folders()):
            brought = {each.path for each in files}
            others = await asyncio.to_thread(
                lambda: [it for it, file in files_in(path) if str(file) not in brought]
            )
            await self.watch(path, [text_name(each) for each in others if is_read(each)], saving)
            return
        adding = partial(find_or_add, kind=Origin.IMPORT, location=_location_of(path), title=path.name)
        source = await saving.write(adding, [Source])
        try:
            async with (
                holding(self._core.paths.home / "library.lock"),
                self._runs.logged("read", source.id, len(files)) as run,
            ):
                await self._read(source, files, saving, run)
        finally:
            with suppress(StorageError):
                await self._drop_if_empty(source)
        report = saving.report
        if files[0].path == str(path) and not (report.has_changed or report.unchanged or files[0].passed):
            causes = [why if where == path.name else f"{where}: {why}" for where, why in report.skipped[:20]]
            raise InvalidInput("\n".join(causes) or "It holds nothing that can be read.")

    async def _drop_if_empty(self, source: Source) -> None:
        is_empty = ~select(StoredDocument.id).filter_by(source_id=source.id).exists()
        await self._write(lambda db: db.execute(delete(Source).where(Source.id == source.id, is_empty)))

    async def add_page(self, found: object, saving: Saving) -> None:
        page = msgspec.convert(found, Document)
        saving.report.skipped += page.left_out
        saving.report.note(*page.notes)

        def store(db: Session) -> None:
            if row := db.scalar(select(StoredDocument).filter_by(identity=page.identity)):
                storing.renew(db, row, page, saving.report)
            else:
                source = find_or_add(db, Origin.IMPORT, page.url, page.title)
                saving.report.added += len(storing.add(db, source.id, [(None, page)]))

        try:
            await saving.write(store, storing.TABLES)
        finally:
            self._write.announce()

    async def _folders(self) -> Sequence[Source]:
        return await self._database.read(
            lambda db: db.scalars(select(Source).filter_by(kind=Origin.FOLDER)).all()
        )

    async def _changes(self, source: Source, moved_to: str = "") -> Changes:
        listed = select(SourceFile.name, SourceFile.stamp).filter_by(source_id=source.id)
        known = await self._database.read(lambda db: dict(db.execute(listed).all()))
        return await asyncio.to_thread(changes_in, source, known, moved_to)

    async def changed_folders(self) -> list[Source]:
        return [each for each in await self._folders() if (await self._changes(each)).matter_to(each)]

    async def refresh(self, source: Source, saving: Saving | None = None) -> Imported:
        saving = saving or unrecorded(self._database, "watched folder")
        result = saving.report
        async with holding(self._core.paths.home / "library.lock"):
            changes = await self._changes(source := await self.get(source.id))
            result.unchanged += changes.unchanged
            if changes.matter_to(source):
                async with self._runs.logged("read", source.id, len(changes.to_read)) as run:
                    await self._database.write(partial(_note, source, changes))
                    files = select(SourceFile.id).filter_by(source_id=source.id)
                    for start in range(0, len(changes.gone), DELETED_AT_ONCE):
                        some = files.where(SourceFile.name.in_(changes.gone[start : start + DELETED_AT_ONCE]))
                        await self._delete(delete(SourceFile).where(SourceFile.id.in_(some)))
                    await self._read(source, changes.to_read, saving, run)
                    gone = f" {count_text(len(changes.gone), 'file')} left the index." * bool(changes.gone)
                    run.summary = (
                        changes.problem
                        or f"{run.summary * bool(changes.to_read)}{gone}".strip()
                        or "Nothing has changed."
                    )
        result.skipped += [(source.location, changes.problem)] * bool(changes.problem)
        return result

    async def _delete(self, statement: Delete) -> int:
        return await self._database.write(lambda db: db.connection().execute(statement).rowcount)

    async def _read(self, source: Source, files: list[File], saving: Saving, run: Run) -> None:
        async with aclosing(Intake(self._core, source, saving).take(files)) as counts:
            async for done in counts:
                saving.progress(done, len(files))
                await self._runs.advance(run, done, f"file {done} of {len(files)}")
        run.summary = saving.report.summary

    async def weigh(self, source_id: int, weighting: Weighting) -> None:
        def change(db: Session) -> None:
            if (source := db.get(Source, source_id)) and source.weighting is not weighting:
                db.add(SourceWeighting(source_id=source_id, before=source.weighting, after=weighting))
                source.weighting = weighting

        await self.get(source_id)
        await self._write(change)

    async def remove(self, source_id: int) -> None:
        """From the backups too. A document that another source has too passes to that one."""
        same = {"id": source_id, "created_at": (await self.get(source_id)).created_at}
        other = select(FeedItem.source_id).where(
            FeedItem.document_id == StoredDocument.id, FeedItem.source_id != source_id
        )
        is_own = StoredDocument.source_id.in_(select(Source.id).filter_by(**same))
        handed_on = update(StoredDocument).where(is_own, other.exists())
        handed_on = handed_on.values(source_id=other.limit(1).scalar_subquery(), file_id=None)
        await self._database.write(lambda db: db.connection().execute(handed_on))
        await self._write.erase([handed_on, delete(Source).filter_by(**same)])


def _note(source: Source, changes: Changes, db: Session) -> None:
    """A file that has moved keeps its row, and so what was answered of it."""
    db.execute(update(Source).filter_by(id=source.id).values(problem=changes.problem, place=changes.place))
    for old, new in changes.moved.items():
        db.execute(update(SourceFile).filter_by(source_id=source.id, name=old).values(name=new, stamp=""))


def _location_of(path: Path) -> str:
    if str(path) != storable(str(path)):
        raise InvalidInput("Its name is not text. Rename it.")
    return str(path)


def _begin_watching(folder: Path, db: Session) -> tuple[Source, bool]:
    """And whether its files were copied before."""
    source = find_or_add(db, Origin.FOLDER, str(folder), folder.name or str(folder))
    was_copied = source.kind is not Origin.FOLDER
    source.kind = Origin.FOLDER
    return source, was_copied


def _pass_over(source: Source, path: Path, names: Collection[str], db: Session) -> None:
    """Of what is at `path`, these and no others. A file that has been read already stays a source."""
    within = "".join(f"{each}/" for each in path.relative_to(source.location).parts)
    is_there = SourceFile.name.startswith(within, autoescape=True) | (SourceFile.name == within.rstrip("/"))
    db.execute(delete(SourceFile).filter_by(source_id=source.id, stamp=PASSED).where(is_there))
    if rows := [{"source_id": source.id, "name": within + each, "stamp": PASSED} for each in names]:
        db.execute(insert(SourceFile).on_conflict_do_nothing(), rows)
