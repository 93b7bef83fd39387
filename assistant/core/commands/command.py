"""How a feature declares a command. Its module lists them in `COMMANDS`."""

from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from typing import Any

from assistant.core.commands.sentence import Sentence

Arguments = dict[str, Any]


@dataclass(frozen=True)
class Reading:
    """The call of a tool that a sentence asks for, as a command's reader makes it out."""

    tool: str
    args: Arguments = field(default_factory=dict)
    _: KW_ONLY
    missing: str = ""  # the argument to ask for; beside a `doubt`, the one that the user may give instead
    doubt: str = ""  # the question that is put, with this reading and the `others` to choose from
    others: "tuple[Reading, ...]" = ()
    for_model: bool = False  # its argument is there, but takes a model to work out
    sure: bool = False  # the wording leaves no doubt that it is this command, whatever the classifier says
    is_a_guess: bool = False  # it counts only where no capable model could take the sentence
    then: "tuple[Reading, ...]" = ()  # further calls of the same sentence

    @property
    def is_complete(self) -> bool:
        """Whether it can run as it is."""
        return not (self.missing or self.doubt or self.for_model)


@dataclass(frozen=True)
class Question:
    """What a command asks when an argument is missing, and how it reads the answer."""

    text: str
    # Given the answer and the arguments so far. None: that was no answer to it.
    read: Callable[[Sentence, Arguments], Reading | None]
    takes_any_words: bool = False  # as a text or a name does, unlike a time


@dataclass(frozen=True)
class Command:
    """A kind of request that runs at once, with no language model.

    Where the shipped classifier does not know `name`, sentences are matched against `examples`.
    """

    name: str
    tools: tuple[str, ...]
    read: Callable[[Sentence], Reading | None]  # None: this is no such command after all
    examples: tuple[str, ...]
    _: KW_ONLY
    questions: Mapping[str, Question] = field(default_factory=dict)
    # A pattern for the sentences that `read` may be sure of. It sees them before the classifier does.
    opening: str = ""
    # A pattern that every wording has. It overrules a classifier that has never seen the topic.
    needs: str = ""
    family: str = ""  # where the likeliest of a family declines a sentence, the next is tried
    changes: bool = False  # so a question about it must not set it off
    alters: bool = False  # it cancels or changes what is stored, and so takes more certainty
    takes_free_text: bool = False  # so an "and" in it starts no other command
    stores_words: bool = False  # of the sentence, so a wrong cut of it would be kept
    verbatim: bool = False  # `read` gets the text with its own quotes and spaces
