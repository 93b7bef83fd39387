"""The card with the action items that wait, on the Sources tab and the Today page."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from assistant.base.clock import local_time, short_date
from assistant.base.text import one_line
from assistant.features.library.actions import ActionOffer
from assistant.features.library.views.live import LibraryPart
from assistant.ui.live import card, words
from assistant.ui.widgets.controls import Button
from assistant.ui.widgets.dialogs import ask_for_text
from assistant.ui.widgets.layout import STRETCH, column, frame, label, row

SHOWN_AT_FIRST = 5


def action_card(tab: LibraryPart[Any], offers: list[ActionOffer]) -> QWidget:
    dismiss_all = Button("Dismiss all", partial(_dismiss, tab, offers), "quiet")
    top = row(label("Action items", "heading"), STRETCH, dismiss_all)
    return card(top, *tab.some("actions", offers, partial(_offer_row, tab), SHOWN_AT_FIRST))


def _offer_row(tab: LibraryPart[Any], offer: ActionOffer) -> QWidget:
    name = one_line(offer.words, 40)
    said_on = short_date(local_time(offer.document.dated_at).date())  # which "tomorrow" in it counts from
    text = column(words(offer.words), words(f"{offer.document.title} · {said_on}", "small"), gap=0)
    buttons = [Button("Remind me…", partial(_ask_when, tab, offer), "link", "bell")]
    if passage_id := offer.item.passage_id:
        buttons.append(Button(f"Show where: {name}", partial(tab.show_passage, passage_id), "icon", "file"))
    buttons.append(Button(f"Dismiss: {name}", partial(_dismiss, tab, [offer]), "icon", "close"))
    return frame(row(text, *buttons, grow=text))


def _ask_when(tab: LibraryPart[Any], offer: ActionOffer) -> None:
    def remind(when: str) -> None:
        tab.act(tab.library.actions.remind(offer, when), tab.notice.confirm)

    ask_for_text(tab.window(), "When?", one_line(offer.words, 200), "Remind me", remind, offer.when)


def _dismiss(tab: LibraryPart[Any], offers: list[ActionOffer]) -> None:
    def undo() -> None:
        tab.act(tab.library.actions.answer(offers, is_undo=True), lambda _: tab.notice.dismiss())

    def offer_undo(_: object) -> None:
        tab.notice.inform("Dismissed.", Button("Undo", undo))

    tab.act(tab.library.actions.answer(offers), offer_undo)
