"""A call of a tool, and what came of it, as a chat shows it."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

from msgspec import Struct

from assistant.base.categories import Category
from assistant.base.trend import Trend
from assistant.base.values import ToolOutcome
from assistant.core.evidence.citation import Citation


@dataclass(frozen=True)
class Call:
    """A tool's name, and the arguments to run it with."""

    name: str
    args: dict[str, Any] = field(default_factory=dict)


class Alternative(Struct, frozen=True):
    """One of the things that a request may have meant, which the user can choose."""

    label: str
    calls: tuple[Call, ...]


class Subject(Struct, frozen=True):
    """What a result is about, and so what "it" means next. Privacy mode stores it, so it has no text."""

    kind: str
    ids: tuple[int, ...] = ()  # in the order in which they were shown


class Decision(Enum):
    """The user's answer when a call asks for approval."""

    ONCE = auto()
    ALWAYS = auto()
    DENY = auto()


@dataclass(frozen=True, eq=False)
class Approval:
    """The question whether a call may run. `ToolExecutor.decide` answers it."""

    why: str
    can_remember: bool


@dataclass(frozen=True)
class Step:
    """One call of a tool in a turn, with how far it has got and what came of it."""

    call: Call
    action: str  # in plain words
    outcome: ToolOutcome | None = None  # None while it waits or runs
    text: str = ""
    details: str = ""
    outside_text: bool = False
    id: int | None = None
    can_undo: bool = False
    undone: bool = False
    categories: frozenset[Category] = frozenset()  # of what it stored or showed; none if it did not run
    subject: Subject | None = None
    # Only while it lives in memory:
    alternatives: tuple[Alternative, ...] = ()  # it did not run, and asks which of these is meant
    exact: str = ""  # the command, address or text that an approval is about, whole
    approval: Approval | None = None
    invalid: bool = False
    names_erased: bool = False  # its words are shown this once, and neither kept nor given to a model
    cited: tuple[Citation, ...] = ()
    chart: Trend | None = None
    found_nothing: bool = False

    @property
    def report(self) -> str:
        return f"{self.text}\n{self.details}".strip()


class StepUndone(Struct, frozen=True):
    """The change that the step with this id made has been reversed."""

    id: int
