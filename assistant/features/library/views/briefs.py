from collections.abc import Iterable
from functools import partial
from typing import Any

from PySide6.QtWidgets import QLayout, QWidget

from assistant.base.text import one_line
from assistant.features.library.briefs.tables import Status
from assistant.features.library.briefs.wording import LINES_SHOWN, BriefView, CardView, voice_of
from assistant.features.library.views.live import LibraryPart
from assistant.features.library.views.reader import open_passage
from assistant.ui.chat.chips import chip
from assistant.ui.live import card, words
from assistant.ui.widgets.controls import Button, empty_state
from assistant.ui.widgets.flow import Flow
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row
from assistant.ui.widgets.results import ResultRow

ABOUT = (
    "When several new items tell one story, or one fits what you care about, it is summed up here with its "
    "sources."
)


def _choices(tab: LibraryPart[Any], view: BriefView, *first: Button) -> QLayout:
    briefs, brief_id = tab.library.briefs, view.brief.id

    def filed(page_id: int | None) -> None:
        tab.notice.inform(
            "Filed in the wiki.", Button("Open", lambda: tab.shell.open_page("library", page_id))
        )

    def dismissed(_: object) -> None:
        undo = Button(
            "Undo", lambda: tab.act(briefs.decide(brief_id, Status.DRAFT), lambda _: tab.notice.dismiss())
        )
        tab.notice.inform("Dismissed. You will see less like it.", undo)

    return row(
        *first,
        Button(
            "Start a draft",
            lambda: tab.act(briefs.outline(brief_id), partial(tab.shell.open_page, "drafts")),
            "link",
            "pencil",
        ),
        Button(
            "File in the wiki",
            lambda: tab.act(briefs.decide(brief_id, Status.FILED), filed),
            "link",
            "archive",
        ),
        STRETCH,
        Button(
            "Dismiss", lambda: tab.act(briefs.decide(brief_id, Status.DISMISSED), dismissed), "quiet", "close"
        ),
    )


def brief_card(tab: LibraryPart[Any], view: BriefView) -> QWidget:
    lines = [
        ResultRow(
            "file",
            f"{voice_of(it)} · {one_line(it.document.title, 70)}",
            it.text,
            partial(open_passage, tab.shell, it.passage.id),
        )
        for it in view.lines[:LINES_SHOWN]
    ]
    anchors = Flow()
    for page in view.anchors:
        name = one_line(page.title, 40)
        anchors.addWidget(chip(name, name, "graph", partial(tab.shell.open_page, "library", page.id), None))
    top = column(
        words(view.title, "heading"), words(" · ".join([view.why_now, *view.warnings]), "small"), gap=2
    )
    return card(
        top, column(*lines, gap=0), *([frame(anchors)] if view.anchors else []), _choices(tab, view), gap=8
    )


def today_card(tab: LibraryPart[Any], view: CardView) -> QWidget:
    def part(name: str, text: str) -> QLayout:
        heading, said = label(name, "muted", wrap=False), words(text)
        heading.setFixedWidth(112)
        return row(column(heading, STRETCH), said, grow=said)

    lead = view.brief.lines[0]
    read = Button("Read", partial(open_passage, tab.shell, lead.passage.id), "link", "file")
    read.clicked.connect(lambda: tab.act(tab.library.briefs.open(view.card.brief_id)))
    brief = Button("The brief", partial(tab.shell.open_page, "library", "Briefs"), "link", "list")
    top = column(
        words(view.brief.title, "heading"),
        *([words(lead.text, "muted")] if lead.text != view.brief.title else []),
        *(words(each, "small") for each in view.brief.warnings),
        gap=4,
    )
    return card(
        top,
        column(*(part(*each) for each in view.parts.items()), gap=6),
        _choices(tab, view.brief, read, brief),
    )


class BriefsTab(LibraryPart[list[BriefView]]):
    async def read(self) -> list[BriefView]:
        return await self.library.briefs.drafts()

    def parts(self, found: list[BriefView]) -> Iterable[QWidget]:
        follow = Button("Follow a feed", partial(self.shell.open_page, "library", "Feeds"), "primary")
        return self.some("briefs", found, partial(brief_card, self), 8) or [
            empty_state("list", "No brief is waiting", label(ABOUT, "muted"), follow)
        ]
