"""The journal's services together."""

from msgspec import Struct

from assistant.features.journal.entries import Entries
from assistant.features.journal.reviews import Reviews


class Journal(Struct, frozen=True):
    """The journal's services, as other features get them."""

    entries: Entries
    reviews: Reviews
