"""Drafts, their history and their comments."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TYPE_CHECKING

from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.text import one_line, storable
from assistant.core.evidence.source import Item
from assistant.features.library.service import Library
from assistant.features.library.wiki.service import MAX_NOTES
from assistant.features.writing.diff import Move, Span
from assistant.features.writing.events import DRAFTS_TOPIC
from assistant.features.writing.tables import Comment, Draft, Reason, Version, Workspace, name_of
from assistant.store.announced import AnnouncedWrite
from assistant.store.schema import row_with

if TYPE_CHECKING:
    from assistant.core.core import Core

MAX_TEXT, MAX_TITLE, MAX_COMMENT, MAX_COMMENTS = 2_000_000, 120, 5000, 1000
VERSION_EVERY, LARGE_CUT, VERSIONS_KEPT = timedelta(minutes=5), 200, 500


@dataclass(frozen=True)
class Listed:
    id: int
    name: str
    workspace_id: int | None
    updated_at: datetime


@dataclass(frozen=True)
class Opened:
    draft: Draft
    comments: Sequence[Comment]


def searchable(db: Session, ids: Sequence[int]) -> dict[int, Item]:
    rows = db.scalars(select(Draft).where(Draft.id.in_(ids)))
    return {
        it.id: Item(it.text, it.updated_at.astimezone(), frozenset({Category.WRITING}), it.title)
        for it in rows
    }


def _opened(db: Session, draft_id: int) -> Opened:
    draft = row_with(db, Draft, draft_id, "draft")
    comments = select(Comment).filter_by(document_id=draft_id).order_by(Comment.anchor_from, Comment.id)
    return Opened(draft, db.scalars(comments).all())


def _checked(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise InvalidInput(f"A draft can have {MAX_TEXT:,} characters. Move a part to another.")
    return storable(text).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def _keep_version(db: Session, draft: Draft, text: str, reason: Reason | None) -> None:
    own = select(Version).filter_by(document_id=draft.id).order_by(Version.id.desc())
    last = db.scalar(own.limit(1))
    is_large_cut = len(draft.text) - len(text) >= min(LARGE_CUT, max(len(draft.text) // 2, 20))
    is_time = abs(now() - (last or draft).created_at) >= VERSION_EVERY
    reason = reason or (Reason.CUT if is_large_cut else Reason.EARLIER if is_time else None)
    if reason and draft.text.strip() and not (last and last.text == draft.text):
        db.add(Version(document_id=draft.id, text=draft.text, reason=reason))
        db.execute(
            delete(Version).where(Version.id.in_(own.with_only_columns(Version.id).offset(VERSIONS_KEPT)))
        )


def _save(db: Session, draft_id: int, text: str, reason: Reason | None) -> Opened:
    opened = _opened(db, draft_id)
    if (draft := opened.draft).text != text:
        _keep_version(db, draft, text, reason)
        move = Move(draft.text, text if opened.comments else draft.text)
        for each in opened.comments:
            each.anchor_from, each.anchor_to = move.of((each.anchor_from, each.anchor_to), each.quote)
        draft.text, draft.revision, draft.updated_at = text, draft.revision + 1, now()
    return opened


def _workspace(db: Session, name: str) -> int | None:
    """It is made if it is new."""
    if not (name := one_line(storable(name), 60)):
        return None
    row = next((it for it in db.scalars(select(Workspace)) if it.name.casefold() == name.casefold()), None)
    db.add(row := row or Workspace(name=name))
    db.flush()
    return row.id


class Drafts:
    def __init__(self, core: "Core") -> None:
        self._core, self._database = core, core.database
        self._write = AnnouncedWrite(core.database, core.events, DRAFTS_TOPIC)

    async def listed(self) -> tuple[list[Listed], dict[int, str]]:
        """The newest first; and the workspaces' names."""
        columns = Draft.id, Draft.title, func.substr(Draft.text, 1, 200), Draft.workspace_id, Draft.updated_at
        rows, spaces = (
            select(*columns).order_by(Draft.updated_at.desc()),
            select(Workspace).order_by(Workspace.name),
        )
        return await self._database.read(
            lambda db: (
                [Listed(it[0], name_of(it[1], it[2]), it[3], it[4]) for it in db.execute(rows)],
                {it.id: it.name for it in db.scalars(spaces)},
            )
        )

    async def open(self, draft_id: int) -> Opened:
        return await self._database.read(lambda db: _opened(db, draft_id))

    async def create(self, title: str = "", text: str = "", workspace: str = "") -> Opened:
        def create(db: Session) -> Opened:
            name = one_line(storable(title), MAX_TITLE)
            db.add(draft := Draft(title=name, text=_checked(text), workspace_id=_workspace(db, workspace)))
            db.flush()
            return Opened(draft, ())

        return await self._write(create)

    async def save(
        self, draft_id: int, text: str, seen: int | None = None, reason: Reason | None = None
    ) -> Opened:
        """`seen` is the revision that was edited. What was saved since goes into the history."""

        def save(db: Session) -> Opened:
            is_behind = seen not in (None, row_with(db, Draft, draft_id, "draft").revision)
            return _save(db, draft_id, _checked(text), Reason.ELSEWHERE if is_behind else reason)

        return await self._write(save)

    async def arrange(self, draft_id: int, *, title: str | None = None, workspace: str | None = None) -> None:
        def change(db: Session) -> None:
            draft = row_with(db, Draft, draft_id, "draft")
            draft.title = draft.title if title is None else one_line(storable(title), MAX_TITLE)
            draft.workspace_id = draft.workspace_id if workspace is None else _workspace(db, workspace)

        await self._write(change)

    async def add_workspace(self, name: str) -> int | None:
        return await self._write(lambda db: _workspace(db, name))

    async def rename_workspace(self, workspace_id: int, name: str) -> None:
        """Into another's name, the two become one. With no name it goes, and its drafts stay."""

        def change(db: Session) -> None:
            if (target := _workspace(db, name)) == workspace_id:
                db.get_one(Workspace, target).name = one_line(storable(name), 60)
                return
            db.execute(update(Draft).filter_by(workspace_id=workspace_id).values(workspace_id=target))
            db.execute(delete(Workspace).filter_by(id=workspace_id))

        await self._write(change)

    async def delete(self, draft_id: int) -> None:
        """From the backups too, where its id may be another draft's."""
        draft = (await self.open(draft_id)).draft
        await self._write.erase([delete(Draft).filter_by(id=draft_id, created_at=draft.created_at)])

    async def history(self, draft_id: int) -> list[tuple[int, datetime, Reason, int]]:
        """The newest first, each with its length."""
        rows = select(Version.id, Version.created_at, Version.reason, func.length(Version.text))
        rows = rows.filter_by(document_id=draft_id).order_by(Version.id.desc())
        return await self._database.read(lambda db: [(a, b, c, d) for a, b, c, d in db.execute(rows)])

    async def version(self, version_id: int) -> Version:
        return await self._database.read(lambda db: row_with(db, Version, version_id, "version"))

    async def restore(self, version_id: int) -> Opened:
        version = await self.version(version_id)
        return await self.save(version.document_id, version.text, reason=Reason.RESTORE)

    async def comment(self, draft_id: int, span: Span, text: str) -> Opened:
        def add(db: Session) -> Opened:
            opened = _opened(db, draft_id)
            if not (quote := opened.draft.text[span[0] : span[1]]).strip():
                raise InvalidInput("Select the words to comment on.")
            if not 0 < len(text.strip()) <= MAX_COMMENT or len(opened.comments) >= MAX_COMMENTS:
                raise InvalidInput(
                    f"A draft takes {MAX_COMMENTS:,} comments, of 1 to {MAX_COMMENT:,} characters."
                )
            start = span[0] + len(quote) - len(quote.lstrip())
            place = {"anchor_from": start, "anchor_to": start + len(quote.strip()), "quote": quote.strip()}
            db.add(Comment(document_id=draft_id, text=storable(text).strip(), **place))
            return _opened(db, draft_id)

        return await self._write(add)

    async def resolve(self, comment_id: int, is_resolved: bool) -> Opened:
        def change(db: Session) -> Opened:
            (comment := row_with(db, Comment, comment_id, "comment")).is_resolved = is_resolved
            return _opened(db, comment.document_id)

        return await self._write(change)

    async def file(self, draft_id: int) -> int:
        """Into the notes of the wiki page of its name. What else stands there stays. Gives the page."""
        draft, wiki = (await self.open(draft_id)).draft, self._core.service(Library).wiki
        if not (text := draft.text.strip()):
            raise InvalidInput("The draft is empty.")
        if len(text) > MAX_NOTES:
            raise InvalidInput(f"A wiki page can have {MAX_NOTES:,} characters of notes.")
        notes = f"\n\n{(await wiki.view(page_id := await wiki.create(draft.name))).page.notes}\n\n"
        before, was_filed, after = notes.rpartition(f"\n\n{draft.filed_as}\n\n" if draft.filed_as else "\0")
        await wiki.edit(page_id, notes=f"{before}\n\n{text}\n\n{after}" if was_filed else notes + text)
        filed = (
            update(Draft).filter_by(id=draft_id).values(filed_as=text, title=draft.name)
        )  # so it keeps its page
        await self._write(lambda db: db.execute(filed))
        return page_id
