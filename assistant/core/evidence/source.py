"""The one way for a feature to offer what it holds: to Search, and to a turn."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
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


class Inquiry(Struct, frozen=True):
    """A question for which a turn looks for evidence."""

    question: str
    subject: str  # the question, after the one before it where it is a short follow-up
    has_model: bool  # without one, the evidence itself is shown as the answer


class Evidence(Struct, frozen=True):
    """What one source has found for a question."""

    passages: Sequence[Citation]
    # Outside text is numbered, set apart and kept from a weak model. The rest is what the user has told.
    is_outside_text: bool = False
    # These two count only for outside text:
    was_asked_for: bool = False  # the question names this source, so nothing else may answer it
    nothing: str = "Nothing in your sources fits that."  # is said where there are no passages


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
    # Asked for every question that is no command. Without it, the items reach a model only by a search.
    offer: Callable[[Inquiry], Awaitable[Evidence | None]] | None = None
    # Told the index's ids of each batch of items, of any kind, whose meaning has been indexed.
    on_embedded: Callable[[list[str]], Awaitable[None]] | None = None
