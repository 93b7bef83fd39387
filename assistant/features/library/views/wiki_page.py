"""The pane that shows one page of the wiki."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from PySide6.QtWidgets import QDialog, QWidget

from assistant.base import wordings
from assistant.base.clock import moment_text
from assistant.base.text import count_text, one_line
from assistant.features.journal.evidence import JournalPlace
from assistant.features.library.quotes import Quote
from assistant.features.library.service import Library
from assistant.features.library.views.graph import Neighbours
from assistant.features.library.views.live import LibraryPart
from assistant.features.library.wiki.reading import PageLink, PageView
from assistant.features.library.wiki.tables import DocumentMention, JournalQuote, PageKind, Relation, WikiPage
from assistant.ui.live import words
from assistant.ui.settings.fields import choice
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_before, ask_for_text, lay_out, show_text_of
from assistant.ui.widgets.editing import Editable
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row
from assistant.ui.widgets.results import ResultRow

WARNING = "Your notes on it are deleted, and it is not compiled again. Its sources stay."
DOCUMENTS_AT_FIRST = 8
CHOOSABLE_KINDS = (PageKind.PERSON, PageKind.CONCEPT, PageKind.THEME)


class WikiPagePane(LibraryPart[PageView | None]):
    """Shows the page with `page_id`, and lets the user change its notes, claims and links."""

    def __init__(self, shell: Shell, library: Library, open_page: Callable[[int | None], object]) -> None:
        super().__init__(shell, library)
        self.page_id: int | None = None
        self._open_page = open_page
        self._wiki = library.wiki

    async def read(self) -> PageView | None:
        for page in await self._wiki.pages():
            if page.id == self.page_id:
                return await self._wiki.view(page.id)
        return None

    def parts(self, view: PageView | None) -> Iterable[QWidget]:
        if view is None:
            yield label("That page is no longer in the wiki.", "muted")
            return
        yield self._top(view)
        if view.summary:
            credit = label("Summed up by a model, from the quotes below.", "small")
            yield frame(column(words(view.summary), credit, gap=4))
        if view.claims or view.page.struck:
            yield self._claims(view)
        if view.from_journal:
            yield self._from_journal(view)
        if view.also_in:
            title = "Also in" if view.claims else "Where it comes up"
            yield _section(title, *self.some(title, view.also_in, self._document_row, DOCUMENTS_AT_FIRST))
        yield self._notes(view.page)
        yield self._neighbours(view)
        if links := [link for link in view.links if not link.is_backlink]:
            yield _section("Links", *self.some("Links", links, self._link_row))
        if backlinks := [link for link in view.links if link.is_backlink]:
            yield _section("Backlinks", *self.some("Backlinks", backlinks, self._link_row))

    def _top(self, view: PageView) -> QWidget:
        page = view.page
        title = words(page.title, "title")
        controls = (
            self._kind_box(page),
            Button("Rename the page", partial(self._ask_title, page), "icon", "pencil"),
            Button("History of the page", partial(self._show_history, view), "icon", "clock"),
            Button("Delete the page", partial(self._ask_to_delete, page), "icon", "trash"),
        )
        about = f"{count_text(page.documents, 'document')} in {count_text(len(page.sources), 'source')}"
        return frame(
            column(
                row(title, *controls, gap=4, grow=title),
                label(about if page.documents else "", "small"),
                gap=0,
            )
        )

    def _kind_box(self, page: WikiPage) -> QWidget:
        def change_kind(index: int) -> None:
            self.act(self._wiki.edit(page.id, kind=CHOOSABLE_KINDS[index]))

        if page.kind is PageKind.BRIEF:
            return label("Brief", "muted")
        box = choice("Kind of page", (kind.capitalize() for kind in CHOOSABLE_KINDS))
        box.setCurrentIndex(CHOOSABLE_KINDS.index(page.kind))
        box.activated.connect(change_kind)
        return box

    def _ask_title(self, page: WikiPage) -> None:
        def rename(title: str) -> None:
            self.act(self._wiki.edit(page.id, title=title))

        ask_for_text(self.window(), "Rename the page", "", "Rename", rename, page.title)

    def _show_history(self, view: PageView) -> None:
        lines = [f"{moment_text(patch.created_at)}: {text}" for patch, text in view.history]
        show_text_of(self.window(), "History", "\n".join(lines))

    def _ask_to_delete(self, page: WikiPage) -> None:
        def delete() -> None:
            self.act(self._wiki.delete(page.id), lambda _: self._open_page(None))

        ask_before(self.window(), "Delete this page?", WARNING, "Delete", delete)

    def _notes(self, page: WikiPage) -> QWidget:
        def save(text: str, saved: Callable[[], object]) -> None:
            self.act(self._wiki.edit(page.id, notes=text), lambda _: saved())

        notes = Editable("Your notes", page.notes, save, "None so far.")
        return _section("Your notes", notes, beside=[Button("Edit", notes.edit, "link", "pencil")])

    def _claims(self, view: PageView) -> QWidget:
        page = view.page

        def bring_back() -> None:
            self.act(self._wiki.unstrike(page.id))

        buttons = []
        if page.struck and page.kind is not PageKind.BRIEF:
            buttons.append(Button(f"Bring back {len(page.struck)}", bring_back, "quiet"))
        rows = [
            self._claim_row(number, claim_id, quote)
            for number, (claim_id, quote) in enumerate(view.claims.items(), 1)
        ]
        return _section("What your sources say", *rows, beside=buttons)

    def _claim_row(self, number: int, claim_id: int, quote: Quote) -> QWidget:
        def strike() -> None:
            self.act(self._wiki.strike(claim_id))

        show_passage = partial(self.show_passage, quote.passage.id)
        line = ResultRow("file", f"[{number}] {quote.where}", quote.text, show_passage)
        return frame(row(line, Button(f"Remove claim {number}", strike, "icon", "close"), gap=0, grow=line))

    def _from_journal(self, view: PageView) -> QWidget:
        def quote_row(number: int, quote: JournalQuote) -> QWidget:
            def strike() -> None:
                self.act(self._wiki.strike_from_journal(view.page.id, quote.text))

            open_entry = partial(self.shell.open_page, "journal", JournalPlace(quote.day, quote.entry_id))
            line = ResultRow("book", f"[{number}] {quote.where}", quote.text, open_entry)
            return frame(
                row(line, Button(f"Remove quote {number}", strike, "icon", "close"), gap=0, grow=line)
            )

        numbered = enumerate(view.from_journal, len(view.claims) + 1)
        return _section("In your journal", *(quote_row(number, quote) for number, quote in numbered))

    def _document_row(self, document: DocumentMention) -> QWidget:
        title = Button(
            one_line(document.title, 70), partial(self.show_passage, document.passage_id), "link", "file"
        )
        return frame(row(title, label(_in_words(document.field), "small", wrap=False), STRETCH, gap=4))

    def _neighbours(self, view: PageView) -> QWidget:
        def choose_link() -> None:
            self.act(self._wiki.pages(), partial(self._ask_link, view.page))

        add = Button("Link to…", choose_link, "link", "plus")
        if not view.links:
            return frame(row(add, STRETCH))
        return _section("Neighbours", Neighbours(view.page.title, view.links, self._open_page), beside=[add])

    def _link_row(self, link: PageLink) -> QWidget:
        def unlink() -> None:
            self.act(self._wiki.link(link.edge.from_id, link.edge.to_id, None))

        name = one_line(link.other.title, 60)
        relation = link.edge.relation.label
        other = Button(name, partial(self._open_page, link.other.id), "link")
        if link.is_backlink:
            phrase = [other, label(f"{relation} this", "small", wrap=False)]
        else:
            phrase = [label(relation, "small", wrap=False), other]
        return frame(row(*phrase, STRETCH, Button(f"Unlink {name}", unlink, "icon", "close"), gap=0))

    def _ask_link(self, page: WikiPage, pages: Sequence[WikiPage]) -> None:
        others = [other for other in pages if other.id != page.id]
        if not others:
            self.notice.inform("There is no other page yet.")
            return
        relations = list(Relation)
        dialog = QDialog(self.window())
        relation_box = choice("Kind of link", (relation.label for relation in relations))
        page_box = choice("Page", (one_line(other.title, 44) for other in others))

        def link() -> None:
            chosen = others[page_box.currentIndex()]
            self.act(self._wiki.link(page.id, chosen.id, relations[relation_box.currentIndex()]))

        buttons = (Button("Cancel", dialog.reject), Button("Link", dialog.accept, "primary"))
        about = one_line(page.title, 100)
        lay_out(dialog, "Link to another page", about, *buttons, content=[relation_box, page_box])
        dialog.accepted.connect(link)
        dialog.open()


def _section(title: str, *parts: QWidget, beside: Sequence[Button] = ()) -> QWidget:
    top = row(label(title, "heading", wrap=False), STRETCH, *beside)
    return frame(column(top, *parts, gap=4))


def _in_words(field: str) -> str:
    """The name of a note's property, spelt out."""
    return wordings.table("library_topics", "short_properties").get(field, field.replace("_", " "))
