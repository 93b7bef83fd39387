"""Compiling the wiki, and the user's changes to it."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.text import count_text, one_line, storable
from assistant.core.data.export import export_files
from assistant.core.search.index import sql
from assistant.features.library.documents import digest_of
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.runs import Runs
from assistant.features.library.wiki import compiler, lint, reading
from assistant.features.library.wiki.links import relink
from assistant.features.library.wiki.lint import Finding
from assistant.features.library.wiki.names import How, key_of
from assistant.features.library.wiki.tables import (
    Cause,
    Claim,
    Edge,
    LintFinding,
    Page,
    PageKind,
    Relation,
    StoredMention,
    Suggestion,
)
from assistant.features.library.wiki.vault import notes_of
from assistant.store.announced import AnnouncedWrite

if TYPE_CHECKING:
    from assistant.core.core import Core

T = TypeVar("T")
PAGES_AT_ONCE, MAX_NOTES, MAX_TITLE = 20, 200_000, 120
_INPUTS = (
    "SELECT (SELECT max(id) FROM wiki_mentions), (SELECT count(*) FROM wiki_mentions), "
    "(SELECT max(id) FROM source_weightings)"
)


def _checked_title(text: str) -> str:
    if not key_of(title := one_line(storable(text), MAX_TITLE)):
        raise InvalidInput("A page needs a title with a letter or a digit.")
    return title


def _refresh(db: Session, page: Page) -> None:
    """After an edit. What the sources gave meanwhile is a patch of its own."""
    compiler.patch(db, page, Cause.EDIT)
    if page.kind is not PageKind.BRIEF:
        compiler.compile_page(db, page.key, "")


class Wiki:
    def __init__(self, core: "Core", runs: Runs) -> None:
        self._core, self._database, self._runs = core, core.database, runs
        self._write = AnnouncedWrite(core.database, core.events, LIBRARY_TOPIC)

    async def inputs(self) -> str:
        newest, count, weighed = await self._database.read(lambda db: sql(db, _INPUTS)[0])
        return f"mention {newest or 0} of {count}, weighting {weighed or 0}"

    async def compile(self) -> int:
        """Gives how many pages have changed."""
        cursor, changed = await self.inputs(), 0
        plan = await self._database.read(compiler.plan)
        async with self._runs.logged("compile", total=len(plan.signatures)) as run:
            # An edit since the plan keeps its page.
            gone = delete(Page).where(Page.id.in_(plan.dropped), Page.is_hidden | ~compiler.IS_THE_USERS)
            await self._database.write(lambda db: db.execute(gone))
            behind = iter(plan.signatures.items())
            while some := list(islice(behind, PAGES_AT_ONCE)):
                changed += await self._database.write(
                    lambda db: sum(compiler.compile_page(db, *it) for it in some)
                )
                await self._runs.advance(run, run.done + len(some))
            await self._database.write(relink)
            run.cursor = cursor
            went = f", and {len(plan.dropped)} went" * bool(plan.dropped)
            run.summary = f"{count_text(changed, 'page')} changed{went}."
        return changed + len(plan.dropped)

    async def lint_inputs(self) -> str:
        return f"{now().astimezone():%Y-%m-%d}, {await self._runs.cursor('compile')}"

    async def lint(self) -> None:
        async with self._runs.logged("lint") as run:
            run.cursor = await self.lint_inputs()
            run.summary = f"{count_text(await self._database.write(lint.lint), 'finding')}."

    async def pages(self) -> Sequence[Page]:
        return await self._database.read(reading.pages)

    async def view(self, page_id: int) -> reading.PageView:
        return await self._database.read(partial(reading.view_of, page_id=page_id))

    async def named(self, title: str) -> Page:
        meant = select(StoredMention.name).filter_by(how=How.ALIAS, key=key_of(title))
        pages, keys = await self.pages(), await self._database.read(lambda db: db.scalars(meant).all())
        fitting = [it for it in pages if it.title == title] or [
            it for it in pages if key_of(title) in (it.key, key_of(it.title)) or it.key in keys
        ]
        if not fitting:
            raise InvalidInput(f"The wiki has no page “{one_line(title, 80)}”.")
        return fitting[0]

    async def findings(self) -> list[Finding]:
        return await self._database.read(lint.findings)

    async def suggestions(self) -> list[tuple[Suggestion, Page, Page]]:
        def read(db: Session) -> list[tuple[Suggestion, Page, Page]]:
            rows = db.scalars(
                select(Suggestion)
                .filter_by(is_rejected=False)
                .order_by(Suggestion.shared.desc(), Suggestion.id)
            )
            return [(it, db.get_one(Page, it.from_id), db.get_one(Page, it.to_id)) for it in rows.all()]

        return await self._database.read(read)

    async def export(self, folder: Path) -> int:
        return await export_files(self._database, folder, notes_of)

    async def _change(self, work: Callable[[Session], T], *, moves_links: bool = False) -> T:
        def change(db: Session) -> T:
            result = work(db)
            if moves_links:
                lint.lint(db)
            return result

        return await self._write(change)

    async def edit(
        self,
        page_id: int,
        *,
        notes: str | None = None,
        title: str | None = None,
        kind: PageKind | None = None,
    ) -> None:
        if notes and len(notes) > MAX_NOTES:
            raise InvalidInput(f"A page's notes can have {MAX_NOTES:,} characters.")

        def change(db: Session) -> None:
            page = reading.page_with(db, page_id)
            page.notes = page.notes if notes is None else storable(notes).replace("\0", "").strip()
            page.title = page.title if title is None else _checked_title(title)
            page.kind, page.is_edited = kind or page.kind, True
            compiler.patch(db, page, Cause.EDIT)

        await self._change(change)

    async def create(self, title: str) -> int:
        """It also brings back a page that was deleted."""

        def change(db: Session) -> int:
            page = db.scalar(select(Page).filter_by(key=key_of(name := _checked_title(title))))
            page = page or Page(key=key_of(name), title=name, kind=PageKind.CONCEPT)
            page.is_hidden = False
            db.add(page)
            db.flush()
            _refresh(db, page)
            page.is_edited = True
            relink(db)
            return page.id

        return await self._change(change, moves_links=True)

    async def strike(self, claim_id: int) -> None:
        def change(db: Session) -> None:
            if claim := db.get(Claim, claim_id):
                page = db.get_one(Page, claim.page_id)
                page.struck = [*page.struck, digest_of(claim.quote)]
                others = [
                    (it.passage_id, it.quote)
                    for it in compiler.claims_of(db, page)
                    if it.quote != claim.quote
                ]
                compiler.set_claims(db, page, others)
                compiler.patch(db, page, Cause.EDIT)

        await self._change(change)

    async def unstrike(self, page_id: int) -> None:
        def change(db: Session) -> None:
            (page := reading.page_with(db, page_id)).struck = []
            _refresh(db, page)

        await self._change(change)

    async def delete(self, page_id: int) -> None:
        """From the backups too. Its topic gets no page again."""
        page = await self._database.read(partial(reading.page_with, page_id=page_id))
        await self._database.erase([delete(Page).filter_by(id=page_id, created_at=page.created_at)])

        def change(db: Session) -> None:
            db.execute(delete(Page).filter_by(key=page.key))  # a compile may have made it again meanwhile
            if page.kind is not PageKind.BRIEF:
                db.add(Page(key=page.key, title=page.title, kind=page.kind, is_hidden=True))

        await self._change(change, moves_links=True)

    async def link(self, from_id: int, to_id: int, relation: Relation | None) -> None:
        """With no relation, the two are unlinked, and not suggested again."""
        if from_id == to_id:
            raise InvalidInput("A page cannot link to itself.")

        def change(db: Session) -> None:
            ids = [reading.page_with(db, each).id for each in sorted((from_id, to_id))]
            db.execute(delete(Edge).where(Edge.from_id.in_(ids), Edge.to_id.in_(ids)))
            db.execute(delete(Suggestion).filter_by(from_id=ids[0], to_id=ids[1]))
            db.add(
                Edge(from_id=from_id, to_id=to_id, relation=relation, is_compiled=False)
                if relation
                else Suggestion(from_id=ids[0], to_id=ids[1], shared=0, is_rejected=True)
            )

        await self._change(change, moves_links=True)

    async def dismiss(self, finding_id: int) -> None:
        await self._change(
            lambda db: db.execute(update(LintFinding).filter_by(id=finding_id).values(is_dismissed=True))
        )
