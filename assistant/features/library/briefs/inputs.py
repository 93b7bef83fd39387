"""The values that the ranking takes and gives. They pass to and from a worker."""

from typing import NamedTuple

import msgspec

GIST_CHARACTERS = 400


def gist_of(title: str, text: str) -> str:
    """The words by which an item is compared with others."""
    return f"{title}\n{text[:GIST_CHARACTERS]}"


class NewItem(msgspec.Struct):
    """A recent feed item, letter or article."""

    id: int  # its document's
    title: str
    passages: list[tuple[int, str]]  # the first few, each with its id
    voice: str  # its source and its author
    carriers: int  # how many feeds have it
    weight: float  # its source's
    age_days: float
    brief_id: int | None  # if it is in one already

    @property
    def gist(self) -> str:
        _, opening = self.passages[0]
        return gist_of(self.title, opening)


class Interest(msgspec.Struct):
    """Something that the user cares about: a memory, or a page of the wiki."""

    text: str
    memory_id: int | None = None
    page_id: int | None = None
    name: str = ""  # a page's title
    is_theme: bool = False
    is_a_person: bool = False
    is_sure: bool = True  # a memory may also be a plain fact, and a page may only keep house
    is_the_users: bool = True  # a page that only feeds back is no reason for a card
    dismissals: int = 0  # of cards that it was the reason for


class RankingInputs(msgspec.Struct):
    """All that the ranking goes by."""

    items: list[NewItem]
    interests: list[Interest]
    dismissed: list[str]  # the gists of dismissed briefs, and the dislikes that the user has told
    voices_weight: float
    freshness_weight: float


class BriefLine(NamedTuple):
    """The sentence that stands for one item in a brief."""

    document_id: int
    passage_id: int
    quote: str


class Cluster(msgspec.Struct):
    """Items that tell one story, with how much it matters to the user."""

    brief_id: int | None  # if it has a brief already
    lines: list[BriefLine]
    anchors: list[int]  # the ids of the pages that it touches
    score: float
    is_worth_a_card: bool
    # The reason for a card is one of these two.
    memory_id: int | None
    page_id: int | None
    signals: list[float]  # its fit less dismissals, its voices, and its freshness
