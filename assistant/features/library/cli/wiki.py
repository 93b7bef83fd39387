from argparse import Namespace
from pathlib import Path

from assistant.base.errors import InvalidInput
from assistant.base.text import count_text
from assistant.core.core import Core
from assistant.features.library.quotes import Quote
from assistant.features.library.service import Library
from assistant.features.library.wiki.lint import TITLES
from assistant.features.library.wiki.service import MAX_NOTES
from assistant.features.library.wiki.study import study
from assistant.features.library.wiki.tables import Page
from assistant.terminal import output


def quoted(quote: Quote) -> dict[str, object]:
    return {"text": quote.text, "where": quote.where, "source": quote.source.title, "url": quote.document.url}


def _record(page: Page) -> dict[str, object]:
    return {
        "title": page.title,
        "kind": page.kind.lower(),
        "documents": page.documents,
        "hash": page.content_hash,
    }


async def list_pages(core: Core, arguments: Namespace) -> None:
    pages = await core.service(Library).wiki.pages()
    output.table(
        arguments,
        [(_record(it), (it.title, it.kind.lower(), count_text(it.documents, "document"))) for it in pages],
    )
    if not pages:
        output.note("The wiki has no page yet. `assistant wiki compile` goes through new sources.")


async def show(core: Core, arguments: Namespace) -> None:
    wiki = core.service(Library).wiki
    view = await wiki.view((await wiki.named(" ".join(arguments.title))).id)
    record = {
        "summary": view.summary,
        "notes": view.page.notes,
        "claims": [quoted(each) for each in view.claims.values()],
        "links": [
            {"page": it.other.title, "relation": it.edge.relation.label, "backlink": it.is_backlink}
            for it in view.links
        ],
        "patches": [
            {
                "trigger": it.trigger.lower(),
                "source_id": it.source_id,
                "before": it.before_hash,
                "after": it.after_hash,
            }
            for it, _ in view.history
        ],
    }
    lines = [
        f"{view.page.title} ({view.page.kind.lower()})",
        view.summary and f"By a model: {view.summary}",
        view.page.notes and f"Your notes: {view.page.notes}",
        *(f"[{number}] “{it.text}” ({it.where})" for number, it in enumerate(view.claims.values(), 1)),
        *(
            f"← {it.other.title}: {it.edge.relation.label}"
            if it.is_backlink
            else f"→ {it.edge.relation.label} {it.other.title}"
            for it in view.links
        ),
    ]
    output.result(arguments, _record(view.page) | record, "\n".join(filter(None, lines)))


async def note(core: Core, arguments: Namespace) -> None:
    page = await (wiki := core.service(Library).wiki).named(" ".join(arguments.title))
    if not (text := output.read_input(4 * MAX_NOTES)).strip():
        raise InvalidInput("Standard input was empty, so the notes stay as they are.")
    await wiki.edit(page.id, notes=text)
    if page.notes and page.notes not in text:
        output.note(f"These notes were replaced:\n{page.notes}")
    output.result(arguments, {"title": page.title}, "Saved.")


async def compile_now(core: Core, arguments: Namespace) -> None:
    library = core.service(Library)
    async with core.jobs.alone():
        await study(core, library.runs)
        changed = await library.wiki.compile()
        await library.wiki.lint()
    output.result(arguments, {"changed": changed}, f"{count_text(changed, 'page')} changed.")


async def lint(core: Core, arguments: Namespace) -> None:
    await (wiki := core.service(Library).wiki).lint()
    found = [(it.row.kind.lower(), TITLES[it.row.kind], it.subject, it.text) for it in await wiki.findings()]
    found += [
        (
            "suggested_link",
            "Suggested links",
            f"{one.title} and {other.title}",
            f"They meet in {it.shared} documents.",
        )
        for it, one, other in await wiki.suggestions()
    ]
    for kind, title, subject, text in found:
        output.result(
            arguments, {"kind": kind, "subject": subject, "text": text}, f"{title} · {subject}: {text}"
        )
    if not found:
        output.note("Nothing seems amiss.")


async def export(core: Core, arguments: Namespace) -> None:
    count = await core.service(Library).wiki.export(folder := Path(arguments.folder))
    output.result(
        arguments,
        {"folder": str(folder), "files": count},
        f"{count_text(count, 'page')} written to {folder}.",
    )
