"""What a model on another machine may read. No other code looks at the `share.*` settings."""

from collections.abc import Iterable, Sequence

from msgspec import Struct
from msgspec.structs import replace

from assistant.base.categories import Category, share_switches
from assistant.base.errors import PrivacyRefusal
from assistant.base.text import listed
from assistant.privacy.outbound import Errand
from assistant.store.settings import SettingsManager


class Part(Struct, frozen=True):
    """A piece of a request to a model, with the kinds of the user's data in it."""

    text: str
    categories: frozenset[Category] = frozenset()
    approved_for: str = ""  # the server that the user typed it to, or has said yes to for it
    stand_in: str = ""  # words with none of that data, which go where the part may not
    picture: str = ""  # as a data address. It cannot be masked, so no switch lets it go: only a yes for it.
    outside_text: str = ""  # as much of its text as others wrote, and may have planted orders in


class Recipient(Struct, frozen=True):
    """Where a model runs."""

    host: str = ""  # empty on this machine
    approved: frozenset[Category] = frozenset()  # what the user has allowed it in this chat


def categories_of(parts: Iterable[Part]) -> frozenset[Category]:
    return frozenset(category for part in parts for category in part.categories)


class Clearance(Struct, frozen=True):
    """The gate's decision about one recipient, at one moment."""

    host: str
    withheld: frozenset[Category]

    def allows(self, *categories: Category) -> bool:
        return self.withheld.isdisjoint(categories)

    def refused_in(self, parts: Iterable[Part]) -> frozenset[Category]:
        """The categories that keep any of these parts from going."""
        unapproved = (part for part in parts if part.approved_for != self.host)
        return categories_of(unapproved) & self.withheld

    def admit(self, parts: Iterable[Part]) -> list[Part]:
        """Drops the parts that may not go, or puts their stand-ins in their place."""
        admitted = (Part(part.stand_in) if self.refused_in([part]) else part for part in parts)
        return [part if self.may_see(part) else replace(part, picture="") for part in admitted if part.text]

    def may_see(self, part: Part) -> bool:
        return not (part.picture and self.host) or part.approved_for == self.host

    def require(self, parts: Sequence[Part]) -> None:
        """Refuses a request that makes no sense without these parts."""
        if not all(map(self.may_see, parts)):
            raise PrivacyRefusal(f"Nothing was sent: {self.host} may not get that picture.")
        if refused := self.refused_in(parts):
            kinds = listed([f"“{category.label}”" for category in sorted(refused)])
            raise PrivacyRefusal(
                f"Nothing was sent: {self.host} may not get {kinds}. Settings can allow that, under Privacy."
            )


class SharingGate:
    """Decides which parts of a request a model gets, and what the list of requests says of them."""

    def __init__(self, settings: SettingsManager) -> None:
        self._settings = settings

    def clearance(self, recipient: Recipient) -> Clearance:
        """What this recipient may not get now. It is safe to call from any thread."""
        if not recipient.host:
            return Clearance("", frozenset())
        shared = {category for category, switch in share_switches().items() if self._settings.get(switch)}
        return Clearance(recipient.host, frozenset(Category.all()) - shared - recipient.approved)

    def release(self, parts: Sequence[Part], recipient: Recipient) -> Errand:
        """The last check before a request is sent, since a switch may have moved while it was built."""
        self.clearance(recipient).require(parts)
        return Errand("Asking the model", categories_of(parts), recipient.host)
