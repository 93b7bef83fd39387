"""The command `wiki`."""

from argparse import Namespace
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text
from assistant.core.extension.terminal import Commands
from assistant.core.jobs.runner import Jobs
from assistant.features.library.quotes import Quote
from assistant.features.library.service import Library
from assistant.features.library.wiki.reading import PageLink, PageView
from assistant.features.library.wiki.service import MAX_NOTES
from assistant.features.library.wiki.tables import WikiPage
from assistant.terminal import output

MAX_NOTES_BYTES = 4 * MAX_NOTES  # a character takes up to four


class WikiCommands:
    """Prints, annotates, compiles, checks and exports the wiki."""

    def __init__(self, library: Library, jobs: Jobs) -> None:
        self._library = library
        self._jobs = jobs

    def declare(self, commands: Commands) -> None:
        wiki = commands.add_family("wiki", self.list_pages, "the people and topics of your sources")
        wiki.add("list", self.list_pages, "list the pages")
        show = wiki.add("show", self.show, "print a page")
        show.add_argument("title", metavar="TITLE", nargs="+")
        note = wiki.add("note", self.note, "set your notes on a page, from standard input")
        note.add_argument("title", metavar="TITLE", nargs="+")
        wiki.add("compile", self.compile, "bring it up to date")
        wiki.add("lint", self.lint, "list what seems amiss, and the suggested links")
        export = wiki.add("export", self.export, "write it as an Obsidian vault")
        export.add_argument("folder", metavar="DIR")

    async def list_pages(self, arguments: Namespace) -> None:
        pages = await self._library.wiki.pages()
        rows = [
            (_page_record(page), (page.title, page.kind.lower(), count_text(page.documents, "document")))
            for page in pages
        ]
        output.table(arguments, rows)
        if not pages:
            output.note("The wiki has no page yet. `assistant wiki compile` goes through new sources.")

    async def show(self, arguments: Namespace) -> None:
        page = await self._library.wiki.named(" ".join(arguments.title))
        view = await self._library.wiki.view(page.id)
        output.result(arguments, _view_record(view), _view_text(view))

    async def note(self, arguments: Namespace) -> None:
        page = await self._library.wiki.named(" ".join(arguments.title))
        text = output.read_input(MAX_NOTES_BYTES)
        if not text.strip():
            raise InvalidInput("Standard input was empty, so the notes stay as they are.")
        await self._library.wiki.edit(page.id, notes=text)
        if page.notes and page.notes not in text:
            output.note(f"These notes were replaced:\n{page.notes}")
        output.result(arguments, {"title": page.title}, "Saved.")

    async def compile(self, arguments: Namespace) -> None:
        async with self._jobs.alone():
            await self._library.studier.study()
            changed = await self._library.wiki.compile()
            await self._library.wiki.lint()
        output.result(arguments, {"changed": changed}, f"{count_text(changed, 'page')} changed.")

    async def lint(self, arguments: Namespace) -> None:
        def report(kind: str, heading: str, subject: str, text: str) -> None:
            record = {"kind": kind, "subject": subject, "text": text}
            output.result(arguments, record, f"{heading} · {subject}: {text}")

        wiki = self._library.wiki
        await wiki.lint()
        findings = await wiki.findings()
        suggestions = await wiki.suggestions()
        for finding in findings:
            flaw = finding.row.kind
            report(flaw.lower(), flaw.heading, finding.subject, finding.text)
        for shared, one, other in suggestions:
            pair = f"{one.title} and {other.title}"
            report("suggested_link", "Suggested links", pair, f"They meet in {shared} documents.")
        if not findings and not suggestions:
            output.note("Nothing seems amiss.")

    async def export(self, arguments: Namespace) -> None:
        folder = Path(arguments.folder)
        count = await self._library.wiki.export(folder)
        record = {"folder": str(folder), "files": count}
        output.result(arguments, record, f"{count_text(count, 'page')} written to {folder}.")


def quote_record(quote: Quote) -> dict[str, object]:
    """A quote as `--json` prints it."""
    return {"text": quote.text, "where": quote.where, "source": quote.source.title, "url": quote.document.url}


def _page_record(page: WikiPage) -> dict[str, object]:
    return {
        "title": page.title,
        "kind": page.kind.lower(),
        "documents": page.documents,
        "hash": page.content_hash,
    }


def _view_record(view: PageView) -> dict[str, object]:
    return _page_record(view.page) | {
        "summary": view.summary,
        "notes": view.page.notes,
        "claims": [quote_record(quote) for quote in view.claims.values()],
        "journal": [{"text": quote.text, "date": str(quote.day)} for quote in view.from_journal],
        "also_in": [document.title for document in view.also_in],
        "links": [
            {"page": link.other.title, "relation": link.edge.relation.label, "backlink": link.is_backlink}
            for link in view.links
        ],
        "patches": [
            {
                "trigger": patch.trigger.lower(),
                "source_id": patch.source_id,
                "before": patch.before_hash,
                "after": patch.after_hash,
            }
            for patch, _ in view.history
        ],
    }


def _view_text(view: PageView) -> str:
    page = view.page
    lines = [f"{page.title} ({page.kind.lower()})"]
    if view.summary:
        lines.append(f"By a model: {view.summary}")
    if page.notes:
        lines.append(f"Your notes: {page.notes}")
    for number, quote in enumerate(view.quoted.values(), 1):
        lines.append(f"[{number}] “{quote.text}” ({quote.where})")
    if view.also_in:
        lines.append(f"Also in: {'; '.join(document.text for document in view.also_in)}")
    lines += [_link_text(link) for link in view.links]
    return "\n".join(lines)


def _link_text(link: PageLink) -> str:
    if link.is_backlink:
        return f"← {link.other.title}: {link.edge.relation.label}"
    return f"→ {link.edge.relation.label} {link.other.title}"
