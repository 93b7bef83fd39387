"""The Briefs tab, and a brief's card on the Today page."""

from collections.abc import Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from assistant.base.text import one_line
from assistant.features.library.briefs.tables import BriefStatus
from assistant.features.library.briefs.wording import LINES_SHOWN, BriefView, CardView, voice_of
from assistant.features.library.quotes import Quote
from assistant.features.library.views.live import LibraryPart
from assistant.ui.chat.chips import chip
from assistant.ui.live import card, words
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.flow import Flow
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row
from assistant.ui.widgets.results import ResultRow

SHOWN_AT_FIRST = 8
LABEL_WIDTH = 72
ABOUT = (
    "When several new items tell one story, or one fits what you care about, it is summed up here with its "
    "sources."
)


class BriefsTab(LibraryPart[list[BriefView]]):
    """Lists the briefs that wait to be filed or dismissed."""

    async def read(self) -> list[BriefView]:
        return await self.library.briefs.drafts()

    def parts(self, views: list[BriefView]) -> Iterable[QWidget]:
        if not views:
            follow = Button("Follow a feed", partial(self.shell.open_page, "library", "Feeds"), "primary")
            return [empty_state("list", "No brief is waiting", label(ABOUT, "muted"), follow)]
        return self.some("briefs", views, self._brief_card, SHOWN_AT_FIRST)

    def _brief_card(self, view: BriefView) -> QWidget:
        about = " · ".join([view.why_now, *view.warnings])
        top = column(words(view.title, "heading"), words(about, "small"), gap=2)
        if view.synthesis:
            top.addWidget(_by_a_model(view.synthesis))
        lines = column(*map(self._quote_row, view.lines[:LINES_SHOWN]), gap=0)
        anchors = [self._anchors(view)] if view.anchors else []
        return card(top, lines, *_angles(view), *anchors, _choices(self, view), gap=8)

    def _quote_row(self, quote: Quote) -> QWidget:
        title = f"{voice_of(quote)} · {one_line(quote.document.title, 70)}"
        return ResultRow("file", title, quote.text, partial(self.show_passage, quote.passage.id))

    def _anchors(self, view: BriefView) -> QWidget:
        chips = Flow()
        for page in view.anchors:
            name = one_line(page.title, 40)
            open_page = partial(self.shell.open_page, "library", page.id)
            chips.addWidget(chip(name, name, "graph", open_page, None))
        return frame(chips)


def today_card(tab: LibraryPart[Any], view: CardView) -> QWidget:
    """One of the day's picks, with its reasons."""
    brief = view.brief
    lead = brief.lines[0]

    def read() -> None:
        tab.show_passage(lead.passage.id)
        tab.act(tab.library.briefs.open(brief.brief.id))

    about = " · ".join([brief.who, brief.why_now, *brief.warnings])
    top = column(words(brief.title, "heading"), words(about, "small"), gap=2)
    if brief.synthesis:
        top.addWidget(_by_a_model(brief.synthesis))
    elif lead.text != brief.title:
        top.addWidget(words(f"“{lead.text}”"))
    reasons = [_labelled("Why you", view.why_you), *_angles(brief)]
    buttons = (
        Button("Read", read, "link", "file"),
        Button("The brief", partial(tab.shell.open_page, "library", "Briefs"), "link", "list"),
    )
    return card(top, column(*reasons, gap=6), _choices(tab, brief, *buttons))


def _by_a_model(text: str) -> QWidget:
    synthesis = words(text)
    synthesis.setToolTip("Summed up by a model")
    return synthesis


def _angles(view: BriefView) -> list[QLayout]:
    return [_labelled("Angles", "\n".join(view.angles))] if view.angles else []


def _labelled(name: str, text: str) -> QLayout:
    heading = label(name, "muted", wrap=False)
    heading.setFixedWidth(LABEL_WIDTH)
    body = words(text)
    return row(column(heading, STRETCH), body, grow=body)


def _choices(tab: LibraryPart[Any], view: BriefView, *first: Button) -> QLayout:
    """The row of buttons under a brief or its card."""
    brief_id = view.brief.id
    return row(
        *first,
        Button("Start a draft", partial(_start_draft, tab, brief_id), "link", "pencil"),
        Button("File in the wiki", partial(_file, tab, brief_id), "link", "archive"),
        STRETCH,
        Button("Dismiss", partial(_dismiss, tab, brief_id), "quiet", "close"),
    )


def _start_draft(tab: LibraryPart[Any], brief_id: int) -> None:
    tab.act(tab.library.briefs.outline(brief_id), partial(tab.shell.open_page, "drafts"))


def _file(tab: LibraryPart[Any], brief_id: int) -> None:
    def offer_page(page_id: int | None) -> None:
        open_page = Button("Open", partial(tab.shell.open_page, "library", page_id))
        tab.notice.inform("Filed in the wiki.", open_page)

    tab.act(tab.library.briefs.decide(brief_id, BriefStatus.FILED), offer_page)


def _dismiss(tab: LibraryPart[Any], brief_id: int) -> None:
    def undo() -> None:
        tab.act(tab.library.briefs.decide(brief_id, BriefStatus.DRAFT), lambda _: tab.notice.dismiss())

    def offer_undo(_: object) -> None:
        tab.notice.inform("Dismissed. You will see less like it.", Button("Undo", undo))

    tab.act(tab.library.briefs.decide(brief_id, BriefStatus.DISMISSED), offer_undo)
