from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from assistant.base.text import one_line
from assistant.features.library.actions import Offer
from assistant.features.library.views.live import LibraryPart
from assistant.features.library.views.reader import open_passage
from assistant.ui.live import card, words
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_for_text
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row

SHOWN = 5


def action_card(tab: LibraryPart[Any], offers: list[Offer]) -> QWidget:
    actions = tab.library.actions

    def remind(offer: Offer) -> None:
        def at(when: str) -> None:
            tab.act(actions.remind(offer, when), tab.notice.confirm)

        ask_for_text(tab.window(), "When?", one_line(offer.words, 200), "Remind me", at, offer.when)

    def dismiss(some: list[Offer]) -> None:
        undo = Button(
            "Undo", lambda: tab.act(actions.answer(some, is_undo=True), lambda _: tab.notice.dismiss())
        )
        tab.act(actions.answer(some), lambda _: tab.notice.inform("Dismissed.", undo))

    def line(offer: Offer) -> QWidget:
        name, text = (
            one_line(offer.words, 40),
            column(words(offer.words), words(offer.document.title, "small"), gap=0),
        )
        buttons = [Button("Remind me…", partial(remind, offer), "link", "bell")]
        if passage_id := offer.item.passage_id:
            buttons.append(
                Button(f"Show where: {name}", partial(open_passage, tab.shell, passage_id), "icon", "file")
            )
        return frame(
            row(
                text,
                *buttons,
                Button(f"Dismiss: {name}", partial(dismiss, [offer]), "icon", "close"),
                grow=text,
            )
        )

    top = row(
        label("Action items", "heading"), STRETCH, Button("Dismiss all", partial(dismiss, offers), "quiet")
    )
    return card(top, *tab.some("actions", offers, line, SHOWN))
