"""One page of the wiki."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from assistant.base.clock import moment_text
from assistant.base.text import count_text, one_line
from assistant.features.library.service import Library
from assistant.features.library.views.graph import Neighbours
from assistant.features.library.views.live import LibraryPart
from assistant.features.library.views.reader import open_passage
from assistant.features.library.wiki.reading import Link, PageView
from assistant.features.library.wiki.tables import Page, PageKind, Relation
from assistant.ui.live import words
from assistant.ui.settings.fields import choice
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_before, ask_for_text, lay_out, show_text_of
from assistant.ui.widgets.editing import Editable
from assistant.ui.widgets.layout import STRETCH, Item, column, frame, label, row
from assistant.ui.widgets.results import ResultRow

WARNING = "Your notes on it are deleted, and it is not compiled again. Its sources stay."


def _section(title: str, *parts: Item, beside: Sequence[Button] = ()) -> QWidget:
    return frame(column(row(label(title, "heading", wrap=False), STRETCH, *beside), *parts, gap=4))


class WikiPage(LibraryPart[PageView | None]):
    def __init__(self, shell: Shell, library: Library, open_page: Callable[[int | None], object]) -> None:
        super().__init__(shell, library)
        self.page_id, self._open, self._wiki = 0, open_page, library.wiki

    async def read(self) -> PageView | None:
        is_there = any(each.id == self.page_id for each in await self._wiki.pages())
        return await self._wiki.view(self.page_id) if is_there else None

    def parts(self, view: PageView | None) -> Iterable[QWidget]:
        if view is None:
            yield label("That page is no longer in the wiki.", "muted")
            return
        page = view.page
        yield self._top(view)
        if view.summary:
            yield frame(
                column(
                    words(view.summary), label("Summed up by a model, from the claims below.", "small"), gap=4
                )
            )
        notes = Editable(
            "Your notes",
            page.notes,
            lambda text, saved: self.act(self._wiki.edit(page.id, notes=text), lambda _: saved()),
            "No compile ever changes what you write here.",
        )
        yield _section("Your notes", notes, beside=[Button("Edit", notes.edit, "link", "pencil")])
        back = (
            [
                Button(
                    f"Bring back {len(page.struck)}", lambda: self.act(self._wiki.unstrike(page.id)), "quiet"
                )
            ]
            if page.struck and page.kind is not PageKind.BRIEF
            else []
        )
        claims = [self._claim(view, number, each) for number, each in enumerate(view.claims, 1)]
        yield _section("What your sources say", *(claims or [label("Nothing so far.", "muted")]), beside=back)
        graph = (
            [Neighbours(page.title, view.links, self._open)]
            if view.links
            else [label("None so far.", "muted")]
        )
        add = Button(
            "Link to…", lambda: self.act(self._wiki.pages(), partial(self._ask_link, page)), "link", "plus"
        )
        yield _section("Neighbours", *graph, beside=[add])
        for title, is_back in (("Links", False), ("Backlinks", True)):
            if links := [each for each in view.links if each.is_backlink is is_back]:
                yield _section(title, *self.some(title, links, self._link))

    def _top(self, view: PageView) -> QWidget:
        page, title, kinds = (
            view.page,
            words(view.page.title, "title"),
            [it for it in PageKind if it is not PageKind.BRIEF],
        )
        history = "\n".join(f"{moment_text(it.created_at)}: {text}" for it, text in view.history)
        rename = partial(
            ask_for_text,
            self.window(),
            "Rename the page",
            "",
            "Rename",
            lambda it: self.act(self._wiki.edit(page.id, title=it)),
            page.title,
        )
        delete = partial(
            ask_before,
            self.window(),
            "Delete this page?",
            WARNING,
            "Delete",
            lambda: self.act(self._wiki.delete(page.id), lambda _: self._open(None)),
        )
        kind: QWidget = label("Brief", "muted")
        if page.kind in kinds:
            kind = box = choice("Kind of page", (each.capitalize() for each in kinds))
            box.setCurrentIndex(kinds.index(page.kind))
            box.activated.connect(lambda at: self.act(self._wiki.edit(page.id, kind=kinds[at])))
        buttons = (
            Button("Rename the page", rename, "icon", "pencil"),
            Button(
                "History of the page",
                lambda: show_text_of(self.window(), "History", history),
                "icon",
                "clock",
            ),
            Button("Delete the page", delete, "icon", "trash"),
        )
        about = f"{count_text(page.documents, 'document')} in {count_text(len(page.sources), 'source')}"
        return frame(column(row(title, kind, *buttons, gap=4, grow=title), label(about, "small"), gap=0))

    def _claim(self, view: PageView, number: int, claim_id: int) -> QWidget:
        quote = view.claims[claim_id]
        line = ResultRow(
            "file",
            f"[{number}] {quote.where}",
            quote.text,
            partial(open_passage, self.shell, quote.passage.id),
        )
        strike = Button(
            f"Remove claim {number}", lambda: self.act(self._wiki.strike(claim_id)), "icon", "close"
        )
        return frame(row(line, strike, gap=0, grow=line))

    def _link(self, link: Link) -> QWidget:
        name, edge = one_line(link.other.title, 60), link.edge
        other, how = (
            Button(name, partial(self._open, link.other.id), "link"),
            label(edge.relation.label, "small", wrap=False),
        )
        unlink = Button(
            f"Unlink {name}",
            lambda: self.act(self._wiki.link(edge.from_id, edge.to_id, None)),
            "icon",
            "close",
        )
        how.setText(how.text() + " this" * link.is_backlink)
        return frame(row(*((other, how) if link.is_backlink else (how, other)), STRETCH, unlink, gap=0))

    def _ask_link(self, page: Page, pages: Sequence[Page]) -> None:
        if not (others := [each for each in pages if each.id != page.id]):
            self.notice.inform("There is no other page yet.")
            return
        dialog = QDialog(self.window())
        how, to = (
            choice("Kind of link", (it.label for it in Relation)),
            choice("Page", (one_line(it.title, 44) for it in others)),
        )
        buttons = Button("Cancel", dialog.reject), Button("Link", dialog.accept, "primary")
        lay_out(dialog, "Link to another page", one_line(page.title, 100), *buttons, content=[how, to])
        dialog.accepted.connect(
            lambda: self.act(
                self._wiki.link(page.id, others[to.currentIndex()].id, list(Relation)[how.currentIndex()])
            )
        )
        dialog.open()
