"""How a feature declares a command. Its module lists them in `COMMANDS`."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from datetime import datetime
from typing import Any

Arguments = dict[str, Any]


@dataclass(frozen=True)
class Reading:
    """The call of a tool that a sentence asks for, as a command's reader makes it out."""

    tool: str
    args: Arguments = field(default_factory=dict)
    _: KW_ONLY
    missing: str = ""  # the argument to ask for
    for_model: bool = False  # its argument is there, but takes a model to work out
    sure: bool = False  # the wording leaves no doubt, whatever the classifier says
    then: "tuple[Reading, ...]" = ()


@dataclass(frozen=True)
class Question:
    """What a command asks when an argument is missing, and how it reads the answer."""

    text: str
    # Given the answer, the time and the arguments so far. None: that was no answer to it.
    read: Callable[[str, datetime, Arguments], Reading | None]


@dataclass(frozen=True)
class Command:
    """A kind of request that runs at once, with no language model.

    Where the shipped classifier does not know `name`, sentences are matched against `examples`.
    """

    name: str
    tools: tuple[str, ...]
    read: Callable[[str, datetime], Reading | None]  # None: this is no such command after all
    examples: tuple[str, ...]
    _: KW_ONLY
    questions: Mapping[str, Question] = field(default_factory=dict)
    # A pattern for the sentences that `read` may be sure of. It sees them before the classifier does.
    opening: str = ""
    # A pattern that every wording has. It overrules a classifier that has never seen the topic.
    needs: str = ""
    changes: bool = False  # so a question about it must not set it off
    checked_by: str = ""  # the command for a question whether this was done
    takes_free_text: bool = False  # so an "and" in it starts no second command
    verbatim: bool = False  # `read` gets the text with its own quotes and spaces
