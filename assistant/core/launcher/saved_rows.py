"""Entries, notes, memories and chats as rows. They are found by their words, which takes no model."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from assistant.base.clock import day_and_month, now
from assistant.base.text import one_line
from assistant.core.launcher.matching import fit_of, words_of
from assistant.core.launcher.ordering import ABOVE_ASK_FROM, SHOWN_FROM, is_a_sentence
from assistant.core.launcher.rows import Copy, Keys, Row, RowAction, Show
from assistant.core.search.items import Hit
from assistant.core.search.service import Search

MOST = 4
FEWEST_LETTERS = 3
LONGEST_NAME_WORDS = 2  # more are likelier a request than a search
BY_TITLE = 0.9  # times the title's fit
LONGEST_TITLE = 120


class SavedRows:
    """Searches the sources that make no rows of their own."""

    def __init__(self, search: Search) -> None:
        self._search = search
        self._may_be_behind = True

    async def recall(self, _keys: Sequence[str]) -> list[Row]:
        """It is called whenever the box is empty, and so the next search first indexes what is new."""
        self._may_be_behind = True
        return []

    async def search(self, text: str) -> list[Row]:
        if is_a_sentence(text) or (len(text) < FEWEST_LETTERS and text.isascii()):
            return []
        if self._may_be_behind:
            self._may_be_behind = False
            await self._search.index_words()
        kinds = [
            kind for kind, source in self._search.sources.items() if source.has_rows and not source.is_a_log
        ]
        return [_row_of(hit, text) for hit in await self._search.as_typed(text, kinds, MOST)]


def _row_of(hit: Hit, text: str) -> Row:
    item = hit.item
    typed = words_of(text)
    # To type a question again is to ask it again, and not to look for its chat.
    is_sought = len(typed) <= LONGEST_NAME_WORDS and not (
        hit.source.holds_chats and _was_asked_as(item.text, text)
    )
    by_words = ABOVE_ASK_FROM if is_sought else SHOWN_FROM
    day = day_and_month(item.time.date(), with_year=item.time.year != now().astimezone().year)
    actions = (
        RowAction("Open", Show(partial(_open, hit))),
        RowAction("Copy", Copy(item.text), Keys.COPY),
    )
    return Row(
        hit.source.kind,
        item.title or str(item.thread if hit.source.holds_chats else hit.ref_id),
        one_line(item.title or hit.excerpt, LONGEST_TITLE),
        hit.source.icon,
        actions,
        detail=hit.excerpt if item.title else "",
        kind_label=f"{hit.source.label} · {day}",
        fit=max(by_words, BY_TITLE * fit_of(typed, words_of(item.title))),
    )


def _was_asked_as(chat: str, text: str) -> bool:
    return words_of(chat.partition("\n")[0]) == words_of(text)


def _open(hit: Hit, shell: Any) -> None:
    hit.source.open(shell, hit.ref_id)
