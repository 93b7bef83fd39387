"""The pane with the wiki's suggested links and findings."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QWidget

from assistant.base.text import one_line
from assistant.features.library.service import Library
from assistant.features.library.views.live import LibraryPart
from assistant.features.library.wiki.lint import WikiFinding
from assistant.features.library.wiki.reading import SuggestedLink
from assistant.features.library.wiki.tables import Relation
from assistant.ui.live import card, words
from assistant.ui.settings.fields import choice
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.layout import column, frame, label, row

ABOUT = (
    "A person or a topic gets a page once it recurs in your sources, or in them and your journal. "
    "Suggested links, and what may mislead, wait here."
)
ToReview = tuple[list[SuggestedLink], list[WikiFinding]]


class WikiReviewPane(LibraryPart[ToReview]):
    """Lists what waits for the user's decision, with a card for each kind."""

    def __init__(self, shell: Shell, library: Library, open_page: Callable[[int | None], object]) -> None:
        super().__init__(shell, library)
        self._open_page = open_page
        self._wiki = library.wiki

    async def read(self) -> ToReview:
        return await self._wiki.suggestions(), await self._wiki.findings()

    def parts(self, to_review: ToReview) -> Iterable[QWidget]:
        suggestions, findings = to_review
        if not suggestions and not findings:
            yield empty_state("graph", "Nothing to review", label(ABOUT, "muted"))
        for flaw, of_this_kind in groupby(findings, lambda finding: finding.row.kind):
            yield card(label(flaw.heading, "heading"), *map(self._finding_row, of_this_kind))
        if suggestions:
            yield card(label("Suggested links", "heading"), *map(self._suggestion_row, suggestions))

    def _suggestion_row(self, suggestion: SuggestedLink) -> QWidget:
        shared, one, other = suggestion
        relations = list(Relation)
        relation_box = choice("Kind of link", (relation.label for relation in relations))

        def accept() -> None:
            self.act(self._wiki.link(one.id, other.id, relations[relation_box.currentIndex()]))

        def reject() -> None:
            self.act(self._wiki.link(one.id, other.id, None))

        name = f"{one_line(one.title, 40)} and {one_line(other.title, 40)}"
        text = column(words(name, "strong"), words(f"They meet in {shared} documents.", "small"), gap=0)
        buttons = (
            Button(f"Link {name}", accept, "icon", "check"),
            Button(f"Do not link {name}", reject, "icon", "close"),
        )
        return frame(row(text, relation_box, *buttons, grow=text))

    def _finding_row(self, finding: WikiFinding) -> QWidget:
        def dismiss() -> None:
            self.act(self._wiki.dismiss(finding.row.id))

        text = column(words(finding.subject, "strong"), words(finding.text, "small"), gap=0)
        buttons = (
            self._next_step(finding),
            Button(f"Dismiss: {one_line(finding.subject, 40)}", dismiss, "icon", "close"),
        )
        return frame(row(text, *buttons, grow=text))

    def _next_step(self, finding: WikiFinding) -> Button:
        if page_id := finding.row.page_id:
            return Button("Open", partial(self._open_page, page_id), "link")
        return Button("Open", partial(self.shell.open_page, "memory", finding.row.memory_id), "link")
