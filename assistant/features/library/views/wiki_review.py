"""Suggested links and findings, which wait for the user."""

from collections.abc import Callable, Iterable
from functools import partial
from itertools import groupby

from PySide6.QtWidgets import QWidget

from assistant.base.text import one_line
from assistant.features.library.service import Library
from assistant.features.library.views.live import LibraryPart
from assistant.features.library.wiki.lint import TITLES, Finding
from assistant.features.library.wiki.tables import Page, Relation, Suggestion
from assistant.ui.live import card, words
from assistant.ui.settings.fields import choice
from assistant.ui.shell import Shell
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.layout import column, frame, label, row

SHOWN = 4
ABOUT = (
    "A person or a topic gets a page once two notes link to it, or once it recurs in your sources on "
    "different "
    "days. Suggested links, and what seems amiss, wait here."
)
Suggested = tuple[Suggestion, Page, Page]
Found = tuple[list[Suggested], list[Finding]]


class Review(LibraryPart[Found]):
    def __init__(self, shell: Shell, library: Library, open_page: Callable[[int | None], object]) -> None:
        super().__init__(shell, library)
        self._open, self._wiki = open_page, library.wiki

    async def read(self) -> Found:
        return await self._wiki.suggestions(), await self._wiki.findings()

    def parts(self, found: Found) -> Iterable[QWidget]:
        suggestions, findings = found
        if not (suggestions or findings):
            yield empty_state("graph", "Nothing to review", label(ABOUT, "muted"))
        if suggestions:
            yield card(
                label("Suggested links", "heading"), *self.some("links", suggestions, self._suggestion, SHOWN)
            )
        for flaw, own in groupby(findings, lambda it: it.row.kind):
            yield card(label(TITLES[flaw], "heading"), *self.some(flaw, list(own), self._finding, SHOWN))

    def _suggestion(self, suggested: Suggested) -> QWidget:
        suggestion, one, other = suggested
        name, how = (
            f"{one_line(one.title, 40)} and {one_line(other.title, 40)}",
            choice("Kind of link", (it.label for it in Relation)),
        )
        text = column(
            words(name, "strong"), words(f"They meet in {suggestion.shared} documents.", "small"), gap=0
        )
        accept = Button(
            f"Link {name}",
            lambda: self.act(self._wiki.link(one.id, other.id, list(Relation)[how.currentIndex()])),
            "icon",
            "check",
        )
        reject = Button(
            f"Do not link {name}", lambda: self.act(self._wiki.link(one.id, other.id, None)), "icon", "close"
        )
        return frame(row(text, how, accept, reject, grow=text))

    def _finding(self, finding: Finding) -> QWidget:
        found, text = (
            finding.row,
            column(words(finding.subject, "strong"), words(finding.text, "small"), gap=0),
        )
        if found.page_id:
            step = Button("Open", partial(self._open, found.page_id), "link")
        elif found.memory_id:
            step = Button("Open", partial(self.shell.open_page, "memory", found.memory_id), "link")
        else:
            step = Button(
                "Make the page", lambda: self.act(self._wiki.create(finding.subject), self._open), "link"
            )
        dismiss = Button(
            f"Dismiss: {one_line(finding.subject, 40)}",
            lambda: self.act(self._wiki.dismiss(found.id)),
            "icon",
            "close",
        )
        return frame(row(text, step, dismiss, grow=text))
