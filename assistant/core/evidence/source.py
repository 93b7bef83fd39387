"""The one way for a feature to offer what it holds: to Search, and to a turn."""

from collections.abc import Awaitable, Callable, Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Any

from msgspec import Struct
from sqlalchemy.orm import Session

from assistant.base.categories import Category
from assistant.core.evidence.citation import Citation


class Item(Struct, frozen=True):
    """One stored thing, as Search indexes and shows it."""

    text: str
    time: datetime  # with the offset of its own day
    categories: frozenset[Category]
    title: str = ""
    thread: int | None = None  # items that follow each other in one are neighbours
    # The kind and the days of the items that it sums up. Below one of them, it would only repeat it.
    sums_up: frozenset[tuple[str, date]] = frozenset()
    label: str = ""  # in a citation, where its kind and its day would not tell it from another
    # Where not all of its text may answer a question: what may, and what may if its source is named.
    evidence: str | None = None
    evidence_if_named: str | None = None
    trust: float = 0  # above or below zero, it comes before or after others that fit as well


class EvidenceSource(Struct, frozen=True):
    """One kind of a feature's items. Search finds them, an answer cites them, and a click opens them.

    Triggers on its table, made by a migration, tell the index of each change under `kind`.
    """

    kind: str
    label: str
    icon: str
    load: Callable[[Session, Sequence[int]], Mapping[int, Item]]  # leaves out what is not to be found
    open: Callable[[Any, int], object]  # given the windows' `Shell`, on Qt's thread
    weight: float = 1  # of its items' scores
    called: str = ""  # the words by which a question names it, as in "according to my notes"
    has_rows: bool = True  # below the overlay's box. A feature that makes its own has none of these.
    tells_of_days: bool = False  # so a question about a period is answered from it
    holds_chats: bool = False  # each of which is one thread
    # Of what the user did. It is found by its words alone, and answers only questions about their past.
    is_a_log: bool = False
    # Each id above the given one, with each of its tags.
    tags: Callable[[Session, int], Iterable[tuple[int, str]]] | None = None
    # Gives what the user wants heeded in any answer on a subject, such as an allergy.
    recall: Callable[[str], Awaitable[Sequence[Citation]]] | None = None
    # Told the index's ids of each batch of items, of any kind, whose meaning has been indexed.
    on_embedded: Callable[[list[str]], Awaitable[None]] | None = None
