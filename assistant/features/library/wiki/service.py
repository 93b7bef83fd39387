"""Compiles the wiki, reads it, and makes the user's changes to it."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from assistant.base.clock import now
from assistant.base.errors import InvalidInput
from assistant.base.events import Events
from assistant.base.text import count_text, one_line, storable
from assistant.core.data.export import export_files
from assistant.core.search.index import sql
from assistant.features.journal.tables import Depth
from assistant.features.library.documents import digest_of
from assistant.features.library.events import LIBRARY_TOPIC
from assistant.features.library.runs import Runs
from assistant.features.library.wiki import compiler, in_journal, lint, reading
from assistant.features.library.wiki.links import relink
from assistant.features.library.wiki.lint import WikiFinding
from assistant.features.library.wiki.names import How, key_of
from assistant.features.library.wiki.planning import IS_THE_USERS, plan_compile
from assistant.features.library.wiki.tables import (
    Cause,
    Claim,
    Edge,
    LinkSuggestion,
    LintFinding,
    PageKind,
    Relation,
    StoredMention,
    WikiPage,
)
from assistant.store.announced import AnnouncedWrite
from assistant.store.database import Database

PAGES_AT_ONCE = 20
MOST_SUGGESTIONS = 3
MAX_NOTES = 200_000
MAX_TITLE = 120
_INPUTS = (
    "SELECT (SELECT max(id) FROM wiki_mentions), (SELECT count(*) FROM wiki_mentions), "
    "(SELECT max(id) FROM source_weightings), (SELECT max(id) FROM journal_entry_extractions), "
    f"EXISTS (SELECT 1 FROM journal_entry_extractions WHERE depth < {Depth.CLASSIFIER})"  # has no names yet
)


class Wiki:
    """The pages of the people and topics that recur in the sources and the journal."""

    def __init__(self, database: Database, events: Events, runs: Runs) -> None:
        self._database = database
        self._runs = runs
        self._write = AnnouncedWrite(database, events, LIBRARY_TOPIC)

    async def inputs(self) -> str:
        """The state of what pages are compiled from. A compile is due when it has changed."""
        [(newest_id, count, weighting_id, *journal)] = await self._database.read(lambda db: sql(db, _INPUTS))
        return f"mention {newest_id or 0} of {count}, weighting {weighting_id or 0}, journal {journal}"

    async def compile(self) -> int:
        """Brings the pages and their links up to date. Returns how many pages have changed or gone."""
        inputs = await self.inputs()
        plan = await self._database.read(plan_compile)
        people = await self._database.read(in_journal.all_people)
        behind = list(plan.signatures.items())
        changed = 0
        async with self._runs.logged("compile", total=len(behind)) as run:
            await self._database.write(partial(_drop_pages, plan.dropped))
            for start in range(0, len(behind), PAGES_AT_ONCE):
                batch = behind[start : start + PAGES_AT_ONCE]
                changed += await self._database.write(partial(_compile_pages, batch, people))
                await self._runs.advance(run, run.done + len(batch))
            changed += await self._compile_journal()
            await self._database.write(relink)
            run.cursor = inputs
            went = f", and {len(plan.dropped)} went" if plan.dropped else ""
            run.summary = f"{count_text(changed, 'page')} changed{went}."
        return changed + len(plan.dropped)

    async def _compile_journal(self) -> int:
        page_ids = [page.id for page in await self.pages() if page.kind is not PageKind.BRIEF]
        first_names = await self._database.read(in_journal.people_by_first_name)
        changed = 0
        for start in range(0, len(page_ids), PAGES_AT_ONCE):
            batch = page_ids[start : start + PAGES_AT_ONCE]
            changed += await self._database.write(
                partial(compiler.compile_journal, page_ids=batch, first_names=first_names)
            )
        return changed

    async def lint_inputs(self) -> str:
        """Changes each day and with each compile, when the findings are due again."""
        last_compiled = await self._runs.cursor("compile")
        return f"{now().astimezone():%Y-%m-%d}, {last_compiled}"

    async def lint(self) -> None:
        """Looks for what is amiss. `findings` lists it."""
        async with self._runs.logged("lint") as run:
            run.cursor = await self.lint_inputs()
            count = await self._database.write(lint.lint)
            run.summary = f"{count_text(count, 'finding')}."

    async def pages(self) -> Sequence[WikiPage]:
        return await self._database.read(WikiPage.shown)

    async def view(self, page_id: int) -> reading.PageView:
        return await self._database.read(partial(reading.view_of, page_id=page_id))

    async def named(self, title: str) -> WikiPage:
        """The page with exactly this title, or else one that it is another spelling or an alias of."""
        pages = await self.pages()
        for page in pages:
            if page.title == title:
                return page
        key = key_of(title)
        query = select(StoredMention.name).filter_by(how=How.ALIAS, key=key)
        keys_meant = await self._database.read(lambda db: db.scalars(query).all())
        for page in pages:
            if key in (page.key, key_of(page.title)) or page.key in keys_meant:
                return page
        raise InvalidInput(f"The wiki has no page “{one_line(title, 80)}”.")

    async def findings(self) -> list[WikiFinding]:
        return await self._database.read(lint.findings)

    async def suggestions(self) -> list[reading.SuggestedLink]:
        """The likeliest few, as far as the findings leave room for them."""
        room = min(lint.MOST_FINDINGS - len(await self.findings()), MOST_SUGGESTIONS)
        return await self._database.read(partial(reading.suggested_links, count=room))

    async def export(self, folder: Path) -> int:
        """Writes the pages as an Obsidian vault. Returns the number of files."""
        return await export_files(self._database, folder, WikiPage.as_vault)

    async def edit(
        self,
        page_id: int,
        *,
        notes: str | None = None,
        title: str | None = None,
        kind: PageKind | None = None,
    ) -> None:
        """Changes what is given. From then on, no compile drops or renames the page."""
        if notes and len(notes) > MAX_NOTES:
            raise InvalidInput(f"A page's notes can have {MAX_NOTES:,} characters.")

        def change(db: Session) -> None:
            page = reading.page_with(db, page_id)
            if notes is not None:
                page.notes = storable(notes).replace("\0", "").strip()
            if title is not None:
                page.title = _checked_title(title)
            if kind is not None:
                page.kind = kind
            page.is_edited = True
            compiler.patch(db, page, Cause.EDIT)

        await self._write(change)

    async def create(self, title: str) -> int:
        """Makes a page, or brings back one that was deleted. Returns its id."""

        def change(db: Session) -> int:
            name = _checked_title(title)
            page = db.scalar(select(WikiPage).filter_by(key=key_of(name)))
            if page is None:
                page = WikiPage(key=key_of(name), title=name, kind=PageKind.CONCEPT)
            page.is_hidden = False
            db.add(page)
            db.flush()
            _recompile_after_edit(db, page)
            page.is_edited = True
            relink(db)
            lint.lint(db)
            return page.id

        return await self._write(change)

    async def strike(self, claim_id: int) -> None:
        """Removes a claim from its page. Those words are not quoted there again."""

        def change(db: Session) -> None:
            struck = db.get(Claim, claim_id)
            if struck is None:
                return
            page = db.get_one(WikiPage, struck.page_id)
            page.struck = [*page.struck, digest_of(struck.quote)]
            others = [claim for claim in page.claims(db) if claim.quote != struck.quote]
            compiler.set_claims(db, page, [(claim.passage_id, claim.quote) for claim in others])
            compiler.patch(db, page, Cause.EDIT)

        await self._write(change)

    async def strike_from_journal(self, page_id: int, quote: str) -> None:
        """Removes a sentence of the journal from a page, such as one about a namesake."""

        def change(db: Session) -> None:
            page = reading.page_with(db, page_id)
            page.struck = [*page.struck, digest_of(quote)]
            compiler.compile_journal(db, [page_id], in_journal.people_by_first_name(db))

        await self._write(change)

    async def unstrike(self, page_id: int) -> None:
        """Brings back all the claims that were removed from the page."""

        def change(db: Session) -> None:
            page = reading.page_with(db, page_id)
            page.struck = []
            _recompile_after_edit(db, page)

        await self._write(change)

    async def delete(self, page_id: int) -> None:
        """Erases a page, from the backups too. Its topic gets no page again."""
        page = await self._database.read(partial(reading.page_with, page_id=page_id))
        await self._database.erase([delete(WikiPage).filter_by(id=page_id, created_at=page.created_at)])

        def change(db: Session) -> None:
            db.execute(delete(WikiPage).filter_by(key=page.key))  # a compile may have made it again meanwhile
            if page.kind is not PageKind.BRIEF:
                db.add(WikiPage(key=page.key, title=page.title, kind=page.kind, is_hidden=True))
            lint.lint(db)

        await self._write(change)

    async def link(self, from_id: int, to_id: int, relation: Relation | None) -> None:
        """Links two pages. With no relation, they are unlinked, and not suggested again."""
        if from_id == to_id:
            raise InvalidInput("A page cannot link to itself.")
        ids = sorted((from_id, to_id))
        lower_id, higher_id = ids

        def change(db: Session) -> None:
            for page_id in ids:
                reading.page_with(db, page_id)  # raises if it is gone
            db.execute(delete(Edge).where(Edge.from_id.in_(ids), Edge.to_id.in_(ids)))
            db.execute(delete(LinkSuggestion).filter_by(from_id=lower_id, to_id=higher_id))
            if relation:
                db.add(Edge(from_id=from_id, to_id=to_id, relation=relation, is_compiled=False))
            else:
                db.add(LinkSuggestion(from_id=lower_id, to_id=higher_id, shared=0, is_rejected=True))
            lint.lint(db)

        await self._write(change)

    async def dismiss(self, finding_id: int) -> None:
        change = update(LintFinding).filter_by(id=finding_id).values(is_dismissed=True)
        await self._write(lambda db: db.execute(change))


def _drop_pages(page_ids: list[int], db: Session) -> None:
    """A page that the user has edited since the plan was made stays."""
    db.execute(delete(WikiPage).where(WikiPage.id.in_(page_ids), WikiPage.is_hidden | ~IS_THE_USERS))


def _compile_pages(batch: list[tuple[str, str]], people: set[str], db: Session) -> int:
    """Given keys with their signatures, returns how many of those pages have changed."""
    return sum(compiler.compile_page(db, key, signature, people) for key, signature in batch)


def _checked_title(text: str) -> str:
    title = one_line(storable(text), MAX_TITLE)
    if not key_of(title):
        raise InvalidInput("A page needs a title with a letter or a digit.")
    return title


def _recompile_after_edit(db: Session, page: WikiPage) -> None:
    """The edit and what the sources give are two entries of the page's history."""
    compiler.patch(db, page, Cause.EDIT)
    if page.kind is not PageKind.BRIEF:
        compiler.compile_page(db, page.key, "", in_journal.all_people(db))
        compiler.compile_journal(db, [page.id], in_journal.people_by_first_name(db))
