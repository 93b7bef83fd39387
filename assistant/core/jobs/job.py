from collections.abc import Awaitable, Callable
from dataclasses import KW_ONLY, dataclass


@dataclass(frozen=True)
class Job:
    """Its items' keys are stored: they hold ids and dates, and none of the user's words."""

    name: str
    title: str
    due: Callable[[int], Awaitable[list[str]]]  # up to that many
    run: Callable[[list[str]], Awaitable[None]]  # must do no harm when repeated
    _: KW_ONLY
    batch: int = 1
    runs_once: bool = False  # its work leaves no trace in the data, so its last key is remembered
    uses_model: bool = False  # it only adds to a result, and stops for a turn that needs the model
    prepare: Callable[[], Awaitable[None]] | None = None  # before a pass, such as a download
