"""A row of the overlay, what can be done with it, and how a feature offers rows."""

from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from typing import Any

from msgspec import Struct

from assistant.base.clock import now
from assistant.core.tools.step import Call


class Send(Struct, frozen=True):
    """Sends what is typed, as a command or a question."""

    to_model: bool = False


class Copy(Struct, frozen=True):
    """Puts a text on the clipboard."""

    text: str
    result_of: Call | None = None  # it joins the history of commands, so that "times 2" goes on from it


class Attach(Struct, frozen=True):
    """Makes a file go with the next question."""

    path: Path


class Fill(Struct, frozen=True):
    """Puts a text into the box."""

    text: str


class Show(Struct, frozen=True):
    """Opens a window of the app."""

    open: Callable[[Any], object]  # given the windows' `Shell`, on Qt's thread


class SetOff(Struct, frozen=True):
    """Does what the hotkey of this action does."""

    action: str


class AskFirst(Struct, frozen=True):
    """A call whose tool the user has set to ask. The launcher puts this in the call's place."""

    call: Call


Deed = Call | AskFirst | Send | Copy | Attach | Fill | Show | SetOff


class Keys(StrEnum):
    """The same kind of action has the same keys on every row."""

    MAIN = "Enter"
    COPY = "Alt+C"
    FOLDER = "Alt+F"
    ATTACH = "Alt+A"
    TICK = "Alt+T"
    DELETE = "Alt+D"
    KEEP = "Alt+K"


class RowAction(Struct, frozen=True):
    """One thing that can be done with a row."""

    label: str
    deed: Deed
    keys: Keys = Keys.MAIN
    stays_open: bool = False  # after a call, the overlay then tells how it went, with Undo


class Row(Struct, frozen=True):
    """Something that the user may mean by what they type."""

    kind: str  # `assistant find` prints it
    name: str  # tells it from the others of its kind, also from one day to the next
    title: str
    icon: str
    actions: tuple[RowAction, ...]  # the first is Enter's
    detail: str = ""
    kind_label: str = ""
    picture: str = ""  # an icon of the desktop's, by its name or its file
    aliases: tuple[str, ...] = ()  # it is found by these too, though less surely than by its title
    weight: float = 0  # is added to how well it fits, which runs from 0 to 1
    fit: float = 0
    is_large: bool = False
    is_learnt: bool = False  # it ranks higher once it has been used, and shows among the recent things

    @property
    def key(self) -> str:
        return f"{self.kind}:{self.name}"


Rows = Awaitable[Sequence[Row]]


class RowSource(Struct, frozen=True):
    """A feature's rows. Each way to offer them is optional."""

    # All that there are. They are read whenever the box is empty, and matched at each key.
    listed: Callable[[], Rows] | None = None
    # For those that are too many to list: the ones that fit a text, each with its `fit`.
    search: Callable[[str], Rows] | None = None
    # Given the keys of what was used lately, those of its own rows that it does not list.
    recall: Callable[[Sequence[str]], Rows] | None = None
    at_hand: Callable[[], Rows] | None = None  # for the empty box
    answer: Callable[[Call], Awaitable[Row | None]] | None = None  # to a command, before that is sent
    tool: str = ""  # that shows the same. Unless the user's policy allows it, nothing is offered.


def fit_by_time(moment: datetime) -> float:
    """From 1 to 1.5, for what is next in the empty box: the sooner, the higher."""
    days_ahead = max((moment - now()) / timedelta(days=1), 0)
    return 1 + 0.5 / (1 + days_ahead)
