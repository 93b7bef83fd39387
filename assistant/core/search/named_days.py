"""The days of the past that a question names, and which items can tell of them."""

from datetime import date

from msgspec import Struct

from assistant.core.search.items import Hit
from assistant.core.search.ranking import TOLD_LATER
from assistant.core.search.words import share_of_terms, telling_terms, terms_of


class NamedDays(Struct, frozen=True):
    """As in "what did I cook last week?"."""

    first: date
    last: date
    question: str
    rest: str  # the question without the words for the days

    @property
    def is_one_day(self) -> bool:
        return self.first == self.last

    def include(self, day: date) -> bool:
        return self.first <= day <= self.last

    def are_told_of_in(self, hit: Hit) -> bool:
        """It was written then or soon after, or it names them itself, beside another word of the question."""
        if self.first <= hit.item.time.date() <= self.last + TOLD_LATER:
            return True
        text = f"{hit.item.title} {hit.item.text}"
        their_words = [term for term in telling_terms(self.question) if term not in terms_of(self.rest)]
        other_words = telling_terms(self.rest)
        names_them = share_of_terms(their_words, text) == 1
        return names_them and (not other_words or share_of_terms(other_words, text) > 0)
