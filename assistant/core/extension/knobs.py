"""What a feature offers to self-tuning: settings, and how to replay other values on what happened."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

from msgspec import Struct

from assistant.base.setting import Setting, Switch

TUNING = Switch(
    "tuning.enabled",
    True,
    "Tune itself",
    "From what you take up and what you let pass, on this machine.",
)
Values = tuple[Any, ...]  # of a knob's settings, in their order


class Observation(Struct, frozen=True):
    """Something that was offered to the user, whether they took it up, and the facts behind the offer."""

    time: str
    is_taken_up: bool
    facts: tuple[Any, ...]


@dataclass(frozen=True)
class Knob:
    """Settings that may tune themselves together, with the history that other values are tried on."""

    name: str  # it is stored
    title: str
    noun: str  # of an observation
    settings: tuple[Setting[Any], ...]  # each must be declared as tunable
    history: str  # a query for each observation's time, whether it was taken up, and its facts
    _: KW_ONLY
    steps: Callable[[Values], Iterable[Values]]  # where one change may lead from these values
    picks: Callable[[Values, Sequence[Observation]], Sequence[bool]]  # which would have been offered
