"""What a feature declares in order to speak first."""

import hashlib
from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass
from datetime import datetime, timedelta
from functools import cached_property

from assistant.base.setting import Section, Switch
from assistant.core.nudges.situation import Situation
from assistant.core.tools.step import Call


@dataclass(frozen=True)
class Words:
    """What a nudge's popup says."""

    title: str
    text: str
    why: str  # the evidence


@dataclass(frozen=True)
class Offer:
    """The one action that a nudge offers. Accepting it starts a turn in a new chat."""

    label: str
    request: str  # as the user would have asked for it
    calls: tuple[Call, ...] = ()  # with none, the model is asked, and gets the window in front


@dataclass(frozen=True)
class Proposal:
    """A trigger's suggestion for a nudge, which the arbiter may turn down."""

    words: Words
    offer: Offer
    expires: datetime
    fingerprint: str = ""  # the same for the same matter; empty where the trigger has only one
    # For the log, in place of `words` that tell of windows, emotions or other data with its own retention.
    stored_words: Words | None = None
    seen: str = ""  # text from the screen that goes to the model with the request; it is not logged
    on_shown: Callable[[], Awaitable[None]] | None = None  # never called in a replay
    measure: float | None = None  # what was held against a threshold, for self-tuning


@dataclass(frozen=True)
class NudgeTrigger:
    """One kind of nudge: how it is proposed, and how often it may show."""

    name: str  # it is stored, and part of a setting's key
    title: str
    about: str
    icon: str
    propose: Callable[[Situation], Awaitable[Proposal | None]]  # called only at a breakpoint
    _: KW_ONLY
    cooldown: timedelta  # between two nudges with the same fingerprint
    spacing: timedelta = timedelta()  # between any two of its own
    is_minor: bool = False  # it leaves the last places of the day to the others
    outlasts_snooze: bool = False  # it comes back as it was, and not only if it is proposed again
    heeded_by_leaving: bool = False  # leaving the machine soon afterwards counts as taking it up
    is_on_at_first: bool = True
    observe: Callable[[Situation], None] | None = None  # after each live sample, to gather its own evidence

    @cached_property
    def switch(self) -> Switch:
        """The setting that turns this kind of nudge on and off."""
        return Switch(
            f"nudges.{self.name}", self.is_on_at_first, self.title, self.about, section=Section.NUDGES
        )


def fingerprint_of(*parts: str) -> str:
    """Makes a proposal's fingerprint.

    There are only 256, so the log says little of what one was made from.
    """
    return hashlib.sha256("\n".join(parts).encode(errors="replace")).hexdigest()[:2]


@dataclass(frozen=True)
class Hold:
    """A feature's reason why no nudge may show."""

    why: Callable[[datetime], str]  # at that time. Empty where one may.
