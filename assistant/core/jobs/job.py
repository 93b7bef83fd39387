"""What a feature declares in order to have work done in the background."""

from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Job:
    """A kind of background work: which items are due, and how to do some of them.

    An item is named by a key. The keys are stored, so they hold ids and dates, and none of the user's words.
    """

    name: str
    title: str
    due: Callable[[int], Awaitable[list[str]]]  # gives the keys of up to that many items
    run: Callable[[list[str]], Awaitable[None]]  # must do no harm when repeated
    _: KW_ONLY
    batch: int = 1  # how many items `run` gets at once
    runs_once: bool = False  # its work leaves no trace in the data, so its last key is remembered
    uses_model: bool = False  # it only adds to a result, and stops for a turn that needs the model
    prepare: Callable[[], Awaitable[None]] | None = None  # before a pass, such as a download
