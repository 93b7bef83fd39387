"""Drafts, with their workspaces, their history and their comments."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from msgspec import Struct
from sqlalchemy import delete, func, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.events import Events
from assistant.base.text import one_line, storable
from assistant.features.library.wiki.service import MAX_NOTES, Wiki
from assistant.features.writing.anchors import Span, TextEdit
from assistant.features.writing.events import DRAFTS_TOPIC
from assistant.features.writing.tables import (
    NAMING_CHARACTERS,
    Comment,
    Draft,
    DraftVersion,
    Reason,
    Workspace,
    name_of,
)
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database
from assistant.store.schema import row_with

# In characters.
MAX_TEXT = 2_000_000
MAX_TITLE = 120
MAX_WORKSPACE_NAME = 60
MAX_COMMENT = 5000
LARGE_CUT = 200  # or half of a short draft,
LEAST_LARGE_CUT = 20  # but never less than this

MAX_COMMENTS = 1000
VERSION_EVERY = timedelta(minutes=5)
VERSIONS_KEPT = 500


class ListedDraft(Struct, frozen=True):
    """What a list shows of a draft."""

    id: int
    name: str
    workspace_id: int | None
    updated_at: datetime


class DraftListing(Struct, frozen=True):
    """All drafts, the newest first, and the names of all workspaces by their ids."""

    drafts: list[ListedDraft]
    workspaces: dict[int, str]


class ListedVersion(Struct, frozen=True):
    """What a draft's history shows of an earlier version."""

    id: int
    created_at: datetime
    reason: Reason
    characters: int


class OpenedDraft(Struct, frozen=True):
    """A draft with its comments, in the order of their places in it."""

    draft: Draft
    comments: Sequence[Comment]


class Drafts:
    """Stores the drafts. It keeps each text that a save would lose, and each comment on its words."""

    def __init__(self, database: Database, events: Events, wiki: Wiki) -> None:
        self._database = database
        self._wiki = wiki
        self._write = AnnouncedWrite(database, events, DRAFTS_TOPIC)

    async def listed(self) -> DraftListing:
        return await self._database.read(_listing)

    async def open(self, draft_id: int) -> OpenedDraft:
        return await self._database.read(lambda db: _opened(db, draft_id))

    async def create(self, title: str = "", text: str = "", workspace: str = "") -> OpenedDraft:
        def create(db: Session) -> OpenedDraft:
            draft = Draft(
                title=_as_title(title), text=_as_text(text), workspace_id=_workspace_id(db, workspace)
            )
            db.add(draft)
            db.flush()
            return OpenedDraft(draft, ())

        return await self._write(create)

    async def save(
        self, draft_id: int, text: str, seen: int | None = None, reason: Reason | None = None
    ) -> OpenedDraft:
        """Replaces a draft's text. With a `reason`, the old text goes into the history.

        `seen` is the revision that was edited. What was saved since then goes into the history too.
        """

        def save(db: Session) -> OpenedDraft:
            opened = _opened(db, draft_id)
            is_behind = seen is not None and seen != opened.draft.revision
            _change_text(db, opened, _as_text(text), Reason.ELSEWHERE if is_behind else reason)
            return opened

        return await self._write(save)

    async def rename(self, draft_id: int, title: str) -> None:
        def rename(db: Session) -> None:
            row_with(db, Draft, draft_id, "draft").title = _as_title(title)

        await self._write(rename)

    async def move(self, draft_id: int, workspace: str) -> None:
        """Moves a draft into the workspace of this name, or with no name out of any."""

        def move(db: Session) -> None:
            draft = row_with(db, Draft, draft_id, "draft")
            draft.workspace_id = _workspace_id(db, workspace)

        await self._write(move)

    async def add_workspace(self, name: str) -> None:
        await self._write(lambda db: _workspace_id(db, name))

    async def rename_workspace(self, workspace_id: int, name: str) -> None:
        """Given another's name, the two become one. Given no name, it goes, and its drafts stay."""

        def rename(db: Session) -> None:
            named_id = _workspace_id(db, name)
            if named_id == workspace_id:  # only the letter case can have changed
                db.get_one(Workspace, workspace_id).name = _as_workspace_name(name)
                return
            db.execute(update(Draft).filter_by(workspace_id=workspace_id).values(workspace_id=named_id))
            db.execute(delete(Workspace).filter_by(id=workspace_id))

        await self._write(rename)

    async def delete(self, draft_id: int) -> None:
        """Erases a draft, from the backups too. There its id may be another's, so its time must match."""
        opened = await self.open(draft_id)
        await self._write.erase([delete(Draft).filter_by(id=draft_id, created_at=opened.draft.created_at)])

    async def history(self, draft_id: int) -> list[ListedVersion]:
        """The draft's earlier versions, the newest first."""
        versions = (
            select(
                DraftVersion.id, DraftVersion.created_at, DraftVersion.reason, func.length(DraftVersion.text)
            )
            .filter_by(document_id=draft_id)
            .order_by(DraftVersion.id.desc())
        )
        rows = await self._database.read(lambda db: db.execute(versions).all())
        return [ListedVersion(*row) for row in rows]

    async def version(self, version_id: int) -> DraftVersion:
        return await self._database.read(lambda db: row_with(db, DraftVersion, version_id, "version"))

    async def restore(self, version_id: int) -> OpenedDraft:
        """Brings an earlier version back. The present text goes into the history."""
        version = await self.version(version_id)
        return await self.save(version.document_id, version.text, reason=Reason.RESTORE)

    async def comment(self, draft_id: int, span: Span, text: str) -> OpenedDraft:
        """Adds a comment on the words in `span`."""

        def add(db: Session) -> OpenedDraft:
            db.add(_new_comment(_opened(db, draft_id), span, text))
            return _opened(db, draft_id)

        return await self._write(add)

    async def resolve(self, comment_id: int, is_resolved: bool) -> OpenedDraft:
        """Marks a comment as dealt with, or opens it again."""

        def resolve(db: Session) -> OpenedDraft:
            comment = row_with(db, Comment, comment_id, "comment")
            comment.is_resolved = is_resolved
            return _opened(db, comment.document_id)

        return await self._write(resolve)

    async def file(self, draft_id: int) -> int:
        """Puts a draft among the notes of the wiki's page of its name, and returns that page's id."""
        draft = (await self.open(draft_id)).draft
        text = draft.text.strip()
        if not text:
            raise InvalidInput("The draft is empty.")
        if len(text) > MAX_NOTES:
            raise InvalidInput(f"A wiki page can have {MAX_NOTES:,} characters of notes.")
        page_id = await self._wiki.create(draft.name)
        page = (await self._wiki.view(page_id)).page
        await self._wiki.edit(page_id, notes=_notes_with(page.notes, text, in_place_of=draft.filed_as))
        # Its name becomes its title, so that it keeps its page when its first line changes.
        filed = update(Draft).filter_by(id=draft_id).values(filed_as=text, title=draft.name)
        await self._write(lambda db: db.execute(filed))
        return page_id


def _listing(db: Session) -> DraftListing:
    beginning = func.substr(Draft.text, 1, NAMING_CHARACTERS).label("beginning")
    columns = select(Draft.id, Draft.title, beginning, Draft.workspace_id, Draft.updated_at)
    drafts = [
        ListedDraft(row.id, name_of(row.title, row.beginning), row.workspace_id, row.updated_at)
        for row in db.execute(columns.order_by(Draft.updated_at.desc()))
    ]
    workspaces = db.scalars(select(Workspace).order_by(Workspace.name))
    return DraftListing(drafts, {workspace.id: workspace.name for workspace in workspaces})


def _opened(db: Session, draft_id: int) -> OpenedDraft:
    draft = row_with(db, Draft, draft_id, "draft")
    comments = select(Comment).filter_by(document_id=draft_id).order_by(Comment.anchor_from, Comment.id)
    return OpenedDraft(draft, db.scalars(comments).all())


def _as_text(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise InvalidInput(f"A draft can have {MAX_TEXT:,} characters. Move a part to another.")
    return storable(text).replace("\r\n", "\n").replace("\r", "\n").replace("\0", "")


def _as_title(title: str) -> str:
    return one_line(storable(title), MAX_TITLE)


def _as_workspace_name(name: str) -> str:
    return one_line(storable(name), MAX_WORKSPACE_NAME)


def _workspace_id(db: Session, name: str) -> int | None:
    """The id of the workspace with this name, which is made if it is new. An empty name has none."""
    name = _as_workspace_name(name)
    if not name:
        return None
    for workspace in db.scalars(select(Workspace)).all():
        if workspace.name.casefold() == name.casefold():
            return workspace.id
    workspace = Workspace(name=name)
    db.add(workspace)
    db.flush()
    return workspace.id


def _change_text(db: Session, opened: OpenedDraft, text: str, reason: Reason | None) -> None:
    draft = opened.draft
    if text == draft.text:
        return
    _keep_version(db, draft, text, reason)
    if opened.comments:
        edit = TextEdit(draft.text, text)
        for comment in opened.comments:
            comment.anchor_from, comment.anchor_to = edit.move(comment.span, comment.quote)
    draft.text = text
    draft.revision += 1
    draft.updated_at = now()


def _keep_version(db: Session, draft: Draft, next_text: str, reason: Reason | None) -> None:
    """Puts the draft's text into its history, where there is a reason to and it is not there yet."""
    newest_first = select(DraftVersion).filter_by(document_id=draft.id).order_by(DraftVersion.id.desc())
    last = db.scalar(newest_first.limit(1))
    last_kept_at = last.created_at if last else draft.created_at
    reason = reason or _reason_to_keep(draft.text, next_text, last_kept_at)
    is_kept_already = last is not None and last.text == draft.text
    if reason is None or is_kept_already or not draft.text.strip():
        return
    db.add(DraftVersion(document_id=draft.id, text=draft.text, reason=reason))
    too_old = newest_first.with_only_columns(DraftVersion.id).offset(VERSIONS_KEPT)
    db.execute(delete(DraftVersion).where(DraftVersion.id.in_(too_old)))


def _reason_to_keep(text: str, next_text: str, last_kept_at: datetime) -> Reason | None:
    large_cut = min(LARGE_CUT, max(len(text) // 2, LEAST_LARGE_CUT))
    if len(text) - len(next_text) >= large_cut:
        return Reason.CUT
    if abs(now() - last_kept_at) >= VERSION_EVERY:
        return Reason.EARLIER
    return None


def _new_comment(opened: OpenedDraft, span: Span, text: str) -> Comment:
    """It hangs on the words in the span, without the space around them."""
    start, end = span
    selected = opened.draft.text[start:end]
    quote = selected.strip()
    if not quote:
        raise InvalidInput("Select the words to comment on.")
    if not 0 < len(text.strip()) <= MAX_COMMENT or len(opened.comments) >= MAX_COMMENTS:
        raise InvalidInput(f"A draft takes {MAX_COMMENTS:,} comments, of 1 to {MAX_COMMENT:,} characters.")
    start += selected.index(quote)
    return Comment(
        document_id=opened.draft.id,
        text=storable(text).strip(),
        anchor_from=start,
        anchor_to=start + len(quote),
        quote=quote,
    )


def _notes_with(notes: str, text: str, *, in_place_of: str) -> str:
    """The notes with the text at their end, or in place of the paragraphs that were filed before."""
    padded = f"\n\n{notes}\n\n"
    if in_place_of:
        before, was_filed, after = padded.rpartition(f"\n\n{in_place_of}\n\n")
        if was_filed:
            return f"{before}\n\n{text}\n\n{after}"
    return padded + text
